//! Finding the least period of a table in linear time, and checking the conditions of its proof.

use super::rules::{Family, Rules};
use crate::{Job, Result};

/// The part of a table that is looked for before a full search. A tuned choice: a longer tail
/// recurs less often, but its absence puts the next search off by less.
const TAIL_DIVISOR: usize = 16;
const HEAPS_PER_PAUSE: usize = 1 << 20;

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

/// The heaps that a proof reads. `docs/heap-methods.md` has the theorems.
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
    // An octal proof needs the last half of the table to have occurred before. Mostly not even a
    // short tail has, which is quicker to see, and puts every proof well beyond the table.
    let tail = count / TAIL_DIVISOR;
    if rules.family == Family::Octal && tail > 0 && !may_recur(values, tail, job)? {
        let soonest = heaps_needed(rules.family, reach, 0, count - tail);
        return Ok(Search::NotBefore(soonest));
    }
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

/// False only if the last `tail` values occur nowhere earlier. It compares rolling hashes.
fn may_recur(values: &[u32], tail: usize, job: &Job) -> Result<bool> {
    // Odd, so that no value is shifted out, and small, so that multiplying takes one cycle.
    const BASE: u64 = 5;
    let roll = |hash: u64, term: u64| hash.wrapping_mul(BASE).wrapping_add(term);
    let hash_of = |run: &[u32]| run.iter().fold(0, |hash, &value| roll(hash, value.into()));
    let wanted = hash_of(&values[values.len() - tail..]);
    let (mut hash, weight) = (hash_of(&values[..tail]), BASE.wrapping_pow(tail as u32));
    let entering = values[tail..].chunks(HEAPS_PER_PAUSE);
    for (leaving, entering) in values.chunks(HEAPS_PER_PAUSE).zip(entering) {
        job.pause()?;
        for (&old, &new) in leaving.iter().zip(entering) {
            if hash == wanted {
                return Ok(true);
            }
            hash = roll(
                hash,
                u64::from(new).wrapping_sub(weight.wrapping_mul(old.into())),
            );
        }
    }
    Ok(false)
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

/// The least period of anything that the moves of a heap decide, if these entries prove it. A move
/// takes at most `reach` and leaves at most `parts` heaps.
///
/// # Errors
/// On an interrupt, or when memory runs out.
pub fn least_period(
    values: &[u32],
    parts: usize,
    reach: usize,
    job: &Job,
) -> Result<Option<Period>> {
    find_repeat(values, job, |preperiod, length| {
        let heaps_needed = (preperiod.max(1) + length)
            .saturating_mul(parts)
            .saturating_add(reach);
        (heaps_needed <= values.len()).then_some(Period {
            preperiod,
            length,
            heaps_needed,
        })
    })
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
        if shift % HEAPS_PER_PAUSE == 0 {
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
