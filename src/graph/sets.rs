//! Sets of vertices as bits: in an array where the graph is small, and else on the heap.

pub trait Set: Clone + PartialEq + Send + Sync + AsRef<[u64]> + AsMut<[u64]> {
    /// The empty set, with room for so many vertices.
    fn empty(vertices: usize) -> Self;

    #[inline(always)]
    fn toggle(&mut self, vertex: usize) {
        self.as_mut()[vertex / 64] ^= 1 << (vertex % 64);
    }

    /// Makes each word `combine` of itself and the other set's word.
    #[inline(always)]
    fn update(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        for (own, &other) in self.as_mut().iter_mut().zip(other.as_ref()) {
            *own = combine(*own, other);
        }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.as_ref().iter().fold(0, |all, word| all | word) == 0
    }

    /// Removes the least member, and gives it.
    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        for (at, word) in self.as_mut().iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * at + bit);
            }
        }
        None
    }

    /// The words of the members that another set has too.
    #[inline(always)]
    fn words_within(&self, other: &Self) -> impl Iterator<Item = u64> {
        (self.as_ref().iter().zip(other.as_ref())).map(|(own, other)| own & other)
    }

    #[inline(always)]
    fn count_within(&self, other: &Self) -> u32 {
        let mut count = 0;
        for word in self.words_within(other) {
            count += word.count_ones();
        }
        count
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        self.count_within(self)
    }

    /// The members that another set has too, in ascending order.
    #[inline(always)]
    fn members_within(&self, other: &Self) -> impl Iterator<Item = usize> {
        let (mut words, mut word, mut end) = (self.words_within(other), 0, 0);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    (word, end) = (words.next()?, end + 64);
                }
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                Some(end - 64 + bit)
            },
        )
    }

    #[inline(always)]
    fn members(&self) -> impl Iterator<Item = usize> {
        self.members_within(self)
    }
}

impl<const WORDS: usize> Set for [u64; WORDS] {
    #[inline(always)]
    fn empty(_: usize) -> Self {
        [0; WORDS]
    }
}

impl Set for Box<[u64]> {
    fn empty(vertices: usize) -> Self {
        vec![0; vertices.div_ceil(64)].into()
    }
}
