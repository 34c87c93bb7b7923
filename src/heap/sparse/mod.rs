//! Sparse-space search: propose common values from the few rare heaps, then confirm them.
//!
//! One batch is proposed while the batch before it is confirmed. A proposal that fails is dropped
//! with all after it, so the table only ever keeps exact values.
//!
//! Read `docs/sparse-method.md` first: it has a worked example and the glossary of this folder.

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
/// The most heaps in a batch. A tuned choice: larger batches start threads less often, but make
/// the planes larger, and those should stay in the cache.
const MAX_BATCH: usize = 1 << 16;
/// The byte of a heap that is rare, or whose code is too large for one.
const NO_CODE: u8 = 255;
/// The rare codes that one thread confirms at a time. A tuned choice: smaller shares spread more
/// evenly over the threads, but each share reads the whole batch again.
const VALUES_PER_SHARE: usize = 32;
/// About 10 ms at 3 GHz. It bounds the wait for Ctrl-C, and the work that a rollback wastes.
const CYCLES_PER_BATCH: f64 = 3e7;
/// About 0.1 ms at 3 GHz. A tuned choice: the work must outweigh starting and joining a thread.
const CYCLES_WORTH_A_THREAD: f64 = 4e5;
/// A batch has one heap for this many since the last rare heap. A tuned choice: larger batches
/// have less overhead, but more is thrown away when the next rare heap comes.
const QUIET_HEAPS_PER_PROPOSAL: usize = 8;
/// The codes are ranked again when the table has grown by this factor. A tuned choice: an old
/// ranking may miss the frequent codes, but a new one discards all evidence.
const GROWTH_PER_RANKING: usize = 3;

/// For one tap, one span and one heap. A span is two groups, and `far_group` spends six vector
/// operations on a tap. At two operations a cycle, that is 6 cycles for 64 heaps.
const CYCLES_PER_TAP: f64 = 0.1;
/// For confirming, which grows with the number of values below a proposal. A tuned estimate: the
/// true cost depends on how soon a witness works.
const CYCLES_PER_VALUE: f64 = 2.0;
/// For what is done heap by heap: pushing the near taps, and storing the code. A tuned estimate.
const CYCLES_PER_HEAP: f64 = 50.0;

/// Roughly the cycles that one heap takes, if its proposal holds. It only steers the choice of
/// method, batch size and threads, so a poor estimate costs time but never changes a value.
pub fn cost(rules: &Rules, rare_heaps: usize, largest: u32) -> f64 {
    let taps = rare_heaps * rules.leave_two.len();
    // A code is about half its value.
    let spans = largest / 2 / SPAN + 1;
    CYCLES_PER_TAP * taps as f64 * f64::from(spans)
        + CYCLES_PER_VALUE * f64::from(largest)
        + CYCLES_PER_HEAP
}

/// Whether the near taps fit a span. They do unless the values outrun the heaps, as in Lasker's Nim.
pub fn applies(values: &[u32]) -> bool {
    values[..LANES].iter().all(|&value| value < 2 * SPAN)
}

/// What the method keeps from one call to the next.
pub struct Sparse {
    pub space: Space,
    proposer: Proposer,
    /// The code of each heap that has been taken in, or `NO_CODE`. Confirming reads these, while
    /// the proposer writes to its own pages.
    codes: Vec<u8>,
    /// For each rare code that stands for a value below some value in the table.
    evidence: Vec<Evidence>,
    frequent: Frequent,
    /// The planes of the batch that is being confirmed.
    planes: Vec<u8>,
    /// The length of the table at which `frequent` is made anew.
    next_ranking: usize,
    rare_heaps: usize,
    last_rare: usize,
}

/// What one thread takes at a time.
enum Work<'a> {
    /// Fill these proposals, and report whether there was memory for them.
    Propose(&'a mut Proposer, &'a mut [u32], &'a mut Result<()>),
    /// Confirm the rare codes from this one on.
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
            self.next_ranking = GROWTH_PER_RANKING * values.len();
            self.frequent = Frequent::new(rules, self.space, values, &self.codes);
            // Evidence points into the planes, whose layout has just changed.
            self.evidence.fill_with(Evidence::default);
        }
        let mut confirmed = values.len();
        let outcome = self.speculate(rules, values, &mut confirmed, end, job);
        // Roll back, after an error too: no unconfirmed proposal may stay in the table.
        values.truncate(confirmed);
        self.codes.truncate(confirmed);
        self.proposer.truncate(confirmed);
        // If a heap is in doubt, another method must compute that one.
        outcome.map(|()| usize::from(confirmed < end))
    }

    /// Takes in the values that were computed by other means.
    fn follow(&mut self, rules: &Rules, values: &[u32]) -> Result<()> {
        // Each new rare heap gives a tap for each way to split. Heap 0 is never a part.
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

    /// Brings `codes` up to the length of `values`, and makes room for the evidence they need.
    #[inline(always)]
    fn store_codes(&mut self, values: &[u32]) -> Result<()> {
        let (first, space) = (self.codes.len(), self.space);
        let fresh = &values[first..];
        self.codes.try_reserve(fresh.len())?;
        let bytes = fresh.iter().enumerate().map(|(step, &value)| {
            let rare = u32::from(space.is_rare(first + step, value));
            // A rare heap is lifted past every byte, so `min` gives it `NO_CODE` with no branch.
            (space.code(value) | rare << 8).min(NO_CODE.into()) as u8
        });
        self.codes.extend(bytes);
        let rare_below = fresh
            .iter()
            .map(|&value| space.other_kind_below(value))
            .max();
        let lists = self.evidence.len().max(rare_below.unwrap_or(0) as usize);
        self.evidence.resize_with(lists, Evidence::default);
        Ok(())
    }

    /// Proposes and confirms batches until `confirmed` reaches `end`, or a heap is in doubt.
    /// `values[..confirmed]` is always exact. The rest is one batch of proposals.
    fn speculate(
        &mut self,
        rules: &Rules,
        values: &mut Vec<u32>,
        confirmed: &mut usize,
        end: usize,
        job: &Job,
    ) -> Result<()> {
        let mut proposals = Vec::new();
        while *confirmed < end {
            job.advance(*confirmed)?;
            let (count, threads) = self.plan(rules, values.len(), *confirmed, end, job);
            proposals.resize(count.next_multiple_of(LANES), 0);
            self.confirm_and_propose(rules, values, confirmed, &mut proposals, threads, job)?;
            if *confirmed < values.len() {
                // The new proposals rest on a heap that is in doubt, so they are dropped.
                break;
            }
            values.extend(&proposals);
            dispatch!(job.level, _simd => self.store_codes(values))?;
        }
        Ok(())
    }

    /// How many heaps to propose after the first `heaps`, and how many threads the turn is worth.
    /// The last turn proposes none, and only confirms.
    fn plan(
        &self,
        rules: &Rules,
        heaps: usize,
        confirmed: usize,
        end: usize,
        job: &Job,
    ) -> (usize, usize) {
        // Every other value is rare, so there is evidence for about half of them.
        let largest = 2 * self.evidence.len() as u32;
        let cost = cost(rules, self.rare_heaps, largest);
        // The longer since a rare heap, the more work is risked on there being none.
        let risked = (heaps - self.last_rare) / QUIET_HEAPS_PER_PROPOSAL;
        let affordable = (CYCLES_PER_BATCH / cost) as usize;
        let whole_blocks = risked.min(affordable) / LANES * LANES;
        let count = whole_blocks
            .clamp(LANES, MAX_BATCH)
            .min(end.saturating_sub(heaps));
        let worth = cost * count.max(heaps - confirmed) as f64 / CYCLES_WORTH_A_THREAD;
        (count, job.threads.min(1 + worth as usize))
    }

    /// One turn: confirms `values[confirmed..]`, and meanwhile fills `proposals` with the next batch.
    /// It moves `confirmed` to the first heap in doubt, or else to the end of `values`.
    fn confirm_and_propose(
        &mut self,
        rules: &Rules,
        values: &[u32],
        confirmed: &mut usize,
        proposals: &mut [u32],
        threads: usize,
        job: &Job,
    ) -> Result<()> {
        debug_assert_eq!(self.codes.len(), values.len());
        debug_assert!(self.last_rare < *confirmed, "taps come from exact values");
        debug_assert!((values.len() - *confirmed).is_multiple_of(LANES));
        let level = job.level;
        let batch = Batch {
            rules,
            space: self.space,
            values,
            codes: &self.codes,
            frequent: &self.frequent,
            start: *confirmed,
            doubt: AtomicUsize::new(values.len()),
        };
        // The first turn has nothing to confirm.
        if *confirmed < values.len() {
            let (planes, stride) = (&mut self.planes, batch.stride());
            dispatch!(level, _simd => self.frequent.fill(planes, &self.codes, *confirmed, stride));
        }

        // Each share owns the evidence of its rare codes, so threads meet only at `doubt`.
        let shares = self.evidence.chunks_mut(VALUES_PER_SHARE).enumerate();
        let mut work: Vec<_> = shares
            .map(|(index, lists)| Work::Confirm(index * VALUES_PER_SHARE, lists))
            .collect();
        // Proposing takes longest, so it starts first. But a lone thread does it last, since a
        // failure would make it needless.
        let place = if threads > 1 { 0 } else { work.len() };
        let mut stored = Ok(());
        work.insert(
            place,
            Work::Propose(&mut self.proposer, proposals, &mut stored),
        );

        let failed = || batch.doubt.load(Relaxed) < values.len();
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

        debug_assert!((batch.start..=values.len()).contains(&batch.doubt.load(Relaxed)));
        *confirmed = batch.doubt.load(Relaxed);
        stored
    }
}
