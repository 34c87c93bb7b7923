//! The walk that gives each state a number, made from the numbers of all its options.

use super::{Fact, Graph, Walk};
use crate::mex::mex;

/// What is computed for each state. The number 0 stands for the game with no moves.
pub trait Algebra<E> {
    fn add(&mut self, a: u32, b: u32) -> Result<u32, E>;
    fn with_options(&mut self, options: &[u32]) -> Result<u32, E>;
    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }
}

/// Sprague–Grundy values.
#[derive(Default)]
pub struct Nimbers {
    seen: Vec<bool>,
}

impl<E> Algebra<E> for Nimbers {
    fn add(&mut self, a: u32, b: u32) -> Result<u32, E> {
        Ok(a ^ b)
    }

    fn with_options(&mut self, options: &[u32]) -> Result<u32, E> {
        Ok(mex(options, &mut self.seen))
    }
}

impl<G: Graph> Walk<G> {
    /// The number of a state, or of the sum of the parts of a split.
    pub fn number(
        &mut self,
        algebra: &mut impl Algebra<G::Error>,
        option: G::State,
    ) -> Result<u32, G::Error> {
        self.step()?;
        let Some(parts) = G::split(&option) else {
            return self.number_of_state(algebra, option);
        };
        let mut sum = 0;
        for index in 0..G::count(parts) {
            let part = G::part(parts, index)?.clone();
            let number = self.number_of_state(algebra, part)?;
            sum = add(algebra, sum, number)?;
        }
        Ok(sum)
    }

    /// Works on top of the frames that are there, and leaves those as they were.
    ///
    /// While a frame waits for the next, the last of its numbers is the sum so far of the option
    /// at hand.
    fn number_of_state(
        &mut self,
        algebra: &mut impl Algebra<G::Error>,
        state: G::State,
    ) -> Result<u32, G::Error> {
        if let Some(number) = self.recall(Fact::Number, &state)? {
            return Ok(number);
        }
        let base = self.frames.len();
        self.algebra_bytes = algebra.bytes();
        self.enter(state)?;
        loop {
            if let Some(unknown) = self.read_options(algebra)? {
                self.enter(unknown)?;
                continue;
            }
            let first = self.top().first;
            let number = algebra.with_options(&self.numbers[first..])?;
            self.algebra_bytes = algebra.bytes();
            self.leave(Fact::Number, number)?;
            if self.frames.len() == base {
                return Ok(number);
            }
            let sum = self.numbers.last_mut().expect("an option is at hand");
            *sum = add(algebra, *sum, number)?;
        }
    }

    /// Reads on in the last frame, as far as the first state whose number is not known.
    ///
    /// This is the hot loop. It is faster with all that it calls inlined, and its caller apart.
    #[inline(never)]
    fn read_options(
        &mut self,
        algebra: &mut impl Algebra<G::Error>,
    ) -> Result<Option<G::State>, G::Error> {
        if let Some((option, next)) = self.top().split.take()
            && let Some(parts) = G::split(&option)
        {
            let sum = self.numbers.pop().expect("an option is at hand");
            if let Some(unknown) = self.read_parts(algebra, &option, parts, next, sum)? {
                return Ok(Some(unknown));
            }
        }
        while let Some(option) = self.top().options.next() {
            let option = option?;
            self.step()?;
            if let Some(parts) = G::split(&option) {
                if let Some(unknown) = self.read_parts(algebra, &option, parts, 0, 0)? {
                    return Ok(Some(unknown));
                }
            } else if let Some(number) = self.recall(Fact::Number, &option)? {
                self.numbers.push(number);
            } else {
                self.numbers.push(0);
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// Adds the parts from `start` to `sum`, as far as the first that is not known, and pushes the result.
    #[inline(always)]
    fn read_parts(
        &mut self,
        algebra: &mut impl Algebra<G::Error>,
        option: &G::State,
        parts: &G::Parts,
        start: usize,
        mut sum: u32,
    ) -> Result<Option<G::State>, G::Error> {
        for index in start..G::count(parts) {
            let part = G::part(parts, index)?;
            let Some(number) = self.recall(Fact::Number, &part)? else {
                self.top().split = Some((option.clone(), index + 1));
                self.numbers.push(sum);
                return Ok(Some(part.clone()));
            };
            sum = add(algebra, sum, number)?;
        }
        self.numbers.push(sum);
        Ok(None)
    }
}

#[inline]
fn add<E>(algebra: &mut impl Algebra<E>, sum: u32, number: u32) -> Result<u32, E> {
    if sum == 0 {
        return Ok(number);
    }
    algebra.add(sum, number)
}
