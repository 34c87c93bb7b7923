//! Walks over a game that is known only by a function from a state to its options.
//!
//! They go depth first, on a stack of their own, so a line of play may be millions of moves long.
//! `numbers` reads every option of a state, and `outcomes` stops at the first that wins. Both stand
//! on `line`, which keeps the stack and holds it to the budget.

mod line;
mod numbers;
mod outcomes;
#[cfg(test)]
mod tests;

use std::ops::Deref;

pub use line::Walk;
pub use numbers::{Algebra, Nimbers};
pub use outcomes::Play;

/// The states of a game, and what is remembered about them.
pub trait Graph {
    /// A state, or an option that splits into states.
    type State: Clone;
    type Options: Iterator<Item = Result<Self::State, Self::Error>>;
    type Parts: ?Sized;
    type Error;

    fn options(&mut self, state: &Self::State) -> Result<Self::Options, Self::Error>;
    /// The independent parts of an option, or `None` if it is a plain state.
    fn split(option: &Self::State) -> Option<&Self::Parts>;
    fn count(parts: &Self::Parts) -> usize;
    fn part(
        parts: &Self::Parts,
        index: usize,
    ) -> Result<impl Deref<Target = Self::State>, Self::Error>;

    fn recall(&self, fact: Fact, state: &Self::State) -> Result<Option<u32>, Self::Error>;
    fn remember(&mut self, fact: Fact, state: &Self::State, answer: u32)
    -> Result<(), Self::Error>;

    /// Marks a state as on the line of play. Returns false if it already was.
    fn open(&mut self, state: &Self::State) -> Result<bool, Self::Error>;
    fn close(&mut self, state: &Self::State) -> Result<(), Self::Error>;

    /// The memory of a state, which is `depth` moves into the line of play.
    fn state_bytes(&mut self, state: &Self::State, depth: usize) -> Result<usize, Self::Error>;
    /// The memory that half-read options keep alive. It is asked seldom, so it may be slow.
    fn held_bytes(&self, options: &Self::Options) -> Result<usize, Self::Error>;

    /// Hears how many states were met. An error stops the walk.
    fn report(&self, states: usize) -> Result<(), Self::Error>;
    /// Sees a line of play that has grown heavy. An error stops the walk.
    fn inspect(&self, _line: &[&Self::State]) -> Result<(), Self::Error> {
        Ok(())
    }
    fn explain(&self, failure: Failure<'_, Self::State, Self::Error>) -> Self::Error;
}

/// What can be remembered about a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// Its number in an `Algebra`.
    Number,
    /// 1 if the player to move wins, else 0.
    Outcome,
}

/// Why a walk has no answer. A `line` is the line of play, from the state that was asked about.
pub enum Failure<'a, S, E> {
    /// The line has a move to `state`, which is already on it.
    Cycle { line: Vec<&'a S>, state: &'a S },
    /// The line itself fills the budget.
    Endless { line: Vec<&'a S> },
    /// `recall` failed for `state`, an option of `source`.
    BadState {
        state: &'a S,
        source: Option<&'a S>,
        error: E,
    },
    /// Memory ran out in another way.
    Memory(crate::Error),
}
