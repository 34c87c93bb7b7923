//! The values of the game in which a move takes any amount but a few.

use std::ops::Range;

use crate::heap::{Rules, runs};
use crate::{Job, Result};

const STEPS_PER_CHECKPOINT: usize = 1 << 18;

pub struct AllBut {
    /// Positive and ascending.
    excluded: Vec<usize>,
    values: Vec<u32>,
    /// How many of the first `counted` heaps have each value. None is 0, since a mex leaves no gap.
    counts: Vec<u32>,
    counted: usize,
}

impl AllBut {
    pub fn new(rules: &Rules) -> Self {
        Self {
            excluded: rules.barred.clone(),
            values: vec![0],
            counts: Vec::new(),
            counted: 0,
        }
    }

    pub fn known(&self) -> &[u32] {
        &self.values
    }

    /// Goes on by other rules, which must give the same moves to the heaps that it has.
    pub fn adopt(&mut self, rules: &Rules) {
        self.excluded.clone_from(&rules.barred);
    }

    /// Computes until it has `count` heaps.
    ///
    /// # Errors
    /// On an interrupt, or when memory runs out. The finished values are kept.
    pub fn extend(&mut self, count: usize, job: &Job) -> Result<()> {
        job.afford(count as f64 * 2.0 * size_of::<u32>() as f64)?;
        let more = count.saturating_sub(self.values.len());
        self.values.try_reserve_exact(more)?;
        let barred: Vec<_> = runs::below(&self.excluded, count).collect();
        if runs::MOVES_PER_RUN * barred.len() >= barred.iter().map(Range::len).sum() {
            return self.extend_by_counts(count, job);
        }
        // The amounts that may be taken lie in the gaps between the runs of barred ones.
        let starts = std::iter::once(1).chain(barred.iter().map(|run| run.end));
        let ends = barred.iter().map(|run| run.start).chain([count]);
        let gaps = starts.zip(ends).map(|(start, end)| start..end);
        let allowed: Vec<_> = gaps.filter(|gap| !gap.is_empty()).collect();
        let may_take_all = |heap| self.excluded.binary_search(&heap).is_err();
        job.checkpoint(self.values.len(), count)?;
        runs::extend_by(&allowed, may_take_all, &mut self.values, count, job)
    }

    /// A heap takes a step for each barred amount.
    fn extend_by_counts(&mut self, count: usize, job: &Job) -> Result<()> {
        let (values, counts) = (&mut self.values, &mut self.counts);
        counts.try_reserve_exact(count.saturating_sub(counts.len()))?;
        for &value in &values[self.counted..] {
            counts.resize(counts.len().max(value as usize + 1), 0);
            counts[value as usize] += 1;
        }
        self.counted = values.len();
        let stride = STEPS_PER_CHECKPOINT / (self.excluded.len() + 1) + 1;
        for heap in self.values.len()..count {
            if heap % stride == 0 {
                job.checkpoint(heap, count)?;
            }
            let amounts = self.excluded.iter().take_while(|&&taken| taken <= heap);
            let barred = amounts.map(|taken| self.values[heap - taken] as usize);
            // A value is missing from the options only if all the heaps that have it are barred.
            let mut mex = self.counts.len();
            for value in barred.clone() {
                self.counts[value] -= 1;
                if self.counts[value] == 0 {
                    mex = mex.min(value);
                }
            }
            barred.for_each(|value| self.counts[value] += 1);
            self.counts.resize(self.counts.len().max(mex + 1), 0);
            self.counts[mex] += 1;
            self.values.push(mex as u32);
            self.counted += 1;
        }
        Ok(())
    }
}
