//! Small sets as the bits of a word.

/// The members of a set, in ascending order.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The sets of `size` members below `bound`, which is under 64, in ascending order.
pub fn subsets_of_size(bound: usize, size: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | ((set ^ carried) >> 2 >> set.trailing_zeros()))
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> bound == 0)
}
