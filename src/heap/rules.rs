//! What a move may do to a heap.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Octal,
    Subtraction,
    /// Splits must be unequal.
    Grundy,
}

/// Each list has the amounts, in ascending order, that a move may take to leave that result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) family: Family,
    pub(super) leave_none: Vec<usize>,
    pub(super) leave_one: Vec<usize>,
    pub(super) leave_two: Vec<usize>,
}

impl Rules {
    /// The octal game in which a move may take these amounts, to leave no heap, one or two.
    pub fn octal(leave_none: Vec<usize>, leave_one: Vec<usize>, leave_two: Vec<usize>) -> Self {
        Self {
            family: Family::Octal,
            leave_none,
            leave_one,
            leave_two,
        }
    }

    /// The game in which a move takes one of these amounts, which are positive and ascending.
    pub fn subtraction(amounts: Vec<usize>) -> Self {
        Self {
            family: Family::Subtraction,
            leave_none: amounts.clone(),
            leave_one: amounts,
            leave_two: Vec::new(),
        }
    }

    /// Grundy's game: split a heap into two unequal heaps.
    pub fn grundy() -> Self {
        Self {
            family: Family::Grundy,
            ..Self::octal(Vec::new(), Vec::new(), vec![0])
        }
    }

    /// The largest that the smaller part may be, when this many counters are split.
    #[inline(always)]
    pub(super) fn half(&self, left: usize) -> usize {
        left.saturating_sub(usize::from(self.family == Family::Grundy)) / 2
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<usize>() * (self.leave_none.len() + self.leave_one.len() + self.leave_two.len())
    }

    /// The most that one move takes.
    pub(crate) fn reach(&self) -> usize {
        let lists = [&self.leave_none, &self.leave_one, &self.leave_two];
        lists
            .into_iter()
            .filter_map(|list| list.last().copied())
            .max()
            .unwrap_or(0)
    }

    /// Calls `visit` with the two heaps that each move leaves. A heap of 0 is no heap.
    #[inline(always)]
    pub(crate) fn for_each_move(&self, heap: usize, visit: impl FnMut(usize, usize)) {
        self.for_each_move_leaving(heap, 0, visit);
    }

    /// The same, without the splits whose parts are both under `least`.
    #[inline(always)]
    pub(super) fn for_each_move_leaving(
        &self,
        heap: usize,
        least: usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        if self.leave_none.binary_search(&heap).is_ok() {
            visit(0, 0);
        }
        for taken in self.leave_one.iter().take_while(|&&taken| taken < heap) {
            visit(0, heap - taken);
        }
        for taken in self.leave_two.iter().take_while(|&&taken| taken < heap) {
            let left = heap - taken;
            for smaller in 1..self.half(left).min(left.saturating_sub(least)) + 1 {
                visit(smaller, left - smaller);
            }
        }
    }
}
