//! The forms of words.

use super::memo::{Memo, Recurrence, Visit};
use super::{Form, Solver};
use crate::{Job, Result, word};

impl Solver {
    /// The form of a word, whose ranks run from 0 without a gap.
    pub fn word(&mut self, ranks: &[u32], job: &Job) -> Result<Form> {
        self.solve(ranks, for_each_option, job)
    }
}

impl Recurrence for Solver {
    fn memo(&mut self) -> &mut Memo {
        &mut self.words
    }

    fn bytes_in_all(&self) -> usize {
        self.bytes()
    }

    fn finish(&mut self, _word: &[u32], options: &[Form], job: &Job) -> Result<Form> {
        self.with_options(options.to_vec(), job)
    }
}

fn for_each_option(word: &[u32], visit: Visit) -> Result<()> {
    let moves = if word::is_over(word) { 0 } else { word.len() };
    (0..moves)
        .filter(|&place| word.get(place + 1) != Some(&word[place]))
        .try_for_each(|place| visit(&without_letter(word, place)))
}

/// Ranks close up, so that words with the same order are one game.
fn without_letter(word: &[u32], place: usize) -> Vec<u32> {
    let mut shorter = word.to_vec();
    let deleted = shorter.remove(place);
    if !shorter.contains(&deleted) {
        shorter
            .iter_mut()
            .for_each(|rank| *rank -= u32::from(*rank > deleted));
    }
    shorter
}
