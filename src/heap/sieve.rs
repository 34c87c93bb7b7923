//! Who wins each heap of a game with no splits, with no values: each lost heap strikes out the
//! heaps that can move to it.

use super::{Rules, runs};
use crate::{Error, Job, Result};

/// A shorter run is quicker to strike amount by amount. A tuned choice.
const LONG_RUN: usize = 4;
const STEPS_PER_CHECKPOINT: usize = 1 << 20;

/// For each of the first `count` heaps, 1 if the player to move wins it, and else 0.
///
/// # Errors
/// On an interrupt, or when memory runs out.
///
/// # Panics
/// If a move may split a heap.
pub fn sieve(rules: &Rules, count: usize, misere: bool, job: &Job) -> Result<Vec<u8>> {
    assert!(rules.leave_two.is_empty(), "a sum needs values");
    job.afford(count as f64)?;
    let mut won: Vec<u8> = bytemuck::try_zeroed_vec(count).map_err(|()| Error::OutOfMemory)?;
    if misere {
        // A heap with no move is won. Only the smallest heaps can lack one.
        let stuck = rules
            .leave_one
            .first()
            .map_or(count, |&least| least.saturating_add(1));
        won[..stuck.min(count)].fill(1);
    }
    for &heap in rules.leave_none.iter().take_while(|&&heap| heap < count) {
        won[heap] = u8::from(!misere);
    }
    let (long, short): (Vec<_>, Vec<_>) =
        runs::below(&rules.leave_one, count).partition(|run| run.len() >= LONG_RUN);
    let singles: Vec<usize> = short.into_iter().flatten().collect();
    // Where each long run last stopped. It goes on from there, so it strikes no heap twice.
    let mut struck = vec![0; long.len()];
    let mut steps = 0;
    for heap in 1..count {
        if won[heap] == 0 {
            let ahead = &mut won[heap..];
            for &taken in &singles {
                let Some(won) = ahead.get_mut(taken) else {
                    break;
                };
                *won = 1;
            }
            for (run, struck) in long.iter().zip(&mut struck) {
                let end = count.min(heap + run.end);
                won[(heap + run.start).clamp(*struck, end)..end].fill(1);
                *struck = end;
            }
            steps += singles.len() + long.len();
        }
        steps += 1;
        if steps > STEPS_PER_CHECKPOINT {
            steps = 0;
            job.checkpoint(heap, count)?;
        }
    }
    Ok(won)
}
