//! The Walsh transform, which turns sums by XOR into products.

use crate::{Job, Result};

/// A stretch this short stays in the cache, and takes well under a millisecond.
const CACHED: usize = 1 << 12;

/// Replaces entry `s` by the sum of all entries `v`, negated where `s & v` has an odd number of bits.
/// The length is a power of two, and the sum of the entries' sizes fits their type.
///
/// # Errors
/// On an interrupt.
pub fn transform(entries: &mut [i64], job: &Job) -> Result<()> {
    debug_assert!(entries.len().is_power_of_two());
    if entries.len() <= CACHED {
        for level in 0..entries.len().ilog2() {
            entries.chunks_exact_mut(2 << level).for_each(join_halves);
        }
    } else {
        for half in entries.chunks_exact_mut(entries.len() / 2) {
            transform(half, job)?;
        }
        join_halves(entries);
    }
    job.pause()
}

#[inline(always)]
fn join_halves(entries: &mut [i64]) {
    let (low, high) = entries.split_at_mut(entries.len() / 2);
    for (a, b) in low.iter_mut().zip(high) {
        (*a, *b) = (*a + *b, *a - *b);
    }
}
