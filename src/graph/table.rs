//! What is known of each piece, in a hash table that threads share with no lock.
//!
//! The table never grows while it is shared. When it is full the search stops, the table grows,
//! and the search starts again, finding all its finished work here.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use zerocopy::FromBytes;

use crate::pages::Pages;
use crate::{Error, Job, Result};

/// The low 31 bits mark values that a piece does not have, and the next that a thread is searching
/// it. The high half is 1 more than its value, or 0. Facts are only ever added, by OR.
#[derive(Clone, Copy, Default)]
pub struct Facts(pub u64);

impl Facts {
    pub const BUSY: u64 = 1 << 31;

    pub fn of_value(value: u32) -> Self {
        Self((u64::from(value) + 1) << 32)
    }

    /// A large value is not remembered, which costs only time.
    pub fn excluding(value: u32) -> Self {
        Self(if value < 31 { 1 << value } else { 0 })
    }

    pub fn value(self) -> Option<u32> {
        ((self.0 >> 32) as u32).checked_sub(1)
    }

    pub fn excludes(self, value: u32) -> bool {
        self.0 & Self::excluding(value).0 != 0
    }

    #[inline(always)]
    pub fn excluded_count(self) -> u32 {
        (self.0 & (Self::BUSY - 1)).count_ones()
    }

    pub fn read(entry: &AtomicU64) -> Self {
        Self(entry.load(Relaxed))
    }

    pub fn add_to(self, entry: &AtomicU64) {
        entry.fetch_or(self.0, Relaxed);
    }
}

/// There is no room for another entry.
pub struct Full;

const FIRST_SLOTS: usize = 1 << 10;

/// A slot is a *name*, which is never 0, and facts. A short key is its own name. The name of a long
/// one is its hash in the high half, and in the low half its place in `keys`.
pub struct Table {
    slots: Pages<[u64; 2]>,
    /// Each long key, after its length. Place 0 is not used.
    keys: Pages<u64>,
    has_long_keys: bool,
    entries: AtomicUsize,
    key_words: AtomicUsize,
}

impl Table {
    pub fn new(has_long_keys: bool) -> Result<Self> {
        Ok(Self {
            slots: Pages::new(FIRST_SLOTS)?,
            keys: Pages::new(if has_long_keys { FIRST_SLOTS } else { 0 })?,
            has_long_keys,
            entries: AtomicUsize::new(0),
            key_words: AtomicUsize::new(1),
        })
    }

    pub fn bytes(&self) -> usize {
        16 * self.slots.len() + 8 * self.keys.len()
    }

    /// Enlarges whatever is full. The old and the new must both fit beside `other_bytes`.
    pub fn grow(&mut self, other_bytes: usize, job: &Job) -> Result<()> {
        let afford = |table: &Self, more: usize| {
            job.afford((other_bytes + table.bytes()) as f64 + more as f64)
        };
        let wanted = *self.key_words.get_mut();
        if self.has_long_keys && wanted > self.keys.len() {
            let count = wanted.saturating_mul(2);
            afford(self, count.saturating_mul(8))?;
            u32::try_from(count).map_err(|_| Error::FULL_SEARCH)?;
            let mut keys = Pages::new(count)?;
            keys[..self.keys.len()].copy_from_slice(&self.keys);
            self.keys = keys;
        }
        if *self.entries.get_mut() >= most_entries(self.slots.len()) {
            // A small table grows fast, to start the search again less often.
            let is_small =
                self.slots.len() < 1 << 18 && afford(self, 128 * self.slots.len()).is_ok();
            let count = self.slots.len() * if is_small { 4 } else { 2 };
            afford(self, count.saturating_mul(16))?;
            let mut pages = Pages::new(count)?;
            let slots: &mut [[u64; 2]] = &mut pages;
            for chunk in self.slots.chunks(1 << 16) {
                job.pause()?;
                for &slot in chunk.iter().filter(|slot| slot[0] != 0) {
                    let mut at = home(slot[0] >> (32 * u32::from(self.has_long_keys)), count);
                    while slots[at][0] != 0 {
                        at = (at + 1) & (count - 1);
                    }
                    slots[at] = slot;
                }
            }
            self.slots = pages;
        }
        Ok(())
    }

    pub fn share(&mut self) -> Shared<'_> {
        let aligned = "the pages hold whole words";
        Shared {
            slots: FromBytes::mut_from_bytes(bytemuck::cast_slice_mut(&mut self.slots))
                .map(|s: &mut [[AtomicU64; 2]]| &*s)
                .expect(aligned),
            keys: FromBytes::mut_from_bytes(bytemuck::cast_slice_mut(&mut self.keys))
                .map(|s: &mut [AtomicU64]| &*s)
                .expect(aligned),
            entries: &self.entries,
            key_words: &self.key_words,
        }
    }
}

fn most_entries(slots: usize) -> usize {
    slots / 8 * 5
}

/// The first slot to try. The number of slots is a power of two.
#[inline(always)]
fn home(hash: u64, slots: usize) -> usize {
    ((hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - slots.trailing_zeros()))
        as usize
}

#[derive(Clone, Copy)]
pub struct Shared<'a> {
    slots: &'a [[AtomicU64; 2]],
    keys: &'a [AtomicU64],
    entries: &'a AtomicUsize,
    key_words: &'a AtomicUsize,
}

/// A name, and the facts that go with it.
pub type Entry<'a> = (u64, &'a AtomicU64);

impl<'a> Shared<'a> {
    pub fn entries(self) -> usize {
        self.entries.load(Relaxed)
    }

    /// Starts to fetch a slot from memory. Many such loads run at once.
    #[inline(always)]
    pub fn touch(self, hash: u64) -> u64 {
        self.slots[home(hash, self.slots.len())][0].load(Relaxed)
    }

    /// The entry whose name passes the test. `hash` is a short key, or the hash of a long one.
    #[inline(always)]
    pub fn find(self, hash: u64, is_it: impl Fn(u64) -> bool) -> Option<Entry<'a>> {
        let mut at = home(hash, self.slots.len());
        loop {
            let [name, facts] = &self.slots[at];
            match name.load(Acquire) {
                0 => return None,
                name if is_it(name) => return Some((name, facts)),
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Adds an entry that `find` did not find, unless another thread has added it since.
    pub fn insert(
        self,
        hash: u64,
        name: u64,
        is_it: impl Fn(u64) -> bool,
    ) -> std::result::Result<Entry<'a>, Full> {
        if self.entries.fetch_add(1, Relaxed) >= most_entries(self.slots.len()) {
            return Err(Full);
        }
        let mut at = home(hash, self.slots.len());
        loop {
            let [slot, facts] = &self.slots[at];
            match slot.compare_exchange(0, name, Release, Acquire) {
                Ok(_) => return Ok((name, facts)),
                Err(other) if is_it(other) => return Ok((other, facts)),
                Err(_) => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// The entry of a long key, which is added if it is new.
    pub fn entry_of_key(self, hash: u32, key: &[u64]) -> std::result::Result<Entry<'a>, Full> {
        let is_it = |name| self.names_key(name, hash, key);
        match self.find(hash.into(), is_it) {
            Some(entry) => Ok(entry),
            None => self.insert(hash.into(), self.store_key(hash, key)?, is_it),
        }
    }

    /// Stores a long key, and gives its name.
    fn store_key(self, hash: u32, key: &[u64]) -> std::result::Result<u64, Full> {
        let place = self.key_words.fetch_add(key.len() + 1, Relaxed);
        let room = self.keys.get(place..=place + key.len()).ok_or(Full)?;
        room[0].store(key.len() as u64, Relaxed);
        room[1..]
            .iter()
            .zip(key)
            .for_each(|(word, &bits)| word.store(bits, Relaxed));
        Ok(u64::from(hash) << 32 | place as u64)
    }

    /// Whether this is the name of exactly this long key.
    #[inline(always)]
    pub fn names_key(self, name: u64, hash: u32, key: &[u64]) -> bool {
        (name >> 32) as u32 == hash && {
            let stored = &self.keys[name as u32 as usize..];
            stored[0].load(Relaxed) == key.len() as u64
                && stored[1..]
                    .iter()
                    .zip(key)
                    .all(|(word, &bits)| word.load(Relaxed) == bits)
        }
    }
}
