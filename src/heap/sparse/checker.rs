//! What confirming keeps from one batch to the next, and its division into shares for threads.

use std::sync::atomic::AtomicUsize;
use std::sync::{Mutex, PoisonError};

use super::NO_CODE;
use super::confirm::{Batch, Evidence};
use super::frequent::{self, Frequent};
use super::space::Space;
use crate::Result;
use crate::heap::Rules;
use crate::simd::{Level, dispatch};

/// The rare codes that one thread confirms at a time. A tuned choice: smaller shares spread more
/// evenly over the threads, but each share reads the whole batch again.
const CODES_PER_SHARE: usize = 32;
/// The codes are ranked again when the table has grown by this factor. A tuned choice: an old
/// ranking may miss the frequent codes, but a new one discards all evidence.
const GROWTH_PER_RANKING: usize = 3;

pub struct Checker {
    space: Space,
    /// The code of each heap that has been taken in, or `NO_CODE`.
    codes: Vec<u8>,
    /// How many rare codes stand for a value below some value in the table.
    rare_codes: usize,
    /// The evidence for those codes. One thread at a time has a share, so none waits for its lock.
    shares: Vec<Mutex<Vec<Evidence>>>,
    frequent: Frequent,
    /// The length of the table at which `frequent` is made anew.
    next_ranking: usize,
    /// The first heap of the batch that is being confirmed, and its planes.
    start: usize,
    planes: Vec<u8>,
}

impl Checker {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            codes: Vec::new(),
            rare_codes: 0,
            shares: Vec::new(),
            frequent: Frequent::default(),
            next_ranking: 0,
            start: 0,
            planes: Vec::new(),
        }
    }

    /// About the largest value so far, since every other value is rare.
    pub fn largest(&self) -> u32 {
        2 * self.rare_codes as u32
    }

    pub fn truncate(&mut self, heaps: usize) {
        self.codes.truncate(heaps);
    }

    /// Takes in exact values.
    pub fn follow(&mut self, rules: &Rules, values: &[u32]) -> Result<()> {
        self.store_codes(values)?;
        if values.len() >= self.next_ranking {
            self.next_ranking = GROWTH_PER_RANKING * values.len();
            self.frequent = Frequent::new(rules, self.space, values, &self.codes);
            // Evidence points into the planes, whose layout has just changed.
            self.shares.clear();
        }
        Ok(())
    }

    /// Takes in the new end of `values` as a batch, and returns how many shares must confirm it.
    pub fn prepare(&mut self, level: Level, values: &[u32]) -> Result<usize> {
        self.start = self.codes.len();
        let stride = frequent::stride(values.len() - self.start);
        dispatch!(level, simd => {
            self.store_codes(values)?;
            self.frequent.fill(simd, &mut self.planes, &self.codes, self.start, stride)
        })?;
        // Even a batch of zeros has a share, so that something marks it as confirmed.
        let shares = self.rare_codes.div_ceil(CODES_PER_SHARE).max(1);
        self.shares.resize_with(shares, Mutex::default);
        Ok(shares)
    }

    /// Lowers `doubt` to the first heap of the batch that may lack a rare code of this share.
    pub fn confirm(
        &self,
        level: Level,
        rules: &Rules,
        values: &[u32],
        share: usize,
        doubt: &AtomicUsize,
    ) {
        let batch = Batch {
            rules,
            space: self.space,
            values,
            codes: &self.codes,
            frequent: &self.frequent,
            start: self.start,
            doubt,
        };
        let first = share * CODES_PER_SHARE;
        let mut evidence = self.shares[share]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let count = CODES_PER_SHARE.min(self.rare_codes - first);
        evidence.resize_with(count, Evidence::default);
        dispatch!(level, simd => batch.confirm(simd, &self.planes, first as u32, &mut evidence));
    }

    /// Brings `codes` up to the length of `values`.
    #[inline(always)]
    fn store_codes(&mut self, values: &[u32]) -> Result<()> {
        let (first, space) = (self.codes.len(), self.space);
        self.codes.try_reserve(values.len() - first)?;
        self.codes.resize(values.len(), NO_CODE);
        let mut rare_below = 0;
        let fresh = self.codes[first..].iter_mut().zip(&values[first..]);
        for (step, (byte, &value)) in fresh.enumerate() {
            let rare = u32::from(space.is_rare(first + step, value));
            // A rare heap is lifted past every byte, so `min` gives it `NO_CODE` with no branch.
            *byte = (space.code(value) | rare << 8).min(NO_CODE.into()) as u8;
            rare_below = space.other_kind_below(value).max(rare_below);
        }
        self.rare_codes = self.rare_codes.max(rare_below as usize);
        Ok(())
    }
}
