//! Games on heaps: their rules, their tables of values, and the periods of those.

mod bit_sets;
mod dense;
mod engine;
mod period;
mod plain;
mod rules;
pub(crate) mod runs;
mod sieve;
mod sparse;
mod table;
#[cfg(test)]
mod tests;

pub use period::{Period, Search, Theorem, guess};
pub use rules::{Family, MAX_PARTS, Rules};
pub use sieve::sieve;
pub use table::{Table, unroll};
