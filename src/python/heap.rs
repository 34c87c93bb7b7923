//! Heap games, as Python calls them.

use pyo3::prelude::*;

use super::task::run;
use crate::heap::{Rules, Table};

#[pyfunction]
pub fn octal_period(
    digits: Vec<u8>,
    count: usize,
    task: &Bound<'_, PyAny>,
) -> PyResult<Option<(Vec<u32>, Vec<u32>)>> {
    let mut table = Table::new(Rules::octal(&digits));
    let period = run(task, |job| table.period(count, job))?;
    Ok(period.map(|period| {
        let (head, rest) = table.values().split_at(period.preperiod);
        (head.to_vec(), rest[..period.length].to_vec())
    }))
}
