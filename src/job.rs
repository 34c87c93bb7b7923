//! What one call may use (memory, threads, vector instructions), and how it is stopped.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::simd::Level;
use crate::{Error, Result};

const REPORT_INTERVAL: Duration = Duration::from_millis(25);
const STEPS_PER_CHECKPOINT: u64 = 1 << 16;

/// Hears `(done, total)` on the calling thread, and returns whether to go on.
type Listener<'a> = &'a dyn Fn(usize, usize) -> bool;

pub struct Job<'a> {
    pub(crate) max_memory: usize,
    pub(crate) threads: usize,
    pub(crate) level: Level,
    listener: Listener<'a>,
    last_report: Cell<Instant>,
    progress: Cell<(usize, usize)>,
    interval: Duration,
}

impl Default for Job<'_> {
    fn default() -> Self {
        Self::new(usize::MAX, 1, &|_, _| true)
    }
}

impl<'a> Job<'a> {
    pub fn new(max_memory: usize, threads: usize, listener: Listener<'a>) -> Self {
        Self {
            max_memory,
            threads,
            level: Level::best(),
            listener,
            last_report: Cell::new(Instant::now()),
            progress: Cell::new((0, 0)),
            interval: REPORT_INTERVAL,
        }
    }

    /// Fails unless `bytes` fit the budget.
    pub(crate) fn afford(&self, bytes: f64) -> Result<()> {
        if bytes > self.max_memory as f64 {
            return Err(Error::OverBudget(bytes));
        }
        Ok(())
    }

    /// Lets the caller see progress and stop the work. Call it every few milliseconds.
    pub(crate) fn checkpoint(&self, done: usize, total: usize) -> Result<()> {
        self.progress.set((done, total));
        self.pause()
    }

    /// A checkpoint for work that does not know the total.
    pub(crate) fn advance(&self, done: usize) -> Result<()> {
        self.checkpoint(done, self.progress.get().1)
    }

    /// The total of the last checkpoint. It is 0 if nobody knows one.
    pub(crate) fn total(&self) -> usize {
        self.progress.get().1
    }

    /// A checkpoint with no progress to show.
    pub(crate) fn pause(&self) -> Result<()> {
        if self.last_report.get().elapsed() >= self.interval {
            let (done, total) = self.progress.get();
            if !(self.listener)(done, total) {
                return Err(Error::Interrupted);
            }
            self.last_report.set(Instant::now());
        }
        Ok(())
    }
}

/// Why work has ended early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// A user's rules raise an error or pass 64 bits, or play repeats or seems to have no end.
    Unsure,
    /// The steps that the caller allowed are used up.
    OutOfSteps,
    /// A reader of options has seen enough of them. No caller of a solver gets this.
    Enough,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Counts the work of a call that is allowed only so many steps, whatever the machine's speed.
#[derive(Clone)]
pub struct Clock<'a> {
    pub job: &'a Job<'a>,
    steps: u64,
    next_checkpoint: u64,
    allowed: u64,
}

impl<'a> Clock<'a> {
    pub fn new(job: &'a Job<'a>, allowed: u64) -> Self {
        Self {
            job,
            steps: 0,
            next_checkpoint: allowed.min(STEPS_PER_CHECKPOINT),
            allowed,
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> std::result::Result<(), Stop> {
        self.steps += steps as u64;
        if self.steps > self.next_checkpoint {
            if self.steps > self.allowed {
                return Err(Stop::OutOfSteps);
            }
            self.next_checkpoint = self.allowed.min(self.steps + STEPS_PER_CHECKPOINT);
            self.job.pause()?;
        }
        Ok(())
    }
}

#[cfg(test)]
impl<'a> Job<'a> {
    /// One job for each instruction set of this machine, with one thread and with several.
    pub(crate) fn every_path() -> impl Iterator<Item = Self> {
        Level::available().flat_map(|level| {
            [1, 3].map(|threads| Self {
                level,
                threads,
                ..Self::default()
            })
        })
    }

    /// A job that reports at every checkpoint.
    pub(crate) fn eager(threads: usize, listener: Listener<'a>) -> Self {
        Self {
            interval: Duration::ZERO,
            ..Self::new(usize::MAX, threads, listener)
        }
    }
}
