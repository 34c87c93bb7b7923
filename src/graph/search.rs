//! One thread's search. It asks "is the value k?", which is far cheaper than "what is the value?".
//!
//! A piece has the value k if no option has it, and each smaller value occurs. An option of
//! several pieces needs the values of all but the largest, which is then asked the question,
//! shifted by their XOR. `docs/methods/graphs.md` has the reasons.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::{Board, Recalled};
use super::table::{Facts, Full, Shared};
use crate::Error;
use crate::simd::{Level, dispatch};

/// The one value that is asked about, or `None` to ask for the value whatever it is.
pub type Question = Option<u32>;
/// The value, or `None` if it is only known not to be the one that was asked about.
pub type Answer = Option<u32>;

/// Why a search ends with no answer.
pub enum Stop {
    TableFull,
    /// The caller has said so.
    CalledOff,
    /// Another thread has answered the question at this depth of the line.
    Answered(usize),
    Failed(Error),
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Self::TableFull
    }
}

type Result<T> = std::result::Result<T, Stop>;

/// The sizes of the pieces that are handled between two pauses: a fraction of a millisecond.
const WORK_PER_PAUSE: usize = 200_000;
/// A longer line could overflow a thread's stack. Its options would take gigabytes by then.
const MAX_DEPTH: usize = 1000;

/// What one move leaves.
#[derive(Clone)]
struct Sum {
    /// The XOR of the values that are known.
    known: u32,
    /// The other pieces, with the largest last.
    unknown: Range<usize>,
    /// What was known of the largest.
    largest: Facts,
    /// An estimate of the work that they need, from the squares of their sizes.
    effort: u64,
}

pub struct Search<'a, B: Board> {
    board: &'a mut B,
    table: Shared<'a>,
    level: Level,
    is_alone: bool,
    /// Hears the memory that the search holds, and may end it.
    pause: &'a mut dyn FnMut(usize) -> Result<()>,
    work: usize,
    /// The open questions, from the first. Their options and pieces are on the next two stacks.
    line: Vec<(&'a AtomicU64, Question)>,
    options: Vec<Sum>,
    pieces: Vec<B::Piece>,
    ends: Vec<usize>,
    recalled: Vec<Recalled>,
}

fn answer(facts: Facts, question: Question) -> Option<Answer> {
    match facts.value() {
        None if !question.is_some_and(|value| facts.excludes(value)) => None,
        value => Some(value),
    }
}

impl<'a, B: Board> Search<'a, B> {
    pub fn new(
        board: &'a mut B,
        table: Shared<'a>,
        level: Level,
        is_alone: bool,
        pause: &'a mut dyn FnMut(usize) -> Result<()>,
    ) -> Self {
        let (line, options, pieces, ends, recalled) = Default::default();
        Self {
            board,
            table,
            level,
            is_alone,
            pause,
            work: 0,
            line,
            options,
            pieces,
            ends,
            recalled,
        }
    }

    pub fn run(&mut self, question: Question) -> Result<Answer> {
        self.board.start(&mut self.pieces);
        let sum = self.look_up(0..self.pieces.len());
        Ok(self.ask_sum(&sum, question, false)?.flatten())
    }

    /// The answer for a sum. If it `may_wait`, it gives none where another thread is at work.
    fn ask_sum(&mut self, sum: &Sum, question: Question, may_wait: bool) -> Result<Option<Answer>> {
        let mut known = sum.known;
        for at in sum.unknown.clone() {
            let own = question
                .filter(|_| at + 1 == sum.unknown.end)
                .map(|value| value ^ known);
            let entry = self.board.entry(&self.pieces[at], self.table)?;
            let facts = Facts::read(entry);
            let found = match answer(facts, own) {
                Some(found) => found,
                None if may_wait && facts.0 & Facts::BUSY != 0 => return Ok(None),
                None => self.ask(at, entry, own)?,
            };
            let Some(value) = found else {
                return Ok(Some(None));
            };
            known ^= value;
        }
        Ok(Some(Some(known)))
    }

    /// Searches the piece with this index.
    fn ask(&mut self, at: usize, entry: &'a AtomicU64, question: Question) -> Result<Answer> {
        let (depth, options, pieces) = (self.line.len(), self.options.len(), self.pieces.len());
        if depth == MAX_DEPTH {
            let limit = "lines of play of at most 1,000 moves";
            return Err(Stop::Failed(Error::TooLarge(limit)));
        }
        self.line.push((entry, question));
        if !self.is_alone {
            entry.fetch_or(Facts::BUSY, Relaxed);
        }
        let found = self.decide(at, entry, question);
        if !self.is_alone {
            entry.fetch_and(!Facts::BUSY, Relaxed);
        }
        self.line.pop();
        self.options.truncate(options);
        self.pieces.truncate(pieces);
        match found {
            Err(Stop::Answered(there)) if there == depth => Ok(Facts::read(entry).value()),
            found => found,
        }
    }

    fn decide(&mut self, at: usize, entry: &AtomicU64, question: Question) -> Result<Answer> {
        let first = self.options.len();
        let (moves, seen) = dispatch!(self.level, _simd => self.list_options(at, question))?;
        seen.add_to(entry);
        let options = first..self.options.len();
        if let Some(wanted) = question {
            // No value exceeds the number of moves.
            if wanted as usize > moves || self.occurs(options.clone(), entry, wanted)? {
                Facts::excluding(wanted).add_to(entry);
                return Ok(None);
            }
        }
        let mut value = 0;
        while Some(value) != question && self.occurs(options.clone(), entry, value)? {
            value += 1;
        }
        Facts::of_value(value).add_to(entry);
        Ok(Some(value))
    }

    /// Stacks the options of a piece, the easiest first, and stops at one that settles the question.
    /// Gives the number of moves, and the values that are known among them.
    #[inline(always)]
    fn list_options(&mut self, at: usize, question: Question) -> Result<(usize, Facts)> {
        let (piece, first_option, mut start) = (
            self.pieces[at].clone(),
            self.options.len(),
            self.pieces.len(),
        );
        let bytes = self.board.piece_bytes();
        let (ends, work, pause) = (&mut self.ends, &mut self.work, &mut self.pause);
        ends.clear();
        self.board.for_each_move(
            &piece,
            &mut self.pieces,
            #[inline(always)]
            |end| {
                ends.push(end);
                // The moves of a huge piece take long, and much memory, even to list.
                *work += bytes * bytes / 64;
                if *work > 2 * WORK_PER_PAUSE {
                    *work = 0;
                    pause(end * bytes)?;
                }
                Ok::<(), Stop>(())
            },
        )?;
        let touched = self.pieces[start..]
            .iter()
            .map(|piece| self.board.touch(piece, self.table));
        std::hint::black_box(touched.fold(0, |all, one| all ^ one));
        let mut seen = Facts::default();
        for index in 0..self.ends.len() {
            let sum = self.look_up(start..self.ends[index]);
            start = self.ends[index];
            if sum.unknown.is_empty() {
                seen.0 |= Facts::excluding(sum.known).0;
                if question.is_some_and(|value| seen.excludes(value)) {
                    return Ok((self.ends.len(), seen));
                }
            }
            if !(sum.unknown.is_empty() && seen.excludes(sum.known)) {
                self.options.push(sum);
            }
            if self.work > WORK_PER_PAUSE {
                self.take_a_pause()?;
            }
        }
        self.options[first_option..].sort_unstable_by_key(|sum| sum.effort);
        Ok((self.ends.len(), seen))
    }

    /// Looks up some pieces, and moves those with no known value to the front of their range.
    #[inline(always)]
    fn look_up(&mut self, range: Range<usize>) -> Sum {
        let (start, mut known) = (range.start, 0);
        self.recalled.clear();
        for at in range {
            let found = self.board.recall(&self.pieces[at], self.table);
            self.work += found.size as usize + 1;
            if let Some(value) = found.facts.value() {
                known ^= value;
                continue;
            }
            let count = self.recalled.len();
            let twin = (0..count).find(|&other| {
                self.recalled[other].hash == found.hash
                    && self
                        .board
                        .are_equal(&self.pieces[start + other], &self.pieces[at])
            });
            if let Some(twin) = twin {
                // Two equal pieces cancel.
                self.recalled.swap_remove(twin);
                self.pieces.swap(start + twin, start + count - 1);
            } else {
                self.recalled.push(found);
                self.pieces.swap(start + count, at);
            }
        }
        let (sizes, count) = (&self.recalled, self.recalled.len());
        let mut largest = Facts::default();
        if let Some(at) = (0..count).max_by_key(|&at| sizes[at].size) {
            self.pieces.swap(start + at, start + count - 1);
            largest = sizes[at].facts;
        }
        let squares: u64 = sizes.iter().map(|found| u64::from(found.size).pow(2)).sum();
        // A piece that has been searched before is partly in the table.
        let effort = squares * (10 - u64::from(largest.excluded_count().min(9)));
        Sum {
            known,
            unknown: start..start + count,
            largest,
            effort,
        }
    }

    /// Whether the piece cannot have this value, as some option has it.
    fn occurs(&mut self, options: Range<usize>, entry: &AtomicU64, value: u32) -> Result<bool> {
        // An option that another thread is searching waits for the second pass.
        let mut waiting = Vec::new();
        let mut may_wait = false;
        let mut fresh = options;
        loop {
            if Facts::read(entry).excludes(value) {
                return Ok(true);
            }
            let Some(index) = fresh.next().or_else(|| {
                may_wait = false;
                (!waiting.is_empty()).then(|| waiting.remove(0))
            }) else {
                return Ok(false);
            };
            let sum = self.options[index].clone();
            if sum.unknown.len() == 1 && sum.largest.excludes(value ^ sum.known) {
                continue;
            }
            match self.ask_sum(&sum, Some(value), may_wait)? {
                None => waiting.push(index),
                Some(Some(found)) => {
                    Facts::excluding(found).add_to(entry);
                    if found == value {
                        return Ok(true);
                    }
                }
                Some(None) => {}
            }
            // The first option most often decides, so all threads help with it.
            may_wait = !self.is_alone;
        }
    }

    #[cold]
    fn take_a_pause(&mut self) -> Result<()> {
        self.work = 0;
        let stacks =
            self.pieces.len() * self.board.piece_bytes() + self.options.len() * size_of::<Sum>();
        (self.pause)(stacks + self.board.held_bytes())?;
        let is_answered = |&(entry, question)| answer(Facts::read(entry), question).is_some();
        self.line
            .iter()
            .position(is_answered)
            .map_or(Ok(()), |depth| Err(Stop::Answered(depth)))
    }
}
