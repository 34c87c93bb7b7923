//! Proposing values: for each heap, the least common value that is not one of its options.
//!
//! A rare heap gives each later heap one option: the value at a fixed distance, XORed with a
//! constant. That is a *tap*. One unaligned load applies a tap to 64 consecutive heaps, and shuffles
//! turn the result into sets of options that stay in registers.

use super::LANES;
use super::near::{NearTaps, SPAN};
use super::space::Space;
use crate::Result;
use crate::heap::Rules;
use crate::simd::Simd;

/// Codes are stored in pages of 128, a byte for each heap and page, so any width fits.
/// A byte has room for 128 codes and `ABSENT`, which stays 128 or more when XORed with a code.
const PAGE: u32 = 128;
/// The byte of a heap that is rare, or whose code is in another page.
const ABSENT: u8 = 128;
/// Stands for a rare heap in a list of codes. It is above every code, so it is in no page.
const RARE: u32 = 1 << 30;
/// The codes that one shuffle tells apart, as its table has 16 entries.
const GROUP: u32 = 16;

/// Each byte of a page, four times, for `Simd::splat_four`.
static FLIPS: [u32; PAGE as usize] = {
    let (mut flips, mut byte) = ([0; _], 0);
    while byte < PAGE {
        flips[byte as usize] = byte * 0x0101_0101;
        byte += 1;
    }
    flips
};

/// A tap that reaches past the block.
struct FarTap {
    distance: u32,
    /// The code's place in its group.
    code: u8,
}

pub struct Proposer {
    space: Space,
    near: NearTaps,
    /// By their code's group.
    far: Vec<Vec<FarTap>>,
    /// Each has a byte for every heap: the place of its code in that page, or `ABSENT`.
    pages: Vec<Vec<u8>>,
    /// No common code in the pages is larger.
    largest: u32,
    /// The heaps in the pages, proposed ones too.
    heaps: usize,
}

impl Proposer {
    pub fn new(rules: &Rules, space: Space) -> Self {
        let mut proposer = Self {
            space,
            near: NearTaps::new(),
            far: Vec::new(),
            pages: Vec::new(),
            largest: 0,
            heaps: 0,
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
    pub fn add_tap(&mut self, distance: usize, value: u32) {
        let code = self.space.code(value);
        if distance < LANES {
            return self.near.add(distance, code);
        }
        let group = (code / GROUP) as usize;
        self.far
            .resize_with(self.far.len().max(group + 1), Vec::new);
        let (distance, code) = (distance as u32, (code % GROUP) as u8);
        self.far[group].push(FarTap { distance, code });
    }

    pub fn bytes_per_heap(&self) -> usize {
        self.pages.len()
    }

    /// Forgets the proposals from this heap on. No tap came from them, so the taps stay.
    pub fn truncate(&mut self, heaps: usize) {
        self.heaps = self.heaps.min(heaps);
        self.pages
            .iter_mut()
            .for_each(|page| page.truncate(self.heaps));
    }

    /// Takes in the values that it has not yet seen.
    pub fn follow(&mut self, values: &[u32]) -> Result<()> {
        for chunk in values[self.heaps..].chunks(LANES) {
            let mut codes = [RARE; LANES];
            for ((heap, &value), code) in (self.heaps..).zip(chunk).zip(&mut codes) {
                *code = self.common_code(heap, value);
            }
            self.store(&codes[..chunk.len()])?;
        }
        Ok(())
    }

    fn common_code(&self, heap: usize, value: u32) -> u32 {
        if self.space.is_rare(heap, value) {
            RARE
        } else {
            self.space.code(value)
        }
    }

    /// Appends the codes of the next heaps to every page.
    #[inline(always)]
    fn store(&mut self, codes: &[u32]) -> Result<()> {
        let largest = codes.iter().map(|code| code & !RARE).max().unwrap_or(0);
        self.largest = self.largest.max(largest);
        // No earlier heap has a code in a new page.
        while self.pages.len() <= (largest / PAGE) as usize {
            let mut page = Vec::new();
            page.try_reserve(self.heaps)?;
            page.resize(self.heaps, ABSENT);
            self.pages.push(page);
        }
        for (number, page) in (0..).zip(&mut self.pages) {
            page.try_reserve(codes.len())?;
            // The XOR leaves less than `PAGE` only of a code that is in this page.
            page.extend(
                codes
                    .iter()
                    .map(|code| (code ^ (number * PAGE)).min(ABSENT.into()) as u8),
            );
        }
        self.heaps += codes.len();
        Ok(())
    }

    /// Proposes the values that follow `values`, a block at a time, until `stop` says so.
    /// Every tap must lie within the table.
    #[inline(always)]
    pub fn propose<S: Simd>(
        &mut self,
        simd: S,
        values: &[u32],
        proposals: &mut [u32],
        stop: impl Fn() -> bool,
    ) -> Result<()> {
        debug_assert_eq!(self.heaps, values.len());
        debug_assert!(proposals.len().is_multiple_of(LANES));
        // A rollback may have left stale options, so push those of the last 64 heaps afresh.
        self.near.clear();
        self.near.cover(self.largest);
        for (lane, heap) in (self.heaps - LANES..self.heaps).enumerate() {
            match self.common_code(heap, values[heap]) {
                RARE => {}
                code => self.near.push(simd, lane, code),
            }
        }
        // For each span, the options that the far taps give to each heap of the block.
        let (mut far, mut codes) = (Vec::new(), [0; LANES]);
        for block in proposals.as_chunks_mut::<LANES>().0 {
            if stop() {
                break;
            }
            self.near.next_block();
            far.clear();
            // Heap by heap, take the least code that no tap gives, and push its near options.
            for (lane, code) in codes.iter_mut().enumerate() {
                let mut span = 0;
                *code = loop {
                    let first = span as u32 * SPAN;
                    // Options are collected only as far up as some heap needs them.
                    if span == far.len() {
                        far.push(self.far_options_apart(simd, first));
                        self.near.cover(first);
                    }
                    match far[span][lane] | self.near.options(span, lane) {
                        // Every code of this span is an option.
                        u32::MAX => span += 1,
                        options => break first + options.trailing_ones(),
                    }
                };
                self.near.push(simd, lane, *code);
            }
            // Write the block out as values for the table, and as codes for later far taps.
            for (lane, value) in block.iter_mut().enumerate() {
                *value = self.space.value(self.heaps + lane, codes[lane], false);
                debug_assert!(!self.space.is_rare(self.heaps + lane, *value));
            }
            self.store(&codes)?;
        }
        Ok(())
    }

    /// `far_options` as a function of its own, for which `run` chooses the instructions again.
    /// Inlined into its caller, the inner loop would lose its registers.
    #[inline(never)]
    fn far_options_apart<S: Simd>(&self, simd: S, first: u32) -> [u32; LANES] {
        simd.run(
            #[inline(always)]
            || self.far_options(simd, first),
        )
    }

    /// The options in the span from `first` that each heap of the block has through the far taps.
    #[inline(always)]
    fn far_options<S: Simd>(&self, simd: S, first: u32) -> [u32; LANES] {
        // A span is two groups, so each heap's set comes in four bytes.
        debug_assert!(first.is_multiple_of(SPAN));
        let [a, b] = self.far_group(simd, first / GROUP);
        let [c, d] = self.far_group(simd, first / GROUP + 1);
        let mut options = [0; LANES];
        for (lane, options) in options.iter_mut().enumerate() {
            *options = u32::from_le_bytes([a[lane], b[lane], c[lane], d[lane]]);
        }
        options
    }

    /// The same for one group: the low byte of each heap's set, and the high byte.
    #[inline(always)]
    fn far_group<S: Simd>(&self, simd: S, group: u32) -> [[u8; LANES]; 2] {
        let (mut low, mut high) = (simd.splat(0), simd.splat(0));
        for (tap_group, taps) in (0..).zip(&self.far) {
            // These taps lead into `group` only from one group of codes, which starts at `source`.
            let source = (group ^ tap_group) * GROUP;
            if source > self.largest {
                continue;
            }
            let page = &self.pages[(source / PAGE) as usize][..];
            debug_assert_eq!(page.len(), self.heaps);
            let last = page
                .len()
                .checked_sub(LANES)
                .expect("a block lies before this one");
            let flips = &FLIPS[(source % PAGE) as usize..][..GROUP as usize];
            for tap in taps {
                let place = page.len().wrapping_sub(tap.distance as usize);
                // This one comparison stands in for both bounds checks of the read.
                assert!(place <= last);
                // The XOR applies the tap and clears the source group's bits. A heap of that group
                // is left with its option's place, under 16. Any other is left with 16 or more,
                // for which `one_hot` sets no bit.
                let flip = simd.splat_four(flips[usize::from(tap.code) % GROUP as usize]);
                let [bit_if_low, bit_if_high] =
                    simd.one_hot(simd.xor(simd.read(&page[place..]), flip));
                (low, high) = (simd.or(low, bit_if_low), simd.or(high, bit_if_high));
            }
        }
        [simd.bytes(low), simd.bytes(high)]
    }
}
