//! The moves of a heap, and the classes that they lead to.

use super::bits::{self, Bits};
use super::work::{Result, Work};
use super::{Candidate, Class};

#[derive(Clone)]
pub struct Moves {
    /// For each number of heaps that may be left, the amounts to take, in ascending order.
    pub amounts: [Vec<usize>; 4],
    /// Whether two heaps that are left must differ.
    pub unequal: bool,
}

impl Moves {
    pub(super) fn reach(&self) -> usize {
        self.amounts
            .iter()
            .filter_map(|list| list.last().copied())
            .max()
            .unwrap_or(0)
    }

    pub(super) fn most_parts(&self) -> usize {
        self.amounts
            .iter()
            .rposition(|list| !list.is_empty())
            .unwrap_or(0)
            .max(1)
    }

    /// Whether a period that has lasted long enough is sure to go on.
    pub(super) fn has_theorem(&self) -> bool {
        !self.unequal
    }

    /// Each number of counters that a move may leave as this many heaps.
    fn totals(&self, heap: usize, parts: usize) -> impl Iterator<Item = usize> {
        let amounts = match parts {
            0 => self.amounts[0]
                .binary_search(&heap)
                .map_or(&[][..], |at| &self.amounts[0][at..=at]),
            _ => &self.amounts[parts],
        };
        amounts
            .iter()
            .map_while(move |&taken| heap.checked_sub(taken).filter(|&left| left >= parts))
    }

    fn half(&self, total: usize) -> usize {
        total.saturating_sub(usize::from(self.unequal)) / 2
    }

    /// Calls `visit` with the heaps that each move leaves. A heap of 0 is no heap.
    pub(super) fn for_each(&self, heap: usize, mut visit: impl FnMut([usize; 3])) {
        for left in self.totals(heap, 0).chain(self.totals(heap, 1)) {
            visit([0, 0, left]);
        }
        for left in self.totals(heap, 2) {
            (1..=self.half(left)).for_each(|a| visit([0, a, left - a]));
        }
        for left in self.totals(heap, 3) {
            for a in 1..=left / 3 {
                (a..=(left - a) / 2).for_each(|b| visit([a, b, left - a - b]));
            }
        }
    }
}

/// For each total, its classes as two heaps, in one monoid.
#[derive(Default)]
pub struct Splits(Vec<Bits>);

impl Splits {
    /// The classes of the options of a heap. The candidate must have all smaller heaps.
    pub fn options(
        &mut self,
        moves: &Moves,
        candidate: &Candidate,
        heap: usize,
        work: &mut Work,
    ) -> Result<Bits> {
        let Candidate { monoid, heaps } = candidate;
        let mut options = bits::empty(monoid.order());
        while moves.most_parts() > 1 && self.0.len() <= heap {
            let total = self.0.len();
            work.spend(total / 2)?;
            work.afford(total, size_of::<Bits>() + size_of_val(options.as_slice()))?;
            let mut pairs = bits::empty(monoid.order());
            for a in 1..=moves.half(total) {
                bits::insert(&mut pairs, monoid.product(heaps[a], heaps[total - a]));
            }
            self.0.push(pairs);
        }
        let mut count = 0;
        for left in moves.totals(heap, 0).chain(moves.totals(heap, 1)) {
            bits::insert(&mut options, heaps[left]);
            count += 1;
        }
        for left in moves.totals(heap, 2) {
            bits::add(&mut options, &self.0[left]);
        }
        for left in moves.totals(heap, 3) {
            // The smallest heaps of one class share their products.
            let mut by_class = vec![Bits::new(); monoid.order()];
            for a in 1..=left / 3 {
                let pairs = &mut by_class[heaps[a] as usize];
                pairs.resize(options.len(), 0);
                bits::add(pairs, &self.0[left - a]);
            }
            for (class, pairs) in by_class.iter().enumerate() {
                for pair in bits::members(pairs) {
                    bits::insert(&mut options, monoid.product(class as Class, pair));
                    count += 1;
                }
            }
            count += left * options.len() + monoid.order();
        }
        work.spend(count)?;
        Ok(options)
    }
}
