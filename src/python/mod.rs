//! The private extension module `nimbers._core`. Its stub documents each name.

mod automata;
mod cases;
mod codes;
mod counting;
mod draws;
mod families;
mod graph;
mod graph_games;
mod heap;
mod known;
mod misere;
mod places;
mod quotient;
mod size;
mod split;
mod task;
mod vectors;
mod walk;
mod word;

// Threads share remembered states with no lock of our own, so the module needs the GIL.
#[pyo3::pymodule(gil_used = true)]
mod _core {
    use numpy::{PyArray1, PyArrayMethods};
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::automata::{Automata, Automaton};
    #[pymodule_export]
    use super::cases::{case_lines, folded_cases};
    #[pymodule_export]
    use super::codes::{CodeTable, options_with_value, prove_pattern};
    #[pymodule_export]
    use super::counting::{sieve_heaps, walsh_transform};
    #[pymodule_export]
    use super::draws::{LoopyValues, Remoteness};
    #[pymodule_export]
    use super::families::FamilySolver;
    #[pymodule_export]
    use super::graph::CycleError;
    #[pymodule_export]
    use super::graph_games::{Conflicts, GraphSolver};
    #[pymodule_export]
    use super::heap::{Rules, Table, guess_repeat, unroll};
    #[pymodule_export]
    use super::known::Known;
    #[pymodule_export]
    use super::misere::{MisereSolver, misere_nim_wins};
    #[pymodule_export]
    use super::places::changed_places;
    #[pymodule_export]
    use super::quotient::QuotientBuilder;
    #[pymodule_export]
    use super::size::state_bytes;
    #[pymodule_export]
    use super::split::Split;
    #[pymodule_export]
    use super::task::{LimitError, OutOfSteps};
    #[pymodule_export]
    use super::vectors::{LostStates, fill_vector_values};
    #[pymodule_export]
    use super::walk::{state_values, state_wins};
    #[pymodule_export]
    use super::word::{
        short_word_game, word_is_over, word_options, word_shortcut_move, word_stalling_move,
        word_verdict,
    };

    #[pyfunction]
    fn nim_product(a: u64, b: u64) -> u64 {
        crate::nim_product::nim_product(a, b)
    }

    #[pyfunction]
    fn available_cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    /// The crate `numpy` sets itself up on first use, and panics if Ctrl-C interrupts that.
    fn set_up_numpy(py: Python<'_>) -> PyResult<()> {
        // This step runs Python code, which may hear Ctrl-C, and it returns the error.
        numpy::get_array_module(py)?;
        PyArray1::from_vec(py, vec![0_u8]).try_readonly()?;
        Ok(())
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        set_up_numpy(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
