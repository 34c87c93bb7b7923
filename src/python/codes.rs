//! Repeating and hexadecimal codes and all-but games, as Python calls them.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::task::run;
use crate::codes::{self, AllBut, Found, Pattern, Table};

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
    #[staticmethod]
    fn all_but(excluded: Vec<usize>) -> Self {
        Self(Source::AllBut(AllBut::new(excluded)))
    }

    fn __len__(&self) -> usize {
        self.known().len()
    }

    fn value(&self, heap: usize) -> u32 {
        self.known()[heap]
    }

    fn extend(&mut self, count: usize, task: &Bound<'_, PyAny>) -> PyResult<()> {
        run(task, |job| match &mut self.0 {
            Source::Code(table) => table.extend(count, job),
            Source::AllBut(table) => table.extend(count, job),
        })
    }

    fn values<'py>(&self, py: Python<'py>, count: usize) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_slice(py, bytemuck::cast_slice(&self.known()[..count]))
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

#[pyclass(module = "nimbers._core", frozen)]
pub struct Code(pub codes::Code);

#[pymethods]
impl Code {
    #[new]
    fn new(prefix: Vec<u8>, cycle: Vec<u8>) -> Self {
        Self(codes::Code { prefix, cycle })
    }

    fn table(&self) -> CodeTable {
        CodeTable(Source::Code(Table::new(self.0.clone())))
    }

    fn prove(
        &self,
        pattern: Given<'_>,
        steps: u64,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<Option<bool>> {
        let pattern = pattern_of(&pattern)?;
        run(task, |job| codes::prove(&self.0, &pattern, steps, job))
    }

    fn options_with_value(
        &self,
        pattern: Given<'_>,
        base: usize,
        bits: Vec<(bool, bool)>,
        most: usize,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<Found>> {
        let pattern = pattern_of(&pattern)?;
        run(task, |job| {
            codes::options_with_value(&self.0, &pattern, base, &bits, most, job)
        })
    }
}
