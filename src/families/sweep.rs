//! Fills a box in order, with the options of many states computed at once.
//!
//! Options do not depend on answers, so a batch's runs are all listed first. Then each state's runs
//! are scanned. A state with an option that is unknown, or outside the array, gets a search.

use super::batch::Batch;
use super::machine::ROWS;
use super::memo::{ABSENT, Cell, FIRST, LOST, Memo, UNKNOWN, advance, with_cells};
use super::search::in_all;
use super::{Question, Solver, Stop};
use crate::Clock;

/// States of a box: a column for each of their entries, and their places in the memo's array.
struct States {
    entries: Vec<Vec<i64>>,
    indexes: Vec<u32>,
}

impl States {
    fn new(width: usize) -> Self {
        Self {
            entries: vec![Vec::new(); width],
            indexes: Vec::new(),
        }
    }

    fn clear(&mut self) {
        self.entries.iter_mut().for_each(Vec::clear);
        self.indexes.clear();
    }

    fn state(&self, row: usize) -> Vec<i64> {
        self.entries.iter().map(|column| column[row]).collect()
    }

    /// Adds the `count` states of a box from `next` on, and moves that past them.
    fn add_from(&mut self, next: &mut [i64], mut count: usize, shape: &[usize], memo: &Memo) {
        let last = shape.len() - 1;
        while count > 0 {
            let some = count.min(shape[last] - next[last] as usize);
            let index = memo.index(next).expect("the array has the box") as u32;
            self.indexes.extend(index..index + some as u32);
            for (column, &entry) in self.entries.iter_mut().zip(&next[..last]) {
                column.resize(column.len() + some, entry);
            }
            self.entries[last].extend(next[last]..next[last] + some as i64);
            next[last] += some as i64 - 1;
            advance(next, shape);
            count -= some;
        }
    }

    fn add_rows(&mut self, other: &Self, rows: &[usize]) {
        self.indexes
            .extend(rows.iter().map(|&row| other.indexes[row]));
        for (column, other) in self.entries.iter_mut().zip(&other.entries) {
            column.extend(rows.iter().map(|&row| other[row]));
        }
    }
}

impl Solver {
    /// Writes the values of a box, with -1 for a state that does not exist.
    pub fn values(
        &mut self,
        shape: &[usize],
        out: &mut [i32],
        clock: &mut Clock,
    ) -> Result<(), Stop> {
        self.fill(Question::Value, shape, clock)?;
        self.write(Question::Value, shape, out, |cell| {
            (cell as i32 - FIRST as i32).max(-1)
        });
        Ok(())
    }

    /// Writes 1 for each lost state of a box, 0 for a won one, and -1 for one that does not exist.
    pub fn lost(
        &mut self,
        misere: bool,
        shape: &[usize],
        out: &mut [i8],
        clock: &mut Clock,
    ) -> Result<(), Stop> {
        let question = match misere {
            true => Question::MisereWins,
            false if self.machine.program.has_splits() => Question::Value,
            false => Question::Wins,
        };
        if question == Question::Wins && std::mem::take(&mut self.has_cut_short) {
            self.memos[question as usize] = Memo::new(shape.len());
        }
        self.fill(question, shape, clock)?;
        let flag = |cell| i8::from(cell == LOST) - i8::from(cell == ABSENT);
        self.write(question, shape, out, flag);
        Ok(())
    }

    fn write<T>(&self, question: Question, shape: &[usize], out: &mut [T], f: impl Fn(Cell) -> T) {
        let (memo, last) = (&self.memos[question as usize], shape.len() - 1);
        let mut state = vec![0; shape.len()];
        for line in out.chunks_mut(shape[last]) {
            let start = memo.index(&state).expect("the array has the box");
            with_cells!(&memo.cells, cells => {
                for (entry, &cell) in line.iter_mut().zip(&cells[start..]) {
                    *entry = f(u64::from(cell) as Cell);
                }
            });
            advance(&mut state[..last], &shape[..last]);
        }
    }

    fn fill(&mut self, question: Question, shape: &[usize], clock: &mut Clock) -> Result<(), Stop> {
        let job = clock.job;
        let room = job.max_memory as f64 - self.bytes();
        (self.memos[question as usize].cover(shape, room)).map_err(|error| in_all(error, job))?;
        self.machine.level = job.level;
        let (width, total) = (shape.len(), shape.iter().product());
        let mut batch = Batch::new(clock, question);
        let (mut next, mut done) = (vec![0; width], 0);
        let (mut fresh, mut queue, mut wanted) =
            (States::new(width), States::new(width), [0; ROWS]);
        while done < total {
            let (memo, count) = (&mut self.memos[question as usize], ROWS.min(total - done));
            fresh.clear();
            fresh.add_from(&mut next, count, shape, memo);
            self.machine.load_columns(&fresh.entries, 0..count);
            let (exist, mut kept) = (self.machine.exist(count)?, 0);
            with_cells!(&mut memo.cells, cells => {
                let cells = &mut cells[..];
                for (row, (&index, &exists)) in fresh.indexes.iter().zip(exist).enumerate() {
                    let cell = &mut cells[index as usize];
                    *cell = if exists == 0 { ABSENT as _ } else { *cell };
                    wanted[kept % ROWS] = row;
                    kept += usize::from(u64::from(*cell) == u64::from(UNKNOWN));
                }
            });
            if kept == ROWS && queue.indexes.is_empty() {
                std::mem::swap(&mut queue, &mut fresh);
            } else {
                queue.add_rows(&fresh, &wanted[..kept]);
            }
            done += count;
            if queue.indexes.len() >= ROWS / 2 || done == total {
                let mut first = 0;
                while first < queue.indexes.len() {
                    first = self.solve_some(&mut queue, first, &mut batch)?;
                }
                queue.clear();
            }
            batch.clock.spend(count)?;
            if (done / ROWS).is_multiple_of(16) || done <= ROWS {
                job.checkpoint(done, total)?;
            }
        }
        Ok(())
    }

    /// Solves some states from row `first` on, perhaps none, and gives the next row.
    fn solve_some(
        &mut self,
        states: &mut States,
        first: usize,
        batch: &mut Batch,
    ) -> Result<usize, Stop> {
        let question = batch.question;
        let end = states.indexes.len().min(first + batch.size);
        self.machine.load_columns(&states.entries, first..end);
        if !batch.list(
            &mut self.machine,
            end - first,
            &self.memos[question as usize].shape,
        )? {
            return Ok(first);
        }
        let (indexes, mut row) = (&states.indexes[first..end], 0);
        loop {
            let memo = &mut self.memos[question as usize];
            row = with_cells!(&mut memo.cells, cells => batch.solve(cells, &mut self.tally, indexes, row))?;
            if row == indexes.len() {
                return Ok(end);
            }
            let hasty = question == Question::MisereWins;
            self.search(question, hasty, &states.state(first + row), batch.clock)?;
            row += 1;
            let memo = &self.memos[question as usize];
            if memo.shape != batch.shape {
                // The array has grown, so the runs and the indexes point to the wrong cells.
                let index = |row| memo.index(&states.state(row)).expect("it has the box") as u32;
                states.indexes = (0..states.indexes.len()).map(index).collect();
                return Ok(first + row);
            }
        }
    }
}
