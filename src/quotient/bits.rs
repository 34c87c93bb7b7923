//! Sets of classes, one bit each. Sets of one monoid have the same number of words.

use super::Class;

pub type Bits = Vec<u64>;

pub fn empty(order: usize) -> Bits {
    vec![0; order.div_ceil(64)]
}

#[inline]
pub fn has(set: &[u64], class: Class) -> bool {
    set[class as usize / 64] >> (class % 64) & 1 == 1
}

#[inline]
pub fn insert(set: &mut [u64], class: Class) {
    set[class as usize / 64] |= 1 << (class % 64);
}

#[inline]
pub fn add(set: &mut [u64], other: &[u64]) {
    set.iter_mut()
        .zip(other)
        .for_each(|(word, more)| *word |= more);
}

#[inline]
pub fn is_subset(small: &[u64], large: &[u64]) -> bool {
    small
        .iter()
        .zip(large)
        .all(|(small, large)| small & !large == 0)
}

#[inline]
pub fn meet(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

#[inline]
pub fn members(set: &[u64]) -> impl Iterator<Item = Class> {
    set.iter()
        .zip((0..).step_by(64))
        .flat_map(|(&word, first)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| first + rest.trailing_zeros())
        })
}

/// One bit for each flag, which is 0 or 1. A product gathers the low bits of eight bytes.
#[inline]
pub fn pack(flags: [u8; 64]) -> u64 {
    let (eights, _) = flags.as_chunks::<8>();
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    eights
        .iter()
        .rfold(0, |word, eight| word << 8 | byte(eight))
}
