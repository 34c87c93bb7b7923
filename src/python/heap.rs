//! Heap games, as Python calls them.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::task::run;
use crate::heap::{self, Search};

pub type Values<'py> = Bound<'py, PyArray1<i32>>;

#[pyclass(module = "nimbers._core", frozen)]
pub struct Rules(pub heap::Rules);

#[pymethods]
impl Rules {
    #[staticmethod]
    fn code(prefix: &[u8], cycle: &[u8]) -> Self {
        Self(heap::Rules::code(prefix, cycle))
    }

    #[staticmethod]
    fn all_but(barred: Vec<usize>) -> Self {
        Self(heap::Rules::all_but(barred))
    }

    #[staticmethod]
    fn subtraction(amounts: Vec<usize>) -> Self {
        Self(heap::Rules::subtraction(amounts))
    }

    #[staticmethod]
    fn grundy() -> Self {
        Self(heap::Rules::grundy())
    }

    fn reach(&self) -> usize {
        self.0.reach()
    }

    fn amounts(&self, parts: usize) -> Vec<usize> {
        self.0.amounts(parts).to_vec()
    }

    fn cycle(&self) -> (usize, usize) {
        (self.0.cycle.start, self.0.cycle.end)
    }

    fn splits_unequally(&self) -> bool {
        self.0.family == heap::Family::Grundy
    }

    fn heaps_needed(&self, preperiod: usize, length: usize) -> Option<usize> {
        heap::Theorem::for_values(&self.0).map(|theorem| theorem.heaps_needed(preperiod, length))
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

    fn value(&self, heap: usize) -> u32 {
        self.0.known()[heap]
    }

    fn adopt(&mut self, rules: &Rules) {
        self.0.adopt(rules.0.clone());
    }

    fn cost(&mut self, heap: usize) -> f64 {
        self.0.cost(heap)
    }

    fn bytes_per_heap(&self) -> usize {
        self.0.bytes_per_heap()
    }

    fn afford(&self, count: usize, task: &Bound<'_, PyAny>) -> PyResult<()> {
        run(task, |job| self.0.afford(count, job))
    }

    fn extend(&mut self, count: usize, goal: usize, task: &Bound<'_, PyAny>) -> PyResult<()> {
        run(task, |job| {
            job.checkpoint(self.0.known().len(), goal)?;
            self.0.extend(count, job)
        })
    }

    fn search(&mut self, task: &Bound<'_, PyAny>) -> PyResult<(usize, Option<(usize, usize)>)> {
        Ok(match run(task, |job| self.0.search(job))? {
            Search::Proven(period) => {
                (period.heaps_needed, Some((period.preperiod, period.length)))
            }
            Search::NotBefore(heaps) => (heaps, None),
        })
    }

    fn between<'py>(&self, py: Python<'py>, first: usize, end: usize) -> Values<'py> {
        PyArray1::from_slice(py, bytemuck::cast_slice(&self.0.known()[first..end]))
    }

    fn take_up(
        &mut self,
        next: PyReadonlyArray1<'_, u32>,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let next = next.as_slice()?;
        run(task, |_| self.0.take_up(next))
    }

    fn values<'py>(&self, count: usize, task: &Bound<'py, PyAny>) -> PyResult<Values<'py>> {
        copy(&self.0.known()[..count], task)
    }
}

/// A new array of these values. A long copy can be interrupted.
pub fn copy<'py>(known: &[u32], task: &Bound<'py, PyAny>) -> PyResult<Values<'py>> {
    let values = run(task, |job| heap::unroll(known, 0, 0, known.len(), job))?;
    Ok(PyArray1::from_vec(task.py(), bytemuck::cast_vec(values)))
}

#[pyfunction]
pub fn unroll<'py>(
    first: PyReadonlyArray1<'_, i32>,
    length: usize,
    saltus: u32,
    count: usize,
    task: &Bound<'py, PyAny>,
) -> PyResult<Values<'py>> {
    let first = bytemuck::cast_slice(first.as_slice()?);
    let values = run(task, |job| heap::unroll(first, length, saltus, count, job))?;
    Ok(PyArray1::from_vec(task.py(), bytemuck::cast_vec(values)))
}

#[pyfunction]
pub fn guess_repeat(
    labels: PyReadonlyArray1<'_, u32>,
    task: &Bound<'_, PyAny>,
) -> PyResult<Option<(usize, usize)>> {
    let labels = labels.as_slice()?;
    run(task, |job| heap::guess(labels, job))
}
