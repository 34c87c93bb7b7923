//! Sets of tuples of whole numbers, as finite automata. It knows no game.
//!
//! The numbers are written one under another, each on a *track*, and are read a column of digits at
//! a time from the most significant. A column is a *letter*: the sum of each digit times the base
//! to the power of its track's place.
//!
//! Invariants of every `Automaton`:
//! - It accepts only valid numerals, and leading zeros make no difference.
//! - It is minimal, with its states in the order in which a breadth-first search from state 0 meets
//!   them. So two automata on the same tracks are equal just if their sets are.

mod arithmetic;
mod logic;
mod minimise;
#[cfg(test)]
mod tests;

use std::hash::Hash;

use hashbrown::HashMap;

pub use arithmetic::Relation;

use crate::job::{Clock, Stop};

/// The places are 1, and then U(i + 1) = m·U(i) + e·U(i − 1). With e = 0 that is base m. With e = 1
/// they start 1, 2, and give Fibonacci's numerals for m = 1, and Pell's for m = 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numerals {
    pub m: i64,
    pub e: i64,
}

impl Numerals {
    /// How many digits there are.
    pub fn base(self) -> usize {
        (self.m + self.e) as usize
    }

    /// What U(−1) would be.
    fn place_below_one(self) -> i64 {
        self.e * (2 - self.m)
    }

    fn digits(self, letter: usize, count: usize) -> impl Iterator<Item = usize> {
        let base = self.base();
        (0..count as u32).map(move |place| letter / base.pow(place) % base)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub numerals: Numerals,
    /// The names of its variables, in ascending order.
    pub tracks: Vec<u32>,
    /// For each state, where each letter leads.
    pub next: Vec<u32>,
    pub accepts: Vec<bool>,
}

const MAX_LETTERS: usize = 1 << 16;
/// A transition costs about as much time as this many steps of other work.
const STEPS_PER_TRANSITION: usize = 4;

impl Automaton {
    pub fn letters(&self) -> usize {
        self.next.len() / self.accepts.len()
    }

    /// The automaton of a table, whose start must lead to itself on a column of zeros.
    pub fn of_table(table: Self, clock: &mut Clock) -> Result<Self, Stop> {
        let letters = letter_count(table.numerals, table.tracks.len())?;
        assert!(table.tracks.is_sorted_by(|a, b| a < b) && table.next[0] == 0);
        assert_eq!(table.next.len(), letters * table.accepts.len());
        let same: Vec<_> = (0..letters).collect();
        table
            .relettered(table.tracks.clone(), &same, clock)?
            .valid_only(clock)
    }

    /// The letters of the shortest word that it accepts. On one track, that is the least number.
    pub fn least(&self) -> Option<Vec<usize>> {
        // The states are in breadth-first order, so a state's first mention is its shortest way.
        let (mut state, mut word) = (
            self.accepts.iter().position(|&accepts| accepts)?,
            Vec::new(),
        );
        let mut first_mention = vec![0; self.accepts.len()];
        for (place, &next) in self.next.iter().enumerate().rev() {
            first_mention[next as usize] = place;
        }
        while state != 0 {
            word.push(first_mention[state] % self.letters());
            state = first_mention[state] / self.letters();
        }
        word.reverse();
        Some(word)
    }

    /// The same automaton on other tracks. `old` gives its own letter for each of theirs.
    fn relettered(&self, tracks: Vec<u32>, old: &[usize], clock: &mut Clock) -> Result<Self, Stop> {
        let letters = self.letters();
        let step = |&state: &u32, letter: usize| self.next[state as usize * letters + old[letter]];
        explore(
            self.numerals,
            tracks,
            0,
            step,
            |&state| self.accepts[state as usize],
            clock,
        )
    }
}

fn letter_count(numerals: Numerals, tracks: usize) -> Result<usize, Stop> {
    let count = numerals.base().checked_pow(tracks as u32);
    count
        .filter(|&count| count <= MAX_LETTERS)
        .ok_or(Stop::OutOfSteps)
}

/// The minimal automaton of all the states that can be reached from the start.
fn explore<S: Clone + Eq + Hash>(
    numerals: Numerals,
    tracks: Vec<u32>,
    start: S,
    mut step: impl FnMut(&S, usize) -> S,
    accepts: impl Fn(&S) -> bool,
    clock: &mut Clock,
) -> Result<Automaton, Stop> {
    let letters = letter_count(numerals, tracks.len())?;
    let mut numbers: HashMap<S, u32> = HashMap::from([(start.clone(), 0)]);
    let (mut states, mut next) = (vec![start], Vec::new());
    while let Some(state) = states.get(next.len() / letters).cloned() {
        clock.spend(STEPS_PER_TRANSITION * letters + 20)?;
        // The table may double, and is copied once when it is minimised.
        clock
            .job
            .afford(12.0 * next.len() as f64 + 128.0 * states.len() as f64)?;
        next.try_reserve(letters).map_err(crate::Error::from)?;
        for letter in 0..letters {
            next.push(
                *numbers
                    .entry(step(&state, letter))
                    .or_insert_with_key(|new| {
                        states.push(new.clone());
                        states.len() as u32 - 1
                    }),
            );
        }
    }
    let accepts = states.iter().map(accepts).collect();
    minimise::minimal(
        Automaton {
            numerals,
            tracks,
            next,
            accepts,
        },
        clock,
    )
}
