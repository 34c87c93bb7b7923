//! What the search needs of a game. Each thread has a board of its own.

use std::sync::atomic::AtomicU64;

use super::table::{Facts, Full, Key, Shared};

/// What some moves leave.
pub struct Listing<P> {
    pub pieces: Vec<P>,
    /// For each move: where its pieces end, and the XOR of the values of any that are left out.
    pub moves: Vec<(usize, u32)>,
}

impl<P> Listing<P> {
    /// The pieces that were added since the last move are what one more move leaves.
    #[inline(always)]
    pub fn end_move(&mut self, left_out: u32) {
        self.moves.push((self.pieces.len(), left_out));
    }
}

pub trait Board: Send + Sized {
    /// A connected position.
    type Piece: Clone;

    /// A board for another thread, unless this one must work alone.
    fn for_helper(&self) -> Option<Self>;

    /// The memory of one piece.
    fn piece_bytes(&self) -> usize;

    /// Roughly the nanoseconds that one move takes to list and to look up.
    fn work_per_move(&self) -> usize {
        40
    }

    /// The memory that the board has gathered during searches.
    fn held_bytes(&self) -> usize {
        0
    }

    /// Lists the position to solve, as if one move had left it.
    fn start(&mut self, listing: &mut Listing<Self::Piece>);

    /// Begins to list the moves of a piece, and forgets those of the last.
    fn open(&mut self, piece: &Self::Piece);

    /// Lists the next few moves, or none if all are listed. It may leave out a move that does what
    /// another does.
    fn list_more(&mut self, listing: &mut Listing<Self::Piece>);

    /// A key that is cheap to get. Pieces with equal keys are the same game.
    fn key(piece: &Self::Piece) -> Key<'_>;

    /// Roughly how hard a piece is to search.
    fn size(&self, piece: &Self::Piece) -> u32;

    /// The facts that a piece has in common with others of its shape, if the board thinks them
    /// worth finding. `known` is what its cheap key has. Near the start, they always are.
    fn common_entry<'t>(
        &mut self,
        _piece: &Self::Piece,
        _known: Facts,
        _is_near_start: bool,
        _shapes: Shared<'t>,
    ) -> Result<Option<&'t AtomicU64>, Full> {
        Ok(None)
    }
}
