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

/// The periodicity theorem: a period that has lasted long enough goes on for ever.
/// `docs/methods/heaps.md` has the proof.
#[derive(Clone, Copy)]
pub struct Theorem {
    /// The most heaps that a move leaves.
    parts: usize,
    /// The most that a move takes.
    reach: usize,
    /// The first heap at which a period may start, for the proof.
    first_heap: usize,
}

impl Theorem {
    /// The theorem for anything that the moves of a heap decide, such as its misère class.
    /// There is none if amounts repeat for ever, or if splits must be unequal.
    pub fn of(rules: &Rules) -> Option<Self> {
        (rules.cycle.is_empty() && rules.family != Family::Grundy).then(|| Self {
            parts: rules.most_parts(),
            reach: rules.reach(),
            first_heap: 1,
        })
    }

    /// The theorem in the form that is published for the values of this family of games.
    pub fn for_values(rules: &Rules) -> Option<Self> {
        let mut theorem = Self::of(rules)?;
        if rules.family == Family::Subtraction {
            // Taking a whole heap is a move like any other, so heap 0 is no exception.
            (theorem.first_heap, theorem.reach) = (0, theorem.reach.max(1));
        } else {
            theorem.parts = theorem.parts.max(2);
        }
        Some(theorem)
    }

    /// How many heaps, counting from 0, prove this period.
    pub fn heaps_needed(self, preperiod: usize, length: usize) -> usize {
        (preperiod.max(self.first_heap) + length)
            .saturating_mul(self.parts)
            .saturating_add(self.reach)
    }

    /// The least period that these entries, one for each heap, prove.
    ///
    /// # Errors
    /// On an interrupt, or when memory runs out.
    pub fn search(self, values: &[u32], job: &Job) -> Result<Search> {
        let count = values.len();
        // With splits, a proof needs the last half of the table to have occurred before. Mostly not
        // even a short tail has, which is quicker to see, and puts every proof well beyond the table.
        let tail = count / TAIL_DIVISOR;
        if self.parts > 1 && tail > 0 && !may_recur(values, tail, job)? {
            return Ok(Search::NotBefore(self.heaps_needed(0, count - tail)));
        }
        let mut soonest = self.heaps_needed(0, count);
        let proven = find_repeat(values, job, |preperiod, length| {
            let heaps_needed = self.heaps_needed(preperiod, length);
            soonest = soonest.min(heaps_needed);
            (heaps_needed <= count).then_some(Period {
                preperiod,
                length,
                heaps_needed,
            })
        })?;
        Ok(proven.map_or(Search::NotBefore(soonest), Search::Proven))
    }
}

/// The least period that these values prove.
pub fn search(rules: &Rules, values: &[u32], job: &Job) -> Result<Search> {
    match Theorem::for_values(rules) {
        Some(theorem) => theorem.search(values, job),
        None => Ok(Search::NotBefore(usize::MAX)),
    }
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
