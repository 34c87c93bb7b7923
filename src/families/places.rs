//! Where the options of some rows lie in a memo's array.

use super::Question;
use super::machine::{ROWS, Rows};
use super::tally::Run;
use crate::simd::{Level, dispatch};

pub struct Places {
    /// Where the runs of both parts start, and their strides.
    pub index: [[u32; ROWS]; 2],
    stride: [[u32; ROWS]; 2],
    /// Whether a row has an option that is outside the array, or that no `Run` can hold.
    pub is_awkward: [bool; ROWS],
    /// Whether each row has at most one option, which is one state: a *point*.
    pub are_points: bool,
    is_split: bool,
}

impl Places {
    pub fn new() -> Self {
        Self {
            index: [[0; ROWS]; 2],
            stride: [[0; ROWS]; 2],
            is_awkward: [false; ROWS],
            are_points: false,
            is_split: false,
        }
    }

    pub fn locate(&mut self, rows: &Rows, shape: &[usize], question: Question, level: Level) {
        self.is_split = rows.parts.len() == 2 && question == Question::Value;
        dispatch!(level, _simd => self.compute(rows, shape));
    }

    #[inline(always)]
    fn compute(&mut self, rows: &Rows, shape: &[usize]) {
        let count = rows.lengths.len().min(ROWS);
        let longest = rows
            .lengths
            .iter()
            .fold(0, |bits, &length| bits | length.max(0));
        self.are_points = rows.parts.len() == 1 && longest <= 1;
        let is_awkward = &mut self.is_awkward[..count];
        is_awkward.fill(longest > i32::MAX.into() || (rows.parts.len() != 1 && !self.is_split));
        for ((part, index), stride) in rows.parts.iter().zip(&mut self.index).zip(&mut self.stride)
        {
            for (axis, &size) in shape.iter().enumerate() {
                let factor = if axis == 0 { 0 } else { size as u32 };
                let (first, last) = (
                    &rows.columns[part.first[axis]],
                    &rows.columns[part.last[axis]],
                );
                let each = index.iter_mut().zip(&mut *is_awkward).zip(first).zip(last);
                for (((index, is_awkward), &first), &last) in each {
                    *index = index.wrapping_mul(factor).wrapping_add(first as u32);
                    *is_awkward |= (first as u64 >= size as u64) | (last as u64 >= size as u64);
                }
                let steps =
                    &rows.columns[part.step[axis]][..if self.are_points { 0 } else { count }];
                for (stride, &step) in stride.iter_mut().zip(steps) {
                    *stride = stride.wrapping_mul(factor).wrapping_add(step as u32);
                }
            }
        }
    }

    #[inline(always)]
    pub fn run(&self, row: usize, length: i64) -> Run {
        Run {
            length: length as u32,
            index: [self.index[0][row], self.index[1][row]],
            stride: [self.stride[0][row], self.stride[1][row]],
            is_split: self.is_split,
        }
    }
}
