//! Deciding a word by a sweep over only some of its letters. `docs/methods/words.md` has the proof.
//!
//! One player, *Even*, moves at even lengths, and wants three non-increasing letters to survive.
//! The other, *Odd*, wants none to. Either can delete the letters that suit them least, one a turn.
//! If they then win whatever the opponent has left of the *kept* letters, they win the word.

use super::shape::{MAX_LETTERS, TOO_LONG};
use super::sweep;
use super::tile::TILE_LETTERS;
use crate::bits::members;
use crate::{Error, Job, Result};

/// No more than half of the letters can be left out, so a longer word is past any sweep.
const LONGEST_WORD: usize = 2 * MAX_LETTERS - SHORTEST_SUBWORD;
/// Shorter subwords are lost as soon as two letters increase.
const SHORTEST_SUBWORD: usize = 3;
/// A sweep of fewer letters is so quick that the attempts to get there would take longer.
const FEWEST_KEPT: usize = 20;
/// A chain counts this many times more for each of its letters, so the longest matter most. On
/// random words, any weight from 10 up halves the mean sweep of a weight of 1.
const LETTER_WEIGHT: f64 = 32.0;
/// A claim whose own sweep is past the budget is still tried on this many letters, so that the
/// refusal names the memory of one that may hold.
const CHEAP_PROBE: usize = 24;
/// A claim is tried first on a few of the letters, and then on this many more each time.
const PROBE_STEP: usize = 4;

/// The player to move wins every subword of `length` of the letters at the places `kept`.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub kept: Vec<usize>,
    pub length: usize,
}

impl Proof {
    /// The winner is the player who moves at the proof's length.
    pub fn mover_wins(&self, word: &[u32]) -> bool {
        word.len() % 2 == self.length % 2
    }
}

/// A proof for either player that leaves out at least one letter, and as many as it can.
///
/// # Errors
/// On an interrupt, or if the next claim that might hold needs a sweep past the budget.
pub fn prove(word: &[u32], job: &Job) -> Result<Option<Proof>> {
    if word.len() > LONGEST_WORD {
        return Err(TOO_LONG);
    }
    // Even moves at even lengths, and likes chains.
    let mut choosers = [Chooser::new(word, true), Chooser::new(word, false)];
    // The players take turns to claim a win, each time with one letter more. So the claims that
    // fail cost less, together, than the one that holds.
    for count in FEWEST_KEPT..word.len() {
        let Some(for_mover) = (2 * count).checked_sub(word.len()) else {
            continue;
        };
        let mut refusal = None;
        // The other player starts a move later, and so must win subwords of a letter less.
        for length in for_mover.saturating_sub(1).max(SHORTEST_SUBWORD)..=for_mover {
            let kept = choosers[length % 2].keep(count);
            match holds(word, &kept, length, job) {
                Ok(true) => return Ok(Some(Proof { kept, length })),
                Ok(false) => {}
                Err(error @ (Error::OverBudget(_) | Error::TooLarge(_))) => {
                    refusal = refusal.or(Some(error))
                }
                Err(error) => return Err(error),
            }
        }
        if let Some(error) = refusal {
            return Err(error);
        }
    }
    Ok(None)
}

/// Whether the mover wins every subword of this length. `kept` has the least welcome letters
/// first, so a claim that is false mostly fails on a small sweep of those.
fn holds(word: &[u32], kept: &[usize], length: usize, job: &Job) -> Result<bool> {
    let affordable = |count| sweep::afford_all_won(count, length, job).is_ok();
    let largest = if affordable(kept.len()) {
        kept.len() - 3
    } else {
        CHEAP_PROBE.min(kept.len())
    };
    let probes = ((length + 1).max(TILE_LETTERS)..=largest).step_by(PROBE_STEP);
    for count in probes.filter(|&count| affordable(count)) {
        if !sweep::all_won(word, &kept[..count], length, job)? {
            return Ok(false);
        }
    }
    sweep::all_won(word, kept, length, job)
}

/// Picks the letters that one player leaves out, by the non-increasing chains that they lie in.
struct Chooser {
    /// For each letter, the earlier ones that are not smaller.
    clashes: Vec<u128>,
    likes_chains: bool,
    /// The letters in the order in which they are left out.
    dropped: Vec<usize>,
}

impl Chooser {
    fn new(word: &[u32], likes_chains: bool) -> Self {
        let clashes = (0..word.len()).map(|place| {
            let earlier = (0..place).filter(|&other| word[other] >= word[place]);
            earlier.map(|other| 1 << other).sum()
        });
        Self {
            clashes: clashes.collect(),
            likes_chains,
            dropped: Vec::new(),
        }
    }

    /// The places of the best `count` letters, the least welcome first.
    fn keep(&mut self, count: usize) -> Vec<usize> {
        let left_out = self.clashes.len() - count;
        while self.dropped.len() < left_out {
            let worst = self.ranking(&self.dropped)[0];
            self.dropped.push(worst);
        }
        self.ranking(&self.dropped[..left_out])
    }

    /// The letters that are not `dropped`, the least welcome first.
    fn ranking(&self, dropped: &[usize]) -> Vec<usize> {
        let gone: u128 = dropped.iter().map(|place| 1 << place).sum();
        let mut places: Vec<usize> = (0..self.clashes.len())
            .filter(|place| gone >> place & 1 == 0)
            .collect();
        let earlier = |place: usize| {
            let set = self.clashes[place] & !gone;
            members(set as u64).chain(members((set >> 64) as u64).map(|other| 64 + other))
        };
        // The chains through a letter are those that end at it, times those that start at it.
        let (mut ending, mut starting) = ([1.0f64; 128], [1.0f64; 128]);
        for &place in &places {
            ending[place] += LETTER_WEIGHT * earlier(place).map(|other| ending[other]).sum::<f64>();
        }
        for &place in places.iter().rev() {
            for other in earlier(place) {
                starting[other] += LETTER_WEIGHT * starting[place];
            }
        }
        // Positive floats are in the order of their bits.
        places.sort_by_cached_key(|&place| (ending[place] * starting[place]).to_bits());
        if !self.likes_chains {
            places.reverse();
        }
        places
    }
}
