//! Runs a search to its end: alone at first, then on all threads, and again when a table grows.
//!
//! Every thread searches the whole question. They share the tables, and each puts off an option
//! that another is searching. So the answer does not depend on the threads.

use std::sync::OnceLock;

use super::board::Board;
use super::memory::Room;
use super::search::{Answer, Question, Search, Stop};
use crate::threads::with_helpers;
use crate::{Error, Job, Result};

/// A search that ends within so many pauses, a millisecond or two, starts no thread.
const PAUSES_ALONE: usize = 4;

pub fn solve<B: Board>(
    mut own: B,
    mut room: Room,
    question: Question,
    job: &Job,
) -> Result<Answer> {
    let (mut others, mut pauses) = (Vec::new(), 0);
    let mut may_get_help = job.threads > 1;
    loop {
        if may_get_help && pauses >= PAUSES_ALONE {
            others.extend((1..job.threads).map_while(|_| own.for_helper()));
            may_get_help = false;
        }
        let (threads, level, room_bytes) = (others.len() + 1, job.level, room.bytes());
        // The threads' stacks of options get a quarter of the budget.
        let stack_bytes = job.max_memory / 4 / threads;
        let (tables, ending) = (room.share(), OnceLock::new());
        let work = |board: &mut B, listen: &mut dyn FnMut() -> std::result::Result<(), Stop>| {
            let mut pause = |bytes: usize| {
                if bytes > stack_bytes {
                    let all = room_bytes as f64 + 4.0 * (threads * bytes) as f64;
                    return Err(Stop::Failed(Error::OverBudget(all)));
                }
                listen()?;
                ending.get().map_or(Ok(()), |_| Err(Stop::CalledOff))
            };
            // The first thread to end says how, and that calls off the others.
            let _ = ending
                .set(Search::new(board, tables, level, threads == 1, &mut pause).run(question));
        };
        let mut listen = || {
            job.checkpoint(tables.own.entries(), 0)
                .map_err(Stop::Failed)?;
            pauses += 1;
            if may_get_help && pauses >= PAUSES_ALONE {
                Err(Stop::CalledOff)
            } else {
                Ok(())
            }
        };
        let mut interruption = None;
        with_helpers(
            others.iter_mut(),
            |board| work(board, &mut || Ok(())),
            |_| {
                work(&mut own, &mut || {
                    listen().inspect_err(|stop| {
                        if let Stop::Failed(error) = stop {
                            interruption = Some(*error);
                        }
                    })
                });
            },
        );
        // Ctrl-C counts even if a helper ended first.
        interruption.map_or(Ok(()), Err)?;
        match ending.into_inner().expect("the leader has ended") {
            Ok(answer) => return Ok(answer),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::TableFull) => room.grow(0, job)?,
            Err(Stop::CalledOff | Stop::Answered(_)) => {}
        }
    }
}
