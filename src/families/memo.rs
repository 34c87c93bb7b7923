//! The answers to one question: an array for the states of a box, and a hash table for the others.
//!
//! Where the hash table comes to hold a good share of a larger box, the array grows to that box.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::pages::Pages;
use crate::{Error, Result};

/// What is known of a state. From `FIRST` on, a cell is `FIRST` plus an answer.
pub type Cell = u32;
pub const UNKNOWN: Cell = 0;
/// It is on the line of play that is being searched.
pub const OPEN: Cell = 1;
/// The game has no such state.
pub const ABSENT: Cell = 2;
pub const FIRST: Cell = 3;
pub const LOST: Cell = FIRST;
pub const WON: Cell = FIRST + 1;

const MAX_CELLS: f64 = (1_u64 << 31) as f64;
/// The array grows if the new part has no more than this many cells for each state outside it.
const CELLS_PER_STATE: f64 = 64.0;

/// A byte for each state, until some answer needs more.
pub enum Cells {
    Narrow(Pages<u8>),
    Wide(Pages<u32>),
}

/// Evaluates an expression with `$slice` bound to the cells, whichever width they have.
macro_rules! with_cells {
    ($cells:expr, $slice:ident => $body:expr) => {
        match $cells {
            $crate::families::memo::Cells::Narrow($slice) => $body,
            $crate::families::memo::Cells::Wide($slice) => $body,
        }
    };
}
pub(super) use with_cells;

pub struct Memo {
    pub shape: Vec<usize>,
    pub cells: Cells,
    /// The states outside the box, each followed by its cell.
    outside: Vec<i64>,
    /// Where each of those starts.
    starts: HashTable<usize>,
    /// The least box that has the present one, and all those states that have no negative entry.
    reach: Vec<usize>,
    next_growth: usize,
}

impl Memo {
    pub fn new(width: usize) -> Self {
        Self {
            shape: vec![0; width],
            cells: Cells::Narrow(Pages::Small(Vec::new())),
            outside: Vec::new(),
            starts: HashTable::new(),
            reach: vec![0; width],
            next_growth: 64,
        }
    }

    pub fn bytes(&self) -> f64 {
        let outside = 8 * self.outside.capacity() + 10 * self.starts.capacity();
        volume(&self.shape) * self.cell_bytes() + outside as f64
    }

    fn cell_bytes(&self) -> f64 {
        if matches!(self.cells, Cells::Wide(_)) {
            4.0
        } else {
            1.0
        }
    }

    #[inline(always)]
    pub fn index(&self, state: &[i64]) -> Option<usize> {
        let mut axes = state.iter().zip(&self.shape);
        axes.try_fold(0, |index, (&entry, &size)| {
            ((entry as u64) < size as u64).then(|| index * size + entry as usize)
        })
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Cell {
        match &self.cells {
            Cells::Narrow(cells) => cells[index].into(),
            Cells::Wide(cells) => cells[index],
        }
    }

    #[inline(always)]
    pub fn get(&self, state: &[i64]) -> Cell {
        match self.index(state) {
            Some(index) => self.at(index),
            None => {
                (self.start_of(state)).map_or(UNKNOWN, |at| self.outside[at + state.len()] as Cell)
            }
        }
    }

    fn start_of(&self, state: &[i64]) -> Option<usize> {
        let is_it = |&start: &usize| self.outside[start..].iter().zip(state).all(|(a, b)| a == b);
        self.starts.find(hash(state), is_it).copied()
    }

    /// `room` is how many more bytes it may take. A state that was set before needs none.
    #[inline(always)]
    pub fn set(&mut self, state: &[i64], cell: Cell, room: impl Fn(&Self) -> f64) -> Result<()> {
        match (self.index(state), &mut self.cells) {
            (Some(index), Cells::Wide(cells)) => cells[index] = cell,
            (Some(index), Cells::Narrow(cells)) if cell < 256 => cells[index] = cell as u8,
            _ => return self.set_slowly(state, cell, room(self)),
        }
        Ok(())
    }

    #[inline(never)]
    fn set_slowly(&mut self, state: &[i64], cell: Cell, room: f64) -> Result<()> {
        if self.index(state).is_some() {
            self.rebuild(self.shape.clone(), true, room)?;
            return self.set(state, cell, |_| 0.0);
        }
        if let Some(start) = self.start_of(state) {
            self.outside[start + state.len()] = cell.into();
            return Ok(());
        }
        if self.starts.len() >= self.next_growth {
            self.next_growth = 2 * self.starts.len();
            if self.grow(room) {
                return self.set(state, cell, |_| room);
            }
        }
        if self.outside.capacity() - self.outside.len() <= state.len() {
            // The list and the table each double, and their old copies stay for a moment.
            check_room(40.0 * self.outside.len() as f64, room)?;
        }
        self.add_outside(state, cell)
    }

    fn add_outside(&mut self, state: &[i64], cell: Cell) -> Result<()> {
        let width = state.len();
        self.outside.try_reserve(width + 1)?;
        let rehash = |&start: &usize| hash(&self.outside[start..start + width]);
        (self.starts.try_reserve(1, rehash)).map_err(|_| Error::OutOfMemory)?;
        (self.starts).insert_unique(hash(state), self.outside.len(), rehash);
        self.outside.extend(state.iter().chain([&cell.into()]));
        if state.iter().all(|&entry| entry >= 0) {
            for (size, &entry) in self.reach.iter_mut().zip(state) {
                *size = (*size).max((entry as u64 + 1).min(1 << 31) as usize);
            }
        }
        Ok(())
    }

    fn grow(&mut self, room: f64) -> bool {
        let ahead =
            |(&reach, &size): (&usize, &usize)| reach + reach / 4 * usize::from(reach > size);
        let shape: Vec<_> = self.reach.iter().zip(&self.shape).map(ahead).collect();
        let allowed = 2.0 * volume(&self.shape) + CELLS_PER_STATE * self.starts.len() as f64;
        shape != self.shape && volume(&shape) <= allowed && self.rebuild(shape, false, room).is_ok()
    }

    /// Makes the array hold a box. It forgets a box of so unlike a shape that both would not do.
    pub fn cover(&mut self, shape: &[usize], room: f64) -> Result<()> {
        let both: Vec<_> = shape
            .iter()
            .zip(&self.shape)
            .map(|(a, b)| *a.max(b))
            .collect();
        if both == self.shape {
            return Ok(());
        }
        let is_compact = volume(&both) <= 4.0 * (volume(shape) + volume(&self.shape));
        self.rebuild(if is_compact { both } else { shape.to_vec() }, false, room)
    }

    fn rebuild(&mut self, shape: Vec<usize>, widen: bool, room: f64) -> Result<()> {
        let width = shape.len();
        let largest_outside = self
            .outside
            .chunks(width + 1)
            .map(|state| state[width])
            .max();
        let is_wide = widen || self.cell_bytes() > 1.0 || largest_outside > Some(255);
        check_room(volume(&shape) * if is_wide { 4.0 } else { 1.0 }, room)?;
        if volume(&shape) > MAX_CELLS {
            return Err(Error::TooLarge("boxes of at most 2**31 states"));
        }
        let count = shape.iter().product();
        let mut new = Self::new(width);
        new.cells = match is_wide {
            true => Cells::Wide(Pages::new(count)?),
            false => Cells::Narrow(Pages::new(count)?),
        };
        (new.reach, new.shape) = (shape.clone(), shape);
        let shared: Vec<_> = new
            .shape
            .iter()
            .zip(&self.shape)
            .map(|(a, b)| *a.min(b))
            .collect();
        let mut state = vec![0; width];
        for _ in 0..shared.iter().product::<usize>() {
            // A page that is never written takes no memory.
            if let cell @ OPEN.. = self.get(&state) {
                new.set(&state, cell, |_| 0.0)?;
            }
            advance(&mut state, &shared);
        }
        for stored in self.outside.chunks(width + 1) {
            let (state, cell) = (&stored[..width], stored[width] as Cell);
            match new.index(state) {
                Some(_) => new.set(state, cell, |_| 0.0)?,
                None => new.add_outside(state, cell)?,
            }
        }
        new.next_growth += 2 * new.starts.len();
        *self = new;
        Ok(())
    }
}

/// The error counts only the bytes that are missing. The solver adds the budget to them.
fn check_room(bytes: f64, room: f64) -> Result<()> {
    if bytes > room {
        return Err(Error::OverBudget(bytes - room));
    }
    Ok(())
}

pub fn volume(shape: &[usize]) -> f64 {
    shape.iter().map(|&size| size as f64).product()
}

/// Steps to the next state of a box, with the last entry changing fastest.
#[inline(always)]
pub fn advance(state: &mut [i64], shape: &[usize]) {
    for (entry, &size) in state.iter_mut().zip(shape).rev() {
        *entry += 1;
        if (*entry as usize) < size {
            return;
        }
        *entry = 0;
    }
}

fn hash(state: &[i64]) -> u64 {
    FixedState::default().hash_one(state)
}
