//! The ways in which work can end without an answer.

use std::collections::TryReserveError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    /// The work needs this many bytes, more than the budget. The figure may exceed any integer.
    OverBudget(f64),
    /// The budget allows the memory, but the system refused it.
    OutOfMemory,
    /// The caller asked to stop.
    Interrupted,
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
