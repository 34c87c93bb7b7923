//! The kernel of the sweep: all subsets of 15 letters, one bit each, in 64 vectors.
//!
//! Nine letters choose a bit of a vector (its *lane*), and six choose the *row*. Lanes depend on
//! each other, which would cost ten rounds a row. So the tile is skewed: a lane with `k` letters
//! runs `k` rows late. All that a vector needs then lies in earlier vectors, and one round does.

use std::sync::LazyLock;

use crate::simd::{Line, Simd};

const LANE_LETTERS: usize = 9;
const ROW_LETTERS: usize = 6;
const ROWS: usize = 1 << ROW_LETTERS;
pub const TILE_LETTERS: usize = LANE_LETTERS + ROW_LETTERS;

pub type Tile = [Line; ROWS];
pub const EMPTY: Tile = [Line::ZERO; ROWS];

/// A table of lane masks, made at compile time from a condition on the entry and the lane.
macro_rules! lane_masks {
    (|$entry:ident, $lane:ident| $condition:expr; $entries:expr) => {{
        let mut masks = [Line::ZERO; $entries];
        let mut index = 0;
        while index < $entries * 512 {
            let ($entry, $lane): (usize, usize) = (index / 512, index % 512);
            masks[$entry].0[$lane / 64] |= ($condition as u64) << ($lane % 64);
            index += 1;
        }
        masks
    }};
}

/// How many rows late a lane runs. Step `s` works on its row `s - delay`.
const fn delay(lane: usize) -> usize {
    lane.count_ones() as usize
}

/// For each of the first steps, the lanes that have reached their first row.
static STARTED: [Line; LANE_LETTERS] = lane_masks!(|step, lane| delay(lane) <= step; LANE_LETTERS);
/// For each bit of a delay, the lanes whose delay has it.
static DELAY_BIT: [Line; 4] = lane_masks!(|bit, lane| delay(lane) >> bit & 1 == 1; 4);
/// The lanes that have none of a set of letters: of the first five, and of the other four.
/// Two tables take 48 lines, where one would take 512.
static AVOID_LOW: [Line; 32] = lane_masks!(|letters, lane| lane & letters == 0; 32);
static AVOID_HIGH: [Line; 16] = lane_masks!(|letters, lane| (lane >> 5) & letters == 0; 16);

/// Entry `2b + step % 2b` has the lanes whose row, at that step, has the bit `b`.
static HAS_ROW_BIT: [Line; 2 * ROWS] = lane_masks!(
    |entry, lane| entry >= 2 && (entry + ROWS - delay(lane)) >> (entry.ilog2() - 1) & 1 == 1;
    2 * ROWS
);

/// Whether the tile has this subset of its letters.
pub fn contains(tile: &Tile, subset: usize) -> bool {
    let lane = subset % 512;
    tile[(subset / 512 + delay(lane)) % ROWS].bit(lane)
}

/// Entry `k` has the subsets of `k` letters.
static OF_SIZE: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    let mut tiles = vec![EMPTY; TILE_LETTERS + 1];
    for subset in 0..1usize << TILE_LETTERS {
        let lane = subset % 512;
        let line = &mut tiles[subset.count_ones() as usize][(subset / 512 + delay(lane)) % ROWS];
        line.0[lane / 64] |= 1 << (lane % 64);
    }
    tiles
});

/// Whether the tile has some subset of `size` letters.
#[inline(always)]
pub fn has_size<S: Simd>(simd: S, tile: &Tile, size: usize) -> bool {
    let Some(wanted) = OF_SIZE.get(size) else {
        return false;
    };
    let mut found = simd.splat(0);
    for (line, wanted) in tile.iter().zip(wanted) {
        found = simd.or(found, simd.and(simd.load(line), simd.load(wanted)));
    }
    simd.at_least(found, 1) != 0
}

/// The lanes that have none of these letters.
#[inline(always)]
fn avoiding<S: Simd>(simd: S, letters: u64) -> S::Vector {
    let (low, high) = (letters as usize % 32, letters as usize / 32 % 16);
    simd.and(simd.load(&AVOID_LOW[low]), simd.load(&AVOID_HIGH[high]))
}

/// Fills `tile` with the increasing subsets that have no `banned` letter.
/// `clashes[i]` has the letters before letter `i` that are not smaller than it.
#[inline(always)]
pub fn increasing<S: Simd>(simd: S, clashes: &[u64], banned: u64, tile: &mut Tile) {
    // Row 0 has only lane letters. For each letter, a subset must lack it or all that it clashes with.
    let mut lanes = avoiding(simd, banned);
    for (letter, &clash) in clashes[..LANE_LETTERS].iter().enumerate() {
        lanes = simd.and(
            lanes,
            simd.or(avoiding(simd, 1 << letter), avoiding(simd, clash)),
        );
    }
    tile[0] = simd.line(lanes);
    // Each row letter doubles the rows: it joins the subsets so far that have no clash with it.
    for (bit, &clash) in clashes[LANE_LETTERS..TILE_LETTERS].iter().enumerate() {
        let allowed = banned >> (LANE_LETTERS + bit) & 1 == 0;
        // Looking the mask up keeps an unpredictable branch out of the loop.
        let fitting = [Line::ZERO, simd.line(avoiding(simd, clash))];
        for row in 0..1 << bit {
            let clashing_row_letters = row & (clash >> LANE_LETTERS) as usize;
            let fits = allowed & (clashing_row_letters == 0);
            let lanes = simd.and(
                simd.load(&tile[row]),
                simd.load(&fitting[usize::from(fits)]),
            );
            tile[row | 1 << bit] = simd.line(lanes);
        }
    }
    // A delay is at most 9, so it has four bits. Each pass applies two.
    skew::<S, 1>(simd, tile);
    skew::<S, 4>(simd, tile);
}

/// Delays each lane by two bits of its delay: those worth `UNIT` and `2 * UNIT` rows.
#[inline(always)]
fn skew<S: Simd, const UNIT: usize>(simd: S, tile: &mut Tile) {
    let by_one = simd.load(&DELAY_BIT[UNIT.ilog2() as usize]);
    let by_two = simd.load(&DELAY_BIT[UNIT.ilog2() as usize + 1]);
    // Rows `UNIT` apart form a ring, which is rotated in place. `previous` is the last row as it
    // was. `old` and `older` are the last two after the first delay. All start from the ring's end.
    for first in 0..UNIT {
        let mut previous = simd.load(&tile[first + ROWS - UNIT]);
        let before = simd.load(&tile[first + ROWS - 2 * UNIT]);
        let earliest = simd.load(&tile[first + ROWS - 3 * UNIT]);
        let mut older = simd.select(by_one, earliest, before);
        let mut old = simd.select(by_one, before, previous);
        for index in 0..ROWS / UNIT {
            let row = &mut tile[first + index * UNIT];
            let shifted = simd.select(by_one, previous, simd.load(row));
            previous = simd.load(row);
            *row = simd.line(simd.select(by_two, older, shifted));
            (older, old) = (old, shifted);
        }
    }
}

/// Overwrites `tile` with the union of `sources`.
#[inline(always)]
pub fn union<S: Simd>(simd: S, sources: &[&Tile], tile: &mut Tile) {
    // The rows of a group stay in registers while all the sources are read.
    const GROUP: usize = 4;
    for first in (0..ROWS).step_by(GROUP) {
        let mut rows = [simd.splat(0); GROUP];
        for source in sources {
            for (row, line) in rows.iter_mut().zip(&source[first..]) {
                *row = simd.or(*row, simd.load(line));
            }
        }
        for (row, line) in rows.into_iter().zip(&mut tile[first..]) {
            *line = simd.line(row);
        }
    }
}

/// Takes a tile of barred subsets, and leaves in it the *chosen* ones: those that are `forced`,
/// and those that are not barred and have no chosen subset one letter smaller.
/// Meanwhile it fetches the `upcoming` tiles, which would else take longer than the solving.
#[inline(always)]
pub fn solve<S: Simd>(simd: S, tile: &mut Tile, forced: &Tile, upcoming: &[&Tile]) {
    let mut chosen = simd.splat(0);
    // There are 64 + 9 steps. In the first nine, lanes that have not started keep their bits:
    // those belong to their last rows, which wrap around to here.
    for (step, started) in STARTED.iter().enumerate() {
        if step % 4 == 0 {
            prefetch(simd, upcoming, step);
        }
        chosen = choose(simd, tile, forced, step, chosen);
        tile[step] = simd.line(simd.select(simd.load(started), chosen, simd.load(&tile[step])));
    }
    // From here on, every lane is live. These steps lead up to a whole group of four.
    for step in LANE_LETTERS..16 {
        chosen = choose(simd, tile, forced, step, chosen);
        tile[step] = simd.line(chosen);
    }
    prefetch(simd, upcoming, 12);
    // In groups of four, most of the index arithmetic is done by the compiler.
    for group in 4..ROWS / 4 {
        prefetch(simd, upcoming, 4 * group);
        for offset in 0..4 {
            chosen = choose(simd, tile, forced, 4 * group + offset, chosen);
            tile[4 * group + offset] = simd.line(chosen);
        }
    }
    // In the last nine steps, the late lanes finish in the room that they left at the start.
    for (step, started) in STARTED.iter().enumerate() {
        chosen = choose(simd, tile, forced, step, chosen);
        tile[step] = simd.line(simd.select(simd.load(started), simd.load(&tile[step]), chosen));
    }
}

/// Starts to fetch four rows of each tile.
#[inline(always)]
fn prefetch<S: Simd>(simd: S, tiles: &[&Tile], first: usize) {
    for tile in tiles {
        tile[first..first + 4]
            .iter()
            .for_each(|line| simd.prefetch(line));
    }
}

/// One step. Lanes that have not started or have ended hold noise, which no live lane reads.
#[inline(always)]
fn choose<S: Simd>(
    simd: S,
    tile: &Tile,
    forced: &Tile,
    step: usize,
    previous: S::Vector,
) -> S::Vector {
    let mut barred = simd.load(&tile[step]);
    // Deleting a row letter keeps the lane and its delay, so that subset is `bit` steps back.
    for letter in 1..ROW_LETTERS {
        let bit = 1 << letter;
        let has_bit = simd.load(&HAS_ROW_BIT[2 * bit + step % (2 * bit)]);
        barred = simd.or(
            barred,
            simd.and(has_bit, simd.load(&tile[(step + ROWS - bit) % ROWS])),
        );
    }
    // For the first row letter that is one step, which is still in a register.
    barred = simd.or(
        barred,
        simd.and(simd.load(&HAS_ROW_BIT[2 + step % 2]), previous),
    );
    // Deleting a lane letter keeps the row, in a lane that runs one step sooner.
    barred = simd.or(barred, simd.supersets(previous));
    simd.or(simd.not(barred), simd.load(&forced[step]))
}
