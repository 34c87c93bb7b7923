//! Finding the least period of a table in linear time, and checking the conditions of its proof.

use super::rules::{Family, Rules};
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

/// The heaps that a proof reads. `docs/algorithms.md` has the theorems.
fn heaps_needed(family: Family, reach: usize, preperiod: usize, length: usize) -> usize {
    match family {
        Family::Octal => 2 * (preperiod.max(1) + length) + reach,
        Family::Subtraction => (preperiod + length).saturating_add(reach.max(1)),
        Family::Grundy => usize::MAX,
    }
}

/// No proof for these rules reads fewer heaps.
pub fn shortest_proof(rules: &Rules) -> usize {
    heaps_needed(rules.family, rules.reach(), 0, 1)
}

pub fn search(rules: &Rules, values: &[u32], job: &Job) -> Result<Search> {
    let (count, reach) = (values.len(), rules.reach());
    let mut soonest = heaps_needed(rules.family, reach, 0, count);
    for (length, &matched) in tail_matches(values, job)?.iter().enumerate().skip(1) {
        let preperiod = count - length - matched as usize;
        let heaps_needed = heaps_needed(rules.family, reach, preperiod, length);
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
pub fn tail_matches(values: &[u32], job: &Job) -> Result<Vec<u32>> {
    let count = values.len();
    let from_end = |index: usize| values[count - 1 - index];
    let mut matches = Vec::new();
    matches.try_reserve_exact(count)?;
    matches.push(0);
    let (mut start, mut end) = (0, 0);
    for shift in 1..count {
        if shift % (1 << 20) == 0 {
            job.pause()?;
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
