//! Counting steps, so that a search that might never end stops at the same point on any machine.

use std::collections::TryReserveError;

use crate::{Error, Job};

const STEPS_PER_PAUSE: u64 = 1 << 20;

#[derive(Debug)]
pub enum Stop {
    OutOfSteps,
    Failed(Error),
}

pub type Result<T> = std::result::Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<TryReserveError> for Stop {
    fn from(error: TryReserveError) -> Self {
        Self::Failed(error.into())
    }
}

/// A step is about one read from a table.
pub struct Work<'a> {
    spent: u64,
    most: u64,
    job: &'a Job<'a>,
}

impl<'a> Work<'a> {
    pub fn new(spent: u64, most: u64, job: &'a Job<'a>) -> Self {
        Self { spent, most, job }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        let before = self.spent;
        self.spent = before.saturating_add(steps as u64);
        if self.spent > self.most {
            return Err(Stop::OutOfSteps);
        }
        if before / STEPS_PER_PAUSE != self.spent / STEPS_PER_PAUSE {
            self.job.pause()?;
        }
        Ok(())
    }

    /// Fails unless `count` things of this size fit the memory budget.
    pub fn afford(&self, count: usize, bytes_each: usize) -> Result<()> {
        Ok(self.job.afford(count as f64 * bytes_each as f64)?)
    }
}
