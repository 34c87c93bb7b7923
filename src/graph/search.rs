//! One thread's search. It asks "is the value k?", which is far cheaper than "what is the value?".
//!
//! A piece has the value k if no option has it, and each smaller value occurs. An option of
//! several pieces needs the values of all but the largest, which is then asked the question,
//! shifted by their XOR. `docs/methods/graphs.md` has the reasons.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::{Board, Listing};
use super::memory::Tables;
use super::table::{Facts, Full, Key};
use crate::Error;
use crate::simd::{Level, Simd, dispatch};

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

/// The work between two pauses, which takes a fraction of a millisecond.
const WORK_PER_PAUSE: usize = 200_000;
/// A longer line could overflow a thread's stack. Its options would take gigabytes by then.
const MAX_DEPTH: usize = 1000;
/// In a line of at most so many questions, every option is looked up by its shape too. That costs
/// little, and finds a mirror two moves ahead in a graph that is too large to search.
const NEAR_START: usize = 2;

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

/// A piece whose value is not known.
struct Recalled {
    facts: Facts,
    size: u32,
    /// Pieces with the same name are the same game. 0 is no name.
    name: u64,
}

pub struct Search<'a, B: Board> {
    board: &'a mut B,
    tables: Tables<'a>,
    level: Level,
    is_alone: bool,
    /// Hears the memory that the search holds, and may end it.
    pause: &'a mut dyn FnMut(usize) -> Result<()>,
    work: usize,
    /// The open questions, from the first. Their options and their pieces are stacked in turn.
    line: Vec<(&'a AtomicU64, Question)>,
    options: Vec<Sum>,
    listing: Listing<B::Piece>,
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
        tables: Tables<'a>,
        level: Level,
        is_alone: bool,
        pause: &'a mut dyn FnMut(usize) -> Result<()>,
    ) -> Self {
        let (line, options, pieces, moves, recalled) = Default::default();
        Self {
            board,
            tables,
            level,
            is_alone,
            pause,
            work: 0,
            line,
            options,
            listing: Listing { pieces, moves },
            recalled,
        }
    }

    pub fn run(&mut self, question: Question) -> Result<Answer> {
        self.board.start(&mut self.listing);
        let (end, known) = self.listing.moves[0];
        let sum = self.look_up(0..end, known)?;
        Ok(self.ask_sum(&sum, question, false)?.flatten())
    }

    /// The answer for a sum. If it `may_wait`, it gives none where another thread is at work.
    fn ask_sum(&mut self, sum: &Sum, question: Question, may_wait: bool) -> Result<Option<Answer>> {
        let mut known = sum.known;
        for at in sum.unknown.clone() {
            let own = question
                .filter(|_| at + 1 == sum.unknown.end)
                .map(|value| value ^ known);
            let cheap = self.tables.own.entry(B::key(&self.listing.pieces[at]))?;
            let entry = match answer(Facts::read(cheap), own) {
                Some(_) => cheap,
                None => self.common_entry(at, cheap)?,
            };
            let facts = Facts::read(entry);
            let found = match answer(facts, own) {
                Some(found) => found,
                None if may_wait && facts.0 & Facts::BUSY != 0 => return Ok(None),
                None => self.ask(at, entry, own)?,
            };
            Facts::copy(entry, cheap);
            let Some(value) = found else {
                return Ok(Some(None));
            };
            known ^= value;
        }
        Ok(Some(Some(known)))
    }

    /// The entry that a piece shares with others of its shape, or else its own.
    #[inline(always)]
    fn common_entry(&mut self, at: usize, cheap: &'a AtomicU64) -> Result<&'a AtomicU64> {
        self.count_a_move()?;
        let (board, piece) = (&mut *self.board, &self.listing.pieces[at]);
        let (known, shapes) = (Facts::read(cheap), self.tables.shapes);
        let is_near_start = self.line.len() <= NEAR_START;
        let entry = dispatch!(self.level, _simd => board.common_entry(piece, known, is_near_start, shapes))?;
        Ok(entry.unwrap_or(cheap))
    }

    /// Looks a piece up by its shape too, and names it by where that is kept.
    #[cold]
    fn recall_by_shape(&mut self, at: usize) -> Result<(Facts, u64)> {
        let cheap = self.tables.own.entry(B::key(&self.listing.pieces[at]))?;
        let entry = self.common_entry(at, cheap)?;
        Facts::copy(entry, cheap);
        Ok((Facts::read(cheap), std::ptr::from_ref(entry).addr() as u64))
    }

    /// Searches the piece with this index.
    fn ask(&mut self, at: usize, entry: &'a AtomicU64, question: Question) -> Result<Answer> {
        let (depth, options, pieces) = (
            self.line.len(),
            self.options.len(),
            self.listing.pieces.len(),
        );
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
        self.listing.pieces.truncate(pieces);
        match found {
            Err(Stop::Answered(there)) if there == depth => Ok(Facts::read(entry).value()),
            found => found,
        }
    }

    fn decide(&mut self, at: usize, entry: &AtomicU64, question: Question) -> Result<Answer> {
        let first = self.options.len();
        let (moves, seen) = dispatch!(self.level, simd => self.list_options(simd, at, question))?;
        seen.add_to(entry);
        let options = first..self.options.len();
        let mut harder = options.clone();
        if let Some(wanted) = question {
            // A large value is rare, so trying every option for it is mostly in vain. After the
            // easiest, it is quicker to seek a smaller value that is missing.
            harder.start += options.len() / wanted.max(1) as usize;
            // No value exceeds the number of moves.
            if wanted as usize > moves || self.occurs(first..harder.start, entry, wanted)? {
                Facts::excluding(wanted).add_to(entry);
                return Ok(None);
            }
        }
        // Invariant: each value below this one occurs among the options.
        let mut value = 0;
        loop {
            let is_wanted = question == Some(value);
            let untried = if is_wanted { &harder } else { &options };
            if !self.occurs(untried.clone(), entry, value)? {
                Facts::of_value(value).add_to(entry);
                return Ok(Some(value));
            }
            if is_wanted || question.is_some_and(|wanted| Facts::read(entry).excludes(wanted)) {
                return Ok(None);
            }
            value += 1;
        }
    }

    /// Stacks the options of a piece, the easiest first, and stops at one that settles the question.
    /// Gives the number of moves, and the values that are known among them.
    #[inline(always)]
    fn list_options(
        &mut self,
        simd: impl Simd,
        at: usize,
        question: Question,
    ) -> Result<(usize, Facts)> {
        self.board.open(&self.listing.pieces[at]);
        let (first_option, mut moves, mut seen) = (self.options.len(), 0, Facts::default());
        // Most questions are settled early, so the moves are listed a few at a time.
        loop {
            let mut start = self.listing.pieces.len();
            self.listing.moves.clear();
            self.board.list_more(&mut self.listing);
            if self.listing.moves.is_empty() {
                break;
            }
            for piece in &self.listing.pieces[start..] {
                self.tables.own.prefetch(simd, B::key(piece));
            }
            for index in 0..self.listing.moves.len() {
                let (end, known) = self.listing.moves[index];
                let sum = self.look_up(start..end, known)?;
                (start, moves) = (end, moves + 1);
                if sum.unknown.is_empty() {
                    seen.0 |= Facts::excluding(sum.known).0;
                    if question.is_some_and(|value| seen.excludes(value)) {
                        return Ok((moves, seen));
                    }
                }
                if !(sum.unknown.is_empty() && seen.excludes(sum.known)) {
                    self.options.push(sum);
                }
                self.count_a_move()?;
            }
        }
        self.options[first_option..].sort_unstable_by_key(|sum| sum.effort);
        Ok((moves, seen))
    }

    /// Looks up some pieces, and moves those with no known value to the front of their range.
    #[inline(always)]
    fn look_up(&mut self, range: Range<usize>, mut known: u32) -> Result<Sum> {
        let (start, is_one_piece) = (range.start, range.len() == 1);
        self.recalled.clear();
        for at in range {
            let key = B::key(&self.listing.pieces[at]);
            let mut facts = self.tables.own.facts(key);
            let mut name = if let Key::Short(word) = key { word } else { 0 };
            // An only piece has no twin to cancel, so one look at its shape is enough.
            let may_gain = !is_one_piece || facts.0 & Facts::COPIED == 0;
            if self.line.len() <= NEAR_START && facts.value().is_none() && may_gain {
                (facts, name) = self.recall_by_shape(at)?;
            }
            if let Some(value) = facts.value() {
                known ^= value;
                continue;
            }
            let size = self.board.size(&self.listing.pieces[at]);
            let found = Recalled { facts, size, name };
            let count = self.recalled.len();
            let is_twin = |other: &Recalled| other.name == found.name && found.name != 0;
            let twin = self.recalled.iter().position(is_twin);
            if let Some(twin) = twin {
                // Two equal pieces cancel.
                self.recalled.swap_remove(twin);
                self.listing.pieces.swap(start + twin, start + count - 1);
            } else {
                self.recalled.push(found);
                self.listing.pieces.swap(start + count, at);
            }
        }
        let (sizes, count) = (&self.recalled, self.recalled.len());
        let mut largest = Facts::default();
        if let Some(at) = (0..count).max_by_key(|&at| sizes[at].size) {
            self.listing.pieces.swap(start + at, start + count - 1);
            largest = sizes[at].facts;
        }
        let squares: u64 = sizes.iter().map(|found| u64::from(found.size).pow(2)).sum();
        // A piece that has been searched before is partly in the table.
        let effort = squares * (20 - u64::from(largest.excluded_count().min(9)));
        Ok(Sum {
            known,
            unknown: start..start + count,
            largest,
            effort,
        })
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

    #[inline(always)]
    fn count_a_move(&mut self) -> Result<()> {
        self.work += self.board.work_per_move();
        if self.work > WORK_PER_PAUSE {
            self.take_a_pause()?;
        }
        Ok(())
    }

    #[cold]
    fn take_a_pause(&mut self) -> Result<()> {
        self.work = 0;
        let stacks = self.listing.pieces.len() * self.board.piece_bytes()
            + self.options.len() * size_of::<Sum>();
        (self.pause)(stacks + self.board.held_bytes())?;
        let is_answered = |&(entry, question)| answer(Facts::read(entry), question).is_some();
        self.line
            .iter()
            .position(is_answered)
            .map_or(Ok(()), |depth| Err(Stop::Answered(depth)))
    }
}
