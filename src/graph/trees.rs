//! The board of a tree of blocks. A piece is its number in the forest, and no shape is worked out.

use super::blocks::Blocks;
use super::board::{Board, Listing};
use super::forest::{Forest, NONE, Tree};
use super::table::Key;

/// One walk from the root makes all the moves of a piece. It carries what lies above each block as
/// one more vertex, seen from that block. Equal branches give one move.
pub struct Trees<'a> {
    forest: &'a mut Forest,
    /// The memory that the forest had before this search.
    first_bytes: usize,
    start: Tree,
    /// Where the walk has yet to go: a block, the vertex above it, and a place in the block.
    waiting: Vec<(u32, u32, usize)>,
    scratch: Vec<u32>,
    /// The work of the last move, in vertices of the knots that it broke and pieces that it left.
    last_work: usize,
}

impl<'a> Trees<'a> {
    pub fn new(forest: &'a mut Forest, start: Tree) -> Self {
        let (waiting, scratch, last_work) = Default::default();
        Self {
            first_bytes: forest.bytes(),
            forest,
            start,
            waiting,
            scratch,
            last_work,
        }
    }

    /// Adds the pieces that are left of a block when the vertex above it is picked.
    #[inline(always)]
    fn pick_above(&mut self, block: u32, left: &mut Vec<u32>) {
        if let Some((graph, vertices)) = self.forest.knot(block) {
            return self.break_knot(graph, vertices.to_vec(), true, left);
        }
        for at in 0..self.forest.list(block).len() {
            self.remove(self.forest.list(block)[at], left);
        }
    }

    /// Adds the pieces that are left below a vertex when it goes with a neighbour above it.
    #[inline(always)]
    fn remove(&mut self, vertex: u32, left: &mut Vec<u32>) {
        for at in 0..self.forest.list(vertex).len() {
            let block = self.forest.list(vertex)[at];
            match self.forest.knot(block) {
                Some((graph, vertices)) => self.break_knot(graph, vertices.to_vec(), false, left),
                None => left.push(block),
            }
        }
    }

    /// Adds the pieces that a knot leaves without the vertex above it, and without that vertex's
    /// neighbours if it `is_picked`. It takes time in proportion to the knot alone.
    fn break_knot(
        &mut self,
        graph: u32,
        mut vertices: Vec<u32>,
        is_picked: bool,
        left: &mut Vec<u32>,
    ) {
        let above = vertices.iter().position(|&vertex| vertex == NONE);
        let above = above.expect("a knot hangs from a vertex") as u32;
        if is_picked {
            for at in self.forest.graph(graph).around(above).to_owned() {
                self.remove(std::mem::replace(&mut vertices[at as usize], NONE), left);
            }
        }
        let mut places: Vec<u32> = (0..vertices.len() as u32).collect();
        places.retain(|&at| vertices[at as usize] != NONE);
        let rest = self.forest.graph(graph).induced(&places);
        self.last_work += vertices.len();
        for mut own in rest.components() {
            own.sort();
            let hanging = |at: u32| vertices[places[own[at as usize] as usize] as usize];
            left.push(self.forest.plant(&Blocks::of(&rest.induced(&own)), hanging));
        }
    }

    /// Adds the pieces that a block leaves when its vertex at this place is picked. `above` is what
    /// lies above the block, as one more vertex. Gives the block as the picked vertex sees it, or
    /// `NONE` if the walk will not need that.
    #[inline(always)]
    fn pick_within(&mut self, block: u32, at: usize, above: u32, left: &mut Vec<u32>) -> u32 {
        let Some((graph, vertices)) = self.forest.knot(block) else {
            if above == NONE && self.forest.list(block).len() == 1 {
                return NONE;
            }
            let others = self.forest.changed(block, at, above);
            self.pick_above(others, left);
            return others;
        };
        let filled = |&vertex: &u32| if vertex == NONE { above } else { vertex };
        let mut others: Vec<u32> = vertices.iter().map(filled).collect();
        let vertex = std::mem::replace(&mut others[at], NONE);
        self.break_knot(graph, others.clone(), true, left);
        // A number for every vertex of a long cycle would take the square of its memory.
        match self.forest.list(vertex) {
            [] => NONE,
            _ => self.forest.number_of_knot(graph, &others),
        }
    }

    /// The next vertex of the walk, after its block, the vertex above that, and its place.
    #[inline(always)]
    fn next_vertex(&mut self) -> Option<(u32, u32, usize, u32)> {
        loop {
            let (block, above, at) = self.waiting.pop()?;
            let knot = self.forest.knot(block);
            let vertices = knot.map_or(self.forest.list(block), |(_, vertices)| vertices);
            if at + 1 < vertices.len() {
                self.waiting.push((block, above, at + 1));
            }
            // The places in a knot differ, even where equal vertices stand in them.
            if vertices[at] != NONE && (knot.is_some() || !is_repeat(vertices, at)) {
                return Some((block, above, at, vertices[at]));
            }
        }
    }
}

#[inline(always)]
fn is_repeat(sorted: &[u32], at: usize) -> bool {
    at > 0 && sorted[at - 1] == sorted[at]
}

impl Board for Trees<'_> {
    type Piece = Tree;

    /// Listing moves adds to the forest, so other threads would only wait for it.
    fn for_helper(&self) -> Option<Self> {
        None
    }

    fn piece_bytes(&self) -> usize {
        size_of::<Tree>()
    }

    fn work_per_move(&self) -> usize {
        40 * (1 + self.last_work)
    }

    fn held_bytes(&self) -> usize {
        // A full forest ends the search as a full budget does.
        if self.forest.is_full() {
            usize::MAX / 8
        } else {
            self.forest.bytes() - self.first_bytes
        }
    }

    fn start(&mut self, listing: &mut Listing<Tree>) {
        listing.pieces.push(self.start);
        listing.end_move(0);
    }

    fn open(&mut self, piece: &Tree) {
        self.waiting.clear();
        self.waiting.push((piece.number, NONE, 0));
    }

    #[inline(always)]
    fn list_more(&mut self, listing: &mut Listing<Tree>) {
        let Some((block, above, at, vertex)) = self.next_vertex() else {
            return;
        };
        let mut left = std::mem::take(&mut self.scratch);
        self.last_work = 0;
        let others = self.pick_within(block, at, above, &mut left);
        for at in 0..self.forest.list(vertex).len() {
            let lower = self.forest.list(vertex)[at];
            self.pick_above(lower, &mut left);
            if !is_repeat(self.forest.list(vertex), at) {
                let above = self.forest.changed(vertex, at, others);
                self.waiting.push((lower, above, 0));
            }
        }
        // Two equal pieces add up to 0, and a star would fill the memory with them.
        left.sort_unstable();
        for equal in left.chunk_by(|a, b| a == b) {
            if equal.len() % 2 == 1 {
                listing.pieces.push(self.forest.tree(equal[0]));
            }
        }
        listing.end_move(0);
        self.last_work += left.len();
        left.clear();
        self.scratch = left;
    }

    #[inline(always)]
    fn key(piece: &Tree) -> Key<'_> {
        Key::Short(piece.number.into())
    }

    fn size(&self, piece: &Tree) -> u32 {
        piece.size.saturating_mul(5).min(1 << 24)
    }
}
