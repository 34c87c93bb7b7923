//! A game as the graph of its moves, and the mirrors of its positions.

use super::adjacency::Graph;
use super::dominoes::{self, Domino};
use super::mirror;
use crate::{Job, Result};

/// A game whose moves are the vertices of a graph. Making one excludes it and its neighbours.
///
/// A position is the ascending list of the moves that are left.
pub struct Conflicts {
    pub(super) graph: Graph,
    /// If the game is Cram: the domino of each move, and the rows and columns that they span.
    pub(super) dominoes: Option<(Vec<Domino>, (u32, u32))>,
}

impl Conflicts {
    /// The moves in one clique exclude each other.
    pub fn new(
        count: usize,
        cliques: &[Vec<u32>],
        dominoes: Option<Vec<Domino>>,
        job: &Job,
    ) -> Result<Self> {
        let with_span = |all: Vec<Domino>| {
            let span = all
                .iter()
                .fold((0, 0), |(rows, columns), &(row, column, is_vertical)| {
                    (
                        u32::max(rows, row + 1 + u32::from(is_vertical)),
                        u32::max(columns, column + 2 - u32::from(is_vertical)),
                    )
                });
            (all, span)
        };
        Ok(Self {
            graph: Graph::of_cliques(count, cliques, job)?,
            dominoes: dominoes.map(with_span),
        })
    }

    pub fn count(&self) -> usize {
        self.graph.len()
    }

    /// The answer to each of the moves, if a mirror strategy is found.
    pub fn mirror(&self, moves: &[u32]) -> Option<Vec<u32>> {
        let (images, left) = mirror::pair_up(&self.graph.induced(moves));
        left.is_empty()
            .then(|| images.iter().map(|&image| moves[image as usize]).collect())
    }

    /// The pieces of a position that no mirror cancels, with the largest last.
    pub(super) fn pieces(&self, moves: &[u32]) -> Vec<Vec<u32>> {
        let mut pieces = mirror::pair_up(&self.graph.induced(moves)).1;
        for piece in &mut pieces {
            piece
                .iter_mut()
                .for_each(|vertex| *vertex = moves[*vertex as usize]);
            piece.sort_unstable();
        }
        pieces.sort_by_key(Vec::len);
        pieces
    }

    /// A move after which these pieces have a mirror strategy.
    pub(super) fn move_to_mirror(&self, pieces: &[Vec<u32>], job: &Job) -> Result<Option<u32>> {
        let mut moves = pieces.concat();
        moves.sort_unstable();
        // If one move broke a mirror, its image lies in the largest piece that is left over.
        for made in self.likeliest_first(pieces.last().map_or(&[], |piece| piece)) {
            job.pause()?;
            let left = self.after(&moves, made);
            if left.len().is_multiple_of(2) && self.pieces(&left).is_empty() {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }

    /// The moves of a piece. In a large one, those that are likely to leave a mirror come first.
    fn likeliest_first(&self, piece: &[u32]) -> Vec<u32> {
        let mut moves = piece.to_vec();
        if piece.len() <= 256 {
            return moves;
        }
        if let Some((all, _)) = &self.dominoes {
            dominoes::sort_unpaired_first(&mut moves, all);
        } else {
            let distances = self.graph.induced(piece).distances_from_the_ends();
            moves.sort_by_cached_key(|made| distances[piece.partition_point(|other| other < made)]);
        }
        moves
    }

    pub(super) fn after(&self, moves: &[u32], made: u32) -> Vec<u32> {
        let is_left =
            |other: &u32| *other != made && self.graph.around(made).binary_search(other).is_err();
        moves.iter().copied().filter(is_left).collect()
    }
}
