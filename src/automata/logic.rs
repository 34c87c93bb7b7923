//! "And", "or", "not" and "there exists", and giving variables other names.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::{Automaton, explore, letter_count};
use crate::job::{Clock, Stop};

impl Automaton {
    /// Bit 2a + b of `truth_table` says whether to accept where this gives a and the other gives b.
    pub fn combine(&self, other: &Self, truth_table: u8, clock: &mut Clock) -> Result<Self, Stop> {
        const AND: u8 = 0b1000;
        assert_eq!(self.numerals, other.numerals);
        let tracks = sorted([&self.tracks[..], &other.tracks].concat());
        let own = self.letters_for(&self.tracks, &tracks)?;
        let others = self.letters_for(&other.tracks, &tracks)?;
        let (own_count, other_count) = (self.letters(), other.letters());
        // Where the table needs both to accept, all pairs with a dead state are one.
        let dead = [self, other].map(|one| one.dead_state().filter(|_| truth_table == AND));
        let step = |state: &Option<(u32, u32)>, letter: usize| {
            let (a, b) = (*state)?;
            let a = self.next[a as usize * own_count + own[letter]];
            let b = other.next[b as usize * other_count + others[letter]];
            (Some(a) != dead[0] && Some(b) != dead[1]).then_some((a, b))
        };
        let accepts = |state: &Option<(u32, u32)>| {
            state.is_some_and(|(a, b)| {
                let (a, b) = (self.accepts[a as usize], other.accepts[b as usize]);
                truth_table >> (2 * u8::from(a) + u8::from(b)) & 1 == 1
            })
        };
        let combined = explore(self.numerals, tracks, Some((0, 0)), step, accepts, clock)?;
        if truth_table == AND {
            Ok(combined)
        } else {
            combined.valid_only(clock)
        }
    }

    /// The tuples of the other tracks for which some number on this one is accepted.
    pub fn exists(&self, track: u32, clock: &mut Clock) -> Result<Self, Stop> {
        let Ok(place) = self.tracks.binary_search(&track) else {
            return Ok(self.clone());
        };
        let (base, letters, dead) = (self.numerals.base(), self.letters(), self.dead_state());
        let weight = base.pow(place as u32);
        let reached = |from: &[u32], letter: usize, into: &mut Vec<u32>| {
            let first = letter / weight * weight * base + letter % weight;
            for (&state, digit) in from
                .iter()
                .flat_map(|state| (0..base).map(move |d| (state, d)))
            {
                let next = self.next[state as usize * letters + first + digit * weight];
                into.extend((Some(next) != dead).then_some(next));
            }
            into.sort_unstable();
            into.dedup();
        };
        // The hidden number may be longer than the others, which then start with zeros.
        let (mut start, mut before) = (vec![0], Vec::new());
        while start != before {
            before.clone_from(&start);
            reached(&before, 0, &mut start);
            clock.spend(8 * start.len())?;
        }
        // Each state is the number of a set of states.
        let sets = RefCell::new(vec![start.clone()]);
        let mut numbers: HashMap<Vec<u32>, usize> = HashMap::from([(start, 0)]);
        let (mut set, mut held) = (Vec::new(), 0);
        // `explore` counts the transitions, and this the work on the sets. An error is kept till later.
        let (mut set_clock, mut stop) = (clock.clone(), Ok(()));
        let step = |&number: &usize, letter: usize| {
            let mut sets = sets.borrow_mut();
            stop = stop.and_then(|()| set_clock.spend(5 * base * sets[number].len()));
            stop = stop.and_then(|()| Ok(set_clock.job.afford(8.0 * held as f64)?));
            if stop.is_err() {
                return 0;
            }
            set.clear();
            reached(&sets[number], letter, &mut set);
            *numbers.entry_ref(&set[..]).or_insert_with(|| {
                held += set.len();
                sets.push(set.clone());
                sets.len() - 1
            })
        };
        let accepts = |&number: &usize| {
            sets.borrow()[number]
                .iter()
                .any(|&s| self.accepts[s as usize])
        };
        let tracks = [&self.tracks[..place], &self.tracks[place + 1..]].concat();
        let before = clock.steps();
        let found = explore(self.numerals, tracks, 0, step, accepts, clock)?;
        stop?;
        clock.spend((set_clock.steps() - before) as usize)?;
        Ok(found)
    }

    /// Gives each track a new name. Tracks that get the same name must hold the same number.
    pub fn renamed(&self, names: &[u32], clock: &mut Clock) -> Result<Self, Stop> {
        assert_eq!(names.len(), self.tracks.len());
        let tracks = sorted(names.to_vec());
        let old = self.letters_for(names, &tracks)?;
        self.relettered(tracks, &old, clock)
    }

    /// For each letter on `all` the tracks, the letter on `some` of them, in their order.
    fn letters_for(&self, some: &[u32], all: &[u32]) -> Result<Vec<usize>, Stop> {
        let base = self.numerals.base();
        let mut letters = Vec::with_capacity(letter_count(self.numerals, all.len())?);
        letters.push(0);
        for track in all {
            let places = (0..some.len()).filter(|&place| some[place] == *track);
            let weight: usize = places.map(|place| base.pow(place as u32)).sum();
            let lower = letters.len();
            for index in 0..lower * (base - 1) {
                letters.push(letters[index] + weight);
            }
        }
        Ok(letters)
    }

    /// The state from which nothing is accepted, if there is one.
    fn dead_state(&self) -> Option<u32> {
        let mut rows = self.next.chunks(self.letters()).zip(&self.accepts).zip(0..);
        let is_dead = |((row, accepts), state): &((&[u32], &bool), u32)| {
            !**accepts && row.iter().all(|next| next == state)
        };
        rows.find(is_dead).map(|(_, state)| state)
    }
}

fn sorted(mut tracks: Vec<u32>) -> Vec<u32> {
    tracks.sort_unstable();
    tracks.dedup();
    tracks
}
