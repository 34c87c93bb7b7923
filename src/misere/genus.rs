//! The genus of a sum of atoms, from those of its options. `docs/methods/misere.md` has the proofs.

use std::ops::ControlFlow;

use super::forms::{Atom, Forms, STAR};
use super::interner::Interner;
use super::memo::{Memo, Recurrence, Visit};
use crate::mex::mex;
use crate::{Job, Result};

/// The superscript of every finished sum. Each is cut to the shortest prefix, of two digits or
/// more, whose last two go on alternating.
#[derive(Default)]
pub struct Genera {
    /// The number of a sum is an index of `superscripts`.
    sums: Memo,
    superscripts: Interner,
}

impl Genera {
    pub fn bytes(&self) -> usize {
        self.sums.bytes() + self.superscripts.bytes()
    }

    /// The budget must also cover `other_bytes`.
    pub fn superscript(
        &mut self,
        forms: &Forms,
        start: &[Atom],
        other_bytes: usize,
        job: &Job,
    ) -> Result<Vec<u32>> {
        let mut scratch = Vec::new();
        let for_each_option = |sum: &[Atom], visit: Visit| {
            // A sum of Nim heaps needs no search.
            if forms.traits(sum).wild == 0 {
                return Ok(());
            }
            let stopped = forms.for_each_option(sum, &mut scratch, |option| {
                visit(option).map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            stopped.break_value().map_or(Ok(()), Err)
        };
        let mut search = Search {
            genera: self,
            forms,
            other_bytes,
        };
        let found = search.solve(start, for_each_option, job)?;
        Ok(self.superscripts.get(found).to_vec())
    }
}

struct Search<'a> {
    genera: &'a mut Genera,
    forms: &'a Forms,
    other_bytes: usize,
}

impl Recurrence for Search<'_> {
    fn memo(&mut self) -> &mut Memo {
        &mut self.genera.sums
    }

    fn bytes_in_all(&self) -> usize {
        self.genera.bytes() + self.other_bytes
    }

    fn finish(&mut self, sum: &[Atom], options: &[u32], _job: &Job) -> Result<u32> {
        let superscripts = &mut self.genera.superscripts;
        let digits = if options.is_empty() {
            let has_large_heap = sum.iter().any(|&atom| atom != STAR);
            of_nim(self.forms.traits(sum).value, has_large_heap)
        } else {
            let known: Vec<_> = options.iter().map(|&i| superscripts.get(i)).collect();
            from_options(&known)
        };
        superscripts.intern(&digits)
    }
}

fn of_nim(value: u32, has_large_heap: bool) -> Vec<u32> {
    if has_large_heap {
        vec![value, value ^ 2]
    } else {
        vec![value ^ 1, value ^ 2, value]
    }
}

fn digit(digits: &[u32], place: usize) -> u32 {
    match place.checked_sub(digits.len()) {
        Some(beyond) => digits[digits.len() - 2 + beyond % 2],
        None => digits[place],
    }
}

/// The superscript of a game that has a move.
fn from_options(options: &[&[u32]]) -> Vec<u32> {
    let longest = options.iter().map(|digits| digits.len()).max().unwrap_or(0);
    let repeats = |digits: &[u32]| matches!(digits, [.., a, _, b] if a == b);
    let (mut digits, mut seen, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
    while digits.len() <= longest || !repeats(&digits) {
        seen.clear();
        seen.extend(options.iter().map(|option| digit(option, digits.len())));
        if let Some(&before) = digits.last() {
            seen.extend([before, before ^ 1]);
        }
        digits.push(mex(&seen, &mut scratch));
    }
    while repeats(&digits) {
        digits.pop();
    }
    digits
}
