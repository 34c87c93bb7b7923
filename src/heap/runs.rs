//! The recurrence for games with no splits whose amounts come in runs, such as 1 to 100,000.
//!
//! The options that a run gives a heap are a window of the table. For the next heap, one value
//! enters each window and one leaves it, so a heap costs a step a run, however long the runs are.

use std::ops::Range;

use super::Rules;
use crate::{Job, Result};

/// What a run costs, in moves of the plain method. A tuned estimate.
pub const MOVES_PER_RUN: usize = 4;
const RUNS_PER_CHECKPOINT: usize = 1 << 18;

/// The longest runs of consecutive numbers among the ascending `amounts` that are below `end`.
pub fn below(amounts: &[usize], end: usize) -> impl Iterator<Item = Range<usize>> {
    amounts[..amounts.partition_point(|&taken| taken < end)]
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| run[0]..run[0] + run.len())
}

/// What a heap up to `end` costs, in moves of the plain method, if that is less than by that method.
pub fn cost(rules: &Rules, end: usize) -> Option<usize> {
    let by_runs = MOVES_PER_RUN * below(&rules.leave_one, end).count();
    let plainly = rules.leave_one.partition_point(|&taken| taken < end);
    (rules.leave_two.is_empty() && by_runs < plainly).then_some(by_runs)
}

/// Extends `values`, which has room, to `end` heaps.
pub fn extend(rules: &Rules, values: &mut Vec<u32>, end: usize, job: &Job) -> Result<()> {
    debug_assert!(rules.leave_two.is_empty());
    let runs: Vec<_> = below(&rules.leave_one, end).collect();
    let may_take_all = |heap| rules.leave_none.binary_search(&heap).is_ok();
    extend_by(&runs, may_take_all, values, end, job)
}

/// The same, where the amounts in `runs`, which end by `end`, leave one heap.
pub fn extend_by(
    runs: &[Range<usize>],
    may_take_all: impl Fn(usize) -> bool,
    values: &mut Vec<u32>,
    end: usize,
    job: &Job,
) -> Result<()> {
    let start = values.len();
    let mut options = Bag::new(runs.iter().map(Range::len).sum::<usize>() + 1)?;
    for taken in runs
        .iter()
        .cloned()
        .flatten()
        .take_while(|&taken| taken < start)
    {
        options.add(values[start - taken]);
    }
    let mut steps = 0;
    // At the top of the loop, `options` has the value of each heap that one move leaves of `heap`.
    for heap in start..end {
        let may_take_all = may_take_all(heap);
        if may_take_all {
            options.add(0);
        }
        values.push(options.mex());
        if may_take_all {
            options.remove(0);
        }
        for run in runs.iter().take_while(|run| run.start <= heap) {
            options.add(values[heap + 1 - run.start]);
            if run.end <= heap {
                options.remove(values[heap + 1 - run.end]);
            }
        }
        steps += runs.len() + 1;
        if steps > RUNS_PER_CHECKPOINT {
            steps = 0;
            job.advance(heap)?;
        }
    }
    Ok(())
}

/// Values with repeats, and a tree of bits that finds the least missing one in a few steps.
struct Bag {
    copies: Vec<u32>,
    /// A bit of level 0 is set if that value is present, and a bit of a higher level if that word
    /// of the level below is full. The top level is one word.
    levels: Vec<Vec<u64>>,
}

impl Bag {
    /// For values up to `largest`, which also bounds the mex.
    fn new(largest: usize) -> Result<Self> {
        let mut copies = Vec::new();
        copies.try_reserve_exact(largest + 1)?;
        copies.resize(largest + 1, 0);
        let words = |&bits: &usize| (bits > 1).then(|| bits.div_ceil(64));
        let sizes = std::iter::successors(Some((largest + 1).div_ceil(64)), words);
        let levels = sizes.map(|size| vec![0; size]).collect();
        Ok(Self { copies, levels })
    }

    fn add(&mut self, value: u32) {
        let mut index = value as usize;
        self.copies[index] += 1;
        for level in &mut self.levels {
            level[index / 64] |= 1 << (index % 64);
            index /= 64;
            if level[index] != u64::MAX {
                break;
            }
        }
    }

    fn remove(&mut self, value: u32) {
        let mut index = value as usize;
        self.copies[index] -= 1;
        if self.copies[index] == 0 {
            for level in &mut self.levels {
                level[index / 64] &= !(1 << (index % 64));
                index /= 64;
            }
        }
    }

    fn mex(&self) -> u32 {
        let descend =
            |index: usize, level: &Vec<u64>| 64 * index + level[index].trailing_ones() as usize;
        self.levels.iter().rev().fold(0, descend) as u32
    }
}
