//! Games beyond the finite octal ones: codes that repeat or leave three heaps, and all-but games.
//! `docs/codes.md` has the mathematics.

mod all_but;
mod carries;
mod moves;
mod pattern;
mod proof;
mod sets;
mod table;

pub use all_but::AllBut;
pub use moves::{Found, options_with_value};
pub use pattern::Pattern;
pub use proof::prove;
pub use table::Table;

/// The most heaps that a move leaves.
const MAX_PARTS: usize = 3;

/// Bit r of a digit says that a move which takes that amount may leave r heaps.
#[derive(Clone, Debug)]
pub struct Code {
    /// The digits of the first amounts, from 0.
    pub prefix: Vec<u8>,
    /// The digits that follow, again and again. A finite code has none.
    pub cycle: Vec<u8>,
}

impl Code {
    fn digit(&self, taken: usize) -> u8 {
        match taken.checked_sub(self.prefix.len()) {
            None => self.prefix[taken],
            Some(_) if self.cycle.is_empty() => 0,
            Some(later) => self.cycle[later % self.cycle.len()],
        }
    }

    fn may_leave(&self, parts: usize) -> bool {
        let mut digits = self.prefix.iter().chain(&self.cycle);
        digits.any(|digit| digit >> parts & 1 == 1)
    }
}
