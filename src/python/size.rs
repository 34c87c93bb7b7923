//! Estimating the memory of a user's state, so that a game without end meets the budget.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyInt, PyString, PyTuple};

/// Python hashes nested tuples by recursion, with no guard against a full stack.
const MAX_NESTING: usize = 1000;
/// The most states in a row that are taken to be as large as the last one measured.
const MAX_SKIPPED: usize = 16;

/// Measures the states of one walk.
///
/// Small integers, strings and tuples of those are quick to measure, so all are. Other states are
/// sampled, but only while they do not grow and the line of play is no longer than it has been.
pub struct Scales<'a, 'py> {
    source: &'a Bound<'py, PyAny>,
    last_bytes: usize,
    last_was_slow: bool,
    most_bytes: usize,
    most_depth: usize,
    stride: usize,
    skipped: usize,
}

impl<'a, 'py> Scales<'a, 'py> {
    pub fn new(source: &'a Bound<'py, PyAny>) -> Self {
        Self {
            source,
            last_bytes: 0,
            last_was_slow: false,
            most_bytes: 0,
            most_depth: 0,
            stride: 0,
            skipped: 0,
        }
    }

    #[inline]
    pub fn state_bytes(&mut self, state: &Bound<'py, PyAny>, depth: usize) -> PyResult<usize> {
        if self.skipped < self.stride && depth <= self.most_depth {
            self.skipped += 1;
            return Ok(self.last_bytes);
        }
        self.last_was_slow = false;
        self.last_bytes = self.measure(state, 0)?;
        self.skipped = 0;
        self.stride = if self.last_was_slow && self.last_bytes <= self.most_bytes {
            MAX_SKIPPED.min(self.stride + 1)
        } else {
            0
        };
        self.most_bytes = self.most_bytes.max(self.last_bytes);
        self.most_depth = self.most_depth.max(depth);
        Ok(self.last_bytes)
    }

    fn measure(&mut self, state: &Bound<'py, PyAny>, nesting: usize) -> PyResult<usize> {
        if state.is_exact_instance_of::<PyInt>() && state.extract::<i64>().is_ok() {
            return Ok(32);
        }
        if state.is_exact_instance_of::<PyString>() {
            return Ok(56 + state.len()?);
        }
        if let Ok(items) = state.cast::<PyTuple>() {
            if nesting >= MAX_NESTING {
                let message =
                    format!("a state has tuples nested {MAX_NESTING} deep; does the game end?");
                return Err(super::task::LimitError::new_err(message));
            }
            let mut bytes = 48;
            for item in items.iter_borrowed() {
                bytes += 8 + self.measure(&item, nesting + 1)?;
            }
            return Ok(bytes);
        }
        self.last_was_slow = true;
        // Sets within sets may share their items many times over, so only the outermost is read.
        if nesting == 0
            && let Ok(items) = state.cast_exact::<PyFrozenSet>()
            && items.iter().all(|item| is_plain(&item))
        {
            let mut bytes = 216;
            for item in items {
                bytes += 32 + self.measure(&item, 1)?;
            }
            return Ok(bytes);
        }
        let name = intern!(state.py(), "state_bytes");
        self.source.call_method1(name, (state,))?.extract()
    }
}

/// Whether an item is a number, a string or a tuple of numbers, such as a square of a board.
fn is_plain(item: &Bound<'_, PyAny>) -> bool {
    match item.cast_exact::<PyTuple>() {
        Ok(items) => (items.iter_borrowed()).all(|item| item.is_exact_instance_of::<PyInt>()),
        Err(_) => item.is_exact_instance_of::<PyInt>() || item.is_exact_instance_of::<PyString>(),
    }
}
