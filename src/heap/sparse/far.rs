//! The taps that reach past the block, and the pages of codes that they read.
//!
//! One unaligned load applies a tap to 64 consecutive heaps, and shuffles turn the result into sets
//! of options that stay in registers. The more registers, the more codes one load serves.

use super::LANES;
use super::near::SPAN;
use crate::Result;
use crate::simd::Simd;

/// Codes are stored in pages of 128, a byte for each heap and page, so any width fits.
/// A byte has room for 128 codes and `ABSENT`, which stays 128 or more when XORed with a code.
const PAGE: u32 = 128;
/// The byte of a heap that is rare, or whose code is in another page.
const ABSENT: u8 = 128;
/// Stands for a rare heap in a list of codes. It is above every code, so it is in no page.
pub const RARE: u32 = 1 << 30;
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

struct Tap {
    distance: u32,
    /// The code's place in its group.
    code: u8,
}

/// A set of one group's codes for each heap of a block: the low bytes, and the high bytes.
type GroupSets = [[u8; LANES]; 2];

#[derive(Default)]
pub struct FarTaps {
    /// By their code's group.
    taps: Vec<Vec<Tap>>,
    /// Each has a byte for every heap: the place of its code in that page, or `ABSENT`.
    pages: Vec<Vec<u8>>,
    largest: u32,
    heaps: usize,
}

impl FarTaps {
    pub fn add(&mut self, distance: usize, code: u32) {
        debug_assert!(distance >= LANES);
        let group = (code / GROUP) as usize;
        self.taps
            .resize_with(self.taps.len().max(group + 1), Vec::new);
        let (distance, code) = (distance as u32, (code % GROUP) as u8);
        self.taps[group].push(Tap { distance, code });
    }

    /// The heaps in the pages, proposed ones too.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// No common code in the pages is larger.
    pub fn largest(&self) -> u32 {
        self.largest
    }

    pub fn bytes_per_heap(&self) -> usize {
        self.pages.len()
    }

    pub fn truncate(&mut self, heaps: usize) {
        self.heaps = self.heaps.min(heaps);
        for page in &mut self.pages {
            page.truncate(self.heaps);
        }
    }

    /// Appends the codes of the next heaps, a block at most, to every page.
    #[inline(always)]
    pub fn store(&mut self, codes: &[u32]) -> Result<()> {
        for code in codes {
            self.largest = self.largest.max(code & !RARE);
        }
        // No earlier heap has a code in a new page.
        while self.pages.len() <= (self.largest / PAGE) as usize {
            let mut page = Vec::new();
            page.try_reserve(self.heaps)?;
            page.resize(self.heaps, ABSENT);
            self.pages.push(page);
        }
        for (number, page) in (0..).zip(&mut self.pages) {
            let mut bytes = [ABSENT; LANES];
            for (byte, code) in bytes.iter_mut().zip(codes) {
                // The XOR leaves less than `PAGE` only of a code that is in this page.
                *byte = (code ^ (number * PAGE)).min(ABSENT.into()) as u8;
            }
            page.try_reserve(codes.len())?;
            page.extend_from_slice(&bytes[..codes.len()]);
        }
        self.heaps += codes.len();
        Ok(())
    }

    /// Adds one span or more to `spans`, which has the options of each heap of the next block.
    // `run` chooses the instructions again. Inlined, the inner loop would lose its registers.
    #[inline(never)]
    pub fn add_spans<S: Simd>(&self, simd: S, spans: &mut Vec<[u32; LANES]>) {
        let first = spans.len() as u32 * SPAN;
        // A window is worth its registers if codes have been seen in its upper half.
        let fills = |codes: u32| first.is_multiple_of(codes) && first + codes / 2 <= self.largest;
        simd.run(
            #[inline(always)]
            || {
                if !S::MANY_REGISTERS {
                    let [low] = self.window(simd, first);
                    let [high] = self.window(simd, first + GROUP);
                    join(&[low, high], spans);
                } else if fills(8 * GROUP) {
                    join(&self.window::<S, 8>(simd, first), spans);
                } else if fills(4 * GROUP) {
                    join(&self.window::<S, 4>(simd, first), spans);
                } else {
                    join(&self.window::<S, 2>(simd, first), spans);
                }
            },
        );
    }

    /// The options in the `GROUPS` groups from the code `first`, in one pass over the taps.
    #[inline(always)]
    fn window<S: Simd, const GROUPS: usize>(&self, simd: S, first: u32) -> [GroupSets; GROUPS] {
        let width = GROUPS as u32 * GROUP;
        debug_assert!(PAGE.is_multiple_of(width) && first.is_multiple_of(width));
        let mut sets = [[simd.splat(0); 2]; GROUPS];
        for (tap_group, taps) in (0..).zip(&self.taps) {
            // These taps lead to the first group from the group of `source`, and to the whole
            // window from the window around it.
            let source = first ^ (tap_group * GROUP);
            if source / width * width > self.largest {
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
                // The XOR leaves each option's place in the window, or else `width` or more.
                let flip = simd.splat_four(flips[usize::from(tap.code) % GROUP as usize]);
                mark(simd, simd.xor(simd.read(&page[place..]), flip), &mut sets);
            }
        }
        let mut bytes = [[[0; LANES]; 2]; GROUPS];
        for (bytes, [low, high]) in bytes.iter_mut().zip(sets) {
            *bytes = [simd.bytes(low), simd.bytes(high)];
        }
        bytes
    }
}

/// Sets, for each heap, the bit with the number in `places`, if `sets` has such a bit.
#[inline(always)]
fn mark<S: Simd, const GROUPS: usize>(
    simd: S,
    places: S::Vector,
    sets: &mut [[S::Vector; 2]; GROUPS],
) {
    if let [[low, high]] = &mut sets[..] {
        let [bit_if_low, bit_if_high] = simd.one_hot(places);
        (*low, *high) = (simd.or(*low, bit_if_low), simd.or(*high, bit_if_high));
        return;
    }
    // The low nibble chooses the bit, once for all groups, and the high nibble chooses the group.
    let bits = 0x8040_2010_0804_0201_u128;
    let bit_if_low = simd.lookup(simd.repeat(&bits.to_le_bytes()), places);
    let bit_if_high = simd.lookup(simd.repeat(&(bits << 64).to_le_bytes()), places);
    let groups = simd.high_nibbles(places);
    for (group, [low, high]) in sets.iter_mut().enumerate() {
        let only_this = simd.repeat(&(255_u128 << (8 * group)).to_le_bytes());
        let chosen = simd.lookup(only_this, groups);
        *low = simd.or(*low, simd.and(chosen, bit_if_low));
        *high = simd.or(*high, simd.and(chosen, bit_if_high));
    }
}

/// Appends each two groups to `spans`, so that a heap's four bytes make one set.
#[inline(always)]
fn join(groups: &[GroupSets], spans: &mut Vec<[u32; LANES]>) {
    for [[a, b], [c, d]] in groups.as_chunks().0 {
        let mut options = [0; LANES];
        for (lane, options) in options.iter_mut().enumerate() {
            *options = u32::from_le_bytes([a[lane], b[lane], c[lane], d[lane]]);
        }
        spans.push(options);
    }
}
