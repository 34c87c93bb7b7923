//! Finds a state's answer from the cells of its options.

use super::Question;
use super::memo::{Cell, Cells, FIRST, LOST, WON, with_cells};

/// Options that lie evenly spaced in a memo's array. Indexes and strides wrap around.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub length: u32,
    pub index: [u32; 2],
    pub stride: [u32; 2],
    /// Whether each option is the sum of two states, and not just the first.
    pub is_split: bool,
}

impl Run {
    /// The first option, from a number on, that has a part whose cell is below `least`.
    pub fn first_below(&self, least: Cell, from: u32, cells: &Cells) -> Option<u32> {
        let index = |part: usize, number: u32| {
            self.index[part].wrapping_add(self.stride[part].wrapping_mul(number)) as usize
        };
        with_cells!(cells, cells => {
            let cells = &cells[..];
            let is_below = |part, number| u64::from(cells[index(part, number)]) < u64::from(least);
            (from..self.length).find(|&at| is_below(0, at) || (self.is_split && is_below(1, at)))
        })
    }
}

pub struct Tally {
    /// The cells of this state's options hold `stamp` here, so nothing needs to be cleared.
    /// Invariant: it is longer than any cell that a sum of known values gives.
    seen: Vec<u64>,
    stamp: u64,
    least: Cell,
}

impl Tally {
    pub fn new() -> Self {
        Self {
            seen: vec![0; 512],
            stamp: 0,
            least: Cell::MAX,
        }
    }

    #[inline(always)]
    pub fn start(&mut self) {
        self.stamp += 1;
        self.least = Cell::MAX;
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell) {
        self.seen[cell as usize] = self.stamp;
        self.least = self.least.min(cell);
    }

    /// As `scan`, for any options.
    #[inline(always)]
    pub fn add_all(&mut self, cells: impl Iterator<Item = Cell>) -> bool {
        let (seen, stamp) = (&mut self.seen[..], self.stamp);
        let least = cells.fold(Cell::MAX, |least, cell| {
            seen[cell as usize] = stamp;
            least.min(cell)
        });
        self.note(least)
    }

    #[inline(always)]
    fn note(&mut self, least: Cell) -> bool {
        if least >= FIRST {
            self.least = self.least.min(least);
        }
        least >= FIRST
    }

    /// Adds the options of a run, and tells whether all of them were known. If not, the tally
    /// serves only to learn that some option is lost.
    #[inline(always)]
    pub fn scan<T: Copy + Ord + Into<Cell>>(
        &mut self,
        question: Question,
        cells: &[T],
        run: &Run,
    ) -> bool {
        let least = self.least_of(question, cells, run);
        self.note(least)
    }

    #[inline(always)]
    fn least_of<T: Copy + Ord + Into<Cell>>(
        &mut self,
        question: Question,
        cells: &[T],
        run: &Run,
    ) -> Cell {
        let (mut least, [mut a, mut b]) = (Cell::MAX, run.index);
        let (seen, stamp) = (&mut self.seen[..], self.stamp);
        if run.is_split {
            for _ in 0..run.length {
                let (x, y): (Cell, Cell) = (cells[a as usize].into(), cells[b as usize].into());
                least = least.min(x.min(y));
                seen[((x.saturating_sub(FIRST) ^ y.saturating_sub(FIRST)) + FIRST) as usize] =
                    stamp;
                (a, b) = (a.wrapping_add(run.stride[0]), b.wrapping_add(run.stride[1]));
            }
        } else if question == Question::Value {
            for _ in 0..run.length {
                let cell: Cell = cells[a as usize].into();
                least = least.min(cell);
                seen[cell as usize] = stamp;
                a = a.wrapping_add(run.stride[0]);
            }
        } else if run.length >= 32 && matches!(run.stride[0] as i32, 1 | -1) {
            let last = a.wrapping_add(run.stride[0].wrapping_mul(run.length - 1));
            let cells = &cells[a.min(last) as usize..=a.max(last) as usize];
            least = cells
                .iter()
                .fold(cells[0], |least, &cell| least.min(cell))
                .into();
        } else {
            for _ in 0..run.length {
                least = least.min(cells[a as usize].into());
                a = a.wrapping_add(run.stride[0]);
            }
        }
        least
    }

    pub fn has_lost_option(&self) -> bool {
        self.least == LOST
    }

    /// The cell of the state, once all its options are added.
    #[inline(always)]
    pub fn answer(&mut self, question: Question) -> Cell {
        match (question, self.least) {
            (Question::Value, _) => {
                let seen = self.seen[FIRST as usize..].iter();
                let value = seen.take_while(|&&stamp| stamp == self.stamp).count();
                if 2 * value + 8 > self.seen.len() {
                    self.seen.resize(4 * value + 8, 0);
                }
                FIRST + value as Cell
            }
            (_, LOST) | (Question::MisereWins, Cell::MAX) => WON,
            _ => LOST,
        }
    }
}
