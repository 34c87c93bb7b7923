//! The ways in which work can end without an answer.

use std::collections::TryReserveError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    /// The work needs this many bytes, more than the budget. The figure may exceed any integer.
    OverBudget(f64),
    /// The budget allows the memory, but the system refused it.
    OutOfMemory,
    /// The work passes a limit that no budget raises. The words complete "The solver handles …".
    TooLarge(&'static str),
    /// The caller asked to stop.
    Interrupted,
}

impl Error {
    /// A search has used up the indexes of its memo, which have 32 bits.
    pub const FULL_SEARCH: Self = Self::TooLarge("searches that keep fewer than 2**32 entries");
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
