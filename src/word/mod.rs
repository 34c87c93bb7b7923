//! The word game: delete one letter a turn, and whoever leaves an increasing word wins.

mod shortcuts;
mod storage;
mod sweep;
#[cfg(test)]
mod tests;
mod tile;

use crate::bits::subsets_of_size;
use crate::simd::Level;
use crate::{Job, Result};

/// In most words, all subwords of this length have the same winner.
const SETTLED_LENGTH: usize = 18;
const MAX_SKIPPED: usize = 4;

/// Whether the player to move wins. An increasing word is over, and lost for that player.
///
/// # Errors
/// If no shortcut covers the word and its sweep is past the budget, or on an interrupt.
pub fn mover_wins(word: &[u32], job: &Job) -> Result<bool> {
    let word = shortcuts::without_spare_pairs(word);
    if let Some(wins) = shortcuts::mover_wins(&word) {
        return Ok(wins);
    }
    // Whether a word is refused should depend on its length, not on the luck of the next step.
    sweep::afford(word.len(), job)?;
    let skipped = (word.len().saturating_sub(SETTLED_LENGTH) / 2).min(MAX_SKIPPED);
    if skipped > 0
        && let Some(wins) = outcome_without_first(&word, skipped, job)?
    {
        return Ok(wins);
    }
    Ok(sweep::outcomes(&word, &[(1 << word.len()) - 1], job)?[0])
}

/// Tries to decide the word by a sweep that leaves out its first `skipped` letters.
///
/// Either player can see to it that those are gone after `skipped` rounds. So if every word that
/// may then be left has the same winner, that player wins.
fn outcome_without_first(word: &[u32], skipped: usize, job: &Job) -> Result<Option<bool>> {
    let rest = &word[skipped..];
    let length = rest.len() - skipped;
    if shortcuts::longest_increasing(rest) >= length {
        return Ok(None);
    }
    let subsets: Vec<u64> = subsets_of_size(rest.len(), length).collect();
    let wins = sweep::outcomes(rest, &subsets, job)?;
    Ok(wins
        .iter()
        .all(|&other| other == wins[0])
        .then_some(wins[0]))
}

/// [`mover_wins`] for a word so short that setting up a [`Job`] would cost more than solving it.
pub fn short_word_wins(word: &[u8]) -> Option<bool> {
    (word.len() <= tile::TILE_LETTERS).then(|| sweep::short_word_wins(word, Level::best()))
}
