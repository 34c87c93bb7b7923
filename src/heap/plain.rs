//! The recurrence as it is defined: a heap's value is the least that none of its options has.

use super::Rules;
use crate::{Job, Result};

const MOVES_PER_CHECKPOINT: usize = 1 << 20;

/// Extends `values`, which has room, to `end` heaps.
pub fn extend(rules: &Rules, values: &mut Vec<u32>, end: usize, job: &Job) -> Result<()> {
    let largest = values.iter().max().copied().unwrap_or(0);
    // The last heap that had each value as an option. No XOR of values is past its end.
    let mut seen_by = vec![0; (largest as usize + 1).next_power_of_two()];
    let mut moves = 0;
    for heap in values.len()..end {
        rules.for_each_move(heap, |a, b| {
            seen_by[(values[a] ^ values[b]) as usize] = heap;
            moves += 1;
        });
        let value = seen_by.iter().take_while(|&&last| last == heap).count();
        if value == seen_by.len() {
            seen_by.resize(2 * value, 0);
        }
        values.push(value as u32);
        moves += 1;
        if moves > MOVES_PER_CHECKPOINT {
            moves = 0;
            job.advance(heap)?;
        }
    }
    Ok(())
}
