//! The sweep over all subsets of a word: tiles in blocks, and blocks in layers.
//!
//! The first 15 letters lie in a tile. The next few choose a tile of a block, which fits the
//! cache. The *outer* letters choose the block. Blocks with equally many outer letters form a
//! layer; they need only the layer below, so threads share them and two layers are kept.
//! A block has one *plane* of tiles for each value that is sought.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::storage::Tiles;
use super::tile::{self, EMPTY, TILE_LETTERS, Tile};
use crate::bits::{members, subsets_of_size};
use crate::job::share;
use crate::simd::{Level, Simd, dispatch};
use crate::{Error, Job, Result};

/// A block of 2^6 tiles is 256 KiB.
const BLOCK_LETTERS: usize = 6;
pub const MAX_LETTERS: usize = 63;
/// Starting a thread costs about as much as solving one block.
const BLOCKS_WORTH_A_THREAD: usize = 4;

/// What a sweep finds out about each subset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Its value, or this number if that is less.
    ValueUpTo(usize),
    /// 0 if it is lost when the last move loses, else 1.
    Misere,
}

impl Goal {
    pub const OUTCOME: Self = Self::ValueUpTo(1);

    fn planes(self) -> usize {
        match self {
            Self::ValueUpTo(cap) => cap.clamp(1, MAX_LETTERS),
            Self::Misere => 1,
        }
    }
}

/// The answer for one word of at most 15 letters, with no allocation.
pub fn short_word_wins(word: &[u8], level: Level) -> bool {
    let mut letters = [0; TILE_LETTERS + 1];
    letters[..word.len()].copy_from_slice(word);
    dispatch!(level, simd => {
        let mut clashes = [0; TILE_LETTERS];
        for (place, clash) in clashes.iter_mut().enumerate() {
            *clash = simd.at_least(simd.repeat(&letters), letters[place]) & ((1 << place) - 1);
        }
        let (mut lost, mut increasing) = (EMPTY, EMPTY);
        tile::increasing(simd, &clashes, 0, &mut increasing);
        tile::solve(simd, &mut lost, &increasing, &[]);
        !tile::contains(&lost, (1 << word.len()) - 1)
    })
}

/// Fails unless the budget allows a sweep over this many letters.
pub fn afford(letters: usize, goal: Goal, job: &Job) -> Result<()> {
    Shape::new(letters, goal, letters).afford(job)
}

/// The same for [`all_won`].
pub fn afford_all_won(letters: usize, length: usize, job: &Job) -> Result<()> {
    Shape::new(letters, Goal::OUTCOME, length).afford(job)
}

/// The goal's answer for each of these subsets of the word.
pub fn solve(word: &[u32], subsets: &[u64], goal: Goal, job: &Job) -> Result<Vec<u32>> {
    afford(word.len(), goal, job)?;
    let places: Vec<usize> = (0..word.len()).collect();
    let sweep = Sweep::new(word, &places, goal, None);
    let inner = sweep.shape.inner;
    let mut answers = vec![0; subsets.len()];
    sweep.run(job, |size, layer| {
        for (&subset, answer) in subsets.iter().zip(&mut answers) {
            let (index, set) = (subset >> TILE_LETTERS, subset >> (TILE_LETTERS + inner));
            if set.count_ones() as usize == size {
                // The answer is the first plane that has the subset.
                let tiles = layer.block(set)[index as usize % (1 << inner)..].iter();
                let lacks =
                    |tile: &&Tile| !tile::contains(tile, subset as usize % (1 << TILE_LETTERS));
                *answer = tiles.step_by(1 << inner).take_while(lacks).count() as u32;
            }
        }
    })?;
    Ok(answers)
}

/// Whether the mover wins every subword of `length` of the letters at these places, which may be
/// in any order. The sweep ends at the first subword that is lost, and goes past none of `length`.
pub fn all_won(word: &[u32], places: &[usize], length: usize, job: &Job) -> Result<bool> {
    assert!(places.len() >= TILE_LETTERS, "a smaller tile has padding");
    afford_all_won(places.len(), length, job)?;
    let sweep = Sweep::new(word, places, Goal::OUTCOME, Some(length));
    sweep.run(job, |_, _| {})?;
    Ok(!sweep.found_lost.load(Relaxed))
}

/// How many letters choose the tile of a block, and how many choose the block.
#[derive(Clone, Copy)]
struct Shape {
    letters: usize,
    inner: usize,
    outer: usize,
    planes: usize,
    /// The most outer letters that a subset of interest has.
    last_layer: usize,
}

impl Shape {
    fn new(letters: usize, goal: Goal, longest_subset: usize) -> Self {
        let rest = letters.saturating_sub(TILE_LETTERS);
        let inner = rest.min(BLOCK_LETTERS);
        Self {
            letters,
            inner,
            outer: rest - inner,
            planes: goal.planes(),
            last_layer: longest_subset.min(rest - inner),
        }
    }

    fn blocks_in(self, layer: usize) -> f64 {
        let blocks = (0..layer).fold(1.0, |n, k| n * (self.outer - k) as f64 / (k + 1) as f64);
        blocks.round()
    }

    /// The size of the largest layer of even (0) or of odd (1) size.
    fn layer_tiles(self, parity: usize) -> f64 {
        let widest = self.last_layer.min(self.outer / 2 + 1);
        let near_widest = widest.saturating_sub(2)..=widest;
        let layers = near_widest.filter(|layer| layer % 2 == parity);
        let blocks = layers
            .map(|layer| self.blocks_in(layer))
            .fold(0.0, f64::max);
        blocks * (self.planes << self.inner) as f64
    }

    fn afford(self, job: &Job) -> Result<()> {
        if self.letters > MAX_LETTERS {
            return Err(Error::OverBudget(f64::INFINITY));
        }
        job.afford((self.layer_tiles(0) + self.layer_tiles(1)) * size_of::<Tile>() as f64)
    }
}

struct Layer<'a> {
    /// The outer letters of each block, in ascending order.
    sets: &'a [u64],
    tiles: &'a [Tile],
    block_size: usize,
}

impl Layer<'_> {
    fn block(&self, set: u64) -> &[Tile] {
        let rank = self.sets.partition_point(|&other| other < set);
        &self.tiles[rank * self.block_size..][..self.block_size]
    }
}

struct Sweep {
    /// For each letter, those before it in the sweep with which it is out of order in the word.
    clashes: Vec<u64>,
    shape: Shape,
    goal: Goal,
    /// The length at which it looks for a lost subset, if it does.
    watched: Option<usize>,
    found_lost: AtomicBool,
}

impl Sweep {
    fn new(word: &[u32], places: &[usize], goal: Goal, watched: Option<usize>) -> Self {
        let clash = |a: usize, b: usize| word[a.min(b)] >= word[a.max(b)];
        let mut clashes = vec![0; places.len().max(TILE_LETTERS)];
        for (letter, &place) in places.iter().enumerate() {
            for (other, &other_place) in places[..letter].iter().enumerate() {
                clashes[letter] |= u64::from(clash(place, other_place)) << other;
            }
        }
        Self {
            clashes,
            shape: Shape::new(places.len(), goal, watched.unwrap_or(places.len())),
            goal,
            watched,
            found_lost: AtomicBool::new(false),
        }
    }

    /// Solves the layers in turn, and shows each to `read` with its number of outer letters.
    fn run(&self, job: &Job, mut read: impl FnMut(usize, &Layer)) -> Result<()> {
        let shape = self.shape;
        let block_size = shape.planes << shape.inner;
        let room = |parity| Tiles::new(shape.layer_tiles(parity) as usize);
        let (mut tiles, mut tiles_below) = (room(0)?, room(1)?);
        let mut sets_below = Vec::new();
        let blocks: f64 = (0..=shape.last_layer)
            .map(|size| shape.blocks_in(size))
            .sum();
        let (done, level) = (AtomicUsize::new(0), job.level);
        for size in 0..=shape.last_layer {
            let sets: Vec<u64> = subsets_of_size(shape.outer, size).collect();
            let below = Layer {
                sets: &sets_below,
                tiles: &tiles_below,
                block_size,
            };
            share(
                job.threads.min(1 + sets.len() / BLOCKS_WORTH_A_THREAD),
                sets.iter().zip(tiles.chunks_mut(block_size)),
                |(&set, block)| {
                    if !self.found_lost.load(Relaxed) {
                        dispatch!(level, simd => self.solve_block(simd, set, block, &below));
                    }
                    done.fetch_add(1, Relaxed);
                },
                || job.checkpoint(done.load(Relaxed), blocks as usize),
            )?;
            if self.found_lost.load(Relaxed) {
                break;
            }
            let solved = Layer {
                sets: &sets,
                tiles: &tiles,
                block_size,
            };
            read(size, &solved);
            sets_below = sets;
            std::mem::swap(&mut tiles, &mut tiles_below);
        }
        Ok(())
    }

    /// If these letters beyond the tile increase, the letters that clash with one of them.
    #[inline(always)]
    fn banned_by(&self, letters: u64) -> Option<u64> {
        let banned = members(letters).fold(0, |all, letter| all | self.clashes[letter]);
        (banned & letters == 0).then_some(banned)
    }

    #[inline(always)]
    fn solve_block<S: Simd>(&self, simd: S, set: u64, block: &mut [Tile], below: &Layer) {
        let smaller_blocks: Vec<_> = members(set)
            .map(|letter| below.block(set ^ 1 << letter))
            .collect();
        let mut increasing = EMPTY;
        for index in 0..block.len() {
            let (earlier, rest) = block.split_at_mut(index);
            let (tile, later) = rest.split_at_mut(1);
            let inner = index % (1 << self.shape.inner);
            let letters = (set << self.shape.inner | inner as u64) << TILE_LETTERS;
            let beyond_tile = letters.count_ones() as usize;
            if self.watched.is_some_and(|length| beyond_tile > length) {
                continue;
            }
            // Increasing subsets end the game. The first plane takes them, or in misère play bars them.
            let ends = match self.banned_by(letters).filter(|_| index == inner) {
                Some(banned) => {
                    tile::increasing(simd, &self.clashes, banned, &mut increasing);
                    Some(&increasing)
                }
                None => None,
            };
            let (forced, barred) = match self.goal {
                Goal::ValueUpTo(_) => (ends.unwrap_or(&EMPTY), None),
                Goal::Misere => (&EMPTY, ends),
            };
            let lower_planes = earlier.iter().skip(inner).step_by(1 << self.shape.inner);
            let inside = members(inner as u64).map(|letter| &earlier[index ^ 1 << letter]);
            let outside = |index| {
                smaller_blocks
                    .iter()
                    .filter_map(move |block| block.get(index))
            };
            let mut list = [&EMPTY; 2 * MAX_LETTERS];
            tile::union(
                simd,
                listed(
                    &mut list,
                    inside
                        .chain(outside(index))
                        .chain(lower_planes)
                        .chain(barred),
                ),
                &mut tile[0],
            );
            let upcoming = listed(&mut list, outside(index + 1).chain(later.first()));
            tile::solve(simd, &mut tile[0], forced, upcoming);
            if let Some(length) = self.watched
                && tile::has_size(simd, &tile[0], length - beyond_tile)
            {
                self.found_lost.store(true, Relaxed);
                return;
            }
        }
    }
}

#[inline(always)]
fn listed<T>(room: &mut [T], items: impl Iterator<Item = T>) -> &[T] {
    let count = room
        .iter_mut()
        .zip(items)
        .map(|(slot, item)| *slot = item)
        .count();
    &room[..count]
}
