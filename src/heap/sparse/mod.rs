//! Sparse-space search: propose common values from the few rare heaps, then confirm them.
//!
//! One batch is proposed while the batch before it is confirmed. A proposal that fails is dropped
//! with all after it, so the table only ever keeps exact values.

mod confirm;
mod frequent;
mod near;
mod propose;
mod space;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use confirm::{Batch, Evidence};
use frequent::Frequent;
use near::SPAN;
use propose::Proposer;
pub use space::{Census, Space};

use super::Rules;
use crate::job::share;
use crate::simd::dispatch;
use crate::{Job, Result};

/// The heaps in a block: one for each byte of a vector.
pub const LANES: usize = 64;
const MAX_BATCH: usize = 1 << 16;
/// The byte of a heap that is rare, or whose code is too large for one.
const NO_CODE: u8 = 255;
/// The rare values that one thread confirms at a time.
const VALUES_PER_SHARE: usize = 32;
const CYCLES_PER_BATCH: f64 = 3e7;
const CYCLES_WORTH_A_THREAD: f64 = 4e5;

/// Roughly the cycles that one heap takes, if its proposal holds.
pub fn cost(rules: &Rules, rare_heaps: usize, largest: u32) -> f64 {
    let taps = rare_heaps * rules.leave_two.len();
    0.1 * taps as f64 * f64::from(largest / 2 / SPAN + 1) + 2.0 * f64::from(largest) + 50.0
}

/// Whether the near taps fit a span. They do unless the values outrun the heaps, as in Lasker's Nim.
pub fn applies(values: &[u32]) -> bool {
    values[..LANES].iter().all(|&value| value < 2 * SPAN)
}

pub struct Sparse {
    pub space: Space,
    proposer: Proposer,
    /// A byte for each heap that has been taken in.
    codes: Vec<u8>,
    /// For each rare code.
    evidence: Vec<Evidence>,
    frequent: Frequent,
    planes: Vec<u8>,
    next_ranking: usize,
    rare_heaps: usize,
    last_rare: usize,
}

enum Work<'a> {
    Propose(&'a mut Proposer, &'a mut [u32], &'a mut Result<()>),
    Confirm(usize, &'a mut [Evidence]),
}

impl Sparse {
    pub fn new(rules: &Rules, space: Space) -> Self {
        Self {
            space,
            proposer: Proposer::new(rules, space),
            codes: Vec::new(),
            evidence: Vec::new(),
            frequent: Frequent::default(),
            planes: Vec::new(),
            next_ranking: 0,
            rare_heaps: 0,
            last_rare: 0,
        }
    }

    pub fn bytes_per_heap(&self) -> usize {
        self.proposer.bytes_per_heap() + 1
    }

    /// Extends `values` to `end` heaps, or less than a block beyond, for which it has room.
    /// Where it stops short, it returns how many heaps another method must compute first.
    ///
    /// # Errors
    /// On an interrupt, or when memory runs out. `values` is then exact, but `self` is spoilt.
    pub fn extend(
        &mut self,
        rules: &Rules,
        values: &mut Vec<u32>,
        end: usize,
        job: &Job,
    ) -> Result<usize> {
        self.follow(rules, values)?;
        // Just after a rare heap, a move can leave that heap alone, which no tap describes.
        let clear = self.last_rare + rules.reach() + 1;
        if values.len() < clear {
            return Ok(clear - values.len());
        }
        if values.len() >= self.next_ranking {
            self.next_ranking = 3 * values.len();
            self.frequent = Frequent::new(rules, self.space, values, &self.codes);
            self.evidence.fill_with(Evidence::default);
        }
        let mut confirmed = values.len();
        let outcome = self.speculate(rules, values, &mut confirmed, end, job);
        values.truncate(confirmed);
        self.codes.truncate(confirmed);
        self.proposer.truncate(confirmed);
        outcome.map(|()| usize::from(confirmed < end))
    }

    /// Takes in the values that were computed by other means.
    fn follow(&mut self, rules: &Rules, values: &[u32]) -> Result<()> {
        for (heap, &value) in values.iter().enumerate().skip(self.codes.len().max(1)) {
            if self.space.is_rare(heap, value) {
                for taken in &rules.leave_two {
                    self.proposer.add_tap(heap + taken, value);
                }
                (self.rare_heaps, self.last_rare) = (self.rare_heaps + 1, heap);
            }
        }
        self.proposer.follow(values)?;
        self.store_codes(values)
    }

    #[inline(always)]
    fn store_codes(&mut self, values: &[u32]) -> Result<()> {
        let (first, space) = (self.codes.len(), self.space);
        let fresh = &values[first..];
        self.codes.try_reserve(fresh.len())?;
        let bytes = fresh.iter().enumerate().map(|(step, &value)| {
            let rare = u32::from(space.is_rare(first + step, value));
            (space.code(value) | rare << 8).min(NO_CODE.into()) as u8
        });
        self.codes.extend(bytes);
        let rare_below = fresh.iter().map(|&value| value - space.code(value)).max();
        let lists = self.evidence.len().max(rare_below.unwrap_or(0) as usize);
        self.evidence.resize_with(lists, Evidence::default);
        Ok(())
    }

    fn speculate(
        &mut self,
        rules: &Rules,
        values: &mut Vec<u32>,
        confirmed: &mut usize,
        end: usize,
        job: &Job,
    ) -> Result<()> {
        let (mut proposals, level) = (Vec::new(), job.level);
        while *confirmed < end {
            job.advance(*confirmed)?;
            let cost = cost(rules, self.rare_heaps, 2 * self.evidence.len() as u32);
            // The longer since a rare heap, the more work is risked on there being none.
            let count =
                ((values.len() - self.last_rare) / 8).min((CYCLES_PER_BATCH / cost) as usize);
            let count = (count / LANES * LANES)
                .clamp(LANES, MAX_BATCH)
                .min(end.saturating_sub(values.len()));
            proposals.resize(count.next_multiple_of(LANES), 0);
            let worth = cost * count.max(values.len() - *confirmed) as f64 / CYCLES_WORTH_A_THREAD;
            let threads = job.threads.min(1 + worth as usize);

            let batch = Batch {
                rules,
                space: self.space,
                values,
                codes: &self.codes,
                frequent: &self.frequent,
                start: *confirmed,
                doubt: AtomicUsize::new(values.len()),
            };
            if *confirmed < values.len() {
                let (planes, stride) = (&mut self.planes, batch.stride());
                dispatch!(level, _simd => self.frequent.fill(planes, &self.codes, *confirmed, stride));
            }
            let failed = || batch.doubt.load(Relaxed) < values.len();
            let mut stored = Ok(());
            let shares = self.evidence.chunks_mut(VALUES_PER_SHARE).enumerate();
            let mut work: Vec<_> = shares
                .map(|(index, lists)| Work::Confirm(index * VALUES_PER_SHARE, lists))
                .collect();
            // Proposing takes longest, so it starts first; but alone, it should wait for a failure.
            let place = if threads > 1 { 0 } else { work.len() };
            work.insert(
                place,
                Work::Propose(&mut self.proposer, &mut proposals, &mut stored),
            );
            let perform = |work| match work {
                Work::Propose(proposer, proposals, stored) => {
                    *stored =
                        dispatch!(level, simd => proposer.propose(simd, values, proposals, failed));
                }
                Work::Confirm(first, lists) => {
                    dispatch!(level, simd => batch.confirm(simd, &self.planes, first as u32, lists));
                }
            };
            share(threads, work.into_iter(), perform, || Ok(()))?;

            *confirmed = batch.doubt.load(Relaxed);
            stored?;
            if failed() {
                break;
            }
            values.extend(&proposals);
            dispatch!(level, _simd => self.store_codes(values))?;
        }
        Ok(())
    }
}
