//! Fills a box in order, with the options of many states computed at once.
//!
//! Options do not depend on answers, so a batch's runs are all listed first. Then each state's runs
//! are scanned. A state with an option that is unknown, or outside the array, gets a search.

use super::machine::{ROWS, Reader, Rows};
use super::memo::{ABSENT, FIRST, LOST, Memo, UNKNOWN, advance};
use super::search::{Clock, in_all};
use super::tally::Run;
use super::{Question, Solver, Stop};
use crate::simd::{Level, dispatch};
use crate::{Error, Job};

/// A batch with more runs than this is halved, so that they stay in the cache.
const MAX_RUNS: usize = 1 << 14;
const END: u32 = u32::MAX;

impl Solver {
    /// Writes the values of a box, with -1 for a state that does not exist.
    pub fn values(
        &mut self,
        shape: &[usize],
        out: &mut [i32],
        steps: u64,
        job: &Job,
    ) -> Result<(), Stop> {
        self.fill(Question::Value, shape, steps, job)?;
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
        steps: u64,
        job: &Job,
    ) -> Result<(), Stop> {
        let question = match misere {
            true => Question::MisereWins,
            false if self.machine.program.has_splits() => Question::Value,
            false => Question::Wins,
        };
        if question == Question::Wins && std::mem::take(&mut self.has_cut_short) {
            self.memos[question as usize] = Memo::new(shape.len());
        }
        self.fill(question, shape, steps, job)?;
        let flag = |cell| i8::from(cell == LOST) - i8::from(cell == ABSENT);
        self.write(question, shape, out, flag);
        Ok(())
    }

    fn write<T>(&self, question: Question, shape: &[usize], out: &mut [T], f: impl Fn(u32) -> T) {
        let (memo, last) = (&self.memos[question as usize], shape.len() - 1);
        let mut state = vec![0; shape.len()];
        for line in out.chunks_mut(shape[last]) {
            let start = memo.index(&state).expect("the array has the box");
            for (index, entry) in (start..).zip(line) {
                *entry = f(memo.at(index));
            }
            advance(&mut state[..last], &shape[..last]);
        }
    }

    fn fill(
        &mut self,
        question: Question,
        shape: &[usize],
        steps: u64,
        job: &Job,
    ) -> Result<(), Stop> {
        let room = job.max_memory as f64 - self.bytes();
        (self.memos[question as usize].cover(shape, room)).map_err(|error| in_all(error, job))?;
        self.machine.level = job.level;
        let (width, total) = (shape.len(), shape.iter().product());
        let mut batch = Batch::new(Clock::new(job, steps), question)?;
        let (mut next, mut done) = (vec![0; width], 0);
        let (mut unknown, mut queue) = (Vec::new(), Vec::new());
        while done < total {
            unknown.clear();
            let count = ROWS.min(total - done);
            for _ in 0..count {
                if self.memos[question as usize].get(&next) == UNKNOWN {
                    unknown.extend(next.iter().copied());
                }
                advance(&mut next, shape);
            }
            done += count;
            let exist = self.machine.exist(&unknown)?;
            if exist.contains(&0) {
                for (state, &exists) in unknown.chunks_exact(width).zip(exist) {
                    match exists {
                        0 => self.memos[question as usize].set(state, ABSENT, |_| 0.0)?,
                        _ => queue.extend_from_slice(state),
                    }
                }
            } else {
                queue.extend_from_slice(&unknown);
            }
            if queue.len() >= ROWS * width / 2 || done == total {
                let mut waiting = &queue[..];
                while !waiting.is_empty() {
                    let some = &waiting[..waiting.len().min(batch.size * width)];
                    waiting = &waiting[self.solve_some(some, &mut batch)? * width..];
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

    /// Solves the first of these states, and tells how many. That may be none.
    fn solve_some(&mut self, states: &[i64], batch: &mut Batch) -> Result<usize, Stop> {
        let (question, job) = (batch.question, batch.clock.job);
        let (width, hasty) = (self.machine.program.width, question == Question::MisereWins);
        batch.start(&self.memos[question as usize].shape);
        match self.machine.options(states, batch) {
            Ok(()) if batch.runs.len() < MAX_RUNS / 4 => batch.size = ROWS.min(2 * batch.size),
            Ok(()) => {}
            Err(Stop::Enough) if states.len() > width => {
                batch.size = states.len() / width / 2;
                return Ok(0);
            }
            Err(Stop::Enough) => batch.is_awkward[0] = true,
            Err(stop) => return Err(stop),
        }
        for (row, state) in states.chunks_exact(width).enumerate() {
            let memo = &self.memos[question as usize];
            let (mut is_known, mut next, mut steps) = (!batch.is_awkward[row], batch.last[row], 4);
            self.tally.start();
            while is_known && next != END {
                let (run, before) = &batch.runs[next as usize];
                is_known = self.tally.scan(question, &memo.cells, run);
                (next, steps) = (*before, steps + 1 + run.length as usize / 4);
            }
            batch.clock.spend(steps)?;
            if is_known {
                let cell = self.tally.answer(question);
                self.remember(question, state, cell, 0, job)?;
                continue;
            }
            self.search(question, hasty, state, &mut batch.clock)?;
            if self.memos[question as usize].shape != batch.shape {
                // The array has grown, so the runs that are left point to the wrong cells.
                return Ok(row + 1);
            }
        }
        Ok(states.len() / width)
    }
}

/// The runs of some states.
struct Batch<'a> {
    clock: Clock<'a>,
    question: Question,
    level: Level,
    /// How many states to take at once.
    size: usize,
    shape: Vec<usize>,
    /// Each run, and the one before it that belongs to the same state.
    runs: Vec<(Run, u32)>,
    last: [u32; ROWS],
    /// Whether a state has an option that no run can hold.
    is_awkward: [bool; ROWS],
    // For the rows at hand: where the runs of both parts start, their strides, and whether they
    // leave the array.
    index: [[u32; ROWS]; 2],
    stride: [[u32; ROWS]; 2],
    leaves: [u32; ROWS],
}

impl<'a> Batch<'a> {
    fn new(clock: Clock<'a>, question: Question) -> Result<Self, Error> {
        let mut runs = Vec::new();
        runs.try_reserve(MAX_RUNS + ROWS)?;
        Ok(Self {
            level: clock.job.level,
            clock,
            question,
            size: ROWS,
            shape: Vec::new(),
            runs,
            last: [END; ROWS],
            is_awkward: [false; ROWS],
            index: [[0; ROWS]; 2],
            stride: [[0; ROWS]; 2],
            leaves: [0; ROWS],
        })
    }

    fn start(&mut self, shape: &Vec<usize>) {
        self.shape.clone_from(shape);
        self.runs.clear();
        self.last.fill(END);
        self.is_awkward.fill(false);
    }

    #[inline(always)]
    fn locate(&mut self, rows: &Rows) {
        let count = rows.lengths.len().min(ROWS);
        for (leaves, &length) in self.leaves.iter_mut().zip(rows.lengths) {
            *leaves = (length > i32::MAX.into()).into();
        }
        for ((part, index), stride) in rows.parts.iter().zip(&mut self.index).zip(&mut self.stride)
        {
            index[..count].fill(0);
            stride[..count].fill(0);
            for (axis, &size) in self.shape.iter().enumerate() {
                let first = &rows.columns[part.first[axis]][..count];
                let step = &rows.columns[part.step[axis]][..count];
                let last = &rows.columns[part.last[axis]][..count];
                for row in 0..count {
                    let furthest = (first[row] as u64).max(last[row] as u64);
                    self.leaves[row] |= u32::from(furthest >= size as u64);
                    index[row] = index[row]
                        .wrapping_mul(size as u32)
                        .wrapping_add(first[row] as u32);
                    stride[row] = stride[row]
                        .wrapping_mul(size as u32)
                        .wrapping_add(step[row] as u32);
                }
            }
        }
    }
}

impl Reader for Batch<'_> {
    fn read(&mut self, rows: &Rows) -> Result<(), Stop> {
        let is_split = rows.parts.len() == 2 && self.question == Question::Value;
        let fits_a_run = rows.parts.len() == 1 || is_split;
        dispatch!(self.level, _simd => self.locate(rows));
        for (row, (&length, &owner)) in rows.lengths.iter().zip(rows.owners).enumerate() {
            let owner = owner as usize;
            if length <= 0 {
                continue;
            } else if !fits_a_run || self.leaves[row] != 0 {
                self.is_awkward[owner] = true;
                continue;
            }
            let run = Run {
                length: length as u32,
                index: [self.index[0][row], self.index[1][row]],
                stride: [self.stride[0][row], self.stride[1][row]],
                is_split,
            };
            self.runs.push((run, self.last[owner]));
            self.last[owner] = self.runs.len() as u32 - 1;
        }
        if self.runs.len() > MAX_RUNS {
            return Err(Stop::Enough);
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.clock.spend(steps)
    }
}
