//! Heap games, as Python calls them.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::task::run;
use crate::heap;

type Values<'py> = Bound<'py, PyArray1<i32>>;

#[pyclass(module = "nimbers._core", frozen)]
pub struct Rules(pub heap::Rules);

#[pymethods]
impl Rules {
    #[staticmethod]
    fn octal(none: Vec<usize>, one: Vec<usize>, two: Vec<usize>) -> Self {
        Self(heap::Rules::octal(none, one, two))
    }

    #[staticmethod]
    fn subtraction(amounts: Vec<usize>) -> Self {
        Self(heap::Rules::subtraction(amounts))
    }

    #[staticmethod]
    fn grundy() -> Self {
        Self(heap::Rules::grundy())
    }
}

#[pyclass(module = "nimbers._core")]
pub struct Table(heap::Table);

#[pymethods]
impl Table {
    #[new]
    fn new(rules: &Rules) -> Self {
        Self(heap::Table::new(rules.0.clone()))
    }

    fn __len__(&self) -> usize {
        self.0.known().len()
    }

    fn value(&self, heap: usize) -> Option<u32> {
        self.0.known().get(heap).copied()
    }

    fn proven(&self) -> Option<(usize, usize, usize)> {
        let period = self.0.proven()?;
        Some((period.preperiod, period.length, period.heaps_needed))
    }

    fn further_search(&self) -> Option<(usize, f64)> {
        self.0.further_search()
    }

    fn reach_ahead(&mut self, count: usize, task: &Bound<'_, PyAny>) -> PyResult<()> {
        run(task, |job| self.0.reach_ahead(count, job))
    }

    fn prove(&mut self, count: usize, task: &Bound<'_, PyAny>) -> PyResult<()> {
        run(task, |job| self.0.period(count, job).map(drop))
    }

    fn values<'py>(&mut self, count: usize, task: &Bound<'py, PyAny>) -> PyResult<Values<'py>> {
        let values = run(task, |job| self.0.values(count, job))?;
        Ok(PyArray1::from_vec(task.py(), bytemuck::cast_vec(values)))
    }
}

#[pyfunction]
pub fn guess_repeat(
    labels: PyReadonlyArray1<'_, u32>,
    task: &Bound<'_, PyAny>,
) -> PyResult<Option<(usize, usize)>> {
    let labels = labels.as_slice()?;
    run(task, |job| heap::guess(labels, job))
}
