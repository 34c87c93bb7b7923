//! The board of a tree of cliques. A piece is a number in the forest, and no shape is worked out.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::board::{Board, Recalled};
use super::forest::{Forest, Tree};
use super::table::{Facts, Full, Shared};

pub struct Trees<'a> {
    pub forest: &'a Mutex<Forest>,
    pub tree: Tree,
}

/// Trees share the table of long keys. No shape has this key, since a shape's first bit is 1.
fn key_of(tree: Tree) -> (u32, [u64; 1]) {
    let hash = tree.number.wrapping_mul(0x9e37_79b9);
    (hash, [u64::from(tree.number) << 1])
}

pub fn locked(forest: &Mutex<Forest>) -> MutexGuard<'_, Forest> {
    forest.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Board for Trees<'_> {
    type Piece = Tree;

    fn piece_bytes(&self) -> usize {
        size_of::<Tree>()
    }

    fn held_bytes(&self) -> usize {
        let forest = locked(self.forest);
        // A full forest ends the search as a full budget does.
        if forest.is_full() {
            usize::MAX / 8
        } else {
            forest.bytes()
        }
    }

    fn start(&mut self, pieces: &mut Vec<Tree>) {
        pieces.push(self.tree);
    }

    fn for_each_move<E>(
        &mut self,
        piece: &Tree,
        pieces: &mut Vec<Tree>,
        mut done: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        locked(self.forest).for_each_move(*piece, |left| {
            pieces.extend(left);
            done(pieces.len())
        })
    }

    fn touch(&self, _: &Tree, _: Shared) -> u64 {
        0
    }

    fn recall(&mut self, piece: &Tree, table: Shared) -> Recalled {
        let (hash, key) = key_of(*piece);
        let entry = table.find(hash.into(), |name| table.names_key(name, hash, &key));
        Recalled {
            facts: entry.map_or_else(Facts::default, |(_, facts)| Facts::read(facts)),
            size: piece.size.saturating_mul(5).min(1 << 24),
            hash,
        }
    }

    fn are_equal(&mut self, a: &Tree, b: &Tree) -> bool {
        a == b
    }

    fn entry<'t>(&mut self, piece: &Tree, table: Shared<'t>) -> Result<&'t AtomicU64, Full> {
        let (hash, key) = key_of(*piece);
        Ok(table.entry_of_key(hash, &key)?.1)
    }
}
