//! The outcome of a sum of atoms, by depth-first search with a memory.

use std::ops::{ControlFlow, Range};

use super::forms::{Atom, Forms, STAR};
use super::interner::{Interner, hash};
use crate::{Job, Result};

/// Many small tables grow in short pauses, so Ctrl-C is heard.
const SHARDS: usize = 256;
/// A tuned choice: it trades the cost of a checkpoint against the wait for Ctrl-C.
const OPTIONS_PER_CHECKPOINT: usize = 1 << 14;

#[derive(Default)]
struct Shard {
    sums: Interner,
    wins: Vec<bool>,
}

impl Shard {
    fn bytes(&self) -> usize {
        self.sums.bytes() + self.wins.capacity()
    }
}

/// The outcome of every sum that has been searched.
pub struct Outcomes {
    shards: Vec<Shard>,
    count: usize,
    bytes: usize,
}

/// A position that waits on the stack. It is *open* while its options lie above it.
struct Node {
    atoms: Range<usize>,
    /// Lower is tried sooner.
    rank: (u32, u64),
    open: bool,
}

/// The search keeps its own stack, so that a long game cannot overflow the thread's.
#[derive(Default)]
struct Stack {
    nodes: Vec<Node>,
    atoms: Vec<Atom>,
    /// The places of the open nodes, each with the length of `atoms` before its options.
    path: Vec<(usize, usize)>,
}

impl Stack {
    fn push(&mut self, sum: &[Atom], rank: (u32, u64)) -> Result<()> {
        self.nodes.try_reserve(1)?;
        self.atoms.try_reserve(sum.len())?;
        let atoms = self.atoms.len()..self.atoms.len() + sum.len();
        self.atoms.extend(sum);
        self.nodes.push(Node {
            atoms,
            rank,
            open: false,
        });
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
            + size_of::<Atom>() * self.atoms.capacity()
            + size_of::<(usize, usize)>() * self.path.capacity()
    }
}

/// Counts the work of one search, and now and then checks the budget and listens for Ctrl-C.
struct Meter<'a> {
    job: &'a Job<'a>,
    other_bytes: usize,
    work: usize,
}

impl Meter<'_> {
    #[inline]
    fn check(&mut self, outcomes: &Outcomes, stack: &Stack) -> Result<()> {
        if self.work < OPTIONS_PER_CHECKPOINT {
            return Ok(());
        }
        self.work = 0;
        let bytes = outcomes.bytes + stack.bytes() + self.other_bytes;
        self.job.afford(bytes as f64)?;
        self.job.checkpoint(outcomes.count, 0)
    }
}

fn shard_of(sum: &[Atom]) -> usize {
    // The tables use the lowest and the highest bits.
    (hash(sum) >> 32) as usize % SHARDS
}

impl Outcomes {
    pub fn new() -> Self {
        let shards = std::iter::repeat_with(Shard::default)
            .take(SHARDS)
            .collect();
        Self {
            shards,
            count: 0,
            bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether the mover wins, if that takes no search.
    #[inline]
    pub fn known(&self, forms: &Forms, sum: &[Atom]) -> Option<bool> {
        let traits = forms.traits(sum);
        if traits.wild == 0 {
            let has_large_heap = sum.iter().any(|&atom| atom != STAR);
            return Some(super::nim_wins(traits.value != 0, has_large_heap));
        }
        let shard = &self.shards[shard_of(sum)];
        shard.sums.find(sum).map(|id| shard.wins[id as usize])
    }

    fn remember(&mut self, sum: &[Atom], wins: bool) -> Result<()> {
        let shard = &mut self.shards[shard_of(sum)];
        let before = shard.bytes();
        shard.wins.try_reserve(1)?;
        if shard.sums.intern(sum)? as usize == shard.wins.len() {
            shard.wins.push(wins);
        }
        self.bytes += shard.bytes() - before;
        self.count += 1;
        Ok(())
    }

    /// Whether the mover wins. The budget must also cover `other_bytes`.
    pub fn wins(
        &mut self,
        forms: &Forms,
        start: &[Atom],
        other_bytes: usize,
        job: &Job,
    ) -> Result<bool> {
        let mut stack = Stack::default();
        let (mut sum, mut option) = (Vec::new(), Vec::new());
        let mut meter = Meter {
            job,
            other_bytes,
            work: 0,
        };
        stack.push(start, (0, 0))?;
        loop {
            // Settle the top node, or else open it and go on with its first option.
            let top = stack.nodes.len() - 1;
            sum.clear();
            sum.extend(&stack.atoms[stack.nodes[top].atoms.clone()]);
            let mut wins = if stack.nodes[top].open {
                // Every option has turned out to be won.
                self.close(&mut stack, false)?
            } else if let Some(wins) = self.known(forms, &sum) {
                wins
            } else if self.open(forms, &mut stack, &sum, &mut option, &mut meter)? {
                self.close(&mut stack, true)?
            } else {
                continue;
            };
            // A lost position wins the one before it, whose other options no longer matter.
            if !wins && !stack.path.is_empty() {
                wins = self.close(&mut stack, true)?;
            }
            if stack.path.is_empty() {
                return Ok(wins);
            }
            debug_assert!(wins, "only a won option is passed over");
            stack.nodes.pop();
        }
    }

    /// Opens the top node, which is `sum`, and stacks its unknown options, the likeliest loss on top.
    /// It stops and returns `true` if an option is known to be lost. `option` is scratch space.
    #[inline]
    fn open(
        &self,
        forms: &Forms,
        stack: &mut Stack,
        sum: &[Atom],
        option: &mut Vec<Atom>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let top = stack.nodes.len() - 1;
        stack.nodes[top].open = true;
        stack.path.try_reserve(1)?;
        stack.path.push((top, stack.atoms.len()));
        let stopped = forms.for_each_option(sum, option, |option| {
            // A long sum takes longer to hash and copy, so it counts as several options.
            meter.work += 1 + option.len() / 8;
            let stacked = match self.known(forms, option) {
                Some(false) => return ControlFlow::Break(Ok(true)),
                Some(true) => Ok(()),
                None => stack.push(option, rank(forms, option)),
            };
            match stacked.and_then(|()| meter.check(self, stack)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(Err(error)),
            }
        });
        if let ControlFlow::Break(outcome) = stopped {
            return outcome;
        }
        stack.nodes[top + 1..].sort_unstable_by_key(|node| std::cmp::Reverse(node.rank));
        Ok(false)
    }

    /// Records the outcome of the last open node, and drops its options.
    fn close(&mut self, stack: &mut Stack, wins: bool) -> Result<bool> {
        if let Some((place, atoms)) = stack.path.pop() {
            debug_assert!(stack.nodes[place].open);
            stack.nodes.truncate(place + 1);
            stack.atoms.truncate(atoms);
            self.remember(&stack.atoms[stack.nodes[place].atoms.clone()], wins)?;
        }
        Ok(wins)
    }
}

/// Most lost positions have the normal value 0 or 1, and short games are the quickest to settle.
fn rank(forms: &Forms, sum: &[Atom]) -> (u32, u64) {
    let traits = forms.traits(sum);
    (traits.value.min(2), traits.height)
}
