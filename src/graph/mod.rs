//! Node-Kayles on any graph, and so any game whose moves only exclude each other.
//! `docs/methods/graphs.md` has the method and its proofs.

mod adjacency;
mod blocks;
mod board;
mod conflicts;
mod dominoes;
mod forest;
mod memory;
mod mirror;
mod search;
mod sets;
mod shape;
mod solver;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod trees;
mod vertices;

pub use conflicts::Conflicts;
pub use dominoes::Domino;
pub use solver::Solver;
