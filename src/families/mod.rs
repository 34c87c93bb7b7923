//! Solves a game on tuples of integers, which is given as move families. It knows no Python.
//!
//! An interpreter that dispatched for each option would be slow. So `machine` computes each
//! operation for a column of many rows at once, and hands over *runs* of options that lie evenly
//! spaced. `memo` keeps the answers in an array, where a run is a strided scan. `sweep` fills a box
//! with many states at a time, and leaves the awkward ones to the depth-first `search`.
//!
//! Wherever the game itself may be at fault, the answer is `Stop::Unsure`, and the caller asks
//! the user's own function.

mod batch;
mod columns;
mod machine;
mod memo;
mod places;
mod program;
mod search;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;

pub use columns::Operation;
pub use program::{Family, Node, Part, Program};
pub use search::Solver;

use crate::job::Stop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// The Sprague–Grundy value.
    Value,
    /// 1 if the player to move wins, else 0.
    Wins,
    MisereWins,
}
