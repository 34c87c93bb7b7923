//! The sweep over all subsets of a word: tiles in blocks, and blocks in layers.
//!
//! The first 15 letters lie in a tile. The next few choose a tile of a block, which fits the
//! cache. The *outer* letters choose the block. Blocks with equally many outer letters form a
//! layer; they need only the layer below, so threads share them and two layers are kept.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::storage::Tiles;
use super::tile::{self, EMPTY, TILE_LETTERS, Tile};
use crate::bits::{members, subsets_of_size};
use crate::job::share;
use crate::simd::{Level, Simd, dispatch};
use crate::{Error, Job, Result};

/// A block of 2^6 tiles is 256 KiB.
const BLOCK_LETTERS: usize = 6;
const MAX_LETTERS: usize = 63;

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
pub fn afford(letters: usize, job: &Job) -> Result<()> {
    let shape = Shape::new(letters);
    job.afford((shape.layer_tiles(0) + shape.layer_tiles(1)) * size_of::<Tile>() as f64)?;
    if letters > MAX_LETTERS {
        return Err(Error::OutOfMemory);
    }
    Ok(())
}

/// Whether the player to move wins each of these subsets of the word.
pub fn outcomes(word: &[u32], subsets: &[u64], job: &Job) -> Result<Vec<bool>> {
    afford(word.len(), job)?;
    let sweep = Sweep::new(word);
    let Shape { inner, outer } = sweep.shape;
    let layer = |parity| Tiles::new(sweep.shape.layer_tiles(parity) as usize);
    let (mut tiles, mut tiles_below) = (layer(0)?, layer(1)?);
    let mut sets_below = Vec::new();
    let mut wins = vec![false; subsets.len()];
    let (done, level) = (AtomicUsize::new(0), job.level);
    for size in 0..=outer {
        let sets: Vec<u64> = subsets_of_size(outer, size).collect();
        let below = Layer {
            sets: &sets_below,
            tiles: &tiles_below,
            inner,
        };
        share(
            job.threads,
            sets.iter().zip(tiles.chunks_mut(1 << inner)),
            |(&set, block)| {
                dispatch!(level, simd => sweep.solve_block(simd, set, block, &below));
                done.fetch_add(1, Relaxed);
            },
            || job.checkpoint(done.load(Relaxed), 1 << outer),
        )?;
        let solved = Layer {
            sets: &sets,
            tiles: &tiles,
            inner,
        };
        for (&subset, wins) in subsets.iter().zip(&mut wins) {
            let (index, set) = (subset >> TILE_LETTERS, subset >> (TILE_LETTERS + inner));
            if set.count_ones() as usize == size {
                let tile = &solved.block(set)[index as usize % (1 << inner)];
                *wins = !tile::contains(tile, subset as usize % (1 << TILE_LETTERS));
            }
        }
        sets_below = sets;
        std::mem::swap(&mut tiles, &mut tiles_below);
    }
    Ok(wins)
}

/// How many letters choose the tile of a block, and how many choose the block.
#[derive(Clone, Copy)]
struct Shape {
    inner: usize,
    outer: usize,
}

impl Shape {
    fn new(letters: usize) -> Self {
        let rest = letters.saturating_sub(TILE_LETTERS);
        let inner = rest.min(BLOCK_LETTERS);
        Self {
            inner,
            outer: rest - inner,
        }
    }

    /// The size of the largest layer of even (0) or of odd (1) size.
    fn layer_tiles(self, parity: usize) -> f64 {
        let size = self.outer / 2 + (self.outer / 2 + parity) % 2;
        let blocks = (0..size).fold(1.0, |n, k| n * (self.outer - k) as f64 / (k + 1) as f64);
        blocks.round() * f64::from(1 << self.inner)
    }
}

struct Layer<'a> {
    /// The outer letters of each block, in ascending order.
    sets: &'a [u64],
    tiles: &'a [Tile],
    inner: usize,
}

impl Layer<'_> {
    fn block(&self, set: u64) -> &[Tile] {
        let rank = self.sets.partition_point(|&other| other < set);
        &self.tiles[rank << self.inner..(rank + 1) << self.inner]
    }
}

struct Sweep {
    /// For each letter, the earlier letters that are not smaller.
    clashes: Vec<u64>,
    shape: Shape,
}

impl Sweep {
    fn new(word: &[u32]) -> Self {
        let mut clashes = vec![0; word.len().max(TILE_LETTERS)];
        for (place, letter) in word.iter().enumerate() {
            let earlier = (0..place).filter(|&other| word[other] >= *letter);
            clashes[place] = earlier.map(|other| 1 << other).sum();
        }
        Self {
            clashes,
            shape: Shape::new(word.len()),
        }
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
            let letters = (set << self.shape.inner | index as u64) << TILE_LETTERS;
            let forced = match self.banned_by(letters) {
                Some(banned) => {
                    tile::increasing(simd, &self.clashes, banned, &mut increasing);
                    &increasing
                }
                None => &EMPTY,
            };
            let inside = members(index as u64).map(|letter| &earlier[index ^ 1 << letter]);
            let outside = |index| {
                smaller_blocks
                    .iter()
                    .filter_map(move |block| block.get(index))
            };
            let mut list = [&EMPTY; MAX_LETTERS];
            tile::union(
                simd,
                listed(&mut list, inside.chain(outside(index))),
                &mut tile[0],
            );
            let upcoming = listed(&mut list, outside(index + 1).chain(later.first()));
            tile::solve(simd, &mut tile[0], forced, upcoming);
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
