//! What the search needs of a game. Each thread has a board of its own.

use std::sync::atomic::AtomicU64;

use super::table::{Facts, Full, Shared};

/// What a board can say of a piece without searching it.
#[derive(Clone, Copy, Default)]
pub struct Recalled {
    pub facts: Facts,
    /// Roughly how hard it is to search.
    pub size: u32,
    /// Pieces with equal keys have equal hashes.
    pub hash: u32,
}

pub trait Board: Send {
    /// A connected position.
    type Piece: Clone;

    /// The memory of one piece.
    fn piece_bytes(&self) -> usize;

    /// The memory that the board has gathered during searches, beyond what it was allowed at first.
    fn held_bytes(&self) -> usize {
        0
    }

    /// The pieces of the position to solve.
    fn start(&mut self, pieces: &mut Vec<Self::Piece>);

    /// For each move, adds the pieces that it leaves, and then calls `done` with their count in all.
    /// It may leave out a piece of value 0, and a move that does what another does.
    fn for_each_move<E>(
        &mut self,
        piece: &Self::Piece,
        pieces: &mut Vec<Self::Piece>,
        done: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E>;

    /// Starts to fetch what `recall` will read. The result means nothing.
    fn touch(&self, piece: &Self::Piece, table: Shared) -> u64;

    fn recall(&mut self, piece: &Self::Piece, table: Shared) -> Recalled;

    /// Whether two pieces are proven to be the same game.
    fn are_equal(&mut self, a: &Self::Piece, b: &Self::Piece) -> bool;

    /// The facts of a piece in the table, where it is added if it is new.
    fn entry<'a>(&mut self, piece: &Self::Piece, table: Shared<'a>) -> Result<&'a AtomicU64, Full>;
}
