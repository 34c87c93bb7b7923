//! The solver of move families, as Python calls it.

use std::sync::{Arc, Mutex};

use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use super::task::{OutOfSteps, run_for_steps};
use crate::families::{Family, Node, Operation, Part, Program, Question, Solver};
use crate::{Clock, Job, Stop};

type GivenNode = (String, Vec<usize>, Vec<i64>);
type GivenPart = (Vec<usize>, Vec<usize>, Vec<usize>);
type GivenFamily = (Vec<usize>, usize, Option<Vec<GivenPart>>);

const QUESTIONS: [Question; 3] = [Question::Value, Question::Wins, Question::MisereWins];
/// Work of this many steps is over before a task could be set up, and takes hardly any memory.
const QUICK_STEPS: u64 = 50_000;
const QUICK_BYTES: usize = 1 << 20;

#[pyclass(module = "nimbers._core", frozen)]
pub struct FamilySolver {
    program: Arc<Program>,
    is_tuple: bool,
    /// A call borrows it. A call beside that one starts afresh, so nobody ever waits.
    idle: Mutex<Option<Box<Solver>>>,
}

#[pymethods]
impl FamilySolver {
    #[new]
    fn new(
        length: usize,
        nodes: Vec<GivenNode>,
        exists: usize,
        families: Vec<GivenFamily>,
    ) -> PyResult<Self> {
        let nodes = nodes.into_iter().map(node_of).collect::<PyResult<_>>()?;
        let part = |(first, step, last)| Part { first, step, last };
        let family = |(counts, length, parts): GivenFamily| Family {
            counts,
            length,
            parts: parts.map(|parts| parts.into_iter().map(part).collect()),
        };
        let families: Vec<_> = families.into_iter().map(family).collect();
        Ok(Self {
            program: Arc::new(Program::new(length.max(1), nodes, exists, &families)),
            is_tuple: length > 0,
            idle: Mutex::default(),
        })
    }

    fn known(&self, question: usize, state: &Bound<'_, PyAny>) -> Option<u32> {
        let mut entries = Vec::new();
        self.read(state, &mut entries)?;
        self.with_solver(|solver| solver.known(QUESTIONS[question], &entries))
    }

    fn quickly(&self, question: usize, state: &Bound<'_, PyAny>, max_memory: usize) -> Option<u32> {
        let mut entries = Vec::new();
        self.read(state, &mut entries)?;
        self.with_solver(|solver| {
            solver.known(QUESTIONS[question], &entries).or_else(|| {
                let room = max_memory.min(solver.bytes() as usize + QUICK_BYTES);
                let job = Job::new(room, 1, &|_, _| true);
                let answers = solver.ask(
                    QUESTIONS[question],
                    &entries,
                    &mut Clock::new(&job, QUICK_STEPS),
                );
                answers.ok().map(|answers| answers[0])
            })
        })
    }

    fn ask(
        &self,
        question: usize,
        states: &Bound<'_, PyAny>,
        steps: u64,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Vec<u32>>> {
        let mut entries = Vec::new();
        for state in states.try_iter()? {
            if self.read(&state?, &mut entries).is_none() {
                return Ok(None);
            }
        }
        let done = self.work(task, steps, |solver, clock| {
            solver.ask(QUESTIONS[question], &entries, clock)
        })?;
        Ok(done.map(|(answers, _)| answers))
    }

    fn values(
        &self,
        shape: Vec<usize>,
        mut out: PyReadwriteArray1<'_, i32>,
        steps: u64,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<Option<u64>> {
        let out = out.as_slice_mut()?;
        let done = self.work(task, steps, |solver, clock| {
            solver.values(&shape, out, clock)
        })?;
        Ok(done.map(|((), steps)| steps))
    }

    fn lost(
        &self,
        misere: bool,
        shape: Vec<usize>,
        mut out: PyReadwriteArray1<'_, i8>,
        steps: u64,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<Option<u64>> {
        let out = out.as_slice_mut()?;
        let done = self.work(task, steps, |solver, clock| {
            solver.lost(misere, &shape, out, clock)
        })?;
        Ok(done.map(|((), steps)| steps))
    }

    fn options(&self, entries: Vec<i64>, steps: u64) -> PyResult<Option<Vec<Vec<i64>>>> {
        match self.with_solver(|solver| solver.options(&entries, steps)) {
            Err(Stop::OutOfSteps) => Err(OutOfSteps::new_err(())),
            options => Ok(options.ok()),
        }
    }
}

impl FamilySolver {
    /// Appends the entries of a state. A subclass of `int` or `tuple` may behave otherwise.
    fn read(&self, state: &Bound<'_, PyAny>, entries: &mut Vec<i64>) -> Option<()> {
        let mut push = |entry: &Bound<'_, PyAny>| {
            entries.push(entry.cast_exact::<PyInt>().ok()?.extract().ok()?);
            Some(())
        };
        if !self.is_tuple {
            return push(state);
        }
        let state = state.cast_exact::<PyTuple>().ok()?;
        (state.len() == self.program.width).then_some(())?;
        state.iter_borrowed().try_for_each(|entry| push(&entry))
    }

    fn borrow(&self) -> Box<Solver> {
        let idle = self.idle.try_lock().ok().and_then(|mut idle| idle.take());
        idle.unwrap_or_else(|| Box::new(Solver::new(self.program.clone())))
    }

    fn give_back(&self, solver: Box<Solver>) {
        if let Ok(mut idle) = self.idle.try_lock()
            && idle
                .as_ref()
                .is_none_or(|idle| idle.bytes() < solver.bytes())
        {
            *idle = Some(solver);
        }
    }

    fn with_solver<T>(&self, work: impl FnOnce(&mut Solver) -> T) -> T {
        let mut solver = self.borrow();
        let result = work(&mut solver);
        self.give_back(solver);
        result
    }

    /// Works without the GIL, and counts the steps. The result is `None` if the solver is unsure.
    fn work<T: Send>(
        &self,
        task: &Bound<'_, PyAny>,
        steps: u64,
        work: impl FnOnce(&mut Solver, &mut Clock) -> Result<T, Stop> + Send,
    ) -> PyResult<Option<(T, u64)>> {
        let (result, steps) =
            self.with_solver(|solver| run_for_steps(task, steps, |clock| work(solver, clock)))?;
        Ok(result.map(|result| (result, steps)))
    }
}

fn node_of((name, operands, numbers): GivenNode) -> PyResult<Node> {
    use Operation::*;
    let operation = match (name.as_str(), &operands[..], &numbers[..]) {
        ("constant", [], &[number]) => return Ok(Node::Constant(number)),
        ("entry", [], &[index]) => return Ok(Node::Entry(index as usize)),
        ("turn", [], &[depth]) => return Ok(Node::Turn(depth as usize)),
        ("select", &[a, b, c], []) => return Ok(Node::Select(a, b, c)),
        ("lookup", &[index], _) => return Ok(Node::Lookup(numbers, index)),
        ("find", &[item], _) => {
            return Ok(Node::Find(numbers.into_iter().zip(0..).collect(), item));
        }
        ("+", ..) => Add,
        ("-", ..) => Subtract,
        ("*", ..) => Multiply,
        ("//", ..) => Divide,
        ("%", ..) => Remainder,
        ("**", ..) => Power,
        ("<<", ..) => ShiftLeft,
        (">>", ..) => ShiftRight,
        ("&", ..) => And,
        ("|", ..) => Or,
        ("^", ..) => Xor,
        ("min", ..) => Min,
        ("max", ..) => Max,
        ("==", ..) => Equal,
        ("<=", ..) => AtMost,
        ("gcd", ..) => Gcd,
        ("isqrt", ..) => SquareRoot,
        ("bit_length", ..) => BitLength,
        ("bit_count", ..) => BitCount,
        _ => return Err(PyValueError::new_err(format!("no node is called {name}"))),
    };
    Ok(Node::Apply(
        operation,
        operands[0],
        operands[operands.len() - 1],
    ))
}
