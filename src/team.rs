//! Threads that stay through many short rounds of work, since starting one takes longer than a round.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{RwLock, RwLockWriteGuard, TryLockError};
use std::thread;
use std::time::Duration;

/// How often a thread without a task yields before it sleeps: some 0.2 ms. A tuned choice: most
/// waits are shorter than a sleeper takes to wake, but yielding keeps a core busy.
pub const YIELDS_BEFORE_SLEEP: usize = 1000;
const NAP: Duration = Duration::from_micros(200);

pub struct Team<S, W> {
    /// Threads work under its read lock, so whoever gets the write lock knows that all are done.
    state: RwLock<S>,
    work: W,
    rounds: AtomicUsize,
    dismissed: AtomicBool,
}

/// Runs `lead` with a team of up to `threads` threads, of which the caller is one.
///
/// `work` must take tasks from the state until none is left. A thread may call it at any time that
/// the leader does not hold the state, also when there is no task. So the first state has none.
pub fn with_team<S: Send + Sync, W: Fn(&S) + Sync, R>(
    threads: usize,
    state: S,
    work: W,
    lead: impl FnOnce(&Team<S, W>) -> R,
) -> R {
    let team = Team {
        state: RwLock::new(state),
        work,
        rounds: AtomicUsize::new(0),
        dismissed: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        let _dismissal = Dismissal(&team.dismissed);
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || team.help());
        }
        lead(&team)
    })
}

impl<S, W: Fn(&S)> Team<S, W> {
    /// Does the tasks that the state has now, and gives the state back when all are finished.
    pub fn round<'a>(&'a self, state: RwLockWriteGuard<'a, S>) -> RwLockWriteGuard<'a, S> {
        drop(state);
        self.rounds.fetch_add(1, Relaxed);
        (self.work)(&self.state.read().expect("the leader has not panicked"));
        self.state()
    }

    /// The state, for the leader alone.
    pub fn state(&self) -> RwLockWriteGuard<'_, S> {
        wait_for(|| match self.state.try_write() {
            Err(TryLockError::WouldBlock) => None,
            locked => Some(locked.expect("the leader has not panicked")),
        })
    }

    fn help(&self) {
        let mut seen = 0;
        while wait_for(|| self.has_work_since(seen)) {
            seen = self.rounds.load(Relaxed);
            // A late thread leaves this round to the others.
            if let Ok(state) = self.state.try_read() {
                (self.work)(&state);
            }
        }
    }

    /// `true` if a new round has begun, `false` if none ever will, and `None` until one of those.
    fn has_work_since(&self, round: usize) -> Option<bool> {
        if self.dismissed.load(Relaxed) {
            return Some(false);
        }
        (self.rounds.load(Relaxed) != round).then_some(true)
    }
}

fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut tries = 0;
    loop {
        match attempt() {
            Some(result) => return result,
            None if tries < YIELDS_BEFORE_SLEEP => thread::yield_now(),
            None => thread::sleep(NAP),
        }
        tries += 1;
    }
}

/// Ends the helpers when the leader leaves, even by a panic.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
