//! Repeating and hexadecimal codes and all-but games, as Python calls them.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::heap::{Rules, Values, copy};
use super::task::run;
use crate::codes::{self, AllBut, Found, Pattern, Table};
use crate::heap::Family;

enum Source {
    Code(Table),
    AllBut(AllBut),
}

#[pyclass(module = "nimbers._core")]
pub struct CodeTable(Source);

impl CodeTable {
    fn known(&self) -> &[u32] {
        match &self.0 {
            Source::Code(table) => table.known(),
            Source::AllBut(table) => table.known(),
        }
    }
}

#[pymethods]
impl CodeTable {
    #[new]
    fn new(rules: &Rules) -> Self {
        let rules = &rules.0;
        Self(match rules.family {
            Family::AllBut => Source::AllBut(AllBut::new(rules)),
            _ => Source::Code(Table::new(rules.clone())),
        })
    }

    fn __len__(&self) -> usize {
        self.known().len()
    }

    fn value(&self, heap: usize) -> u32 {
        self.known()[heap]
    }

    fn adopt(&mut self, rules: &Rules) {
        if let Source::AllBut(table) = &mut self.0 {
            table.adopt(&rules.0);
        }
    }

    fn extend(&mut self, count: usize, task: &Bound<'_, PyAny>) -> PyResult<()> {
        run(task, |job| match &mut self.0 {
            Source::Code(table) => table.extend(count, job),
            Source::AllBut(table) => table.extend(count, job),
        })
    }

    fn between<'py>(&self, py: Python<'py>, first: usize, end: usize) -> Values<'py> {
        PyArray1::from_slice(py, bytemuck::cast_slice(&self.known()[first..end]))
    }

    fn take_up(
        &mut self,
        next: PyReadonlyArray1<'_, u32>,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let next = next.as_slice()?;
        match &mut self.0 {
            Source::Code(table) => run(task, |_| table.take_up(next)),
            Source::AllBut(_) => Err(PyTypeError::new_err("an all-but game takes up no values")),
        }
    }

    fn values<'py>(&self, count: usize, task: &Bound<'py, PyAny>) -> PyResult<Values<'py>> {
        copy(&self.known()[..count], task)
    }
}

/// The values to the end of the first round, its length, and the saltus.
type Given<'py> = (PyReadonlyArray1<'py, i32>, usize, u32);

fn pattern_of<'a>((values, length, saltus): &'a Given) -> PyResult<Pattern<'a>> {
    Ok(Pattern {
        values: bytemuck::cast_slice(values.as_slice()?),
        length: *length,
        saltus: *saltus,
    })
}

#[pyfunction]
pub fn prove_pattern(
    rules: &Rules,
    pattern: Given<'_>,
    steps: u64,
    task: &Bound<'_, PyAny>,
) -> PyResult<Option<bool>> {
    let pattern = pattern_of(&pattern)?;
    run(task, |job| codes::prove(&rules.0, &pattern, steps, job))
}

#[pyfunction]
pub fn options_with_value(
    rules: &Rules,
    pattern: Given<'_>,
    base: usize,
    bits: Vec<(bool, bool)>,
    most: usize,
    task: &Bound<'_, PyAny>,
) -> PyResult<Vec<Found>> {
    let pattern = pattern_of(&pattern)?;
    run(task, |job| {
        codes::options_with_value(&rules.0, &pattern, base, &bits, most, job)
    })
}
