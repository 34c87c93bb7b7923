//! The yardstick for Node-Kayles: a search over bit masks with components, a memo and a full mex.
//! Reads the number of vertices and then the ends of the edges from standard input, with vertices
//! numbered from 0. Prints the value, then the seconds it took.
//!
//! With the argument `ask` it asks "is the value k?" instead, which reaches far enough to check the
//! terms past the published ones. It still knows no shape, twin or mirror.

use std::collections::HashMap;
use std::error::Error;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not, Shl};
use std::time::Instant;

use foldhash::fast::FixedState;

/// A set of vertices. The default is the empty set.
trait Mask:
    Copy
    + Default
    + Eq
    + Hash
    + From<u8>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
{
    /// Removes the least vertex and returns it.
    fn pop(&mut self) -> Option<usize>;

    fn count(self) -> u32;

    fn single(vertex: usize) -> Self {
        Self::from(1) << vertex
    }
}

macro_rules! mask {
    ($word:ty) => {
        impl Mask for $word {
            fn pop(&mut self) -> Option<usize> {
                let least = (*self != 0).then(|| self.trailing_zeros() as usize);
                *self &= self.wrapping_sub(1);
                least
            }

            fn count(self) -> u32 {
                self.count_ones()
            }
        }
    };
}
mask!(u64);
mask!(u128);

/// Calls `visit` with each component of a set. `closed` has each vertex with its neighbours.
fn for_each_component<M: Mask>(closed: &[M], mut set: M, mut visit: impl FnMut(M)) {
    while let Some(start) = set.pop() {
        let mut component = M::single(start);
        let mut frontier = component;
        while set != M::default()
            && let Some(vertex) = frontier.pop()
        {
            let reached = closed[vertex] & set;
            set = set & !reached;
            component = component | reached;
            frontier = frontier | reached;
        }
        visit(component);
    }
}

struct Search<'a, M> {
    closed: &'a [M],
    /// The values of connected sets.
    memo: HashMap<M, u8, FixedState>,
}

impl<M: Mask> Search<'_, M> {
    /// The XOR of the values of the set's components.
    fn value(&mut self, set: M) -> u8 {
        let mut sum = 0;
        for_each_component(self.closed, set, |own| sum ^= self.connected_value(own));
        sum
    }

    fn connected_value(&mut self, component: M) -> u8 {
        if let Some(&value) = self.memo.get(&component) {
            return value;
        }
        // An option's value is at most its number of vertices, so it is below 128.
        let mut seen = 0u128;
        let mut moves = component;
        while let Some(vertex) = moves.pop() {
            seen |= 1 << self.value(component & !self.closed[vertex]);
        }
        let mex = seen.trailing_ones() as u8;
        self.memo.insert(component, mex);
        mex
    }
}

struct Questions<'a, M> {
    closed: &'a [M],
    /// For each connected set: the values that it may still have, as bits.
    memo: HashMap<M, u128, FixedState>,
}

impl<M: Mask> Questions<'_, M> {
    fn value(&mut self, set: M) -> u8 {
        let value = (0..).find(|&value| self.has_value(set, value));
        value.expect("every set has a value")
    }

    /// Only the largest component is asked the question. The others need their values.
    fn has_value(&mut self, set: M, mut value: u8) -> bool {
        let mut largest = M::default();
        for_each_component(self.closed, set, |mut own| {
            if own.count() > largest.count() {
                std::mem::swap(&mut own, &mut largest);
            }
            if own != M::default() {
                value ^= self.value(own);
            }
        });
        let (possible, bit) = (self.memo.get(&largest).copied(), 1 << value);
        let possible = possible.unwrap_or(u128::MAX);
        if possible == bit || possible & bit == 0 {
            return possible == bit;
        }
        let (mut moves, mut options) = (largest, Vec::new());
        while let Some(vertex) = moves.pop() {
            options.push(largest & !self.closed[vertex]);
        }
        options.sort_by_cached_key(|&option| self.effort(option));
        // A missing smaller value is often quicker to find than a hard option with this one.
        let (easy, hard) = options.split_at(options.len() / usize::from(value.max(1)));
        let mut occurs = |some: &[M], value| some.iter().any(|&one| self.has_value(one, value));
        let has_it = !occurs(easy, value)
            && (0..value).all(|smaller| occurs(&options, smaller))
            && !occurs(hard, value);
        (self.memo).insert(largest, if has_it { bit } else { possible & !bit });
        has_it
    }

    /// The sum of the squares of the sizes of the components whose values are not known.
    fn effort(&self, set: M) -> u32 {
        let mut effort = 0;
        for_each_component(self.closed, set, |own| {
            if !(self.memo.get(&own)).is_some_and(|possible| possible.is_power_of_two()) {
                effort += own.count().pow(2);
            }
        });
        effort
    }
}

fn solve<M: Mask>(vertices: usize, ends: &[usize]) -> u8 {
    let mut closed: Vec<M> = (0..vertices).map(M::single).collect();
    let all = closed.iter().fold(M::default(), |set, &one| set | one);
    for &[a, b] in ends.as_chunks().0 {
        closed[a] = closed[a] | M::single(b);
        closed[b] = closed[b] | M::single(a);
    }
    let closed = &closed;
    if std::env::args().any(|argument| argument == "ask") {
        let memo = HashMap::default();
        return Questions { closed, memo }.value(all);
    }
    let memo = HashMap::default();
    Search { closed, memo }.value(all)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let numbers = text.split_whitespace().map(str::parse);
    let numbers: Vec<usize> = numbers.collect::<Result<_, _>>()?;
    let (&vertices, ends) = numbers.split_first().ok_or("the input is empty")?;
    let start = Instant::now();
    let value = match vertices {
        0..=64 => solve::<u64>(vertices, ends),
        65..=128 => solve::<u128>(vertices, ends),
        _ => return Err("this search takes at most 128 vertices".into()),
    };
    println!("{value} {}", start.elapsed().as_secs_f64());
    Ok(())
}
