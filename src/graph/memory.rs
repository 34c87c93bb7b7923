//! The tables that a solver keeps from one question to the next.

use super::adjacency::Graph;
use super::table::{Shared, Table};
use crate::{Job, Result};

/// A table of sets serves only its own graph, so that of a graph long unused is dropped.
const MOST_GRAPHS: usize = 4;
/// Facts that are kept by shape are copied to their cheap keys only to save time. A tuned choice.
const MOST_BYTES_OF_COPIES: usize = 48 << 20;

/// Whose cheap keys a table has.
#[derive(PartialEq)]
pub enum Owner {
    /// The boards of Cram that have this width.
    Cram(u32),
    Forest,
    /// A connected graph, and the moves of some game that are its vertices.
    Sets(Graph, Vec<u32>),
}

#[derive(Default)]
pub struct Memory {
    shapes: Option<Table>,
    /// The table that was used last comes last.
    owned: Vec<(Owner, Table)>,
}

impl Memory {
    pub fn bytes(&self) -> usize {
        let tables = self.owned.iter().map(|(_, table)| table);
        let graphs = self.graphs().map(|(graph, _)| graph.bytes());
        (tables.chain(&self.shapes).map(Table::bytes))
            .chain(graphs)
            .sum()
    }

    /// The graphs that have a table, with their moves, from the one that was used last.
    pub fn graphs(&self) -> impl Iterator<Item = (&Graph, &[u32])> {
        self.owned
            .iter()
            .rev()
            .filter_map(|(owner, _)| match owner {
                Owner::Sets(graph, moves) => Some((graph, moves.as_slice())),
                _ => None,
            })
    }

    /// The tables for a search. `other_bytes` is what is in use outside this memory.
    pub fn room_for(&mut self, owner: Owner, other_bytes: usize) -> Result<Room<'_>> {
        let has_long_keys = matches!(&owner, Owner::Sets(graph, _) if graph.len() > 64);
        let table = match self.owned.iter().position(|(other, _)| *other == owner) {
            Some(at) => self.owned.remove(at).1,
            None => Table::new(has_long_keys)?,
        };
        self.owned.push((owner, table));
        let mut graphs = self.graphs().count();
        self.owned.retain(|(owner, _)| {
            let goes = graphs > MOST_GRAPHS && matches!(owner, Owner::Sets(..));
            graphs -= usize::from(goes);
            !goes
        });
        let all_bytes = other_bytes + self.bytes();
        let (_, own) = self.owned.last_mut().expect("it was just added");
        let other_bytes = all_bytes - own.bytes() - self.shapes.as_ref().map_or(0, Table::bytes);
        let shapes = match &mut self.shapes {
            Some(shapes) => shapes,
            none => none.insert(Table::new(true)?),
        };
        Ok(Room {
            shapes_at_drop: shapes.share().entries(),
            own,
            shapes,
            other_bytes,
        })
    }
}

/// The two tables of one search, as its threads share them.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    /// Pieces by the cheap keys of one board.
    pub own: Shared<'a>,
    /// Pieces of any graph, by their shapes.
    pub shapes: Shared<'a>,
}

/// The two tables of one search, and the memory beside them.
pub struct Room<'a> {
    own: &'a mut Table,
    shapes: &'a mut Table,
    other_bytes: usize,
    /// How many shapes there were when the search began, or last dropped its copies.
    shapes_at_drop: usize,
}

impl Room<'_> {
    /// All the memory that is in use.
    pub fn bytes(&self) -> usize {
        self.other_bytes + self.own.bytes() + self.shapes.bytes()
    }

    pub fn share(&mut self) -> Tables<'_> {
        Tables {
            own: self.own.share(),
            shapes: self.shapes.share(),
        }
    }

    /// Enlarges whatever is full.
    pub fn grow(&mut self, more_entries: usize, job: &Job) -> Result<()> {
        let beside_own = self.other_bytes + self.shapes.bytes();
        // A search that starts again makes some copies again. So dropping them is worth it only if
        // the search has found many new shapes since, and else it could go on for ever.
        let shapes = self.shapes.share().entries();
        let has_advanced = shapes - self.shapes_at_drop > self.own.share().entries() / 32;
        if has_advanced && self.own.bytes() > MOST_BYTES_OF_COPIES.min(job.max_memory / 16) {
            let entries = self.own.share().entries();
            self.own.drop_copies(beside_own, job)?;
            if self.own.share().entries() < entries {
                self.shapes_at_drop = shapes;
            }
        }
        self.own.grow(more_entries, beside_own, job)?;
        self.shapes
            .grow(0, self.other_bytes + self.own.bytes(), job)
    }
}
