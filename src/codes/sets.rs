//! Sets of values, one bit each.

use crate::Result;

#[derive(Clone, Default)]
pub struct Set(Vec<u64>);

impl Set {
    /// Empties it, and makes room for every XOR of values up to `largest`.
    pub fn reset(&mut self, largest: u32) -> Result<()> {
        self.0.clear();
        self.widen(largest)
    }

    /// Makes that room, and keeps the members. The number of words is a power of 2.
    pub fn widen(&mut self, largest: u32) -> Result<()> {
        let words = (largest as usize / 64 + 1).next_power_of_two();
        self.0.try_reserve_exact(words - self.0.len())?;
        self.0.resize(words, 0);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }

    #[inline]
    pub fn insert(&mut self, value: u32) {
        self.0[value as usize / 64] |= 1 << (value % 64);
    }

    /// Adds the members of a set that is no wider.
    pub fn add(&mut self, other: &Self) {
        self.add_blocks(other, 0);
    }

    /// Adds each member of `other`, XOR `64 * block`.
    #[inline]
    pub fn add_blocks(&mut self, other: &Self, block: usize) {
        for (index, word) in other.0.iter().enumerate() {
            self.0[index ^ block] |= word;
        }
    }

    /// Adds each member of `other`, XOR `low`, which is under 64.
    pub fn add_shuffled(&mut self, other: &Self, low: usize) {
        for (mine, &word) in self.0.iter_mut().zip(&other.0) {
            *mine |= shuffled(word, low);
        }
    }

    pub fn mex(&self) -> u32 {
        let full = self.0.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full as u32 + self.0.get(full).map_or(0, |word| word.trailing_ones())
    }
}

/// Moves bit i to bit `i ^ low`: each bit of `low` swaps neighbouring groups of that size.
fn shuffled(mut word: u64, low: usize) -> u64 {
    for size in [1, 2, 4, 8, 16, 32] {
        if low & size != 0 {
            let lower_groups = u64::MAX / ((1 << size) + 1);
            word = (word & lower_groups) << size | (word >> size) & lower_groups;
        }
    }
    word
}
