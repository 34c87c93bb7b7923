//! The connected pieces that each move leaves of a set of vertices.

use super::board::Listing;
use super::sets::Set;

/// Several moves are worked on at once, in loops that the compiler turns into vector code.
const LANES: usize = 8;
type Lanes = [u64; LANES];

/// The moves of one set that are still to be listed.
pub struct Splitter<'a, S> {
    closed: &'a [S],
    set: S,
    vertices: Vec<usize>,
    listed: usize,
    /// If a set is one word: the bit of each vertex, and its neighbours in the set.
    words: Vec<(u64, u64)>,
}

impl<'a, S: Set> Splitter<'a, S> {
    pub fn new(closed: &'a [S]) -> Self {
        Self {
            closed,
            set: S::empty(closed.len()),
            vertices: Vec::new(),
            listed: 0,
            words: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn open(&mut self, set: S) {
        self.vertices.clear();
        self.words.clear();
        for vertex in set.members() {
            self.vertices.push(vertex);
            if let [word] = *set.as_ref() {
                let bit = 1 << vertex;
                (self.words).push((bit, self.closed[vertex].as_ref()[0] & word & !bit));
            }
        }
        (self.set, self.listed) = (set, 0);
    }

    #[inline(always)]
    pub fn list_more(&mut self, listing: &mut Listing<S>) {
        // One move in a huge graph is work enough between two chances to stop.
        let most = (4 * LANES / self.set.as_ref().len()).clamp(1, LANES);
        let some = self.listed..self.vertices.len().min(self.listed + most);
        self.listed = some.end;
        let [word] = *self.set.as_ref() else {
            for &vertex in &self.vertices[some] {
                let mut rest = self.set.clone();
                rest.update(&self.closed[vertex], |a, b| a & !b);
                self.finish(S::empty(self.closed.len()), rest, 0, listing);
            }
            return;
        };
        if some.is_empty() {
            return;
        }
        let mut rest = [0; LANES];
        for (rest, (bit, around)) in rest.iter_mut().zip(&self.words[some.clone()]) {
            *rest = word & !(bit | around);
        }
        let (main, joined) = self.sweep(rest);
        for at in 0..some.len() {
            let [mut own_main, mut others] = [self.set.clone(), self.set.clone()];
            (own_main.as_mut()[0], others.as_mut()[0]) = (main[at], joined[at] & !main[at]);
            let lone = (rest[at] & !joined[at]).count_ones();
            self.finish(own_main, others, lone, listing);
        }
    }

    /// For each of some sets: a connected part of it, which is empty or has three vertices or more,
    /// and all its vertices that have a neighbour. The part is most often a whole piece.
    #[inline(always)]
    fn sweep(&self, sets: Lanes) -> (Lanes, Lanes) {
        let (mut once, mut twice) = ([0; LANES], [0; LANES]);
        for &(bit, around) in &self.words {
            for at in 0..LANES {
                let own = if sets[at] & bit == 0 { 0 } else { around };
                twice[at] |= once[at] & own;
                once[at] |= own;
            }
        }
        let mut main = [0; LANES];
        for at in 0..LANES {
            once[at] &= sets[at];
            let inner = twice[at] & sets[at];
            main[at] = inner & inner.wrapping_neg();
        }
        for &vertex in &self.words {
            spread(&mut main, &sets, vertex);
        }
        for &vertex in self.words.iter().rev() {
            spread(&mut main, &sets, vertex);
        }
        (main, once)
    }

    /// Lists a move that leaves the connected or empty set `main`, the vertices `others`, and so
    /// many `small` pieces. A piece of one or two vertices has the value 1, and is not listed.
    #[inline(always)]
    fn finish(&self, mut main: S, mut others: S, mut small: u32, listing: &mut Listing<S>) {
        while !others.is_empty() {
            let (mut piece, mut open) = (others.clone(), S::empty(self.closed.len()));
            let (mut reached, mut next) = (open.clone(), others.pop());
            // Invariant: the piece's vertices whose neighbours are not yet in `reached` are `next`
            // and those in `open`. Its vertices that are not yet found are among `others`.
            while let Some(vertex) = next {
                let words = (open.as_mut().iter_mut().zip(others.as_mut())).zip(reached.as_mut());
                for (((open, others), reached), around) in words.zip(self.closed[vertex].as_ref()) {
                    *open |= *others & around;
                    *others &= !around;
                    *reached |= around;
                }
                next = open.pop();
            }
            piece.update(&others, |a, b| a & !b);
            if reached.count_within(&main) > 0 {
                main.update(&piece, |a, b| a | b);
            } else if piece.count() < 3 {
                small += 1;
            } else {
                listing.pieces.push(piece);
            }
        }
        if !main.is_empty() {
            listing.pieces.push(main);
        }
        listing.end_move(small % 2);
    }
}

/// Each part that has this vertex gains the vertex's neighbours in its set.
#[inline(always)]
fn spread(parts: &mut Lanes, sets: &Lanes, (bit, around): (u64, u64)) {
    for at in 0..LANES {
        parts[at] |= if parts[at] & bit == 0 {
            0
        } else {
            around & sets[at]
        };
    }
}
