//! Confirming proposed values: each rare value below a proposal must be an option of its heap.
//!
//! A split that gave some value once will give it again whenever the same value stands at the same
//! distance. So each rare value keeps the splits that have worked, and one byte compare tries one
//! of them on 64 heaps. Only a heap that all of them miss is searched, which adds to the list.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::LANES;
use super::space::Space;
use crate::bits::members;
use crate::heap::Rules;
use crate::simd::Simd;

/// The byte of a heap that is rare, or whose code is too large to serve as a witness.
const NO_CODE: u32 = 255;
/// Past this many splits searched, a call gives up, so that Ctrl-C is heard.
const MAX_SEARCHED: usize = 1 << 26;

/// A heap has the option if the heap at this distance has this code.
#[derive(Clone, Copy)]
pub struct Witness {
    distance: u32,
    /// In all four bytes.
    code: u32,
}

#[inline(always)]
pub fn code_byte(space: Space, heap: usize, value: u32) -> u8 {
    let code = if space.is_rare(heap, value) { NO_CODE } else { space.code(value) };
    code.min(NO_CODE) as u8
}

/// The proposals from `start` to the end of `values`.
pub struct Batch<'a> {
    pub rules: &'a Rules,
    pub space: Space,
    pub values: &'a [u32],
    pub codes: &'a [u8],
    pub start: usize,
    /// Lowered to the first heap that is not confirmed.
    pub doubt: AtomicUsize,
}

impl Batch<'_> {
    /// Checks the rare codes from `first` on, one for each list.
    #[inline(always)]
    pub fn confirm<S: Simd>(&self, simd: S, first: u32, lists: &mut [Vec<Witness>]) {
        let mut searched = 0;
        for block in (self.start..self.values.len()).step_by(LANES) {
            // How many of these codes stand for values below each proposal.
            let mut below = [0; LANES];
            for (below, &value) in below.iter_mut().zip(&self.values[block..][..LANES]) {
                *below = (value - self.space.code(value)).saturating_sub(first).min(255) as u8;
            }
            for (index, list) in lists.iter_mut().enumerate() {
                let needed = simd.at_least(simd.read(&below), index as u8 + 1);
                if needed == 0 {
                    break;
                }
                for lane in members(self.missed_by(simd, list, block, needed)) {
                    let heap = block + lane;
                    if heap >= self.doubt.load(Relaxed) {
                        break;
                    }
                    let wanted = self.space.value(heap, first + index as u32, true);
                    match self.search(heap, wanted, &mut searched) {
                        Some(larger) => self.learn(heap, larger, list),
                        None => _ = self.doubt.fetch_min(heap, Relaxed),
                    }
                }
            }
            if block + LANES >= self.doubt.load(Relaxed) {
                return;
            }
        }
    }

    #[inline(always)]
    fn missed_by<S: Simd>(&self, simd: S, list: &[Witness], block: usize, needed: u64) -> u64 {
        let mut found = simd.splat(0);
        let (groups, rest) = list.as_chunks::<8>();
        for group in groups {
            for witness in group {
                found = simd.or(found, self.heaps_with(simd, witness, block));
            }
            if needed & !simd.top_bits(found) == 0 {
                return 0;
            }
        }
        for witness in rest {
            found = simd.or(found, self.heaps_with(simd, witness, block));
        }
        needed & !simd.top_bits(found)
    }

    #[inline(always)]
    fn heaps_with<S: Simd>(&self, simd: S, witness: &Witness, block: usize) -> S::Vector {
        let source = (block as u32).wrapping_sub(witness.distance) as usize;
        simd.equal(simd.read(&self.codes[source..source + LANES]), simd.splat_four(witness.code))
    }

    /// The larger heap that is left by some move to the value `wanted`.
    #[inline(always)]
    fn search(&self, heap: usize, wanted: u32, searched: &mut usize) -> Option<usize> {
        let (rules, values) = (self.rules, self.values);
        let mut whole = rules.leave_one.iter().map(|taken| heap - taken);
        if let Some(left) = whole.find(|&left| values[left] == wanted) {
            return Some(left);
        }
        for from in (1..=heap / 2).step_by(LANES) {
            for left in rules.leave_two.iter().map(|taken| heap - taken) {
                let to = (from + LANES).min(rules.half(left) + 1);
                if from >= to {
                    continue;
                }
                let larger = values[left + 1 - to..=left - from].iter().rev();
                let mut options = values[from..to].iter().zip(larger).map(|(a, b)| a ^ b);
                // Without an early exit, this loop becomes vector code.
                if options.clone().fold(false, |any, option| any | (option == wanted)) {
                    return options.position(|option| option == wanted).map(|step| left - from - step);
                }
                *searched += LANES;
            }
            if *searched > MAX_SEARCHED {
                break;
            }
        }
        None
    }

    fn learn(&self, heap: usize, larger: usize, list: &mut Vec<Witness>) {
        let (distance, code) = (heap - larger, u32::from(self.codes[larger]));
        // The smaller part must be a confirmed heap, and the smaller one for every later heap.
        if code != NO_CODE && 2 * distance < self.start {
            let (distance, code) = (distance as u32, code * 0x0101_0101);
            list.push(Witness { distance, code });
        }
    }
}
