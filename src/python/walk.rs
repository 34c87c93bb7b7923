//! The walk over a user's game: depth first, on a stack of its own, with one call for each state.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySet, PyString, PyTuple};

use super::known::{Known, Ledger};
use super::size::state_bytes;
use super::split::Split;
use super::task::raise;
use crate::Error;
use crate::mex::mex;

pyo3::create_exception!(
    nimbers,
    CycleError,
    PyValueError,
    "A position of the game can be reached from itself."
);

/// An entry of `Known`, with the room that it needs while it grows.
const BYTES_PER_STATE: usize = 160;
/// A frame, its generator and its entry in the set of open states.
const BYTES_PER_FRAME: usize = 700;
const STEPS_PER_CHECK: usize = 1 << 10;

/// What is computed for each state. The number 0 stands for the game with no moves.
pub trait Algebra {
    fn add(&mut self, a: u32, b: u32) -> PyResult<u32>;
    fn with_options(&mut self, options: &[u32]) -> PyResult<u32>;
    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }
}

/// Sprague–Grundy values.
#[derive(Default)]
struct Nimbers {
    seen: Vec<bool>,
}

impl Algebra for Nimbers {
    fn add(&mut self, a: u32, b: u32) -> PyResult<u32> {
        Ok(a ^ b)
    }

    fn with_options(&mut self, options: &[u32]) -> PyResult<u32> {
        Ok(mex(options, &mut self.seen))
    }
}

#[pyfunction]
pub fn state_values<'py>(
    rules: &Bound<'py, PyAny>,
    known: &Known,
    states: &Bound<'py, PyAny>,
    task: &Bound<'py, PyAny>,
) -> PyResult<Vec<u32>> {
    walk(Nimbers::default(), rules, known, states, task)
}

/// The algebra's number for each of the states. `known` gains only finished states.
pub fn walk<'py>(
    algebra: impl Algebra,
    rules: &Bound<'py, PyAny>,
    known: &Known,
    states: &Bound<'py, PyAny>,
    task: &Bound<'py, PyAny>,
) -> PyResult<Vec<u32>> {
    task.setattr("runs_user_code", true)?;
    let root = Frame {
        state: states.clone(),
        options: states.try_iter()?,
        first: 0,
        split: None,
        bytes: 0,
    };
    Walk {
        algebra,
        rules,
        known: known.open(rules.py()),
        task,
        function: rules.getattr(intern!(rules.py(), "__wrapped__"))?,
        max_memory: task.getattr("max_memory")?.extract()?,
        open: PySet::empty(rules.py())?,
        below: Vec::new(),
        top: root,
        numbers: Vec::new(),
        bytes: 0,
        states: 0,
    }
    .run()
}

/// A state whose options are being read.
struct Frame<'py> {
    state: Bound<'py, PyAny>,
    options: Bound<'py, PyIterator>,
    /// Where the numbers of its options start.
    first: usize,
    /// The parts of the option at hand, and how many of them its number includes.
    split: Option<(Bound<'py, PyTuple>, usize)>,
    bytes: usize,
}

struct Walk<'a, 'py, A> {
    algebra: A,
    rules: &'a Bound<'py, PyAny>,
    known: Ledger<'a, 'py>,
    task: &'a Bound<'py, PyAny>,
    function: Bound<'py, PyAny>,
    max_memory: usize,
    open: Bound<'py, PySet>,
    below: Vec<Frame<'py>>,
    top: Frame<'py>,
    numbers: Vec<u32>,
    bytes: usize,
    states: usize,
}

impl<'py, A: Algebra> Walk<'_, 'py, A> {
    fn run(mut self) -> PyResult<Vec<u32>> {
        for step in 1usize.. {
            if step % STEPS_PER_CHECK == 0 {
                self.check()?;
            }
            if let Some((parts, done)) = self.top.split.take() {
                self.read_parts(parts, done)?;
            } else if let Some(option) = self.top.options.next() {
                let option = option?;
                self.numbers.push(0);
                match option.cast_exact::<Split>() {
                    Ok(split) => self.read_parts(split.get().parts.bind(option.py()).clone(), 0)?,
                    Err(_) => match self.look_up(&option)? {
                        Some(number) => self.include(number)?,
                        None => self.enter(option)?,
                    },
                }
            } else if let Some(parent) = self.below.pop() {
                self.leave(parent)?;
            } else {
                break;
            }
        }
        Ok(self.numbers)
    }

    /// Adds up the parts of an option, as far as the first that is not known.
    #[inline]
    fn read_parts(&mut self, parts: Bound<'py, PyTuple>, done: usize) -> PyResult<()> {
        for index in done..parts.len() {
            let part = parts.get_borrowed_item(index)?;
            let Some(number) = self.look_up(&part)? else {
                let part = part.to_owned();
                self.top.split = Some((parts, index + 1));
                return self.enter(part);
            };
            self.include(number)?;
        }
        Ok(())
    }

    #[inline]
    fn include(&mut self, number: u32) -> PyResult<()> {
        if let Some(sum) = self.numbers.last_mut() {
            *sum = if *sum == 0 {
                number
            } else {
                self.algebra.add(*sum, number)?
            };
        }
        Ok(())
    }

    #[inline]
    fn look_up(&self, state: &Bound<'py, PyAny>) -> PyResult<Option<u32>> {
        self.known.get(state).or_else(|error| {
            self.rules
                .call_method1("_check_state", (state, &self.top.state))?;
            Err(error)
        })
    }

    fn enter(&mut self, state: Bound<'py, PyAny>) -> PyResult<()> {
        let depth = self.open.len();
        self.open.add(&state)?;
        if self.open.len() == depth {
            let frames = self.below.iter().chain([&self.top]).skip(1);
            let path: Vec<_> = frames.map(|frame| &frame.state).collect();
            return Err(PyErr::from_value(
                self.rules.call_method1("_cycle", (path, state))?,
            ));
        }
        let size = state_bytes(&state, self.rules, 0)?;
        self.bytes += size + BYTES_PER_STATE;
        self.afford()?;
        let given = self.function.call1((&state,))?;
        let options = match given.try_iter() {
            Ok(options) if !given.is_exact_instance_of::<PyString>() => options,
            _ => self
                .rules
                .call_method1("_iterate", (&given, &state))?
                .try_iter()?,
        };
        let listed = given.is_instance_of::<PyList>()
            || given.is_instance_of::<PyTuple>()
            || given.is_instance_of::<PySet>();
        let bytes = BYTES_PER_FRAME + if listed { given.len()? * (size + 8) } else { 0 };
        self.bytes += bytes;
        self.below
            .try_reserve(1)
            .map_err(|error| raise(self.task, error.into()))?;
        let frame = Frame {
            state,
            options,
            first: self.numbers.len(),
            split: None,
            bytes,
        };
        self.below.push(std::mem::replace(&mut self.top, frame));
        Ok(())
    }

    fn leave(&mut self, parent: Frame<'py>) -> PyResult<()> {
        let frame = std::mem::replace(&mut self.top, parent);
        let number = self.algebra.with_options(&self.numbers[frame.first..])?;
        self.numbers.truncate(frame.first);
        self.open.discard(&frame.state)?;
        self.known.insert(&frame.state, number)?;
        self.bytes -= frame.bytes;
        self.states += 1;
        self.include(number)
    }

    fn afford(&self) -> PyResult<()> {
        let bytes = self.bytes + 16 * self.numbers.len() + self.algebra.bytes();
        if bytes > self.max_memory {
            return Err(raise(self.task, Error::OverBudget(bytes as f64)));
        }
        Ok(())
    }

    fn check(&mut self) -> PyResult<()> {
        self.afford()?;
        let room = self.numbers.try_reserve(STEPS_PER_CHECK);
        room.map_err(|error| raise(self.task, error.into()))?;
        // Python code also lets other threads run, and hears Ctrl-C.
        let done = self.states + self.below.len();
        self.task
            .call_method1(intern!(self.task.py(), "report"), (done,))
            .map(drop)
    }
}
