//! Bit planes of the most frequent codes, with which one load tries a split on 512 heaps.
//!
//! A batch is cut into eight runs of `stride` heaps. Bit `j` of a plane's byte stands for a heap of
//! run `j`, so a step back by any number of heaps is a step by whole bytes.

use std::cmp::Reverse;

use super::space::Space;
use super::{LANES, MAX_BATCH, NO_CODE};
use crate::heap::Rules;
use crate::simd::Simd;

pub const RUNS: usize = 8;
const PLANES: usize = 12;
/// The heaps that are counted to rank the codes.
const SAMPLE: usize = 1 << 13;
const MAX_REACH: usize = 1 << 15;

/// A split, as the place in the planes of its larger part, for the first heap of a batch.
type Split = u32;

/// The splits that are tried for one rare code.
#[derive(Default)]
pub struct Splits {
    pub places: Vec<Split>,
    /// How many of them each plane has given.
    used: [usize; PLANES],
}

#[derive(Default)]
pub struct Frequent {
    /// The most frequent first.
    codes: Vec<u8>,
    /// How many heaps before the batch a plane starts.
    reach: usize,
    /// For each common code, the distances of the splits whose smaller part has it.
    distances: Vec<Vec<u32>>,
}

impl Frequent {
    pub fn new(rules: &Rules, space: Space, values: &[u32], codes: &[u8]) -> Self {
        let mut counts = [0; 256];
        for &code in &codes[codes.len() - SAMPLE.min(codes.len() / 2)..] {
            counts[usize::from(code)] += 1;
        }
        let mut ranked: Vec<u8> = (0..NO_CODE)
            .filter(|&code| counts[usize::from(code)] > 0)
            .collect();
        let reach = (512 * ranked.len())
            .min(MAX_REACH)
            .min(values.len() / 2 - 1);
        ranked.sort_by_key(|&code| Reverse(counts[usize::from(code)]));
        ranked.truncate(PLANES);

        let mut distances: Vec<Vec<u32>> = Vec::new();
        let smaller = values[..reach.saturating_sub(rules.reach())]
            .iter()
            .enumerate()
            .skip(1);
        for (heap, &value) in smaller.filter(|&(heap, &value)| !space.is_rare(heap, value)) {
            let code = space.code(value) as usize;
            distances.resize_with(distances.len().max(code + 1), Vec::new);
            distances[code].extend(rules.leave_two.iter().map(|taken| (heap + taken) as u32));
        }
        Self {
            codes: ranked,
            reach,
            distances,
        }
    }

    fn plane_size(&self) -> usize {
        self.reach + MAX_BATCH / RUNS
    }

    /// Fills the planes, one after another, for the batch from `start` to the end of `codes`.
    #[inline(always)]
    pub fn fill(&self, planes: &mut Vec<u8>, codes: &[u8], start: usize, stride: usize) {
        planes.resize(self.codes.len() * self.plane_size(), 0);
        for (plane, &wanted) in planes.chunks_mut(self.plane_size()).zip(&self.codes) {
            let plane = &mut plane[..self.reach + stride];
            plane.fill(0);
            for (run, first) in (start..codes.len()).step_by(stride).enumerate() {
                for (byte, &code) in plane.iter_mut().zip(&codes[first - self.reach..]) {
                    *byte |= if code == wanted { 1 << run } else { 0 };
                }
            }
        }
    }

    /// Adds splits with the rare code `wanted`, best first, up to one that works for `heap`.
    /// It returns those added: none, if none works.
    pub fn add_splits<'a>(
        &self,
        codes: &[u8],
        heap: usize,
        wanted: u32,
        splits: &'a mut Splits,
    ) -> &'a [Split] {
        let known = splits.places.len();
        for (plane, (&code, used)) in self.codes.iter().zip(&mut splits.used).enumerate() {
            let Some(distances) = self.distances.get((wanted ^ u32::from(code)) as usize) else {
                continue;
            };
            let unused = &distances[*used..];
            if let Some(last) = unused
                .iter()
                .position(|&back| codes[heap - back as usize] == code)
            {
                let origin = (plane * self.plane_size() + self.reach) as u32;
                splits
                    .places
                    .extend(unused[..=last].iter().map(|back| origin - back));
                *used += last + 1;
                break;
            }
        }
        &splits.places[known..]
    }
}

/// Adds to `found` the heaps, at `offset` in each run, for which one of the splits works.
/// It gives `None` as soon as all are found.
#[inline(always)]
pub fn try_splits<S: Simd>(
    simd: S,
    planes: &[u8],
    offset: usize,
    splits: &[Split],
    mut found: S::Vector,
) -> Option<S::Vector> {
    let Some(last) = planes.len().checked_sub(offset + LANES) else {
        return Some(found);
    };
    let planes = &planes[offset..][..last + LANES];
    let (groups, rest) = splits.as_chunks::<16>();
    for group in groups {
        if simd.top_bits(simd.equal(found, simd.splat(!0))) == !0 {
            return None;
        }
        for &split in group {
            assert!(split as usize <= last);
            found = simd.or(found, simd.read(&planes[split as usize..]));
        }
    }
    for &split in rest {
        found = simd.or(found, simd.read(&planes[split as usize..]));
    }
    (simd.top_bits(simd.equal(found, simd.splat(!0))) != !0).then_some(found)
}

/// The heaps of one run that are not `found`.
#[inline(always)]
pub fn missing<S: Simd>(simd: S, found: S::Vector, run: usize) -> u64 {
    simd.top_bits(simd.equal(simd.and(found, simd.splat(1 << run)), simd.splat(0)))
}
