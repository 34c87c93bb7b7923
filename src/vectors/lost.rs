//! The lost states of a box, found a row of bits at a time, without values.
//!
//! A state is won if a move leads to a lost one. The moves that leave a row are shifts of earlier
//! rows. The moves that stay in it are played forwards from each lost state, as that is found.

use super::{Game, advance, fits, place, zeros};
use crate::bits::members;
use crate::{Error, Job, Result};

/// About how many words are read between two checkpoints.
const STRIDE: usize = 1 << 18;

pub struct LostStates {
    shape: Vec<usize>,
    /// Each word of bits that has a lost state, after the place of its first bit. They ascend.
    words: Vec<(u64, u64)>,
}

/// The latest rows of bits. A row's slot is free again once `depth` more rows have begun.
struct Recent {
    bits: Vec<u64>,
    depth: usize,
    width: usize,
}

impl Recent {
    fn new(depth: usize, width: usize) -> Result<Self> {
        let bits = zeros(depth * width)?;
        Ok(Self { bits, depth, width })
    }

    fn row(&mut self, number: u64) -> &mut [u64] {
        let slot = (number % self.depth as u64) as usize;
        &mut self.bits[slot * self.width..][..self.width]
    }

    /// The oldest row that is kept, and the slot of the new row with this number.
    fn oldest_and_new(&mut self, number: u64) -> [&mut [u64]; 2] {
        let starts = [number + 1, number].map(|n| (n % self.depth as u64) as usize * self.width);
        let rows = self
            .bits
            .get_disjoint_mut(starts.map(|start| start..start + self.width));
        rows.expect("at least two rows are kept")
    }
}

/// Adds to `target` each member of `source`, raised by `shift`. Both have the same length.
fn add_shifted(target: &mut [u64], source: &[u64], shift: usize) {
    let (target, bits) = (&mut target[shift / 64..], shift % 64);
    if bits == 0 {
        target
            .iter_mut()
            .zip(source)
            .for_each(|(word, more)| *word |= more);
        return;
    }
    target[0] |= source[0] << bits;
    for ((word, high), low) in target[1..].iter_mut().zip(&source[1..]).zip(source) {
        *word |= high << bits | low >> (64 - bits);
    }
}

/// The moves that take only from the last heap.
struct WithinRow {
    /// The amounts under 64, as bits.
    near: u64,
    /// The other amounts, as the words of bits that are not empty, each after its index.
    far: Vec<(usize, u64)>,
}

impl WithinRow {
    fn new(game: &Game) -> Result<Self> {
        let (outer, columns) = game.rows();
        let mut amounts: Vec<u64> = zeros(columns.div_ceil(64))?;
        let stays = |vector: &&Vec<usize>| place(vector, outer) == 0;
        let steps = game
            .steps
            .iter()
            .filter(stays)
            .map(|step| step[outer.len()]);
        let directions = game.directions.iter().filter(stays);
        let multiples = directions.flat_map(|d| (d[outer.len()]..columns).step_by(d[outer.len()]));
        for amount in steps.chain(multiples) {
            amounts[amount / 64] |= 1 << (amount % 64);
        }
        let words = amounts.iter().copied().enumerate().skip(1);
        let far = words.filter(|&(_, word)| word != 0).collect();
        Ok(Self {
            near: amounts[0],
            far,
        })
    }

    /// The lost states of `won[0]`. Every state that has a move to one of them is marked in `won`,
    /// from its second word on.
    fn settle(&self, won: &mut [u64]) -> u64 {
        let mut open = !won[0];
        if self.near == 0 && self.far.is_empty() {
            return open;
        }
        let (mut lost, mut carried) = (0, 0);
        while open != 0 {
            let bit = open.trailing_zeros();
            let reached = u128::from(self.near) << bit;
            lost |= 1 << bit;
            open &= (open - 1) & !(reached as u64);
            carried |= (reached >> 64) as u64;
            for &(index, amounts) in &self.far {
                let reached = u128::from(amounts) << bit;
                let halves = [reached as u64, (reached >> 64) as u64];
                for (word, half) in won.iter_mut().skip(index).zip(halves) {
                    *word |= half;
                }
            }
        }
        if let Some(next) = won.get_mut(1) {
            *next |= carried;
        }
        lost
    }
}

impl LostStates {
    pub fn new(game: &Game, misere: bool, job: &Job) -> Result<Self> {
        let (outer, columns) = game.rows();
        let width = columns.div_ceil(64);
        let states: f64 = game.shape.iter().map(|&size| size as f64).product();
        // A vector that leaves the row: itself, and how many rows back it leads.
        let leaving = |vectors: &[Vec<usize>]| -> Vec<(Vec<usize>, usize)> {
            let all = vectors.iter().map(|v| (v.clone(), place(v, outer)));
            all.filter(|&(_, back)| back > 0).collect()
        };
        let rows = states / columns as f64;
        if states >= 2f64.powi(63) || rows >= usize::MAX as f64 {
            return Err(Error::TooLarge(
                "only as many states as it can number in one machine word",
            ));
        }
        let (steps, directions) = (leaving(&game.steps), leaving(&game.directions));
        let depth = steps.iter().map(|step| step.1).max().unwrap_or(1);
        let line_rows: f64 = directions.iter().map(|d| d.1 as f64 + 1.0).sum();
        let fixed = 8.0 * width as f64 * (depth as f64 + line_rows + 4.0);
        job.afford(fixed)?;

        let within = WithinRow::new(game)?;
        let mut lost_rows = Recent::new(depth, width)?;
        // For each direction, the states that are lost or have a lost one earlier on their line.
        let flags = directions.iter().map(|d| Recent::new(d.1 + 1, width));
        let mut flags = flags.collect::<Result<Vec<_>>>()?;
        let mut won: Vec<u64> = zeros(width)?;
        let mut words: Vec<(u64, u64)> = Vec::new();
        let mut row = vec![0; outer.len()];
        let rows = outer.iter().product::<usize>();
        let mut work = 0;
        for number in 0..rows as u64 {
            won.fill(0);
            for (step, back) in steps.iter().filter(|step| fits(&step.0, &row)) {
                add_shifted(
                    &mut won,
                    lost_rows.row(number - *back as u64),
                    step[outer.len()],
                );
            }
            for ((direction, _), flags) in directions.iter().zip(&mut flags) {
                let [earlier, current] = flags.oldest_and_new(number);
                current.fill(0);
                if fits(direction, &row) {
                    add_shifted(current, earlier, direction[outer.len()]);
                    add_shifted(&mut won, current, 0);
                }
            }
            if misere {
                // A state with no move is won. Those of a row are at its start.
                let vectors = game.steps.iter().chain(&game.directions);
                let firsts = vectors.filter(|v| fits(v, &row)).map(|v| v[outer.len()]);
                let ended = firsts.min().unwrap_or(columns);
                won[..ended / 64].fill(u64::MAX);
                if ended % 64 > 0 {
                    won[ended / 64] |= (1 << (ended % 64)) - 1;
                }
            }
            if columns % 64 > 0 {
                won[width - 1] |= u64::MAX << (columns % 64);
            }

            let lost_row = lost_rows.row(number);
            lost_row.fill(0);
            let mut index = 0;
            while let Some(skipped) = won[index..].iter().position(|&word| word != u64::MAX) {
                index += skipped;
                let lost = within.settle(&mut won[index..]);
                lost_row[index] = lost;
                flags
                    .iter_mut()
                    .for_each(|flags| flags.row(number)[index] |= lost);
                if words.len() == words.capacity() {
                    let more = words.len() / 2 + 16;
                    job.afford(fixed + 16.0 * (words.len() + more) as f64)?;
                    words.try_reserve_exact(more)?;
                }
                words.push((number * columns as u64 + 64 * index as u64, lost));
                index += 1;
                work += 64 * (1 + within.far.len());
                if work >= STRIDE {
                    work = 0;
                    job.checkpoint(number as usize, rows)?;
                }
            }
            work += width * (1 + steps.len() + directions.len());
            if work >= STRIDE {
                work = 0;
                job.checkpoint(number as usize, rows)?;
            }
            advance(&mut row, outer);
        }
        Ok(Self {
            shape: game.shape.clone(),
            words,
        })
    }

    pub fn count(&self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.1.count_ones()))
            .sum()
    }

    /// Whether a state of the box is lost.
    pub fn contains(&self, state: &[usize]) -> bool {
        let digits = state.iter().zip(&self.shape);
        let at = digits.fold(0, |at, (&heap, &size)| at * size as u64 + heap as u64);
        let bit = state[state.len() - 1] as u64 % 64;
        let found = self.words.binary_search_by_key(&(at - bit), |word| word.0);
        found.is_ok_and(|index| self.words[index].1 >> bit & 1 == 1)
    }

    /// Writes the heaps of each lost state in turn. `list` has room for just those.
    pub fn write(&self, list: &mut [i64], job: &Job) -> Result<()> {
        let last = self.shape.len() - 1;
        let mut first = vec![0; self.shape.len()];
        let mut list = list;
        for words in self.words.chunks(STRIDE / 64) {
            job.pause()?;
            for &(mut at, word) in words {
                for (heap, &size) in first.iter_mut().zip(&self.shape).rev() {
                    (*heap, at) = ((at % size as u64) as i64, at / size as u64);
                }
                let states;
                (states, list) = list.split_at_mut(word.count_ones() as usize * first.len());
                // One heap at a time, since a copy of a few numbers is a slow call.
                for (axis, &heap) in first[..last].iter().enumerate() {
                    states
                        .chunks_exact_mut(first.len())
                        .for_each(|state| state[axis] = heap);
                }
                for (state, bit) in states.chunks_exact_mut(first.len()).zip(members(word)) {
                    state[last] = first[last] + bit as i64;
                }
            }
        }
        Ok(())
    }
}
