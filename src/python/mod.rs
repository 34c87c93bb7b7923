//! The private extension module `nimbers._core`. Its stub documents each name.

mod heap;
mod task;
mod word;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::heap::{Table, guess_repeat};
    #[pymodule_export]
    use super::task::LimitError;
    #[pymodule_export]
    use super::word::{short_word_game, word_wins};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
