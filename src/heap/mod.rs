//! Games on heaps: their rules, their tables of values, and the periods of those.

mod period;
mod plain;
mod rules;
mod table;
#[cfg(test)]
mod tests;

pub use period::Period;
pub use rules::Rules;
pub use table::Table;
