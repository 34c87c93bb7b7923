//! Which task a free thread takes next. Proposing runs ahead, and confirming follows it.

use std::collections::VecDeque;
use std::ops::Range;

use super::{LANES, MAX_BATCH};
use crate::Error;

/// The proposed batches that may wait to be confirmed. A tuned choice: a longer queue keeps the
/// proposer busy through a slow batch, but a rollback throws it all away.
const MAX_WAITING: usize = 2;
/// A batch has one heap for this many since the last rare heap. A tuned choice: larger batches
/// have less overhead, but more is thrown away when the next rare heap comes.
const QUIET_HEAPS_PER_PROPOSAL: usize = 8;
/// A tuned choice: a smaller batch wastes fewer proposals, but takes as long to confirm.
const MIN_BATCH: usize = 2 * LANES;
/// About 10 ms at 3 GHz. It bounds the wait for Ctrl-C, and the work that a rollback wastes.
const CYCLES_PER_BATCH: f64 = 3e7;

pub enum Task {
    /// Propose this many heaps.
    Propose(usize),
    /// Append these proposals to the table, and fill their planes.
    Prepare(Vec<u32>),
    /// Confirm this share of the prepared batch.
    Confirm(usize),
}

/// The state of one stretch. The default has no work.
#[derive(Default)]
pub struct Schedule {
    /// The heaps that are exact.
    pub confirmed: usize,
    pub error: Option<Error>,
    /// The heaps in the table, and those handed out to be proposed. They stop at `end`.
    prepared: usize,
    proposed: usize,
    end: usize,
    last_rare: usize,
    largest_batch: usize,
    waiting: VecDeque<Vec<u32>>,
    /// The shares of the prepared batch that no thread has taken.
    shares: Range<usize>,
    proposing: bool,
    /// The threads that are preparing or confirming.
    checking: usize,
}

impl Schedule {
    /// A stretch over `heaps`, each of which takes about `cost` cycles.
    pub fn new(heaps: Range<usize>, last_rare: usize, cost: f64) -> Self {
        Self {
            confirmed: heaps.start,
            prepared: heaps.start,
            proposed: heaps.start,
            end: heaps.end,
            last_rare,
            largest_batch: MAX_BATCH.min((CYCLES_PER_BATCH / cost) as usize),
            ..Self::default()
        }
    }

    /// Hands out a task. After a doubt, only the batch that has it is finished: another share may
    /// find an earlier one.
    pub fn take(&mut self, proposing_first: bool, in_doubt: bool) -> Option<Task> {
        let may_propose = !in_doubt
            && !self.proposing
            && self.proposed < self.end
            && self.waiting.len() < MAX_WAITING;
        if !(may_propose && proposing_first) {
            if let Some(share) = self.shares.next() {
                self.checking += 1;
                return Some(Task::Confirm(share));
            }
            if !in_doubt
                && self.checking == 0
                && let Some(proposals) = self.waiting.pop_front()
            {
                self.checking += 1;
                self.prepared += proposals.len();
                return Some(Task::Prepare(proposals));
            }
        }
        may_propose.then(|| {
            let count = self.next_batch();
            (self.proposing, self.proposed) = (true, self.proposed + count);
            Task::Propose(count)
        })
    }

    /// The longer since a rare heap, the more work is risked on there being none.
    fn next_batch(&self) -> usize {
        let risked = (self.proposed - self.last_rare) / QUIET_HEAPS_PER_PROPOSAL;
        let blocks = (risked.max(MIN_BATCH).min(self.largest_batch) / LANES).max(1);
        LANES * blocks.min((self.end - self.proposed).div_ceil(LANES))
    }

    /// Whether no thread has a task. If there is none to take either, the stretch is over.
    pub fn is_idle(&self) -> bool {
        !self.proposing && self.checking == 0
    }

    pub fn finish_proposing(&mut self, proposals: Vec<u32>) {
        self.proposing = false;
        self.waiting.push_back(proposals);
    }

    pub fn finish_preparing(&mut self, shares: usize) {
        self.checking -= 1;
        self.shares = 0..shares;
    }

    pub fn finish_confirming(&mut self, doubt: usize) {
        self.checking -= 1;
        if self.checking == 0 && self.shares.is_empty() {
            self.confirmed = self.prepared.min(doubt);
        }
    }
}
