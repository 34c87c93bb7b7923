//! The board of Node-Kayles on any graph. A piece is a set of vertices, and its key is its shape.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicU64;

use foldhash::fast::FixedState;

use super::adjacency::Graph;
use super::board::{Board, Recalled};
use super::mirror::{self, NO_IMAGE};
use super::sets::Set;
use super::shape::Shape;
use super::table::{Facts, Full, Shared};

/// A tuned choice: a larger cache misses the processor's own too often to gain.
const MOST_NOTES: usize = 1 << 20;

/// Each vertex of a graph, with its neighbours.
pub fn closed_neighbourhoods<S: Set>(graph: &Graph) -> Vec<S> {
    let of = |vertex: u32| {
        let mut set = S::empty(graph.len());
        graph
            .around(vertex)
            .iter()
            .chain([&vertex])
            .for_each(|&v| set.toggle(v as usize));
        set
    };
    (0..graph.len() as u32).map(of).collect()
}

/// What this thread last found for a set of vertices, so that its key need not be written again.
#[derive(Clone)]
struct Note<S> {
    piece: S,
    /// Its name in the table, or 0 if it was not there.
    name: u64,
    found: Recalled,
}

pub struct Vertices<'a, S> {
    closed: &'a [S],
    notes: Vec<Note<S>>,
    most_notes: usize,
    misses: usize,
    /// The last piece that was keyed, as a graph of its own.
    graph: Graph,
    shape: Shape,
    numbers: Vec<u32>,
}

impl<'a, S: Set> Vertices<'a, S> {
    /// The graph must be connected.
    pub fn new(closed: &'a [S], most_bytes: usize) -> Self {
        let (graph, shape, notes) = Default::default();
        let numbers = vec![0; closed.len()];
        let mut board = Self {
            closed,
            notes,
            most_notes: 0,
            misses: 0,
            graph,
            shape,
            numbers,
        };
        board.most_notes =
            MOST_NOTES.min(most_bytes / (board.piece_bytes() + size_of::<Note<S>>()));
        board.make_notes(if board.most_notes < 64 { 1 } else { 64 });
        board
    }

    #[cold]
    fn make_notes(&mut self, count: usize) {
        let blank = Note {
            piece: S::empty(self.closed.len()),
            name: 0,
            found: Recalled::default(),
        };
        for note in std::mem::replace(&mut self.notes, vec![blank; count]) {
            let at = self.note_for(&note.piece);
            self.notes[at] = note;
        }
        self.misses = 0;
    }

    #[inline(always)]
    fn note_for(&self, piece: &S) -> usize {
        let hash = piece.as_ref().iter().fold(0, |hash: u64, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        });
        hash as usize & (self.notes.len() - 1)
    }

    /// Neighbours with the same closed neighbourhood go together and act alike, so one is enough.
    #[inline(always)]
    fn without_twins(&self, piece: &S) -> S {
        let mut kept = piece.clone();
        // The last vertex with each hash of a neighbourhood. A clash only misses a twin.
        let mut last = [u32::MAX; 256];
        for vertex in piece.members() {
            let own = self.closed[vertex].with(piece, |a, b| a & b);
            let hash = own.as_ref().iter().fold(0_u64, |all, word| {
                (all ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            });
            let other = std::mem::replace(&mut last[(hash >> 56) as usize], vertex as u32);
            if other != u32::MAX && self.closed[other as usize].with(piece, |a, b| a & b) == own {
                kept.toggle(vertex);
            }
        }
        kept
    }

    /// Writes the key of a piece into `shape`, and gives its hash.
    #[inline(always)]
    fn write_key(&mut self, piece: &S) -> u32 {
        let kept = self.without_twins(piece);
        for (number, vertex) in kept.members().enumerate() {
            self.numbers[vertex] = number as u32;
        }
        self.graph.clear();
        for vertex in kept.members() {
            let mut around = self.closed[vertex].with(&kept, |a, b| a & b);
            around.toggle(vertex);
            self.graph
                .push(around.members().map(|other| self.numbers[other]));
        }
        self.shape.write_key(&self.graph);
        (FixedState::default().hash_one(&self.shape.key) >> 32) as u32
    }

    /// The size of the last piece that was keyed. The weight of its edges is a tuned choice.
    fn size(&self) -> u32 {
        (8 * self.graph.len() + self.graph.links()).min(1 << 24) as u32
    }

    /// Whether the last piece that was keyed has a mirror.
    fn has_mirror(&self) -> bool {
        let (mut images, order) = (vec![NO_IMAGE; self.graph.len()], &self.shape.order);
        mirror::extend(&self.graph, &self.shape.colours, order, order, &mut images)
    }

    /// Keys a piece, looks it up, and makes a note of that.
    #[inline(always)]
    fn study(&mut self, piece: &S, table: Shared) -> Note<S> {
        let hash = self.write_key(piece);
        let entry = table.find(hash.into(), |name| {
            table.names_key(name, hash, &self.shape.key)
        });
        let (name, mut facts) =
            entry.map_or_else(Default::default, |(name, facts)| (name, Facts::read(facts)));
        if self.graph.len() == 1 {
            facts = Facts::of_value(1);
        } else if name == 0 && self.shape.colours_pair_up() && self.has_mirror() {
            facts = Facts::of_value(0);
        }
        let size = self.size();
        Note {
            piece: piece.clone(),
            name,
            found: Recalled { facts, size, hash },
        }
    }
}

impl<S: Set> Board for Vertices<'_, S> {
    type Piece = S;

    fn piece_bytes(&self) -> usize {
        size_of::<S>().max(self.closed.len() / 8 + 16)
    }

    fn start(&mut self, pieces: &mut Vec<S>) {
        let mut all = S::empty(self.closed.len());
        (0..self.closed.len()).for_each(|vertex| all.toggle(vertex));
        pieces.push(all);
    }

    #[inline(always)]
    fn for_each_move<E>(
        &mut self,
        piece: &S,
        pieces: &mut Vec<S>,
        mut done: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let kept = self.without_twins(piece);
        for vertex in kept.members() {
            let mut rest = kept.with(&self.closed[vertex], |a, b| a & !b);
            let mut lone = None;
            while let Some(first) = rest.first() {
                // Invariant: `open` has the component's vertices whose neighbours may be in `rest`.
                let (mut component, mut open) = (rest.clone(), S::empty(self.closed.len()));
                open.toggle(first);
                rest.toggle(first);
                while let Some(next) = open.first().filter(|_| rest.first().is_some()) {
                    open.toggle(next);
                    for ((open, rest), around) in open
                        .as_mut()
                        .iter_mut()
                        .zip(rest.as_mut())
                        .zip(self.closed[next].as_ref())
                    {
                        *open |= *rest & around;
                        *rest &= !around;
                    }
                }
                component.update(&rest, |a, b| a & !b);
                // Lone vertices cancel in pairs, or a star would fill the memory with them.
                if component.count() > 1 {
                    pieces.push(component);
                } else if lone.take().is_none() {
                    lone = Some(component);
                }
            }
            pieces.extend(lone);
            done(pieces.len())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn touch(&self, piece: &S, _: Shared) -> u64 {
        self.notes[self.note_for(piece)].name
    }

    #[inline(always)]
    fn recall(&mut self, piece: &S, table: Shared) -> Recalled {
        if piece.count() < 3 {
            return Recalled {
                facts: Facts::of_value(1),
                size: 1,
                hash: 0,
            };
        }
        let at = self.note_for(piece);
        let note = &mut self.notes[at];
        if note.piece == *piece {
            if note.found.facts.value().is_some() {
                return note.found;
            }
            // A hash proves that a piece is absent, but only its key that it is there.
            let (name, hash) = (note.name, u64::from(note.found.hash));
            match table.find(hash, |other| {
                if name == 0 {
                    other >> 32 == hash
                } else {
                    other == name
                }
            }) {
                None => return note.found,
                Some((_, facts)) if name != 0 => {
                    note.found.facts = Facts::read(facts);
                    return note.found;
                }
                Some(_) => {}
            }
        }
        self.notes[at] = self.study(piece, table);
        let found = self.notes[at].found;
        self.misses += 1;
        if self.misses > self.notes.len()
            && 5 * self.notes.len() <= self.most_notes + self.most_notes / 4
        {
            self.make_notes(4 * self.notes.len());
        }
        found
    }

    fn are_equal(&mut self, a: &S, b: &S) -> bool {
        self.write_key(a);
        let key = self.shape.key.clone();
        self.write_key(b);
        key == self.shape.key
    }

    fn entry<'t>(&mut self, piece: &S, table: Shared<'t>) -> Result<&'t AtomicU64, Full> {
        let at = self.note_for(piece);
        let note = &self.notes[at];
        if note.piece == *piece
            && note.name != 0
            && let Some((_, facts)) = table.find(note.found.hash.into(), |name| name == note.name)
        {
            return Ok(facts);
        }
        let hash = self.write_key(piece);
        let (name, facts) = table.entry_of_key(hash, &self.shape.key)?;
        let found = Recalled {
            facts: Facts::read(facts),
            size: self.size(),
            hash,
        };
        self.notes[at] = Note {
            piece: piece.clone(),
            name,
            found,
        };
        Ok(facts)
    }
}
