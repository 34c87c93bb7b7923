//! The options of many states, as places in a memo's array.

use super::machine::{Machine, ROWS, Reader, Rows};
use super::memo::{Cell, FIRST};
use super::search::Clock;
use super::tally::{Run, Tally};
use super::{Question, Stop};
use crate::simd::dispatch;

/// A batch with more runs or points than this is halved, so that they stay in the cache.
const MAX_LISTED: usize = 1 << 14;
const END: u32 = u32::MAX;

pub struct Batch<'a> {
    pub clock: Clock<'a>,
    pub question: Question,
    /// How many states to take at once.
    pub size: usize,
    pub shape: Vec<usize>,
    /// Each run, and the one before it that belongs to the same state.
    runs: Vec<(Run, u32)>,
    last_run: [u32; ROWS],
    /// The same for *points*: single options, which need only an index.
    points: Vec<(u32, u32)>,
    point_count: usize,
    last_point: [u32; ROWS],
    /// Whether a state has an option that is outside the array, or has more than two parts.
    is_awkward: [bool; ROWS],
    // For the rows at hand: where the runs of both parts start, their strides, and whether they
    // leave the array.
    index: [[u32; ROWS]; 2],
    stride: [[u32; ROWS]; 2],
    leaves: [bool; ROWS],
}

impl<'a> Batch<'a> {
    pub fn new(clock: Clock<'a>, question: Question) -> Self {
        Self {
            clock,
            question,
            size: ROWS,
            shape: Vec::new(),
            runs: Vec::new(),
            last_run: [END; ROWS],
            points: vec![(0, END); MAX_LISTED + ROWS + 1],
            point_count: 0,
            last_point: [END; ROWS],
            is_awkward: [false; ROWS],
            index: [[0; ROWS]; 2],
            stride: [[0; ROWS]; 2],
            leaves: [false; ROWS],
        }
    }

    /// Lists the options of the machine's states. If they are too many, it asks for fewer states.
    pub fn list(
        &mut self,
        machine: &mut Machine,
        count: usize,
        shape: &Vec<usize>,
    ) -> Result<bool, Stop> {
        self.shape.clone_from(shape);
        self.runs.clear();
        self.point_count = 0;
        self.last_run.fill(END);
        self.last_point.fill(END);
        self.is_awkward.fill(false);
        match machine.options(count, self) {
            Ok(()) if self.listed() < MAX_LISTED / 4 => self.size = ROWS.min(2 * self.size),
            Ok(()) => {}
            Err(Stop::Enough) if count > 1 => {
                self.size = count / 2;
                return Ok(false);
            }
            Err(Stop::Enough) => self.is_awkward[0] = true,
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }

    fn listed(&self) -> usize {
        self.runs.len().max(self.point_count)
    }

    /// Solves the states from row `first` on, and gives the row of the first that needs a search.
    pub fn solve<T: Copy + Ord + Into<Cell> + TryFrom<Cell>>(
        &mut self,
        cells: &mut [T],
        tally: &mut Tally,
        indexes: &[u32],
        first: usize,
    ) -> Result<usize, Stop> {
        for (row, &index) in indexes.iter().enumerate().take(ROWS).skip(first) {
            tally.start();
            let (mut is_known, mut next, mut steps) =
                (!self.is_awkward[row], self.last_run[row], 4);
            while let Some((run, before)) = self.runs.get(next as usize)
                && is_known
            {
                is_known = tally.scan(self.question, cells, run);
                (next, steps) = (*before, steps + 1 + run.length as usize / 4);
            }
            next = self.last_point[row];
            while let Some(&(option, before)) = self.points.get(next as usize) {
                let cell = cells[option as usize].into();
                tally.add(cell);
                (next, is_known) = (before, is_known & (cell >= FIRST));
            }
            self.clock.spend(steps)?;
            match is_known.then(|| T::try_from(tally.answer(self.question))) {
                Some(Ok(cell)) => cells[index as usize] = cell,
                _ => return Ok(row),
            }
        }
        Ok(indexes.len())
    }

    /// Fills `index`, `leaves` and, unless all the rows are points, `stride`.
    #[inline(always)]
    fn locate(&mut self, rows: &Rows, are_points: bool) {
        let count = rows.lengths.len().min(ROWS);
        let leaves = &mut self.leaves[..count];
        for (leaves, &length) in leaves.iter_mut().zip(rows.lengths) {
            *leaves = length > i32::MAX.into();
        }
        for ((part, index), stride) in rows.parts.iter().zip(&mut self.index).zip(&mut self.stride)
        {
            let (index, stride) = (&mut index[..count], &mut stride[..count]);
            for (axis, &size) in self.shape.iter().enumerate() {
                let factor = if axis == 0 { 0 } else { size as u32 };
                let add = |sums: &mut [u32], column: usize| {
                    for (sum, &entry) in sums.iter_mut().zip(&rows.columns[column]) {
                        *sum = sum.wrapping_mul(factor).wrapping_add(entry as u32);
                    }
                };
                let mut check = |column: usize| {
                    for (leaves, &entry) in leaves.iter_mut().zip(&rows.columns[column]) {
                        *leaves |= entry as u64 >= size as u64;
                    }
                };
                add(index, part.first[axis]);
                check(part.first[axis]);
                if !are_points {
                    add(stride, part.step[axis]);
                    check(part.last[axis]);
                }
            }
        }
    }
}

impl Reader for Batch<'_> {
    fn read(&mut self, rows: &Rows) -> Result<(), Stop> {
        let is_split = rows.parts.len() == 2 && self.question == Question::Value;
        let are_points = rows.parts.len() == 1 && rows.lengths.iter().all(|&length| length <= 1);
        dispatch!(self.clock.job.level, _simd => self.locate(rows, are_points));
        if rows.parts.len() != 1 && !is_split {
            self.leaves.fill(true);
        }
        let each = (rows.lengths.iter().zip(rows.owners)).zip(&self.leaves);
        let mut count = self.point_count;
        for (row, ((&length, &owner), &leaves)) in each.enumerate() {
            let (owner, index) = (owner as usize % ROWS, self.index[0][row % ROWS]);
            if length <= 0 {
                continue;
            } else if leaves {
                self.is_awkward[owner] = true;
            } else if are_points {
                self.points[count] = (index, self.last_point[owner]);
                self.last_point[owner] = count as u32;
                count += 1;
            } else {
                let run = Run {
                    length: length as u32,
                    index: [index, self.index[1][row]],
                    stride: [self.stride[0][row], self.stride[1][row]],
                    is_split,
                };
                self.runs.push((run, self.last_run[owner]));
                self.last_run[owner] = self.runs.len() as u32 - 1;
            }
        }
        self.point_count = count;
        if self.listed() > MAX_LISTED {
            return Err(Stop::Enough);
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.clock.spend(steps)
    }
}
