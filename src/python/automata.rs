//! Automata, as Python calls them.

use std::sync::atomic::{AtomicU64, Ordering};

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::task::run_for_steps;
use crate::automata::{self, Numerals, Relation};
use crate::job::{Clock, Stop};

#[pyclass(module = "nimbers._core", frozen, eq)]
#[derive(PartialEq)]
pub struct Automaton(automata::Automaton);

#[pymethods]
impl Automaton {
    #[getter]
    fn tracks(&self) -> Vec<u32> {
        self.0.tracks.clone()
    }

    fn least(&self) -> Option<Vec<usize>> {
        self.0.least()
    }

    fn is_empty(&self) -> bool {
        !self.0.accepts.contains(&true)
    }

    fn table<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyArray1<u32>>, Bound<'py, PyArray1<bool>>) {
        (
            PyArray1::from_slice(py, &self.0.next),
            PyArray1::from_slice(py, &self.0.accepts),
        )
    }
}

/// Makes automata in one kind of numerals, for a task and within some steps.
#[pyclass(module = "nimbers._core", frozen)]
pub struct Automata {
    numerals: Numerals,
    steps_left: AtomicU64,
    task: Py<PyAny>,
}

#[pymethods]
impl Automata {
    #[new]
    fn new(m: i64, e: i64, steps: u64, task: Py<PyAny>) -> Self {
        Self {
            numerals: Numerals { m, e },
            steps_left: steps.into(),
            task,
        }
    }

    #[getter]
    fn steps_left(&self) -> u64 {
        self.steps_left.load(Ordering::Relaxed)
    }

    fn linear(
        &self,
        py: Python<'_>,
        terms: Vec<(u32, i32)>,
        sign: &str,
        constant: i32,
        modulus: i32,
    ) -> PyResult<Automaton> {
        let relation = match sign {
            "<=" => Relation::AtMost,
            _ if modulus > 0 => Relation::CongruentModulo(modulus.into()),
            _ => Relation::Equal,
        };
        self.make(py, |clock| {
            automata::Automaton::linear(self.numerals, &terms, relation, constant.into(), clock)
        })
    }

    fn of_table(
        &self,
        tracks: Vec<u32>,
        next: PyReadonlyArray1<'_, u32>,
        accepts: PyReadonlyArray1<'_, bool>,
    ) -> PyResult<Automaton> {
        let (py, numerals) = (next.py(), self.numerals);
        let table = automata::Automaton {
            numerals,
            tracks,
            next: next.as_array().to_vec(),
            accepts: accepts.as_array().to_vec(),
        };
        self.make(py, |clock| automata::Automaton::of_table(table, clock))
    }

    fn combine(
        &self,
        py: Python<'_>,
        a: &Automaton,
        b: &Automaton,
        truth_table: u8,
    ) -> PyResult<Automaton> {
        self.make(py, |clock| a.0.combine(&b.0, truth_table, clock))
    }

    fn exists(&self, py: Python<'_>, a: &Automaton, track: u32) -> PyResult<Automaton> {
        self.make(py, |clock| a.0.exists(track, clock))
    }

    fn renamed(&self, py: Python<'_>, a: &Automaton, names: Vec<u32>) -> PyResult<Automaton> {
        self.make(py, |clock| a.0.renamed(&names, clock))
    }
}

impl Automata {
    fn make(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Clock) -> Result<automata::Automaton, Stop> + Send,
    ) -> PyResult<Automaton> {
        /// What the Python code around a call costs.
        const STEPS_PER_CALL: usize = 5000;
        let (made, steps) = run_for_steps(self.task.bind(py), self.steps_left(), |clock| {
            clock.spend(STEPS_PER_CALL)?;
            work(clock)
        })?;
        self.steps_left
            .fetch_sub(steps.min(self.steps_left()), Ordering::Relaxed);
        Ok(Automaton(made.expect("automata are never unsure")))
    }
}
