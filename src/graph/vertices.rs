//! The board of Node-Kayles on any graph. A piece is a set of vertices, which is its cheap key.
//!
//! The key of its shape costs about as much as listing its moves. So, except near the start, that
//! is written only when the set settles nothing, and only at the sizes where shapes recur.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;

use super::adjacency::Graph;
use super::board::{Board, Listing};
use super::mirror::{self, NO_IMAGE};
use super::sets::Set;
use super::shape::Shape;
use super::split::Splitter;
use super::table::{Facts, Full, Key, Shared};

// Keys of shapes are written for a size of piece while that size has credit. A key that finds
// nothing new costs 1, and any other earns 1. All sizes also earn 1 for so many pieces asked about,
// so a size that is rare in a long search keeps its keys. These are tuned choices.
const FIRST_CREDIT: i64 = 30;
const ASKED_PER_CREDIT: i64 = 512;

/// Each vertex of a graph with its neighbours, and the set of some vertices.
///
/// Vertices with more neighbours get earlier bits, so the first bit of a set is seldom cut off.
pub fn as_sets<S: Set>(graph: &Graph, some: &[u32]) -> (Vec<S>, S) {
    let mut order: Vec<u32> = (0..graph.len() as u32).collect();
    order.sort_by_key(|&vertex| Reverse(graph.around(vertex).len()));
    let mut bits = vec![0; graph.len()];
    for (bit, &vertex) in order.iter().enumerate() {
        bits[vertex as usize] = bit;
    }
    let set_of = |vertices: &[u32]| {
        let mut set = S::empty(graph.len());
        (vertices.iter()).for_each(|&vertex| set.toggle(bits[vertex as usize]));
        set
    };
    let closed = |&vertex: &u32| set_of(&[graph.around(vertex), &[vertex]].concat());
    (order.iter().map(closed).collect(), set_of(some))
}

pub struct Vertices<'a, S> {
    closed: &'a [S],
    start: S,
    splitter: Splitter<'a, S>,
    credits: Vec<i64>,
    /// How many pieces were not settled by their sets.
    asked: i64,
    /// The last piece that was keyed, as a graph of its own.
    graph: Graph,
    shape: Shape,
    numbers: Vec<u32>,
}

impl<'a, S: Set> Vertices<'a, S> {
    /// `start` must be connected.
    pub fn new(closed: &'a [S], start: S) -> Self {
        Self {
            closed,
            start,
            splitter: Splitter::new(closed),
            credits: vec![FIRST_CREDIT; closed.len() + 1],
            asked: 0,
            graph: Graph::default(),
            shape: Shape::default(),
            numbers: vec![0; closed.len()],
        }
    }

    /// Neighbours with the same closed neighbourhood go together and act alike, so one is enough.
    #[inline(always)]
    fn without_twins(&self, piece: &S) -> S {
        let mut kept = piece.clone();
        // The last vertex with each hash of a neighbourhood. A clash only misses a twin.
        let mut last = [u32::MAX; 256];
        let around = |vertex: usize| self.closed[vertex].words_within(piece);
        for vertex in piece.members() {
            let mix = |all: u64, word: u64| (all ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let hash = around(vertex).fold(0, mix) >> 56;
            let other = std::mem::replace(&mut last[hash as usize], vertex as u32);
            if other != u32::MAX && around(other as usize).eq(around(vertex)) {
                kept.toggle(vertex);
            }
        }
        kept
    }

    /// Writes the key of a piece into `shape`.
    #[inline(always)]
    fn write_key(&mut self, piece: &S) {
        let kept = self.without_twins(piece);
        for (number, vertex) in kept.members().enumerate() {
            self.numbers[vertex] = number as u32;
        }
        self.graph.clear();
        for vertex in kept.members() {
            let closed = self.closed[vertex].members_within(&kept);
            let around = closed.filter(|&other| other != vertex);
            self.graph.push(around.map(|other| self.numbers[other]));
        }
        self.shape.write_key(&self.graph);
    }

    /// Whether the last piece that was keyed has a mirror.
    fn has_mirror(&self) -> bool {
        let (mut images, order) = (vec![NO_IMAGE; self.graph.len()], &self.shape.order);
        mirror::extend(&self.graph, &self.shape.colours, order, order, &mut images)
    }
}

impl<S: Set> Board for Vertices<'_, S> {
    type Piece = S;

    fn for_helper(&self) -> Option<Self> {
        Some(Self::new(self.closed, self.start.clone()))
    }

    fn piece_bytes(&self) -> usize {
        size_of::<S>().max(self.closed.len() / 8 + 16)
    }

    fn work_per_move(&self) -> usize {
        40 + self.closed.len() * self.start.as_ref().len()
    }

    fn start(&mut self, listing: &mut Listing<S>) {
        listing.pieces.push(self.start.clone());
        listing.end_move(0);
    }

    #[inline(always)]
    fn open(&mut self, piece: &S) {
        self.splitter.open(self.without_twins(piece));
    }

    #[inline(always)]
    fn list_more(&mut self, listing: &mut Listing<S>) {
        self.splitter.list_more(listing);
    }

    #[inline(always)]
    fn key(piece: &S) -> Key<'_> {
        match piece.as_ref() {
            &[word] => Key::Short(word),
            words => Key::Long(words),
        }
    }

    #[inline(always)]
    fn size(&self, piece: &S) -> u32 {
        piece.count()
    }

    #[inline(always)]
    fn common_entry<'t>(
        &mut self,
        piece: &S,
        known: Facts,
        is_near_start: bool,
        shapes: Shared<'t>,
    ) -> Result<Option<&'t AtomicU64>, Full> {
        let size = piece.count() as usize;
        self.asked += 1;
        if !is_near_start && self.credits[size] + self.asked / ASKED_PER_CREDIT <= 0 {
            return Ok(None);
        }
        self.write_key(piece);
        let entry = shapes.entry(Key::Long(&self.shape.key))?;
        if Facts::read(entry).is_empty() && self.shape.colours_pair_up() && self.has_mirror() {
            Facts::of_value(0).add_to(entry);
        }
        let has_news = !Facts::read(entry).without(known).is_empty();
        if has_news {
            self.credits[size] += 1;
        } else if !is_near_start {
            self.credits[size] -= 1;
        }
        Ok(Some(entry))
    }
}
