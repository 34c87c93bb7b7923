//! Finding the least period of a table in linear time, and checking the conditions of its proof.

use super::Rules;
use crate::{Job, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub preperiod: usize,
    pub length: usize,
    /// How many heaps, counting from 0, the proof reads.
    pub heaps_needed: usize,
}

pub enum Search {
    Proven(Period),
    /// No proof can be complete with fewer heaps than this.
    NotBefore(usize),
}

/// The heaps that a proof reads, by the theorem of Guy and Smith.
fn heaps_needed(rules: &Rules, preperiod: usize, length: usize) -> usize {
    2 * (preperiod.max(1) + length) + rules.reach()
}

pub fn search(rules: &Rules, values: &[u32], job: &Job) -> Result<Search> {
    let count = values.len();
    let mut soonest = heaps_needed(rules, 0, count);
    for (length, &matched) in tail_matches(values, job)?.iter().enumerate().skip(1) {
        let preperiod = count - length - matched as usize;
        let heaps_needed = heaps_needed(rules, preperiod, length);
        if heaps_needed <= count {
            return Ok(Search::Proven(Period {
                preperiod,
                length,
                heaps_needed,
            }));
        }
        soonest = soonest.min(heaps_needed);
    }
    Ok(Search::NotBefore(soonest))
}

/// Entry `p` counts the last values that equal the value `p` places before them.
/// This is the Z-algorithm, run from the end.
fn tail_matches(values: &[u32], job: &Job) -> Result<Vec<u32>> {
    let count = values.len();
    let from_end = |index: usize| values[count - 1 - index];
    let mut matches = Vec::new();
    matches.try_reserve_exact(count)?;
    matches.push(0);
    let (mut start, mut end) = (0, 0);
    for shift in 1..count {
        if shift % (1 << 20) == 0 {
            job.checkpoint(count, count)?;
        }
        let mut matched = 0;
        if shift < end {
            matched = (matches[shift - start] as usize).min(end - shift);
        }
        while shift + matched < count && from_end(matched) == from_end(shift + matched) {
            matched += 1;
        }
        if shift + matched > end {
            (start, end) = (shift, shift + matched);
        }
        matches.push(matched as u32);
    }
    Ok(matches)
}
