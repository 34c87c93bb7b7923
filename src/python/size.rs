//! Estimating the memory of a user's state, so that a game without end meets the budget.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

/// Python hashes nested tuples by recursion, with no guard against a full stack.
const MAX_DEPTH: usize = 1000;

/// The bytes of a state. Common kinds are measured here; `rules` measures the others.
pub fn state_bytes(
    state: &Bound<'_, PyAny>,
    rules: &Bound<'_, PyAny>,
    depth: usize,
) -> PyResult<usize> {
    if state.is_exact_instance_of::<PyInt>() && state.extract::<i64>().is_ok() {
        return Ok(32);
    }
    if state.is_exact_instance_of::<PyString>() {
        return Ok(56 + state.len()?);
    }
    let Ok(items) = state.cast::<PyTuple>() else {
        return rules
            .call_method1(intern!(state.py(), "_bytes"), (state,))?
            .extract();
    };
    if depth == MAX_DEPTH {
        let message = format!("a state has tuples nested {MAX_DEPTH} deep; does the game end?");
        return Err(super::task::LimitError::new_err(message));
    }
    let mut bytes = 48;
    for item in items.iter_borrowed() {
        bytes += 8 + state_bytes(&item, rules, depth + 1)?;
    }
    Ok(bytes)
}
