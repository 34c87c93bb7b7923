//! Choosing, as a table grows, the cheapest way to compute its next values.

use super::sparse::{self, Census, LANES, Sparse};
use super::{Rules, dense, plain};
use crate::{Job, Result};

/// Below this heap, the vector methods have too little to work on.
const PLAIN_HEAPS: usize = 2 * LANES;

#[derive(Default)]
pub struct Engine {
    census: Census,
    /// Present while the sparse search is the cheaper one.
    pub(super) sparse: Option<Sparse>,
    next_review: usize,
}

impl Engine {
    /// The memory that it needs beside the table.
    pub fn bytes_per_heap(&self) -> usize {
        self.sparse.as_ref().map_or(0, Sparse::bytes_per_heap)
    }

    /// Extends `values` to at least `end` heaps. After an error, what it has added is exact.
    pub fn extend(
        &mut self,
        rules: &Rules,
        values: &mut Vec<u32>,
        end: usize,
        job: &Job,
    ) -> Result<()> {
        values.try_reserve_exact((end + LANES).saturating_sub(values.len()))?;
        if rules.leave_two.is_empty() {
            return plain::extend(rules, values, end, job);
        }
        if values.len() < PLAIN_HEAPS + rules.reach() {
            plain::extend(rules, values, end.min(PLAIN_HEAPS + rules.reach()), job)?;
        }
        while values.len() < end {
            if values.len() >= self.next_review {
                self.review(rules, values);
            }
            let mut stop = end.min(self.next_review);
            if let Some(mut sparse) = self.sparse.take() {
                let gap = sparse
                    .extend(rules, values, stop, job)
                    .inspect_err(|_| self.next_review = 0)?;
                stop = stop.min(values.len() + gap);
                self.sparse = Some(sparse);
            }
            if values.len() < stop {
                dense::extend(rules, values, stop, job)?;
            }
        }
        Ok(())
    }

    fn review(&mut self, rules: &Rules, values: &[u32]) {
        let heaps = values.len();
        self.next_review = heaps + heaps / 4;
        self.census.update(values);
        let (space, rare_heaps) = self.census.best_space(rules);
        let recent = heaps - (heaps / 8).min(1 << 14)..heaps;
        let largest = values[recent.clone()].iter().max().copied().unwrap_or(0);
        let recent_rare = recent
            .clone()
            .filter(|&heap| space.is_rare(heap, values[heap]));
        let rate = recent_rare.count() as f64 / recent.len() as f64;

        // A rare heap wastes some proposals, and it and its neighbours take the dense method.
        let dense = dense::cost(rules, heaps, largest);
        let proposal = sparse::cost(rules, rare_heaps, largest);
        let failure = LANES as f64 * proposal + (rules.reach() + 8) as f64 * dense;
        if proposal + rate * failure > dense || !sparse::applies(values) {
            self.sparse = None;
        } else if self
            .sparse
            .as_ref()
            .is_none_or(|sparse| sparse.space != space)
        {
            self.sparse = Some(Sparse::new(rules, space));
        }
    }
}
