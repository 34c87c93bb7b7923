//! A table of values that grows on demand. Python decides when it grows, and when it is searched.

use super::Rules;
use super::engine::Engine;
use super::period::{self, Search};
use crate::{Error, Job, Result};

/// The table, and the scratch space of the dense method or of the search for a period.
const BYTES_PER_HEAP: usize = 8;
/// Distances between heaps are kept in 32 bits.
const MAX_HEAPS: usize = i32::MAX as usize;
const HEAPS_PER_COPY: usize = 1 << 20;

pub struct Table {
    rules: Rules,
    values: Vec<u32>,
    engine: Engine,
}

impl Table {
    /// The rules must have no cycle, and leave at most two heaps. [`crate::codes`] has the others.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            values: vec![0],
            engine: Engine::default(),
        }
    }

    /// The values computed so far. Once the period is proven, they end with its first round.
    pub fn known(&self) -> &[u32] {
        &self.values
    }

    /// Goes on by other rules, which must give the same moves to the heaps that it has.
    pub fn adopt(&mut self, rules: Rules) {
        (self.rules, self.engine) = (rules, Engine::default());
    }

    /// Appends values that were computed earlier. They must be the true values of the next heaps.
    ///
    /// # Errors
    /// When memory runs out.
    pub fn take_up(&mut self, next: &[u32]) -> Result<()> {
        self.values.try_reserve_exact(next.len())?;
        self.values.extend(next);
        // What the engine has learnt describes the shorter table.
        self.engine = Engine::default();
        Ok(())
    }

    /// Computes until it has `count` heaps.
    ///
    /// # Errors
    /// On an interrupt, or when memory runs out. The finished values are kept.
    pub fn extend(&mut self, count: usize, job: &Job) -> Result<()> {
        self.afford(count, job)?;
        self.engine
            .extend(&self.rules, &mut self.values, count, job)
    }

    /// Looks for the least period that the values prove.
    ///
    /// # Errors
    /// On an interrupt, or when memory runs out.
    pub fn search(&mut self, job: &Job) -> Result<Search> {
        let found = period::search(&self.rules, &self.values, job)?;
        if let Search::Proven(period) = found {
            self.values.truncate(period.preperiod + period.length);
            self.values.shrink_to_fit();
            self.engine = Engine::default();
        }
        Ok(found)
    }

    /// Roughly the cycles that `heap`, a little past the table, takes on one standard machine.
    pub fn cost(&mut self, heap: usize) -> f64 {
        self.engine.cost(&self.rules, &self.values, heap)
    }

    pub fn bytes_per_heap(&self) -> usize {
        BYTES_PER_HEAP + self.engine.bytes_per_heap()
    }

    /// # Errors
    /// If a table of so many heaps is past the budget, or past every budget.
    pub fn afford(&self, heaps: usize, job: &Job) -> Result<()> {
        if heaps > MAX_HEAPS {
            return Err(Error::TooLarge("tables of fewer than 2**31 heaps"));
        }
        job.afford(heaps as f64 * self.bytes_per_heap() as f64)
    }
}

/// The first `count` values. After those that are `known`, each is `saltus` more than the value
/// `length` heaps before it.
///
/// # Errors
/// On an interrupt, or when memory runs out.
pub fn unroll(
    known: &[u32],
    length: usize,
    saltus: u32,
    count: usize,
    job: &Job,
) -> Result<Vec<u32>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count)?;
    while values.len() < count {
        job.checkpoint(values.len(), count)?;
        let (done, wanted) = (values.len(), HEAPS_PER_COPY.min(count - values.len()));
        if done < known.len() {
            values.extend(&known[done..known.len().min(done + wanted)]);
            continue;
        }
        // Many rounds are copied at once, as a round may be short.
        let rounds = (done - known.len()).min(wanted) / length + 1;
        let first = done - rounds * length;
        values.extend_from_within(first..done.min(first + wanted));
        if saltus > 0 {
            let rise = saltus * rounds as u32;
            values[done..].iter_mut().for_each(|value| *value += rise);
        }
    }
    Ok(values)
}
