//! Answers a question about a position, piece by piece, each on the board that suits it.

use super::adjacency::Graph;
use super::blocks::Blocks;
use super::conflicts::Conflicts;
use super::dominoes::Dominoes;
use super::forest::{BARE, Forest};
use super::memory::{Memory, Owner};
use super::search::{Answer, Question};
use super::sets::Set;
use super::threads;
use super::trees::Trees;
use super::vertices::{Vertices, as_sets};
use crate::{Job, Result};

/// Remembers pieces, many of them by their shapes, so one graph's work serves others.
///
/// A method fails on an interrupt, or when the solver's memory as a whole passes the budget. What it
/// has learnt stays true. No answer depends on what was known before, or on the threads.
#[derive(Default)]
pub struct Solver {
    pub(super) memory: Memory,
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

    pub(super) fn in_forest(
        &mut self,
        blocks: &Blocks,
        question: Question,
        job: &Job,
    ) -> Result<Answer> {
        let number = self.forest.plant(blocks, |_| BARE);
        let mut room = self.memory.room_for(Owner::Forest, self.forest.bytes())?;
        // The search starts again when the table grows, which is slow for a long cycle.
        room.grow(4 * blocks.graph.len(), job)?;
        job.afford(room.bytes() as f64)?;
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
