//! The board of Cram, for a piece that fits one word. Cell (row, column) is bit row × width + column.
//!
//! A piece is moved to the top left corner and reflected to its least form, which is its key.

use std::collections::HashSet;

use super::board::{Board, Listing};
use super::table::Key;
use crate::bits::members;

/// The row and the column of a domino's first cell, and whether the second is below that.
pub type Domino = (u32, u32, bool);

/// Puts first the moves that the half turn sends to themselves, or to none of the others.
pub fn sort_unpaired_first(moves: &mut [u32], dominoes: &[Domino]) {
    // A domino's middle, in half cells. The half turn sends it to `ends` minus itself.
    let middle = |made: &u32| {
        let (row, column, is_vertical) = dominoes[*made as usize];
        [
            2 * row + u32::from(is_vertical),
            2 * column + u32::from(!is_vertical),
        ]
    };
    let middles: HashSet<_> = moves.iter().map(middle).collect();
    let ends = [0, 1].map(|axis| {
        let along = || middles.iter().map(|middle| middle[axis]);
        along().min().unwrap_or(0) + along().max().unwrap_or(0)
    });
    moves.sort_by_cached_key(|made| {
        let image = [0, 1].map(|axis| ends[axis] - middle(made)[axis]);
        image != middle(made) && middles.contains(&image)
    });
}

/// Several moves are worked on at once, in loops that the compiler turns into vector code.
const LANES: usize = 8;
type Lanes = [u64; LANES];

#[inline(always)]
fn lanes(word: impl Fn(usize) -> u64) -> Lanes {
    let mut all = [0; LANES];
    for (at, own) in all.iter_mut().enumerate() {
        *own = word(at);
    }
    all
}

#[inline(always)]
fn any(words: Lanes) -> bool {
    words.iter().fold(0, |all, word| all | word) != 0
}

#[derive(Clone)]
pub struct Dominoes {
    pub width: u32,
    start: u64,
    first_column: u64,
    /// The cells that have room for a neighbour on their right.
    not_last_column: u64,
    /// 2^16 / width, rounded up, which divides the numbers up to 64 exactly.
    inverse_width: u32,
    /// The cells that each move of the open piece leaves, and how many of those are listed.
    options: Vec<u64>,
    listed: usize,
    /// Scratch space. A word has at most 32 pieces.
    keys: [Lanes; 32],
}

impl Dominoes {
    /// The board of all the cells that these dominoes cover, if it fits.
    ///
    /// Boards of one width share a table. So the width of `whole`, the board that play began on, is
    /// kept where it can be.
    pub fn covering(dominoes: impl Iterator<Item = Domino>, whole: (u32, u32)) -> Option<Self> {
        let pairs = dominoes.flat_map(|(row, column, is_vertical)| {
            [
                (row, column),
                (
                    row + u32::from(is_vertical),
                    column + u32::from(!is_vertical),
                ),
            ]
        });
        let cells: Vec<(u32, u32)> = pairs.collect();
        let top = cells.iter().map(|cell| cell.0).min()?;
        let left = cells.iter().map(|cell| cell.1).min()?;
        let rows = cells.iter().map(|cell| cell.0 - top + 1).max()?;
        let columns = cells.iter().map(|cell| cell.1 - left + 1).max()?;
        let (short, long, usual) = (rows.min(columns), rows.max(columns), whole.0.min(whole.1));
        let width = [usual, short]
            .into_iter()
            .find(|&width| width <= 8 && u64::from(width) * u64::from(long) <= 64)?;
        let bit = |&(row, column): &(u32, u32)| {
            let (down, across) = (row - top, column - left);
            1 << if rows < columns {
                across * width + down
            } else {
                down * width + across
            }
        };
        let first_column = (0..64)
            .step_by(width as usize)
            .fold(0, |all, at| all | 1 << at);
        Some(Self {
            width,
            start: cells.iter().map(bit).fold(0, |all, one| all | one),
            first_column,
            not_last_column: !(first_column << (width - 1)),
            inverse_width: (1_u32 << 16).div_ceil(width),
            options: Vec::new(),
            listed: 0,
            keys: [[0; LANES]; 32],
        })
    }

    /// The cells next to these.
    #[inline(always)]
    fn beside(&self, cells: u64) -> u64 {
        let across = (cells & self.not_last_column) << 1 | (cells >> 1) & self.not_last_column;
        across | cells << self.width | cells >> self.width
    }

    /// The first cells of the horizontal dominoes that fit, and of the vertical ones.
    #[inline(always)]
    fn moves(&self, cells: u64) -> (u64, u64) {
        (
            cells & cells >> 1 & self.not_last_column,
            cells & cells >> self.width,
        )
    }

    /// Without the cells that cannot matter. A *leaf* has one neighbour, which is its *stem*. Each
    /// stem keeps one leaf, and any other cell that is no stem and touches only stems may go.
    #[inline(always)]
    fn pruned(&self, cells: u64) -> u64 {
        let (right, down) = self.moves(cells);
        let (left, up) = (right << 1, down << self.width);
        let leaves = (right ^ left ^ down ^ up) & !(right & left | down & up);
        let (mut stems, mut kept) = (0, 0);
        for (forwards, backwards, step) in [(right, left, 1), (down, up, self.width)] {
            let after = (leaves & forwards) << step & !stems;
            let before = (leaves & backwards) >> step & !(stems | after);
            stems |= after | before;
            kept |= after >> step | before << step;
        }
        stems | kept | cells & self.beside(cells & !stems)
    }

    /// The key of each connected piece. It is 0 for no piece, and where a half turn is a mirror.
    #[inline(always)]
    fn least_forms(&self, pieces: Lanes) -> Lanes {
        let (width, first_column) = (u64::from(self.width), self.first_column);
        let row_of = |bit: u32| (u64::from(bit) * u64::from(self.inverse_width)) >> 16;
        // All rows are folded onto the first, which then shows the columns in use.
        let (mut used, mut fold) = (pieces, width);
        while fold < 64 {
            used = lanes(|at| used[at] | used[at] >> fold);
            fold *= 2;
        }
        let used = lanes(|at| used[at] & ((1 << width) - 1));
        let left = lanes(|at| u64::from(used[at].trailing_zeros()));
        let columns = lanes(|at| u64::from(64 - used[at].leading_zeros()).wrapping_sub(left[at]));
        let corner = lanes(|at| row_of(pieces[at].trailing_zeros()) * width + left[at]);
        let pieces = lanes(|at| pieces[at] >> (corner[at] % 64));
        let last_row = lanes(|at| row_of(63 - (pieces[at] | 1).leading_zeros()));
        let mut flipped = [0; LANES];
        for column in 0..width {
            let shift = |at: usize| columns[at].wrapping_sub(column + 1) % 64;
            flipped = lanes(|at| flipped[at] | (pieces[at] >> column & first_column) << shift(at));
        }
        let unused = lanes(|at| {
            64_u64
                .wrapping_sub(last_row[at] * width)
                .wrapping_sub(columns[at])
                % 64
        });
        lanes(
            #[inline(always)]
            |at| {
                let (piece, turned) = (pieces[at], pieces[at].reverse_bits() >> unused[at]);
                // The half turn moves each domino off itself, unless one covers the centre.
                let centre =
                    (last_row[at] / 2 * width).wrapping_add(columns[at].wrapping_sub(1) / 2);
                let is_centre_free =
                    (last_row[at] & !columns[at] | !piece >> (centre % 64)) & 1 == 1;
                let least = piece
                    .min(turned)
                    .min(flipped[at])
                    .min(flipped[at].reverse_bits() >> unused[at]);
                if (turned == piece) & is_centre_free {
                    0
                } else {
                    least
                }
            },
        )
    }

    /// Takes one connected piece out of each set of cells.
    #[inline(always)]
    fn take_pieces(&self, rest: &mut Lanes) -> Lanes {
        let joined = lanes(|at| self.moves(rest[at]).0);
        let mut pieces = lanes(|at| rest[at] & rest[at].wrapping_neg());
        loop {
            let mut grown = pieces;
            for _ in 0..2 {
                grown = lanes(|at| (grown[at] | self.beside(grown[at])) & rest[at]);
                // The carry of an addition fills a whole run of cells to the right.
                grown = lanes(|at| {
                    grown[at] | joined[at].wrapping_add(grown[at] & joined[at]) ^ joined[at]
                });
            }
            pieces = grown;
            if any(lanes(|at| self.beside(pieces[at]) & rest[at] & !pieces[at])) {
                continue;
            }
            *rest = lanes(|at| rest[at] ^ pieces[at]);
            return pieces;
        }
    }

    /// Lists the first few of some sets of cells, each as what one move leaves.
    #[inline(always)]
    fn split(&mut self, sets: Lanes, count: usize, listing: &mut Listing<u64>) {
        let mut rest = lanes(
            #[inline(always)]
            |at| self.pruned(sets[at]),
        );
        let mut rounds = 0;
        while any(rest) {
            let taken = self.take_pieces(&mut rest);
            self.keys[rounds] = self.least_forms(taken);
            rounds += 1;
        }
        for at in 0..count {
            let mut end = listing.pieces.len();
            listing.pieces.resize(end + rounds, 0);
            for keys in &self.keys[..rounds] {
                listing.pieces[end] = keys[at];
                end += usize::from(keys[at] != 0);
            }
            listing.pieces.truncate(end);
            listing.end_move(0);
        }
    }
}

impl Board for Dominoes {
    type Piece = u64;

    fn for_helper(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn piece_bytes(&self) -> usize {
        8
    }

    fn start(&mut self, listing: &mut Listing<u64>) {
        self.split([self.start; LANES], 1, listing);
    }

    #[inline(always)]
    fn open(&mut self, &piece: &u64) {
        let (horizontal, vertical) = self.moves(piece);
        self.options.clear();
        self.listed = 0;
        for (firsts, domino) in [(horizontal, 3), (vertical, 1 | 1 << self.width)] {
            for first in members(firsts) {
                self.options.push(piece ^ domino << first);
            }
        }
    }

    #[inline(always)]
    fn list_more(&mut self, listing: &mut Listing<u64>) {
        let unlisted = &self.options[self.listed..];
        let count = unlisted.len().min(LANES);
        if count > 0 {
            let sets = lanes(|at| unlisted.get(at).copied().unwrap_or(0));
            self.split(sets, count, listing);
            self.listed += count;
        }
    }

    #[inline(always)]
    fn key(&piece: &u64) -> Key<'_> {
        Key::Short(piece)
    }

    #[inline(always)]
    fn size(&self, &piece: &u64) -> u32 {
        let (horizontal, vertical) = self.moves(piece);
        piece.count_ones() + horizontal.count_ones() + vertical.count_ones()
    }
}
