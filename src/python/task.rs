//! Running the solver for a Python `Task`: without the GIL, but with its budget, bar and Ctrl-C.

use std::cell::Cell;

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::{Error, Job, Result};

pyo3::create_exception!(
    nimbers,
    LimitError,
    PyValueError,
    "The work is past the memory budget."
);

pub fn run<T: Send>(
    task: &Bound<'_, PyAny>,
    work: impl FnOnce(&Job) -> Result<T> + Send,
) -> PyResult<T> {
    let max_memory = task.getattr(intern!(task.py(), "max_memory"))?.extract()?;
    let threads = task.getattr(intern!(task.py(), "threads"))?.extract()?;
    let shared = task.as_unbound();
    let (result, raised) = task.py().detach(|| {
        let raised = Cell::new(None);
        let listener = |done, total| {
            // While the interpreter shuts down there is nobody to ask, so the work stops.
            let answer = Python::try_attach(|py| {
                py.check_signals()?;
                shared.call_method1(py, "report", (done, total)).map(drop)
            });
            answer.is_some_and(|answer| answer.map_err(|error| raised.set(Some(error))).is_ok())
        };
        (
            work(&Job::new(max_memory, threads, &listener)),
            raised.take(),
        )
    });
    result.map_err(|error| raised.unwrap_or_else(|| raise(task, error)))
}

/// The exception for an error, in the task's words.
pub fn raise(task: &Bound<'_, PyAny>, error: Error) -> PyErr {
    let exception = match error {
        Error::OverBudget(bytes) => task.call_method1("over_budget", (bytes,)),
        Error::OutOfMemory => task.call_method0("out_of_memory"),
        Error::Interrupted => return PyKeyboardInterrupt::new_err(()),
    };
    exception.map_or_else(|failure| failure, PyErr::from_value)
}
