//! Runs a search to its end: alone at first, then on all threads, and again when the table grows.
//!
//! Every thread searches the whole question. They share the table, and each puts off an option
//! that another is searching. So the answer does not depend on the threads.

use std::sync::OnceLock;

use super::board::Board;
use super::search::{Answer, Question, Search, Stop};
use super::table::Table;
use crate::threads::with_helpers;
use crate::{Error, Job, Result};

/// A search that ends within so many pauses, a millisecond or two, starts no thread.
const PAUSES_ALONE: usize = 4;

/// `new_board` gets the memory that its board may keep. `other_bytes` is what else is in use.
pub fn solve<B: Board>(
    new_board: impl Fn(usize) -> B,
    table: &mut Table,
    question: Question,
    other_bytes: usize,
    threads: usize,
    job: &Job,
) -> Result<Answer> {
    // The boards get an eighth of the budget, and the threads' stacks of options a quarter.
    let threads = threads.max(1);
    let (board_bytes, stack_bytes) = (job.max_memory / 8 / threads, job.max_memory / 4 / threads);
    let (mut own, mut others, mut pauses) = (new_board(board_bytes), Vec::new(), 0);
    loop {
        if pauses >= PAUSES_ALONE {
            others.resize_with(threads - 1, || new_board(board_bytes));
        }
        let (is_alone, level, table_bytes) = (others.is_empty(), job.level, table.bytes());
        let (shared, ending) = (table.share(), OnceLock::new());
        let work = |board: &mut B, listen: &mut dyn FnMut() -> std::result::Result<(), Stop>| {
            let mut pause = |bytes: usize| {
                if bytes > stack_bytes {
                    let all = (other_bytes + table_bytes) as f64 + 4.0 * (threads * bytes) as f64;
                    return Err(Stop::Failed(Error::OverBudget(all)));
                }
                listen()?;
                ending.get().map_or(Ok(()), |_| Err(Stop::CalledOff))
            };
            // The first thread to end says how, and that calls off the others.
            let _ =
                ending.set(Search::new(board, shared, level, is_alone, &mut pause).run(question));
        };
        let mut listen = || {
            job.checkpoint(shared.entries(), 0).map_err(Stop::Failed)?;
            pauses += 1;
            let wants_help = is_alone && threads > 1 && pauses >= PAUSES_ALONE;
            if wants_help {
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
            Err(Stop::TableFull) => table.grow(other_bytes + job.max_memory / 8, job)?,
            Err(Stop::CalledOff | Stop::Answered(_)) => {}
        }
    }
}
