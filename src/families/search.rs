//! The depth-first search for one state.
//!
//! A state on the stack does not keep its options. It is asked for them again once those that were
//! unknown are solved, and each time it may list four times as many of those. So a frame is small,
//! and a state with 10¹⁶ options that wins at once costs no more than any other.

use std::sync::Arc;

use super::machine::{Machine, Reader, Rows};
use super::memo::{ABSENT, Cell, FIRST, LOST, Memo, OPEN, UNKNOWN, WON, with_cells};
use super::places::Places;
use super::tally::Tally;
use super::{Program, Question, Stop};
use crate::job::Clock;
use crate::{Error, Job};

// On the stack, each state is followed by one of these, or by how many options it may list next.
const WAITING: i64 = 0;
const ALL_ARE_LISTED: i64 = -1;
const FIRST_ALLOWANCE: i64 = 16;
/// A stack this high that has come below zero is left to the caller, who can blame a base case.
const SUSPECT_HEIGHT: usize = 1 << 18;

pub struct Solver {
    pub(super) machine: Machine,
    /// One for each `Question`.
    pub(super) memos: [Memo; 3],
    pub(super) tally: Tally,
    /// Whether some outcome was found without looking at all the options, which may hide a cycle.
    pub(super) has_cut_short: bool,
    missing: Missing,
    places: Places,
    solved: usize,
}

/// The states that an evaluation found unknown, with their entries one after another.
#[derive(Default)]
struct Missing {
    options: Vec<i64>,
    /// The parts of splits, which need values even if only outcomes were asked for.
    parts: Vec<i64>,
    state: Vec<i64>,
}

impl Solver {
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            memos: [(); 3].map(|()| Memo::new(program.width)),
            machine: Machine::new(program),
            tally: Tally::new(),
            has_cut_short: false,
            missing: Missing::default(),
            places: Places::new(),
            solved: 0,
        }
    }

    pub fn bytes(&self) -> f64 {
        self.machine.bytes() as f64 + self.memos.iter().map(Memo::bytes).sum::<f64>()
    }

    /// The answer, if it needs no work.
    pub fn known(&self, question: Question, state: &[i64]) -> Option<u32> {
        let answer = |question| self.memos[question as usize].get(state).checked_sub(FIRST);
        match answer(question) {
            None if question == Question::Wins => answer(Question::Value).map(|v| v.min(1)),
            answer => answer,
        }
    }

    /// The answer for each state. What was finished is kept, also after an error.
    pub fn ask(
        &mut self,
        question: Question,
        states: &[i64],
        clock: &mut Clock,
    ) -> Result<Vec<u32>, Stop> {
        let mut answers = Vec::new();
        self.machine.level = clock.job.level;
        for state in states.chunks(self.machine.program.width) {
            if self.known(question, state).is_none() {
                self.has_cut_short |= question == Question::Wins;
                self.search(question, question != Question::Value, state, clock)?;
            }
            answers.push(self.known(question, state).ok_or(Stop::Unsure)?);
        }
        Ok(answers)
    }

    /// All the options of a state, each as the entries of its parts.
    pub fn options(&mut self, state: &[i64], steps: u64) -> Result<Vec<Vec<i64>>, Stop> {
        let job = Job::default();
        let mut listing = Listing(Vec::new(), Clock::new(&job, steps));
        self.machine.load(state);
        self.machine.options(1, &mut listing)?;
        Ok(listing.0)
    }

    #[inline(always)]
    fn remember(
        &mut self,
        question: Question,
        state: &[i64],
        cell: Cell,
        stack_bytes: usize,
        job: &Job,
    ) -> Result<(), Stop> {
        let (before, after) = self.memos.split_at_mut(question as usize);
        let (memo, after) = after.split_first_mut().expect("each question has a memo");
        let room = |memo: &Memo| {
            let others: f64 = before.iter().chain(&*after).map(Memo::bytes).sum();
            job.max_memory as f64 - stack_bytes as f64 - others - memo.bytes()
        };
        memo.set(state, cell, room)
            .map_err(|error| in_all(error, job))
    }

    /// Solves a state. A `hasty` search leaves each state at its first winning move.
    pub(super) fn search(
        &mut self,
        question: Question,
        hasty: bool,
        state: &[i64],
        clock: &mut Clock,
    ) -> Result<(), Stop> {
        let mut stack = [state, &[WAITING]].concat();
        let result = self.work_off(question, hasty, &mut stack, clock);
        let open = stack
            .chunks(state.len() + 1)
            .map(|frame| frame.split_at(state.len()));
        for (state, _) in open.filter(|(_, mark)| mark[0] != WAITING) {
            self.remember(question, state, UNKNOWN, 0, clock.job)?;
        }
        match result {
            // One line of play has filled the budget, and the caller can show it.
            Err(Stop::Error(Error::OverBudget(_))) if 64 * stack.len() > clock.job.max_memory => {
                Err(Stop::Unsure)
            }
            result => result,
        }
    }

    /// Invariant: the open states are those on the stack that are not `WAITING`, and each state
    /// there is an option of the nearest open one below it.
    fn work_off(
        &mut self,
        question: Question,
        hasty: bool,
        stack: &mut Vec<i64>,
        clock: &mut Clock,
    ) -> Result<(), Stop> {
        let (width, job) = (self.machine.program.width, clock.job);
        while let Some(top) = stack.len().checked_sub(width + 1) {
            let (state, mark, bytes) = (&stack[top..top + width], stack[top + width], 8 * top);
            let allowance = mark.max(FIRST_ALLOWANCE);
            let cell = match (mark, self.memos[question as usize].get(state)) {
                (WAITING, OPEN | ABSENT) => return Err(Stop::Unsure),
                (WAITING, cell @ FIRST..) => cell,
                (ALL_ARE_LISTED, _) => LOST,
                _ => self.evaluate(question, hasty, state, allowance as usize, clock)?,
            };
            self.remember(question, state, cell, bytes, job)?;
            if cell == OPEN {
                if top > SUSPECT_HEIGHT * (width + 1) && state.iter().any(|&entry| entry < 0) {
                    stack[top + width] = allowance;
                    return Err(Stop::Unsure);
                }
                let Missing { options, parts, .. } = &mut self.missing;
                let is_all =
                    hasty && parts.is_empty() && options.len() < allowance as usize * width;
                stack[top + width] = if is_all {
                    ALL_ARE_LISTED
                } else {
                    4 * allowance
                };
                let parts = std::mem::take(parts);
                self.push_missing(stack, job)?;
                for part in parts.chunks(width) {
                    self.search(Question::Value, false, part, clock)?;
                }
                continue;
            }
            stack.truncate(top);
            if hasty && cell == LOST && top > 0 {
                // The move to a lost state wins, so its other options need no search.
                while stack.last() == Some(&WAITING) {
                    stack.truncate(stack.len() - width - 1);
                }
                let winner = stack.len() - width - 1;
                self.remember(question, &stack[winner..winner + width], WON, bytes, job)?;
                stack.truncate(winner);
            }
            self.solved += 1;
            if self.solved.is_multiple_of(1 << 12) && job.total() == 0 {
                job.advance(self.solved)?;
            }
        }
        Ok(())
    }

    fn push_missing(&mut self, stack: &mut Vec<i64>, job: &Job) -> Result<(), Stop> {
        let options = &self.missing.options;
        if stack.capacity() - stack.len() < 2 * options.len() {
            job.afford(self.bytes() + 16.0 * (stack.len() + options.len()) as f64)?;
            stack.try_reserve(2 * options.len()).map_err(Error::from)?;
        }
        for option in options.chunks(self.machine.program.width).rev() {
            stack.extend_from_slice(option);
            stack.push(WAITING);
        }
        Ok(())
    }

    /// The cell of a state, or `OPEN` if that needs the states that are then in `missing`.
    fn evaluate(
        &mut self,
        question: Question,
        hasty: bool,
        state: &[i64],
        allowance: usize,
        clock: &mut Clock,
    ) -> Result<Cell, Stop> {
        self.tally.start();
        self.missing.options.clear();
        self.missing.parts.clear();
        clock.spend(100)?;
        let mut evaluation = Evaluation {
            question,
            hasty,
            memos: &self.memos,
            tally: &mut self.tally,
            places: &mut self.places,
            missing: &mut self.missing,
            most_missing: allowance * state.len(),
            clock,
        };
        self.machine.load(state);
        match self.machine.options(1, &mut evaluation) {
            Ok(()) | Err(Stop::Enough) => {}
            Err(stop) => return Err(stop),
        }
        let is_complete = self.missing.options.is_empty() && self.missing.parts.is_empty();
        if is_complete || (hasty && self.tally.has_lost_option()) {
            return Ok(self.tally.answer(question));
        }
        Ok(OPEN)
    }
}

/// A memo's error, with the bytes that are needed in all.
pub(super) fn in_all(error: Error, job: &Job) -> Stop {
    Stop::Error(match error {
        Error::OverBudget(missing) => Error::OverBudget(job.max_memory as f64 + missing),
        error => error,
    })
}

/// Reads the options of one state.
struct Evaluation<'a, 'b> {
    question: Question,
    hasty: bool,
    memos: &'a [Memo; 3],
    tally: &'a mut Tally,
    places: &'a mut Places,
    missing: &'a mut Missing,
    most_missing: usize,
    clock: &'a mut Clock<'b>,
}

impl Evaluation<'_, '_> {
    /// Adds one option, or notes what is missing for it.
    #[inline(always)]
    fn add(&mut self, rows: &Rows, row: usize, number: i64) -> Result<(), Stop> {
        let is_sum = rows.parts.len() != 1 && self.question != Question::Value;
        if is_sum && self.question == Question::MisereWins && !rows.parts.is_empty() {
            return Err(Stop::Unsure);
        }
        let memo = &self.memos[if is_sum {
            Question::Value
        } else {
            self.question
        } as usize];
        let Missing {
            options,
            parts,
            state,
        } = &mut *self.missing;
        let mut sum = Some(0);
        for part in rows.parts {
            rows.state(part, row, number, state);
            let answer = memo.get(state).checked_sub(FIRST);
            if answer.is_none() {
                if is_sum { &mut *parts } else { &mut *options }.extend_from_slice(state);
            }
            sum = sum.zip(answer).map(|(a, b)| a ^ b);
        }
        match sum {
            Some(_) if is_sum && self.question == Question::MisereWins => self.tally.add(WON),
            Some(sum) => self
                .tally
                .add(FIRST + if is_sum { sum.min(1) } else { sum }),
            None if options.len() + parts.len() >= self.most_missing => return Err(Stop::Enough),
            None => {}
        }
        self.stop_at_a_win()
    }

    fn stop_at_a_win(&self) -> Result<(), Stop> {
        if self.hasty && self.tally.has_lost_option() {
            return Err(Stop::Enough);
        }
        Ok(())
    }
}

impl Reader for Evaluation<'_, '_> {
    fn read(&mut self, rows: &Rows) -> Result<(), Stop> {
        let memo = &self.memos[self.question as usize];
        let places = &mut *self.places;
        places.locate(rows, &memo.shape, self.question, self.clock.job.level);
        if places.are_points {
            let each = rows
                .lengths
                .iter()
                .zip(&places.index[0])
                .zip(&places.is_awkward);
            let options = each.filter(|((length, _), _)| **length > 0);
            let are_known = with_cells!(&memo.cells, cells => {
                let cells = &cells[..];
                self.tally.add_all(options.map(|((_, &index), &is_awkward)| {
                    if is_awkward { UNKNOWN } else { u64::from(cells[index as usize]) as Cell }
                }))
            });
            if are_known {
                return self.stop_at_a_win();
            }
        }
        for (row, &length) in rows.lengths.iter().enumerate() {
            if length <= 1 || self.places.is_awkward[row] {
                for number in 0..length {
                    self.clock.spend(12)?;
                    self.add(rows, row, number)?;
                }
                continue;
            }
            let run = self.places.run(row, length);
            self.clock.spend(1 + run.length as usize / 4)?;
            if !with_cells!(&memo.cells, cells => self.tally.scan(self.question, cells, &run)) {
                // Beside an unknown option, only a lost one can decide the state.
                let least_ignored = FIRST + Cell::from(self.hasty);
                let mut from = 0;
                while let Some(number) = run.first_below(least_ignored, from, &memo.cells) {
                    self.add(rows, row, number.into())?;
                    from = number + 1;
                }
            }
            self.stop_at_a_win()?;
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.clock.spend(steps)
    }
}

struct Listing<'a>(Vec<Vec<i64>>, Clock<'a>);

impl Reader for Listing<'_> {
    fn read(&mut self, rows: &Rows) -> Result<(), Stop> {
        let mut state = Vec::new();
        for (row, &length) in rows.lengths.iter().enumerate() {
            for number in 0..length {
                self.1.spend(1)?;
                let mut option = Vec::new();
                for part in rows.parts {
                    rows.state(part, row, number, &mut state);
                    option.extend_from_slice(&state);
                }
                self.0.push(option);
            }
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.1.spend(steps)
    }
}
