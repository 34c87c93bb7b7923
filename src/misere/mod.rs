//! Misère play, where the last move loses: an exact search over reduced game trees.

mod beside;
mod forms;
mod genus;
mod interner;
mod memo;
mod search;
#[cfg(test)]
mod tests;
mod words;

use std::collections::HashMap;

pub use forms::Form;
use forms::{Atom, Forms, STAR, ZERO};
use genus::Genera;
use memo::Memo;
use search::Outcomes;

use crate::heap::Rules;
use crate::{Job, Result};

const OPTIONS_PER_PAUSE: usize = 1 << 16;

/// Bouton's rule for Nim: as in normal play, unless no heap is over 1.
#[inline]
pub fn nim_wins(has_nim_sum: bool, has_large_heap: bool) -> bool {
    has_nim_sum == has_large_heap
}

/// Every method that takes a [`Job`] fails on an interrupt, or when the solver's memory as a whole
/// passes the budget. What it has learnt stays true.
pub struct Solver {
    forms: Forms,
    outcomes: Outcomes,
    genera: Genera,
    /// The form of each heap, by ruleset.
    heaps: HashMap<Rules, Vec<Form>>,
    /// The memory of `heaps`.
    heap_bytes: usize,
    /// Words by the ranks of their letters, and the forms of those that are finished.
    words: Memo,
}

impl Solver {
    pub fn new() -> Result<Self> {
        Ok(Self {
            forms: Forms::new()?,
            outcomes: Outcomes::new(),
            genera: Genera::default(),
            heaps: HashMap::new(),
            heap_bytes: 0,
            words: Memo::default(),
        })
    }

    pub fn bytes(&self) -> usize {
        let tables = self.heap_bytes + self.genera.bytes();
        self.forms.bytes() + self.outcomes.bytes() + self.words.bytes() + tables
    }

    pub fn add(&mut self, a: Form, b: Form) -> Result<Form> {
        self.forms.add(a, b)
    }

    /// The game that has these options.
    pub fn with_options(&mut self, mut options: Vec<Form>, job: &Job) -> Result<Form> {
        job.afford(self.bytes() as f64)?;
        options.sort_unstable();
        options.dedup();
        let other_bytes = self.bytes() - self.outcomes.bytes();
        self.forms.with_options(&options, |forms| {
            for &option in &options {
                if !self
                    .outcomes
                    .wins(forms, forms.atoms(option), other_bytes, job)?
                {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// The forms of these heaps. Those of all smaller heaps are found on the way, and kept.
    pub fn heaps(&mut self, rules: &Rules, heaps: &[usize], job: &Job) -> Result<Vec<Form>> {
        let largest = heaps.iter().max().copied().unwrap_or(0);
        let mut table = self.heaps.remove(rules).unwrap_or_else(|| {
            self.heap_bytes += 256 + rules.bytes();
            vec![ZERO]
        });
        let extended = self.extend(rules, &mut table, largest, job);
        let forms = extended.map(|()| heaps.iter().map(|&heap| table[heap]).collect());
        self.heaps.insert(rules.clone(), table);
        forms
    }

    fn extend(
        &mut self,
        rules: &Rules,
        table: &mut Vec<Form>,
        largest: usize,
        job: &Job,
    ) -> Result<()> {
        for heap in table.len()..=largest {
            job.checkpoint(heap, largest)?;
            let mut options = Ok(Vec::new());
            rules.for_each_option(heap, |left| {
                if let Ok(found) = &mut options
                    && let Err(error) = self.push_sum(left.map(|heap| table[heap]), found, job)
                {
                    options = Err(error);
                }
            });
            table.try_reserve(1)?;
            table.push(self.with_options(options?, job)?);
            self.heap_bytes += 2 * size_of::<Form>();
        }
        Ok(())
    }

    /// Adds the sum of three forms to the options of a heap, of which there may be millions.
    fn push_sum(&mut self, [a, b, c]: [Form; 3], options: &mut Vec<Form>, job: &Job) -> Result<()> {
        let pair = if a == ZERO { b } else { self.add(a, b)? };
        options.try_reserve(1)?;
        options.push(self.add(pair, c)?);
        if options.len().is_multiple_of(OPTIONS_PER_PAUSE) {
            job.afford((self.bytes() + size_of_val(options.as_slice())) as f64)?;
            job.pause()?;
        }
        Ok(())
    }

    /// Whether the player to move wins the sum of these forms.
    pub fn wins(&mut self, parts: &[Form], job: &Job) -> Result<bool> {
        let other_bytes = self.bytes() - self.outcomes.bytes();
        self.outcomes
            .wins(&self.forms, &self.sum(parts), other_bytes, job)
    }

    /// The answer of [`Solver::wins`], if it takes no search.
    pub fn known(&self, parts: &[Form]) -> Option<bool> {
        self.outcomes.known(&self.forms, &self.sum(parts))
    }

    /// The normal value of the sum of these forms, and the superscript of its genus.
    pub fn genus(&mut self, parts: &[Form], job: &Job) -> Result<(u32, Vec<u32>)> {
        let (sum, other_bytes) = (self.sum(parts), self.bytes() - self.genera.bytes());
        let digits = self
            .genera
            .superscript(&self.forms, &sum, other_bytes, job)?;
        Ok((self.forms.traits(&sum).value, digits))
    }

    /// The first `width` digits of that superscript, beside each Nim heap up to `largest`.
    pub fn beside(
        &self,
        parts: &[Form],
        width: usize,
        largest: u32,
        job: &Job,
    ) -> Result<beside::Table> {
        beside::table(
            &self.forms,
            &self.sum(parts),
            (width, largest),
            self.bytes(),
            job,
        )
    }

    /// The moves in the longest line of play of the reduced sum.
    pub fn height(&self, parts: &[Form]) -> u64 {
        self.forms.traits(&self.sum(parts)).height
    }

    fn sum(&self, parts: &[Form]) -> Vec<Atom> {
        let mut sum: Vec<Atom> = parts
            .iter()
            .flat_map(|&part| self.forms.atoms(part))
            .copied()
            .collect();
        sum.sort_unstable();
        sum.drain(..sum.partition_point(|&atom| atom == STAR) / 2 * 2);
        sum
    }
}
