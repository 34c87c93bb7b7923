//! Proposing values: for each heap, the least common value that is not one of its options.
//!
//! A rare heap gives each later heap one option: the value at a fixed distance, XORed with a
//! constant. That is a *tap*.

use super::LANES;
use super::far::{FarTaps, RARE};
use super::near::{NearTaps, SPAN};
use super::space::Space;
use crate::Result;
use crate::heap::Rules;
use crate::simd::Simd;

/// A new code is pushed this many heaps late. Reading what was just pushed would wait for the
/// store, so the heaps in between take their options from the code itself.
const DELAY: usize = 2;

pub struct Proposer {
    space: Space,
    near: NearTaps,
    far: FarTaps,
    /// The codes of the last heaps that `far` holds.
    last_block: [u32; LANES],
    pub rare_heaps: usize,
    pub last_rare: usize,
}

impl Proposer {
    pub fn new(rules: &Rules, space: Space) -> Self {
        let mut proposer = Self {
            space,
            near: NearTaps::new(),
            far: FarTaps::default(),
            last_block: [RARE; LANES],
            rare_heaps: 0,
            last_rare: 0,
        };
        // A move that leaves one heap is a tap that XORs with 0. If it changes the kind, it gives a
        // common option only just after a rare heap, where `Sparse::extend` proposes nothing.
        for &taken in rules
            .leave_one
            .iter()
            .filter(|&&taken| space.keeps_kind(taken))
        {
            proposer.add_tap(taken, 0);
        }
        proposer
    }

    /// Gives every later heap the option `values[heap - distance] ^ value`.
    fn add_tap(&mut self, distance: usize, value: u32) {
        let code = self.space.code(value);
        if distance < LANES {
            self.near.add(distance, code);
        } else {
            self.far.add(distance, code);
        }
    }

    pub fn bytes_per_heap(&self) -> usize {
        self.far.bytes_per_heap()
    }

    /// Forgets the proposals from this heap on. No tap came from them, so the taps stay.
    pub fn truncate(&mut self, heaps: usize) {
        self.far.truncate(heaps);
    }

    /// Takes in the values that it has not yet seen, so that the next proposals follow `values`.
    pub fn follow(&mut self, rules: &Rules, values: &[u32]) -> Result<()> {
        // Each new rare heap gives a tap for each way to split. Heap 0 is never a part.
        for (heap, &value) in values.iter().enumerate().skip(self.far.heaps().max(1)) {
            if self.space.is_rare(heap, value) {
                for taken in &rules.leave_two {
                    self.add_tap(heap + taken, value);
                }
                (self.rare_heaps, self.last_rare) = (self.rare_heaps + 1, heap);
            }
        }
        for first in (self.far.heaps()..values.len()).step_by(LANES) {
            let codes = self.common_codes(values, first);
            self.far.store(&codes[..LANES.min(values.len() - first)])?;
        }
        self.last_block = self.common_codes(values, values.len() - LANES);
        Ok(())
    }

    /// The codes of the block from `first`, with `RARE` for a heap that is rare or past the table.
    fn common_codes(&self, values: &[u32], first: usize) -> [u32; LANES] {
        let mut codes = [RARE; LANES];
        for ((heap, &value), code) in (first..).zip(&values[first..]).zip(&mut codes) {
            if !self.space.is_rare(heap, value) {
                *code = self.space.code(value);
            }
        }
        codes
    }

    /// Proposes the values of the next `count` heaps, or of fewer if `stop` says so.
    /// Every tap must lie within the table.
    #[inline(always)]
    pub fn propose<S: Simd>(
        &mut self,
        simd: S,
        count: usize,
        stop: impl Fn() -> bool,
    ) -> Result<Vec<u32>> {
        debug_assert!(count.is_multiple_of(LANES));
        let mut proposals = Vec::new();
        proposals.try_reserve_exact(count)?;
        // A rollback may have left stale options, so push those of the last 64 heaps afresh.
        self.near.clear();
        self.near.cover(self.far.largest());
        for (lane, &code) in self.last_block.iter().enumerate() {
            if code != RARE {
                self.near.push(simd, lane, code);
            }
        }
        let (mut far, space) = (Vec::new(), self.space);
        while proposals.len() < count && !stop() {
            let codes = self.least_open_codes(simd, &mut far);
            // Write the block out as values for the table, and as codes for later far taps.
            let (first, mut block) = (self.far.heaps(), [0; LANES]);
            for (lane, value) in block.iter_mut().enumerate() {
                *value = space.value(first + lane, codes[lane], false);
            }
            proposals.extend_from_slice(&block);
            self.far.store(&codes)?;
            self.last_block = codes;
        }
        Ok(proposals)
    }

    /// For each heap of the next block in turn, the least code that no tap gives.
    /// `far` is scratch space for the options that the far taps give, span by span.
    #[inline(always)]
    fn least_open_codes<S: Simd>(&mut self, simd: S, far: &mut Vec<[u32; LANES]>) -> [u32; LANES] {
        self.near.next_block();
        far.clear();
        // The codes that are not pushed yet, the latest first.
        let (mut codes, mut waiting) = ([0; LANES], [RARE; DELAY]);
        for (lane, code) in codes.iter_mut().enumerate() {
            let mut span = 0;
            *code = loop {
                // Options are collected only as far up as some heap needs them.
                if span == far.len() {
                    self.far.add_spans(simd, far);
                    self.near.cover(far.len() as u32 * SPAN - 1);
                }
                let mut options = far[span][lane] | self.near.options(span, lane);
                for (back, &source) in waiting.iter().enumerate().rev() {
                    options |= self.near.options_through(source, back + 1, span);
                }
                match options {
                    // Every code of this span is an option.
                    u32::MAX => span += 1,
                    _ => break span as u32 * SPAN + options.trailing_ones(),
                }
            };
            if lane >= DELAY {
                self.near.push(simd, lane - DELAY, waiting[DELAY - 1]);
            }
            waiting = [*code, waiting[0]];
        }
        for (back, code) in waiting.into_iter().enumerate() {
            self.near.push(simd, LANES - 1 - back, code);
        }
        codes
    }
}
