//! Running the solver for a Python `Task`: without the GIL, but with its budget, bar and Ctrl-C.

use std::cell::Cell;

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::{Clock, Error, Job, Result, Stop};

pyo3::create_exception!(nimbers._core, OutOfSteps, pyo3::exceptions::PyException);

pyo3::create_exception!(
    nimbers,
    LimitError,
    PyValueError,
    "The work needs more memory, or more steps, than it is allowed.

It is a `ValueError`. Its message says what was too large, and what to try. The causes are:

- Memory. The work would pass the budget `max_memory` of `set_options`, or the system refuses
  the memory. Where the size is known beforehand, the error comes before the work starts.
- Steps. Some searches might never end, so they stop after a fixed number of steps, whatever
  the speed of the machine. They are the searches for a misère quotient, for the period that a
  huge heap needs, and for misère play beside large Nim heaps.
- Size. A result of `count_lost` has too many digits, or a misère quotient too many classes.
  Or a table, a graph or a word is larger than the solver handles with any budget.
- A game of your own seems never to end, or to reach endlessly many states.

Example:
    >>> import nimbers as nb
    >>> with nb.options(max_memory=2**20):
    ...     nb.sg_table(10**6)
    Traceback (most recent call last):
    nimbers.LimitError: sg_table(1000000) needs at least ... and the budget is 1 MiB. ..."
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

/// As `run`, within some steps. It also gives the steps that were taken, and `None` if unsure.
pub fn run_for_steps<T: Send>(
    task: &Bound<'_, PyAny>,
    steps: u64,
    work: impl FnOnce(&mut Clock) -> std::result::Result<T, Stop> + Send,
) -> PyResult<(Option<T>, u64)> {
    let (result, steps) = run(task, |job| {
        let mut clock = Clock::new(job, steps);
        match work(&mut clock) {
            Err(Stop::Error(error)) => Err(error),
            result => Ok((result, clock.steps())),
        }
    })?;
    match result {
        Err(Stop::OutOfSteps) => Err(OutOfSteps::new_err(())),
        result => Ok((result.ok(), steps)),
    }
}

/// The exception for an error, in the task's words.
pub fn raise(task: &Bound<'_, PyAny>, error: Error) -> PyErr {
    let exception = match error {
        Error::OverBudget(bytes) => task.call_method1("over_budget", (bytes,)),
        Error::TooLarge(limit) => task.call_method1("too_large", (limit,)),
        Error::OutOfMemory => task.call_method0("out_of_memory"),
        Error::Interrupted => return PyKeyboardInterrupt::new_err(()),
    };
    exception.map_or_else(|failure| failure, PyErr::from_value)
}
