//! Lists of numbers, each stored once and named by its index. No allocation here can abort.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::{Error, Result};

#[derive(Default)]
pub struct Interner {
    items: Vec<u32>,
    ends: Vec<u32>,
    index: HashTable<u32>,
}

pub fn hash(list: &[u32]) -> u64 {
    FixedState::default().hash_one(list)
}

fn slice<'a>(items: &'a [u32], ends: &[u32], id: u32) -> &'a [u32] {
    let start = id.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &items[start as usize..ends[id as usize] as usize]
}

impl Interner {
    pub fn get(&self, id: u32) -> &[u32] {
        slice(&self.items, &self.ends, id)
    }

    pub fn find(&self, list: &[u32]) -> Option<u32> {
        self.index
            .find(hash(list), |&id| self.get(id) == list)
            .copied()
    }

    /// The index of the list. A new one gets the next.
    pub fn intern(&mut self, list: &[u32]) -> Result<u32> {
        if let Some(id) = self.find(list) {
            return Ok(id);
        }
        let Self { items, ends, index } = self;
        let end = u32::try_from(items.len() + list.len()).map_err(|_| Error::FULL_SEARCH)?;
        reserve(items, list.len())?;
        reserve(ends, 1)?;
        index
            .try_reserve(1, |&id| hash(slice(items, ends, id)))
            .map_err(|_| Error::OutOfMemory)?;
        let id = ends.len() as u32;
        items.extend(list);
        ends.push(end);
        index.insert_unique(hash(list), id, |&id| hash(slice(items, ends, id)));
        Ok(id)
    }

    pub fn bytes(&self) -> usize {
        4 * (self.items.capacity() + self.ends.capacity()) + self.index.allocation_size()
    }
}

/// Grows by a quarter, as doubling would leave much of the budget unused.
fn reserve(list: &mut Vec<u32>, more: usize) -> Result<()> {
    if list.capacity() - list.len() < more {
        list.try_reserve_exact(more + list.len() / 4)?;
    }
    Ok(())
}
