//! The taps that reach back less than a block, so that heaps of one block depend on each other.
//!
//! Each new value pushes the options that it gives to the next heaps, by ORing in a pattern.
//! These taps have codes under 32 (see `applies`), so they stay within the span of that value.

use super::LANES;
use crate::simd::{Line, Simd};

/// A set of options covers this many codes: one for each bit of a `u32`.
pub const SPAN: u32 = 32;
/// A line has 64 bytes, and a set has 4.
const SETS_PER_LINE: usize = 16;

pub struct NearTaps {
    /// For each code of a span, the options that it gives at each distance, between margins.
    patterns: Box<[[u32; LANES + 2 * SETS_PER_LINE]; SPAN as usize]>,
    /// For each span, the options pushed to the heaps of this block and the next.
    pushed: Vec<[Line; 2 * LANES / SETS_PER_LINE]>,
}

impl NearTaps {
    pub fn new() -> Self {
        Self {
            patterns: Box::new([[0; _]; _]),
            pushed: Vec::new(),
        }
    }

    /// Adds a tap: a heap with the code `source` gives `source ^ code` to the heap `distance` later.
    pub fn add(&mut self, distance: usize, code: u32) {
        debug_assert!((1..LANES).contains(&distance) && code < SPAN);
        for (source, pattern) in (0..).zip(self.patterns.iter_mut()) {
            pattern[SETS_PER_LINE + distance] |= 1 << (source ^ code);
        }
    }

    /// Makes room for the codes up to this one.
    #[inline(always)]
    pub fn cover(&mut self, code: u32) {
        while self.pushed.len() <= (code / SPAN) as usize {
            self.pushed.push([Line::ZERO; _]);
        }
    }

    /// The options in this span that have been pushed to one heap of the block.
    #[inline(always)]
    pub fn options(&self, span: usize, lane: usize) -> u32 {
        bytemuck::cast_ref::<_, [u32; 2 * LANES]>(&self.pushed[span])[lane]
    }

    /// The options in this span that a heap has through one with the code `source`, not yet pushed.
    #[inline(always)]
    pub fn options_through(&self, source: u32, distance: usize, span: usize) -> u32 {
        let options = self.patterns[(source % SPAN) as usize][SETS_PER_LINE + distance];
        std::hint::select_unpredictable((source / SPAN) as usize == span, options, 0)
    }

    /// Gives the next 63 heaps the options that they have through the heap in `lane`.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, lane: usize, code: u32) {
        // The sets are read again at once, which is quick only if loads line up with the stores.
        // So they are updated in whole lines, and the pattern is shifted, into its empty margin.
        debug_assert!(lane < LANES);
        let pattern =
            &self.patterns[(code % SPAN) as usize][SETS_PER_LINE - lane % SETS_PER_LINE..];
        let lines = &mut self.pushed[(code / SPAN) as usize][lane % LANES / SETS_PER_LINE..];
        // 64 sets that start inside a line touch five lines.
        for index in 0..LANES / SETS_PER_LINE + 1 {
            let options = simd.read(bytemuck::cast_slice(&pattern[index * SETS_PER_LINE..]));
            lines[index] = simd.line(simd.or(simd.load(&lines[index]), options));
        }
    }

    /// Moves on: what was pushed to the next block now belongs to this one.
    #[inline(always)]
    pub fn next_block(&mut self) {
        for lines in &mut self.pushed {
            lines.copy_within(LANES / SETS_PER_LINE.., 0);
            lines[LANES / SETS_PER_LINE..].fill(Line::ZERO);
        }
    }

    pub fn clear(&mut self) {
        self.pushed.clear();
    }
}
