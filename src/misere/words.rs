//! The forms of words.

use super::forms::ZERO;
use super::{Form, Solver};
use crate::{Job, Result, word};

impl Solver {
    /// The form of a word, whose ranks run from 0 without a gap.
    pub fn word(&mut self, ranks: &[u32], job: &Job) -> Result<Form> {
        let root = self.word_id(ranks)?;
        let mut pending = vec![root];
        while let Some(&id) = pending.last() {
            if self.word_forms[id as usize].is_some() {
                pending.pop();
                continue;
            }
            let word = self.words.get(id).to_vec();
            let moves = if word::is_over(&word) { 0 } else { word.len() };
            let (mut options, waiting) = (Vec::new(), pending.len());
            pending.try_reserve(moves)?;
            for place in (0..moves).filter(|&place| word.get(place + 1) != Some(&word[place])) {
                let option = self.word_id(&without_letter(&word, place))?;
                match self.word_forms[option as usize] {
                    Some(form) => options.push(form),
                    None => pending.push(option),
                }
                if place % 64 == 0 || place + 1 == moves {
                    job.afford(self.bytes() as f64)?;
                    job.checkpoint(self.word_forms.len(), 0)?;
                }
            }
            if pending.len() == waiting {
                self.word_forms[id as usize] = Some(self.with_options(options, job)?);
            }
        }
        Ok(self.word_forms[root as usize].unwrap_or(ZERO))
    }

    fn word_id(&mut self, ranks: &[u32]) -> Result<u32> {
        self.word_forms.try_reserve(1)?;
        let id = self.words.intern(ranks)?;
        if id as usize == self.word_forms.len() {
            self.word_forms.push(None);
        }
        Ok(id)
    }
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
