//! The word game, as Python calls it.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::task::run;
use crate::word::{self, Goal};

#[pyfunction]
#[pyo3(signature = (text, /))]
pub fn short_word_game(text: &Bound<'_, PyAny>) -> Option<u8> {
    let letters = text.cast::<PyString>().ok()?.to_str().ok()?.as_bytes();
    if !letters.iter().all(u8::is_ascii_lowercase) || word::is_over(letters) {
        return None;
    }
    word::short_word_wins(letters).map(u8::from)
}

#[pyfunction]
pub fn word_is_over(ranks: Vec<u32>) -> bool {
    word::is_over(&ranks)
}

type Verdict = (bool, Option<usize>, Option<(Vec<usize>, usize)>);

#[pyfunction]
pub fn word_verdict(ranks: Vec<u32>, task: &Bound<'_, PyAny>) -> PyResult<Verdict> {
    let verdict = run(task, |job| word::decide(&ranks, job))?;
    let proof = verdict.proof.map(|proof| (proof.kept, proof.length));
    Ok((verdict.mover_wins, verdict.winning_place, proof))
}

#[pyfunction]
pub fn word_options(
    ranks: Vec<u32>,
    cap: Option<usize>,
    task: &Bound<'_, PyAny>,
) -> PyResult<Vec<u32>> {
    let goal = cap.map_or(Goal::Misere, Goal::ValueUpTo);
    run(task, |job| word::options(&ranks, goal, job))
}

#[pyfunction]
pub fn word_shortcut_move(ranks: Vec<u32>) -> Option<usize> {
    word::shortcut_move(&ranks)
}

#[pyfunction]
pub fn word_stalling_move(ranks: Vec<u32>) -> Option<usize> {
    word::stalling_move(&ranks)
}
