//! Estimating the memory of a user's state, so that a game without end meets the budget.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFrozenSet, PyInt, PyList, PyModule, PyString, PyTuple, PyType};

/// Python hashes nested tuples by recursion, with no guard against a full stack.
const MAX_NESTING: usize = 1000;
/// The most states in a row that are taken to be as large as the last one measured.
const MAX_SKIPPED: usize = 16;
/// The most objects that are opened to measure one object of a user's own type.
const MAX_OPENED: usize = 64;
/// An item with more owners than this, such as the board of a game, is shared out among them.
const FEW_OWNERS: usize = 16;

/// Roughly the memory of a state.
#[pyfunction]
pub fn state_bytes(state: &Bound<'_, PyAny>) -> PyResult<usize> {
    StateSizes::default().measure(state, 0)
}

/// Measures the states of one walk.
///
/// Small integers, strings and tuples of those are quick to measure, so all are. Other states are
/// sampled, but only while they do not grow and the line of play is no longer than it has been.
#[derive(Default)]
pub struct StateSizes {
    last_bytes: usize,
    last_was_slow: bool,
    most_bytes: usize,
    most_depth: usize,
    stride: usize,
    skipped: usize,
}

impl StateSizes {
    /// The memory of a state that is `depth` moves into the line of play.
    #[inline]
    pub fn estimate(&mut self, state: &Bound<'_, PyAny>, depth: usize) -> PyResult<usize> {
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

    fn measure(&mut self, state: &Bound<'_, PyAny>, nesting: usize) -> PyResult<usize> {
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
        Ok(object_bytes(state)? / if nesting == 0 { 1 } else { sharers(state)? })
    }
}

/// How many states share the cost of an item. A few references may all be those of one state.
fn sharers(item: &Bound<'_, PyAny>) -> PyResult<usize> {
    static REFERENCES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let references = REFERENCES.import(item.py(), "sys", "getrefcount")?;
    let count: u64 = references.call1((item,))?.extract()?;
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    Ok(if count > FEW_OWNERS { count } else { 1 })
}

/// Whether an item is a number, a string or a tuple of numbers, such as a square of a board.
fn is_plain(item: &Bound<'_, PyAny>) -> bool {
    match item.cast_exact::<PyTuple>() {
        Ok(items) => (items.iter_borrowed()).all(|item| item.is_exact_instance_of::<PyInt>()),
        Err(_) => item.is_exact_instance_of::<PyInt>() || item.is_exact_instance_of::<PyString>(),
    }
}

/// The memory of any object, with the first few objects that it holds, as Python reports it.
fn object_bytes(object: &Bound<'_, PyAny>) -> PyResult<usize> {
    static SIZE_OF: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static REFERENTS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static FUNCTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    let size_of = SIZE_OF.import(py, "sys", "getsizeof")?;
    let referents = REFERENTS.import(py, "gc", "get_referents")?;
    let function = FUNCTION.import(py, "types", "FunctionType")?;

    let found = PyList::new(py, [object])?;
    let (mut bytes, mut opened) = (0, 0);
    while opened < found.len().min(MAX_OPENED) {
        let next = found.get_item(opened)?;
        opened += 1;
        // Classes, modules and functions belong to the program, and not to one state.
        let is_shared = next.is_instance_of::<PyType>()
            || next.is_instance_of::<PyModule>()
            || next.is_exact_instance(function);
        if !is_shared {
            bytes += size_of.call1((&next,))?.extract::<usize>()?;
            found.set_slice(found.len(), found.len(), &referents.call1((&next,))?)?;
        }
    }
    Ok(bytes + 32 * found.len())
}
