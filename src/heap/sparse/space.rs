//! The division of values into rare and common ones, and the choice of the best division.

use crate::heap::Rules;

/// A division in which only a split with exactly one rare part has a common value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    mask: u32,
    /// 1 if the parity of the heap counts as one more bit under the mask.
    heap_mask: u32,
    /// The parity of rare values under the masks.
    rare: u32,
}

impl Space {
    #[inline(always)]
    pub fn is_rare(self, heap: usize, value: u32) -> bool {
        ((value & self.mask).count_ones() ^ (heap as u32 & self.heap_mask)) & 1 == self.rare
    }

    /// The rank of a value among those of its kind: it lacks the lowest bit of the mask.
    /// The code of an XOR is the XOR of the codes.
    #[inline(always)]
    pub fn code(self, value: u32) -> u32 {
        let below = self.bits_below_mask();
        // The bits below the dropped one stay, and those above it move down.
        (value & below) | ((value >> 1) & !below)
    }

    /// The rare or the common value that has this code at this heap.
    #[inline(always)]
    pub fn value(self, heap: usize, code: u32, rare: bool) -> u32 {
        let below = self.bits_below_mask();
        // Open a gap for the dropped bit, and set it if the kind would be wrong without it.
        let spread = (code & below) | ((code & !below) << 1);
        let wrong_kind = self.is_rare(heap, spread) != rare;
        spread | (u32::from(wrong_kind) * (below + 1))
    }

    /// How many smaller values are of the other kind. For a common value, those are the rare ones.
    #[inline(always)]
    pub fn other_kind_below(self, value: u32) -> u32 {
        value - self.code(value)
    }

    /// The bits below the lowest bit of the mask.
    #[inline(always)]
    fn bits_below_mask(self) -> u32 {
        debug_assert_ne!(self.mask, 0);
        (self.mask - 1) & !self.mask
    }

    /// Whether taking this amount from a heap, without a split, keeps a common value common.
    pub fn keeps_kind(self, taken: usize) -> bool {
        taken as u32 & self.heap_mask == 0
    }
}

/// How often each value occurs, at even and at odd heaps.
#[derive(Default)]
pub struct Census {
    counts: Vec<[i64; 2]>,
    heaps: usize,
}

impl Census {
    /// Counts the values that it has not yet seen.
    pub fn update(&mut self, values: &[u32]) {
        for (heap, &value) in values.iter().enumerate().skip(self.heaps) {
            if value as usize >= self.counts.len() {
                // The transform needs a power of two, and the least mask needs two entries.
                let size = (value as usize + 2).next_power_of_two();
                self.counts.resize(size, [0; 2]);
            }
            self.counts[value as usize][heap % 2] += 1;
        }
        self.heaps = values.len();
    }

    /// The space with the fewest rare heaps, and their number.
    pub fn best_space(&self, rules: &Rules) -> (Space, usize) {
        let balances = walsh_transform(self.counts.clone());
        // The heap's parity helps only if every split changes it in the same way.
        let parity = rules.leave_two[0] % 2;
        let uniform = rules.leave_two.iter().all(|taken| taken % 2 == parity);
        // Each mask gives one or two spaces, each with its excess: rare heaps less common heaps.
        let candidates = (1..balances.len()).flat_map(|mask| {
            let ([even, odd], mask) = (balances[mask], mask as u32);
            let plain = Space {
                mask,
                heap_mask: 0,
                rare: 0,
            };
            let with_heap = Space {
                mask,
                heap_mask: 1,
                rare: parity as u32,
            };
            let excess = if parity == 0 { even - odd } else { odd - even };
            [
                Some((plain, even + odd)),
                uniform.then_some((with_heap, excess)),
            ]
        });
        let best = candidates.flatten().min_by_key(|&(_, excess)| excess);
        let (space, excess) = best.expect("the census has room for two values");
        // The heaps are rare + common, and the excess is rare - common.
        (space, (self.heaps as i64 + excess) as usize / 2)
    }
}

/// For each mask, the count of values with even parity under it, less those with odd parity.
fn walsh_transform(mut counts: Vec<[i64; 2]>) -> Vec<[i64; 2]> {
    // Each level turns one bit of the index from a bit of the value into a bit of the mask.
    // A mask without that bit adds the two counts, and a mask with it subtracts them.
    debug_assert!(counts.len().is_power_of_two());
    for level in 0..counts.len().ilog2() {
        for pair in counts.chunks_mut(2 << level) {
            let (low, high) = pair.split_at_mut(1 << level);
            for (a, b) in low
                .as_flattened_mut()
                .iter_mut()
                .zip(high.as_flattened_mut())
            {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
    counts
}
