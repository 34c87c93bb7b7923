//! A user's function as a `Graph`. `source` is the `StateSource` of the stub.

use std::ops::Deref;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PySet, PyString, PyTuple};

use super::known::{Known, OpenKnown};
use super::size::StateSizes;
use super::split::Split;
use super::task::raise;
use crate::walk::{Fact, Failure, Graph, Walk};

pyo3::create_exception!(
    nimbers,
    CycleError,
    PyValueError,
    r#"Play can come back to a position that it has left, so the question has no answer.

It is a `ValueError`. A search raises it when it meets a cycle, and the message shows it.
To count endless play as a draw, make the game with `ruleset(..., draws=True)`. Even then it is
raised for a `value` that is not finite, for the `genus` of a game that can repeat, and for a
`Split` with a part that can lead back to it.

Example:
    >>> import nimbers as nb
    >>> arrows = {"a": ["b"], "b": ["a"]}
    >>> nb.ruleset(arrows)("a").outcome
    Traceback (most recent call last):
    nimbers.CycleError: ...'a'...'b'...'a'...
    >>> nb.ruleset(arrows, draws=True)("a").outcome
    'D'"#
);

pub struct UserGraph<'a, 'py> {
    source: &'a Bound<'py, PyAny>,
    moves: Bound<'py, PyAny>,
    task: &'a Bound<'py, PyAny>,
    numbers: OpenKnown<'a, 'py>,
    outcomes: Option<OpenKnown<'a, 'py>>,
    open: Bound<'py, PySet>,
    sizes: StateSizes,
}

impl<'a, 'py> UserGraph<'a, 'py> {
    pub fn walk(
        source: &'a Bound<'py, PyAny>,
        numbers: &'a Known,
        outcomes: Option<&'a Known>,
        task: &'a Bound<'py, PyAny>,
    ) -> PyResult<Walk<Self>> {
        let py = source.py();
        let max_memory = task.getattr(intern!(py, "max_memory"))?.extract()?;
        let graph = Self {
            source,
            moves: source.getattr(intern!(py, "moves"))?,
            task,
            numbers: numbers.open(py),
            outcomes: outcomes.map(|outcomes| outcomes.open(py)),
            open: PySet::empty(py)?,
            sizes: StateSizes::default(),
        };
        Ok(Walk::new(graph, max_memory))
    }
}

impl<'py> Graph for UserGraph<'_, 'py> {
    type State = Bound<'py, PyAny>;
    type Options = Bound<'py, PyIterator>;
    type Parts = Bound<'py, PyTuple>;
    type Error = PyErr;

    #[inline]
    fn options(&mut self, state: &Self::State) -> PyResult<Self::Options> {
        let given = self.moves.call1((state,))?;
        match given.try_iter() {
            Ok(options) if !given.is_exact_instance_of::<PyString>() => Ok(options),
            _ => (self.source.call_method1("iterate", (given, state))?).try_iter(),
        }
    }

    #[inline(always)]
    fn split(option: &Self::State) -> Option<&Self::Parts> {
        let split = option.cast_exact::<Split>().ok()?;
        Some(split.get().parts.bind(option.py()))
    }

    #[inline]
    fn count(parts: &Self::Parts) -> usize {
        parts.len()
    }

    #[inline]
    fn part(parts: &Self::Parts, index: usize) -> PyResult<impl Deref<Target = Self::State>> {
        parts.get_borrowed_item(index)
    }

    #[inline(always)]
    fn recall(&self, fact: Fact, state: &Self::State) -> PyResult<Option<u32>> {
        match fact {
            // A search for outcomes often has no values at all, and hashing a state takes time.
            Fact::Number if self.outcomes.is_some() && self.numbers.is_empty() => Ok(None),
            Fact::Number => self.numbers.get(state),
            Fact::Outcome => (self.outcomes.as_ref()).map_or(Ok(None), |known| known.get(state)),
        }
    }

    #[inline]
    fn remember(&mut self, fact: Fact, state: &Self::State, answer: u32) -> PyResult<()> {
        match (fact, &mut self.outcomes) {
            (Fact::Number, _) => self.numbers.insert(state, answer),
            (Fact::Outcome, Some(outcomes)) => outcomes.insert(state, answer),
            (Fact::Outcome, None) => Ok(()),
        }
    }

    #[inline]
    fn open(&mut self, state: &Self::State) -> PyResult<bool> {
        let before = self.open.len();
        self.open.add(state)?;
        Ok(self.open.len() > before)
    }

    #[inline]
    fn close(&mut self, state: &Self::State) -> PyResult<()> {
        self.open.discard(state).map(drop)
    }

    fn state_bytes(&mut self, state: &Self::State, depth: usize) -> PyResult<usize> {
        self.sizes.estimate(state, depth)
    }

    fn held_bytes(&self, options: &Self::Options) -> PyResult<usize> {
        let name = intern!(options.py(), "held_bytes");
        self.source.call_method1(name, (options,))?.extract()
    }

    fn report(&self, states: usize) -> PyResult<()> {
        // Python code also lets other threads run, and hears Ctrl-C.
        let name = intern!(self.task.py(), "report");
        self.task.call_method1(name, (states,)).map(drop)
    }

    fn inspect(&self, line: &[&Self::State]) -> PyResult<()> {
        let arguments = (line.to_vec(),);
        self.source.call_method1("inspect", arguments).map(drop)
    }

    #[cold]
    fn explain(&self, failure: Failure<'_, Self::State, PyErr>) -> PyErr {
        let exception = match failure {
            Failure::Cycle { line, state } => self.source.call_method1("cycle", (line, state)),
            Failure::Endless { line } => self.source.call_method1("endless", (line,)),
            Failure::BadState {
                state,
                source,
                error,
            } => {
                let checked = match source {
                    Some(source) => self.source.call_method1("check", (state, source)),
                    None => self.source.call_method1("check", (state,)),
                };
                return checked.err().unwrap_or(error);
            }
            Failure::Memory(error) => return raise(self.task, error),
        };
        exception.map_or_else(|failure| failure, PyErr::from_value)
    }
}
