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
    let proven = find_repeat(values, job, |preperiod, length| {
        let heaps_needed = heaps_needed(rules.family, reach, preperiod, length);
        soonest = soonest.min(heaps_needed);
        (heaps_needed <= count).then_some(Period {
            preperiod,
            length,
            heaps_needed,
        })
    })?;
    Ok(proven.map_or(Search::NotBefore(soonest), Search::Proven))
}

/// The preperiod and length with the least sum, among the patterns that go round twice and cover
/// at least half of the values.
///
/// # Errors
/// On an interrupt, or when memory runs out.
pub fn guess(values: &[u32], job: &Job) -> Result<Option<(usize, usize)>> {
    let mut best: Option<(usize, usize)> = None;
    find_repeat(values, job, |preperiod, length| {
        let convincing = preperiod + preperiod.max(2 * length) <= values.len();
        if convincing && best.is_none_or(|best| preperiod + length < best.0 + best.1) {
            best = Some((preperiod, length));
        }
        None::<()>
    })?;
    Ok(best)
}

/// Offers each length in turn, with the least preperiod that it has so far, until one is accepted.
/// This is the Z-algorithm, run from the end.
fn find_repeat<T>(
    values: &[u32],
    job: &Job,
    mut accept: impl FnMut(usize, usize) -> Option<T>,
) -> Result<Option<T>> {
    let count = values.len();
    let from_end = |index: usize| values[count - 1 - index];
    // Entry `p` counts the last values that equal the value `p` places before them.
    let mut matches: Vec<u32> = Vec::new();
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
        if let Some(accepted) = accept(count - shift - matched, shift) {
            return Ok(Some(accepted));
        }
    }
    Ok(None)
}
