//! What a move may do to a heap.

/// Each list has the amounts, in ascending order, that a move may take to leave that result.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub(super) leave_none: Vec<usize>,
    pub(super) leave_one: Vec<usize>,
    pub(super) leave_two: Vec<usize>,
}

impl Rules {
    /// The octal game with these digits, starting with the one before the point.
    pub fn octal(digits: &[u8]) -> Self {
        let amounts = |bit: u8| {
            (0..digits.len())
                .filter(|&k| digits[k] & bit != 0)
                .collect()
        };
        Self {
            leave_none: amounts(1),
            leave_one: amounts(2),
            leave_two: amounts(4),
        }
    }

    /// The most that one move takes.
    pub(super) fn reach(&self) -> usize {
        let lists = [&self.leave_none, &self.leave_one, &self.leave_two];
        lists
            .into_iter()
            .filter_map(|list| list.last().copied())
            .max()
            .unwrap_or(0)
    }

    /// Calls `visit` with the two heaps that each move leaves. A heap of 0 is no heap.
    #[inline(always)]
    pub(crate) fn for_each_move(&self, heap: usize, mut visit: impl FnMut(usize, usize)) {
        if self.leave_none.binary_search(&heap).is_ok() {
            visit(0, 0);
        }
        for taken in self.leave_one.iter().take_while(|&&taken| taken < heap) {
            visit(0, heap - taken);
        }
        for taken in self.leave_two.iter().take_while(|&&taken| taken < heap) {
            let left = heap - taken;
            (1..=left / 2).for_each(|smaller| visit(smaller, left - smaller));
        }
    }
}
