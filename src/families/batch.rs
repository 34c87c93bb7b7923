//! The options of many states, as places in a memo's array.

use super::machine::{Machine, ROWS, Reader, Rows};
use super::memo::Cell;
use super::places::Places;
use super::tally::{Run, Tally};
use super::{Question, Stop};
use crate::Clock;

/// A batch with more runs or points than this is halved, so that they stay in the cache.
const MAX_LISTED: usize = 1 << 14;
const END: u32 = u32::MAX;

pub struct Batch<'a, 'b> {
    pub clock: &'a mut Clock<'b>,
    pub question: Question,
    /// How many states to take at once.
    pub size: usize,
    pub shape: Vec<usize>,
    /// Each run, and the one before it that belongs to the same state.
    runs: Vec<(Run, u32)>,
    last_run: [u32; ROWS],
    /// The indexes of single options.
    points: Vec<u32>,
    point_count: usize,
    /// The start and end of some points of one state, and its stretch before this one.
    stretches: Vec<[u32; 3]>,
    last_stretch: [u32; ROWS],
    /// Whether a state has an option that is outside the array, or has more than two parts.
    is_awkward: [bool; ROWS],
    places: Places,
}

impl<'a, 'b> Batch<'a, 'b> {
    pub fn new(clock: &'a mut Clock<'b>, question: Question) -> Self {
        Self {
            clock,
            question,
            size: ROWS,
            shape: Vec::new(),
            runs: Vec::new(),
            last_run: [END; ROWS],
            points: vec![0; MAX_LISTED + ROWS + 1],
            point_count: 0,
            stretches: Vec::new(),
            last_stretch: [END; ROWS],
            is_awkward: [false; ROWS],
            places: Places::new(),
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
        self.stretches.clear();
        self.last_stretch.fill(END);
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
            next = self.last_stretch[row];
            while let Some(&[start, end, before]) = self.stretches.get(next as usize) {
                let points = &self.points[start as usize..end as usize];
                is_known &= tally.add_all(points.iter().map(|&index| cells[index as usize].into()));
                next = before;
            }
            self.clock.spend(steps)?;
            match is_known.then(|| T::try_from(tally.answer(self.question))) {
                Some(Ok(cell)) => cells[index as usize] = cell,
                _ => return Ok(row),
            }
        }
        Ok(indexes.len())
    }
}

impl Reader for Batch<'_, '_> {
    fn read(&mut self, rows: &Rows) -> Result<(), Stop> {
        let places = &mut self.places;
        places.locate(rows, &self.shape, self.question, self.clock.job.level);
        let each = (rows.lengths.iter().zip(rows.owners)).zip(&places.is_awkward);
        let (mut start, mut end) = (self.point_count, self.point_count);
        for (row, ((&length, &owner), &is_awkward)) in each.enumerate() {
            let state = owner as usize % ROWS;
            if is_awkward && length > 0 {
                self.is_awkward[state] = true;
            } else if places.are_points {
                self.points[end] = places.index[0][row % ROWS];
                end += usize::from(length > 0);
            } else if length > 0 {
                self.runs
                    .push((places.run(row, length), self.last_run[state]));
                self.last_run[state] = self.runs.len() as u32 - 1;
            }
            if rows.owners.get(row + 1) != Some(&owner) && end > start {
                self.stretches
                    .push([start as u32, end as u32, self.last_stretch[state]]);
                self.last_stretch[state] = self.stretches.len() as u32 - 1;
                start = end;
            }
        }
        self.point_count = end;
        if self.listed() > MAX_LISTED {
            return Err(Stop::Enough);
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.clock.spend(steps)
    }
}
