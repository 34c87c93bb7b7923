//! Node-Kayles on any graph, and so any game whose moves only exclude each other.
//! `docs/methods/graphs.md` has the method and its proofs.

mod adjacency;
mod blocks;
mod board;
mod dominoes;
mod forest;
mod memory;
mod mirror;
mod search;
mod sets;
mod shape;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod trees;
mod vertices;

use std::collections::HashSet;

use adjacency::Graph;
use blocks::Blocks;
pub use dominoes::Domino;
use dominoes::Dominoes;
use forest::{BARE, Forest};
use memory::{Memory, Owner};
use search::{Answer, Question};
use sets::Set;
use trees::Trees;
use vertices::{Vertices, as_sets};

use crate::{Job, Result};

/// A game whose moves are the vertices of a graph. Making one excludes it and its neighbours.
///
/// A position is the ascending list of the moves that are left.
pub struct Conflicts {
    graph: Graph,
    /// If the game is Cram: the domino of each move, and the rows and columns that they span.
    dominoes: Option<(Vec<Domino>, (u32, u32))>,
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
    fn pieces(&self, moves: &[u32]) -> Vec<Vec<u32>> {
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
    fn move_to_mirror(&self, pieces: &[Vec<u32>], job: &Job) -> Result<Option<u32>> {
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
            // A domino's middle, in half cells. The half turn sends it to `ends` minus itself.
            let middle = |made: &u32| {
                let (row, column, is_vertical) = all[*made as usize];
                [
                    2 * row + u32::from(is_vertical),
                    2 * column + u32::from(!is_vertical),
                ]
            };
            let middles: HashSet<_> = piece.iter().map(middle).collect();
            let ends = [0, 1].map(|axis| {
                let along = || middles.iter().map(|middle| middle[axis]);
                along().min().unwrap_or(0) + along().max().unwrap_or(0)
            });
            moves.sort_by_cached_key(|made| {
                let image = [0, 1].map(|axis| ends[axis] - middle(made)[axis]);
                image != middle(made) && middles.contains(&image)
            });
        } else {
            let distances = self.graph.induced(piece).distances_from_the_ends();
            moves.sort_by_cached_key(|made| distances[piece.partition_point(|other| other < made)]);
        }
        moves
    }

    fn after(&self, moves: &[u32], made: u32) -> Vec<u32> {
        let is_left =
            |other: &u32| *other != made && self.graph.around(made).binary_search(other).is_err();
        moves.iter().copied().filter(is_left).collect()
    }
}

/// Remembers pieces by their shapes, so one graph's work serves every other.
///
/// A method fails on an interrupt, or when the solver's memory as a whole passes the budget. What it
/// has learnt stays true. No answer depends on what was known before, or on the threads.
#[derive(Default)]
pub struct Solver {
    memory: Memory,
    forest: Forest,
}

impl Solver {
    pub fn bytes(&self) -> usize {
        self.memory.bytes() + self.forest.bytes()
    }

    pub fn value(&mut self, game: &Conflicts, moves: &[u32], job: &Job) -> Result<u32> {
        self.total(game, &game.pieces(moves), job)
    }

    pub fn has_value(
        &mut self,
        game: &Conflicts,
        moves: &[u32],
        value: u32,
        job: &Job,
    ) -> Result<bool> {
        let pieces = game.pieces(moves);
        if value == 0 && game.move_to_mirror(&pieces, job)?.is_some() {
            return Ok(false);
        }
        self.add_up_to(game, &pieces, value, job)
    }

    /// A move that leaves the value 0. One that leaves a mirror comes first.
    pub fn winning_move(
        &mut self,
        game: &Conflicts,
        moves: &[u32],
        job: &Job,
    ) -> Result<Option<u32>> {
        let pieces = game.pieces(moves);
        if let Some(made) = game.move_to_mirror(&pieces, job)? {
            return Ok(Some(made));
        }
        let Some((largest, smaller)) = pieces.split_last() else {
            return Ok(None);
        };
        if self.add_up_to(game, &pieces, 0, job)? {
            return Ok(None);
        }
        let others = self.total(game, smaller, job)?;
        if let Some(made) = self.move_to(game, largest, others, job)? {
            return Ok(Some(made));
        }
        // So the largest piece's value is too small, and by the mex rule another piece has the move.
        let total = self.total(game, &pieces, job)?;
        for piece in smaller {
            let value = self.value(game, piece, job)?;
            if value ^ total < value {
                return self.move_to(game, piece, value ^ total, job);
            }
        }
        unreachable!("a sum that is not 0 has a piece whose value can fall")
    }

    /// Whether the XOR of the pieces is this value. The last is only asked that question.
    fn add_up_to(
        &mut self,
        game: &Conflicts,
        pieces: &[Vec<u32>],
        value: u32,
        job: &Job,
    ) -> Result<bool> {
        let Some((largest, smaller)) = pieces.split_last() else {
            return Ok(value == 0);
        };
        let wanted = Some(value ^ self.total(game, smaller, job)?);
        Ok(self.ask(game, largest, wanted, job)? == wanted)
    }

    /// The move in a piece that leaves this value, and the least to search.
    fn move_to(
        &mut self,
        game: &Conflicts,
        piece: &[u32],
        value: u32,
        job: &Job,
    ) -> Result<Option<u32>> {
        let mut by_effort = Vec::new();
        for &made in piece {
            job.pause()?;
            let left = game.pieces(&game.after(piece, made));
            by_effort.push((
                left.iter()
                    .map(|moves| (moves.len() as u64).pow(2))
                    .sum::<u64>(),
                made,
            ));
        }
        by_effort.sort_unstable();
        for (_, made) in by_effort {
            if self.add_up_to(game, &game.pieces(&game.after(piece, made)), value, job)? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }

    fn total(&mut self, game: &Conflicts, pieces: &[Vec<u32>], job: &Job) -> Result<u32> {
        pieces.iter().try_fold(0, |total, piece| {
            Ok(total
                ^ self
                    .ask(game, piece, None, job)?
                    .expect("the value was asked for"))
        })
    }

    /// Searches one connected piece, on the fastest board that holds it.
    fn ask(
        &mut self,
        game: &Conflicts,
        piece: &[u32],
        question: Question,
        job: &Job,
    ) -> Result<Answer> {
        job.pause()?;
        let cram = game.dominoes.as_ref().and_then(|(all, span)| {
            Dominoes::covering(piece.iter().map(|&made| all[made as usize]), *span)
        });
        if let Some(board) = cram {
            let owner = Owner::Cram(board.width);
            let room = self.memory.room_for(owner, self.forest.bytes())?;
            return threads::solve(board, room, question, job);
        }
        let graph = game.graph.induced(piece);
        let blocks = Blocks::of(&graph);
        if blocks.suit_the_forest() {
            return self.in_forest(&blocks, question, job);
        }
        drop(graph);
        let home = self.home_of(game, piece);
        let solve = match home.len() {
            0..=64 => Self::on_vertices::<[u64; 1]>,
            65..=128 => Self::on_vertices::<[u64; 2]>,
            129..=256 => Self::on_vertices::<[u64; 4]>,
            _ => Self::on_vertices::<Box<[u64]>>,
        };
        solve(self, game, piece, home, question, job)
    }

    fn in_forest(&mut self, blocks: &Blocks, question: Question, job: &Job) -> Result<Answer> {
        let number = self.forest.plant(blocks, |_| BARE);
        let mut room = self.memory.room_for(Owner::Forest, self.forest.bytes())?;
        // The search starts again when the table grows, which is slow for a long cycle.
        room.grow(4 * blocks.graph.len(), job)?;
        let tree = self.forest.tree(number);
        threads::solve(Trees::new(&mut self.forest, tree), room, question, job)
    }

    /// The moves of a graph that holds a piece, and is not much larger. Pieces with one home share
    /// a table of sets, so the search of one option serves the next.
    fn home_of(&self, game: &Conflicts, piece: &[u32]) -> Vec<u32> {
        let most = piece.len().next_power_of_two().max(64);
        let may_serve = |&(graph, moves): &(&Graph, &[u32])| {
            moves.len() <= 2 * most
                && piece.iter().all(|made| moves.binary_search(made).is_ok())
                && moves.iter().all(|&made| (made as usize) < game.count())
                && game.graph.induced(moves) == *graph
        };
        let recent = self.memory.graphs().find(may_serve);
        (recent.map(|(_, moves)| moves.to_vec()))
            .or_else(|| game.graph.component_of(piece[0], most))
            .unwrap_or_else(|| piece.to_vec())
    }

    fn on_vertices<S: Set>(
        &mut self,
        game: &Conflicts,
        piece: &[u32],
        home: Vec<u32>,
        question: Question,
        job: &Job,
    ) -> Result<Answer> {
        let graph = game.graph.induced(&home);
        // The neighbourhoods, and each thread's copy of a piece as a graph.
        let own_bytes =
            (graph.len() as f64).powi(2) / 8.0 + 8.0 * (graph.links() * job.threads) as f64;
        job.afford(self.bytes() as f64 + own_bytes)?;
        let place = |made| home.partition_point(|other| other < made) as u32;
        let (closed, start) = as_sets::<S>(&graph, &piece.iter().map(place).collect::<Vec<_>>());
        let other_bytes = self.forest.bytes() + own_bytes as usize;
        let room = self
            .memory
            .room_for(Owner::Sets(graph, home), other_bytes)?;
        threads::solve(Vertices::new(&closed, start), room, question, job)
    }
}
