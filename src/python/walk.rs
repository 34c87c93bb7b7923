//! The walks over a user's states, as Python calls them.

use pyo3::prelude::*;

use super::graph::UserGraph;
use super::known::Known;
use crate::walk::{Algebra, Nimbers, Play};

#[pyfunction]
pub fn state_values<'py>(
    source: &Bound<'py, PyAny>,
    values: &Known,
    states: &Bound<'py, PyAny>,
    task: &Bound<'py, PyAny>,
) -> PyResult<Vec<u32>> {
    state_numbers(Nimbers::default(), source, values, states, task)
}

#[pyfunction]
pub fn state_wins<'py>(
    source: &Bound<'py, PyAny>,
    values: &Known,
    outcomes: &Known,
    state: Bound<'py, PyAny>,
    misere: bool,
    task: &Bound<'py, PyAny>,
) -> PyResult<Option<bool>> {
    let play = if misere { Play::Misere } else { Play::Normal };
    UserGraph::walk(source, values, Some(outcomes), task)?.wins(play, state)
}

/// The algebra's number for each of the states.
pub fn state_numbers<'py>(
    mut algebra: impl Algebra<PyErr>,
    source: &Bound<'py, PyAny>,
    known: &Known,
    states: &Bound<'py, PyAny>,
    task: &Bound<'py, PyAny>,
) -> PyResult<Vec<u32>> {
    let mut walk = UserGraph::walk(source, known, None, task)?;
    states
        .try_iter()?
        .map(|state| walk.number(&mut algebra, state?))
        .collect()
}
