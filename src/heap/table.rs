//! A table of values that grows on demand, until its period is proven.

use super::period::{self, Period, Search};
use super::{Rules, plain};
use crate::{Job, Result};

pub struct Table {
    rules: Rules,
    values: Vec<u32>,
    period: Option<Period>,
    next_search: usize,
}

impl Table {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            values: vec![0],
            period: None,
            next_search: 1,
        }
    }

    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// The least period, if the first `count` heaps prove it.
    ///
    /// # Errors
    /// On an interrupt, or when memory runs out.
    pub fn period(&mut self, count: usize, job: &Job) -> Result<Option<Period>> {
        while self.period.is_none() && self.next_search <= count {
            while self.values.len() < self.next_search {
                job.checkpoint(self.values.len(), count)?;
                self.values
                    .push(plain::next_value(&self.rules, &self.values));
            }
            match period::search(&self.rules, &self.values, job)? {
                Search::Proven(period) => self.period = Some(period),
                Search::NotBefore(heaps) => self.next_search = heaps,
            }
        }
        Ok(self.period.filter(|period| period.heaps_needed <= count))
    }
}
