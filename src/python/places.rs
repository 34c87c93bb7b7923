//! Compares what a user's function reads with what it read before. This runs before every question.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyTuple};

/// The places that hold something else now. Each starts with `(read, arguments, held)`.
#[pyfunction]
pub fn changed_places<'py>(
    places: &Bound<'py, PyList>,
    missing: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let mut changed = Vec::new();
    for place in places {
        let place = place.cast_into::<PyTuple>()?;
        let (read, arguments) = (place.get_borrowed_item(0)?, place.get_borrowed_item(1)?);
        let now = match read.call1(arguments.cast::<PyTuple>()?.to_owned()) {
            Ok(now) => now,
            Err(error) if error.is_instance_of::<pyo3::exceptions::PyException>(place.py()) => {
                missing.clone()
            }
            Err(interrupt) => return Err(interrupt),
        };
        if !is_same(&now, &*place.get_borrowed_item(2)?)? {
            changed.push(place);
        }
    }
    Ok(changed)
}

/// Things that can change are compared by identity, so no code of the user's runs here.
fn is_same(a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<bool> {
    if a.is(b) {
        return Ok(true);
    }
    if let (Ok(a), Ok(b)) = (a.cast_exact::<PyTuple>(), b.cast_exact::<PyTuple>()) {
        let mut is_equal = a.len() == b.len();
        for (x, y) in a.iter_borrowed().zip(b.iter_borrowed()) {
            is_equal = is_equal && (x.is(y) || are_equal_atoms(&x, &y)?);
        }
        return Ok(is_equal);
    }
    are_equal_atoms(a, b)
}

fn are_equal_atoms(a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<bool> {
    let is_atom = a.is_exact_instance_of::<PyInt>() || a.is_exact_instance_of::<PyBytes>();
    Ok(is_atom && a.get_type().is(b.get_type()) && a.eq(b)?)
}
