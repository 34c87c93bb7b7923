//! The line of play that a walk is on, and the memory that the walk has spent.

use std::time::{Duration, Instant};

use super::{Fact, Failure, Graph};
use crate::Error;

/// A remembered state's entry, with the room that its table needs while it grows.
const BYTES_PER_STATE: usize = 160;
/// A frame and its mark as open, with room to grow.
const BYTES_PER_FRAME: usize = 300;
/// An entry of `Walk::numbers`, with room to grow.
const BYTES_PER_NUMBER: usize = 16;
const STEPS_PER_CHECK: usize = 1 << 10;
/// Filling memory takes time, so a clock says best when the frames are worth weighing again.
const WEIGHING_INTERVAL: Duration = Duration::from_millis(3);
/// Reading the clock takes time too. Past this depth, a few frames more or less hardly matter.
const DEEP: usize = 256;
const FRAMES_PER_GLANCE: usize = 8;
/// A shorter line is not suspected of having no end, however heavy it is.
const LONG_LINE: usize = 8;
/// The graph inspects the line each time that it has grown by this many bytes, or by an eighth.
const BYTES_PER_INSPECTION: usize = 24 << 20;

/// A state whose options are being read.
pub(super) struct Frame<G: Graph> {
    pub state: G::State,
    pub options: G::Options,
    /// The option at hand if it is a split, and the next of its parts to be added.
    pub split: Option<(G::State, usize)>,
    /// Where the numbers of its options start.
    pub first: usize,
    state_bytes: usize,
    held_bytes: usize,
}

/// One question about a graph. After an error it is of no more use.
///
/// Invariants:
/// - Each frame's state is an option, or a part of an option, of the frame before it.
/// - The open states are those of the frames. A state is remembered only once it is finished.
/// - `line_bytes` is the sum of the frames' bytes.
/// - The first `weighed` frames have not been read since their `held_bytes` was set.
pub struct Walk<G: Graph> {
    pub(super) graph: G,
    pub(super) frames: Vec<Frame<G>>,
    /// The numbers of the options read so far, frame after frame.
    pub(super) numbers: Vec<u32>,
    pub(super) algebra_bytes: usize,
    max_memory: usize,
    line_bytes: usize,
    next_inspection: usize,
    finished_bytes: usize,
    weighed: usize,
    last_weighing: Instant,
    pub(super) weighing_interval: Duration,
    states: usize,
    steps: usize,
}

impl<G: Graph> Walk<G> {
    pub fn new(graph: G, max_memory: usize) -> Self {
        Self {
            graph,
            frames: Vec::new(),
            numbers: Vec::new(),
            algebra_bytes: 0,
            max_memory,
            line_bytes: 0,
            next_inspection: BYTES_PER_INSPECTION.min(max_memory / 4),
            finished_bytes: 0,
            weighed: 0,
            last_weighing: Instant::now(),
            weighing_interval: WEIGHING_INTERVAL,
            states: 0,
            steps: 0,
        }
    }

    #[inline]
    pub(super) fn top(&mut self) -> &mut Frame<G> {
        self.frames.last_mut().expect("a state was entered")
    }

    #[inline(always)]
    pub(super) fn recall(&self, fact: Fact, state: &G::State) -> Result<Option<u32>, G::Error> {
        self.graph.recall(fact, state).map_err(|error| {
            self.graph.explain(Failure::BadState {
                state,
                source: self.frames.last().map(|frame| &frame.state),
                error,
            })
        })
    }

    /// Extends the line by a state.
    #[inline]
    pub(super) fn enter(&mut self, state: G::State) -> Result<(), G::Error> {
        if !self.graph.open(&state)? {
            return Err(self.graph.explain(Failure::Cycle {
                line: self.line(),
                state: &state,
            }));
        }
        let state_bytes = self.graph.state_bytes(&state, self.frames.len())? + BYTES_PER_STATE;
        self.line_bytes += state_bytes + BYTES_PER_FRAME;
        self.states += 1;
        let depth = self.frames.len();
        if depth < DEEP || depth.is_multiple_of(FRAMES_PER_GLANCE) {
            self.weigh_if_due()?;
        }
        if self.line_bytes > self.next_inspection && depth >= LONG_LINE {
            self.next_inspection += BYTES_PER_INSPECTION.max(self.line_bytes / 8);
            self.graph.inspect(&self.line())?;
        }
        self.afford()?;
        let room = self.frames.try_reserve(1);
        room.map_err(|error| self.graph.explain(Failure::Memory(error.into())))?;
        self.frames.push(Frame {
            options: self.graph.options(&state)?,
            state,
            split: None,
            first: self.numbers.len(),
            state_bytes,
            held_bytes: 0,
        });
        Ok(())
    }

    /// Takes the last state off the line, and remembers the answer for it.
    #[inline]
    pub(super) fn leave(&mut self, fact: Fact, answer: u32) -> Result<(), G::Error> {
        let frame = self.frames.pop().expect("a state was entered");
        self.numbers.truncate(frame.first);
        self.line_bytes -= frame.state_bytes + frame.held_bytes + BYTES_PER_FRAME;
        self.finished_bytes += frame.state_bytes;
        self.weighed = self.weighed.min(self.frames.len().saturating_sub(1));
        self.graph.close(&frame.state)?;
        self.graph.remember(fact, &frame.state, answer)
    }

    /// Counts a step, which may add one entry to `numbers`.
    #[inline]
    pub(super) fn step(&mut self) -> Result<(), G::Error> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_PER_CHECK) {
            self.check()?;
        }
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), G::Error> {
        self.weigh_if_due()?;
        self.afford()?;
        let room = self.numbers.try_reserve(STEPS_PER_CHECK);
        room.map_err(|error| self.graph.explain(Failure::Memory(error.into())))?;
        self.graph.report(self.states)
    }

    #[inline]
    fn afford(&self) -> Result<(), G::Error> {
        let bytes = self
            .line_bytes
            .saturating_add(self.finished_bytes)
            .saturating_add(BYTES_PER_NUMBER * self.numbers.len())
            .saturating_add(self.algebra_bytes);
        if bytes > self.max_memory {
            return Err(self.over_budget(bytes));
        }
        Ok(())
    }

    #[cold]
    fn over_budget(&self, bytes: usize) -> G::Error {
        // The last frame's numbers are left out: a state with endless options is another fault.
        let waiting = self.frames.last().map_or(0, |frame| frame.first);
        let line_bytes = self.line_bytes + BYTES_PER_NUMBER * waiting;
        if self.frames.len() >= LONG_LINE && line_bytes >= bytes / 2 {
            return self.graph.explain(Failure::Endless { line: self.line() });
        }
        let error = Error::OverBudget(bytes as f64);
        self.graph.explain(Failure::Memory(error))
    }

    fn weigh_if_due(&mut self) -> Result<(), G::Error> {
        if self.frames.is_empty() || self.last_weighing.elapsed() < self.weighing_interval {
            return Ok(());
        }
        self.weigh()
    }

    /// Updates `held_bytes` for the frames that were read since the last weighing.
    ///
    /// The last frame may have taken all that time, so it is weighed alone. The others get the
    /// mean of two neighbours among them: one for each player.
    #[cold]
    fn weigh(&mut self) -> Result<(), G::Error> {
        let last = self.frames.len() - 1;
        let held = |index: usize| self.graph.held_bytes(&self.frames[index].options);
        let of_last = held(last)?;
        let middle = self.weighed.midpoint(last);
        let of_others = match last - self.weighed {
            0 => 0,
            1 => held(middle)?,
            _ => held(middle - 1)?.midpoint(held(middle)?),
        };
        for index in self.weighed..=last {
            let bytes = if index == last { of_last } else { of_others };
            self.line_bytes -= self.frames[index].held_bytes;
            self.line_bytes = self.line_bytes.saturating_add(bytes);
            self.frames[index].held_bytes = bytes;
        }
        self.weighed = last;
        self.last_weighing = Instant::now();
        Ok(())
    }

    fn line(&self) -> Vec<&G::State> {
        self.frames.iter().map(|frame| &frame.state).collect()
    }
}
