//! Proposing values: for each heap, the least common value that is not one of its options.
//!
//! A rare heap gives each later heap one option: the value at a fixed distance, XORed with a
//! constant. That is a *tap*. One unaligned load applies a tap to 64 consecutive heaps, and shuffles
//! turn the result into sets of options that stay in registers.

use super::LANES;
use super::space::Space;
use crate::Result;
use crate::heap::Rules;
use crate::simd::Simd;

/// Codes are stored in pages of 128, a byte for each heap and page, so any width fits.
const PAGE: u32 = 128;
/// The byte of a heap that is rare, or whose code is in another page.
const ABSENT: u8 = 128;
/// The same, for a whole code.
const RARE: u32 = 1 << 30;
/// Options are collected for this many codes at a time, and only as far as some heap needs.
pub const SPAN: u32 = 32;

/// A tap that reaches past the block.
struct FarTap {
    distance: u32,
    /// The code's place in its page, in all four bytes.
    code: u32,
}

struct NearTap {
    /// The place of its source in `recent`, for the first heap of a block.
    source: u32,
    code: u32,
}

pub struct Proposer {
    space: Space,
    near: Vec<NearTap>,
    /// By the page of their code.
    far: Vec<Vec<FarTap>>,
    pages: Vec<Vec<u8>>,
    heaps: usize,
}

impl Proposer {
    pub fn new(rules: &Rules, space: Space) -> Self {
        let mut proposer = Self { space, near: Vec::new(), far: Vec::new(), pages: Vec::new(), heaps: 0 };
        for &taken in rules.leave_one.iter().filter(|&&taken| space.keeps_kind(taken)) {
            proposer.add_tap(taken, 0);
        }
        proposer
    }

    pub fn add_tap(&mut self, distance: usize, value: u32) {
        let code = self.space.code(value);
        if distance < LANES {
            let source = (LANES - distance) as u32;
            return self.near.push(NearTap { source, code });
        }
        let page = (code / PAGE) as usize;
        self.far.resize_with(self.far.len().max(page + 1), Vec::new);
        let (distance, code) = (distance as u32, code % PAGE * 0x0101_0101);
        self.far[page].push(FarTap { distance, code });
    }

    pub fn bytes_per_heap(&self) -> usize {
        self.pages.len()
    }

    pub fn truncate(&mut self, heaps: usize) {
        self.heaps = self.heaps.min(heaps);
        self.pages.iter_mut().for_each(|page| page.truncate(self.heaps));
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
        if self.space.is_rare(heap, value) { RARE } else { self.space.code(value) }
    }

    #[inline(always)]
    fn store(&mut self, codes: &[u32]) -> Result<()> {
        let largest = codes.iter().map(|code| code & !RARE).max().unwrap_or(0);
        while self.pages.len() <= (largest / PAGE) as usize {
            let mut page = Vec::new();
            page.try_reserve(self.heaps)?;
            page.resize(self.heaps, ABSENT);
            self.pages.push(page);
        }
        for (number, page) in (0..).zip(&mut self.pages) {
            page.try_reserve(codes.len())?;
            page.extend(codes.iter().map(|code| (code ^ (number * PAGE)).min(ABSENT.into()) as u8));
        }
        self.heaps += codes.len();
        Ok(())
    }

    /// Proposes the values that follow `values`, a block at a time, until `stop` says so.
    /// Every tap must lie within the table.
    #[inline(always)]
    pub fn propose<S: Simd>(&mut self, simd: S, values: &[u32], proposals: &mut [u32], stop: impl Fn() -> bool) -> Result<()> {
        let mut recent = [RARE; 2 * LANES];
        for (heap, code) in (self.heaps - LANES..).zip(&mut recent[..LANES]) {
            *code = self.common_code(heap, values[heap]);
        }
        let mut spans = Vec::new();
        for block in proposals.as_chunks_mut::<LANES>().0 {
            if stop() {
                break;
            }
            spans.clear();
            for lane in 0..LANES {
                let mut span = 0;
                recent[LANES + lane] = loop {
                    let first = span as u32 * SPAN;
                    if span == spans.len() {
                        spans.push(self.far_options(simd, first));
                    }
                    let mut options = spans[span][lane];
                    if options != !0 {
                        options |= self.near_options(&recent[lane..][..LANES], first);
                        if options != !0 {
                            break first + options.trailing_ones();
                        }
                    }
                    span += 1;
                };
            }
            recent.copy_within(LANES.., 0);
            for (lane, value) in block.iter_mut().enumerate() {
                *value = self.space.value(self.heaps + lane, recent[lane], false);
            }
            self.store(&recent[..LANES])?;
        }
        Ok(())
    }

    /// The options in the span from `first` that one heap has through the near taps.
    #[inline(always)]
    fn near_options(&self, before: &[u32], first: u32) -> u32 {
        let mut options = 0;
        for tap in &self.near {
            let code = before[tap.source as usize % LANES] ^ tap.code ^ first;
            options |= 1u32.unbounded_shl(code);
        }
        options
    }

    /// The options in the span from `first` that each heap of the block has through the far taps.
    #[inline(always)]
    fn far_options<S: Simd>(&self, simd: S, first: u32) -> [u32; LANES] {
        let bit_of_low = simd.repeat(&[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let bit_of_high = simd.repeat(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
        let mut eighths = [simd.splat(0); 4];
        let mut options = [0; LANES];
        for (number, taps) in self.far.iter().enumerate() {
            let Some(page) = self.pages.get(number ^ (first / PAGE) as usize) else {
                continue;
            };
            for tap in taps {
                let sources = simd.read(&page[page.len() - tap.distance as usize..]);
                let flip = simd.xor(simd.splat_four(tap.code), simd.splat((first % PAGE) as u8));
                let codes = simd.xor(sources, flip);
                if !S::FAST_LOOKUP {
                    for (options, code) in options.iter_mut().zip(simd.bytes(codes)) {
                        *options |= 1u32.unbounded_shl(code.into());
                    }
                    continue;
                }
                // Adding 112 takes each code from 16 up to where a lookup gives nothing.
                let low = simd.saturating_add(codes, simd.splat(112));
                let high = simd.saturating_add(simd.xor(codes, simd.splat(16)), simd.splat(112));
                eighths[0] = simd.or(eighths[0], simd.lookup(bit_of_low, low));
                eighths[1] = simd.or(eighths[1], simd.lookup(bit_of_high, low));
                eighths[2] = simd.or(eighths[2], simd.lookup(bit_of_low, high));
                eighths[3] = simd.or(eighths[3], simd.lookup(bit_of_high, high));
            }
        }
        let [a, b, c, d] = eighths;
        let (a, b, c, d) = (simd.bytes(a), simd.bytes(b), simd.bytes(c), simd.bytes(d));
        for (lane, options) in options.iter_mut().enumerate() {
            *options |= u32::from_le_bytes([a[lane], b[lane], c[lane], d[lane]]);
        }
        options
    }
}
