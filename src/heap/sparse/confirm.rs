//! Confirming proposed values: each rare value below a proposal must be an option of its heap.
//!
//! A split that gave some value once will give it again whenever the same value stands at the same
//! distance. So each rare value keeps the splits that have worked, and tries each on many heaps at
//! once. Only a heap that all of them miss is searched, which adds one more to the list.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::frequent::{self, Frequent, RUNS, Splits};
use super::space::Space;
use super::{LANES, NO_CODE};
use crate::bits::members;
use crate::heap::Rules;
use crate::simd::Simd;

/// Past this many splits searched, a call gives up, so that Ctrl-C is heard.
const MAX_SEARCHED: usize = 1 << 26;

/// A heap has the option if the heap at this distance has this code.
struct Witness {
    distance: u32,
    /// In all four bytes.
    code: u32,
}

/// The moves that have given one rare code.
#[derive(Default)]
pub struct Evidence {
    /// Those that the planes can test. They are tried first.
    frequent: Splits,
    others: Vec<Witness>,
}

/// The proposals from `start` to the end of `values`.
pub struct Batch<'a> {
    pub rules: &'a Rules,
    pub space: Space,
    pub values: &'a [u32],
    pub codes: &'a [u8],
    pub frequent: &'a Frequent,
    pub start: usize,
    /// Lowered to the first heap that is not confirmed.
    pub doubt: AtomicUsize,
}

impl Batch<'_> {
    pub fn stride(&self) -> usize {
        (self.values.len() - self.start).next_multiple_of(RUNS * LANES) / RUNS
    }

    /// Checks the rare codes from `first` on, one for each item of `evidence`.
    #[inline(always)]
    pub fn confirm<S: Simd>(&self, simd: S, planes: &[u8], first: u32, evidence: &mut [Evidence]) {
        let (stride, mut searched) = (self.stride(), 0);
        for offset in (0..stride).step_by(LANES) {
            let blocks: [usize; RUNS] =
                std::array::from_fn(|run| self.start + run * stride + offset);
            // How many of these codes stand for values below each proposal that may yet hold.
            let mut below = [[0; LANES]; RUNS];
            let standing = &self.values[..self.doubt.load(Relaxed)];
            for (below, block) in below.iter_mut().zip(blocks) {
                for (below, &value) in below.iter_mut().zip(standing.get(block..).unwrap_or(&[])) {
                    *below = (value - self.space.code(value))
                        .saturating_sub(first)
                        .min(255) as u8;
                }
            }
            let mut exempt = simd.splat(0);
            for (index, evidence) in evidence.iter_mut().enumerate() {
                for (run, below) in below.iter().enumerate() {
                    let reached = simd.equal(simd.read(below), simd.splat(index as u8));
                    exempt = simd.or(exempt, simd.and(reached, simd.splat(1 << run)));
                }
                let Some(mut found) =
                    frequent::try_splits(simd, planes, offset, &evidence.frequent.places, exempt)
                else {
                    continue;
                };
                for (run, block) in blocks.into_iter().enumerate() {
                    let mut open = frequent::missing(simd, found, run);
                    if open != 0 {
                        open = self.missed_by(simd, &evidence.others, block, open);
                    }
                    while let Some(lane) = members(open).next() {
                        open &= open - 1;
                        let (heap, code) = (block + lane, first + index as u32);
                        let added = self.frequent.add_splits(
                            self.codes,
                            heap,
                            code,
                            &mut evidence.frequent,
                        );
                        if !added.is_empty() {
                            found = frequent::try_splits(simd, planes, offset, added, found)
                                .unwrap_or(simd.splat(!0));
                            open &= frequent::missing(simd, found, run);
                        } else if let Some(witness) = self.find_witness(heap, code, &mut searched) {
                            open &= !simd.top_bits(self.heaps_with(simd, &witness, block));
                            evidence.others.push(witness);
                        }
                    }
                }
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
        simd.equal(
            simd.read(&self.codes[source..source + LANES]),
            simd.splat_four(witness.code),
        )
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
                if options
                    .clone()
                    .fold(false, |any, option| any | (option == wanted))
                {
                    return options
                        .position(|option| option == wanted)
                        .map(|step| left - from - step);
                }
                *searched += LANES;
            }
            if *searched > MAX_SEARCHED {
                break;
            }
        }
        None
    }

    /// Looks for a move from `heap` to this rare code, and casts doubt if there is none.
    /// It returns the move if that may serve for other heaps.
    #[inline(always)]
    fn find_witness(&self, heap: usize, code: u32, searched: &mut usize) -> Option<Witness> {
        if heap >= self.doubt.load(Relaxed) {
            return None;
        }
        let Some(larger) = self.search(heap, self.space.value(heap, code, true), searched) else {
            self.doubt.fetch_min(heap, Relaxed);
            return None;
        };
        // The other part must be a confirmed heap, and the smaller part for every later heap.
        let (distance, source) = (heap - larger, self.codes[larger]);
        (source != NO_CODE && 2 * distance < self.start).then_some(Witness {
            distance: distance as u32,
            code: u32::from_ne_bytes([source; 4]),
        })
    }
}
