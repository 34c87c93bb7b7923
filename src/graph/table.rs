//! What is known of each piece, in a hash table that threads share with no lock.
//!
//! The table never grows while it is shared. When it is full the search stops, the table grows,
//! and the search starts again, finding all its finished work here.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use foldhash::fast::FixedState;
use zerocopy::FromBytes;

use crate::pages::Pages;
use crate::simd::Simd;
use crate::{Error, Job, Result};

/// The low 30 bits mark values that a piece does not have, and the next two are flags. The high half
/// is 1 more than its value, or 0. Facts are only ever added, by OR.
#[derive(Clone, Copy, Default)]
pub struct Facts(pub u64);

impl Facts {
    /// Another table has these facts too.
    pub const COPIED: u64 = 1 << 30;
    /// A thread is searching the piece.
    pub const BUSY: u64 = 1 << 31;

    pub fn of_value(value: u32) -> Self {
        Self((u64::from(value) + 1) << 32)
    }

    /// A large value is not remembered, which costs only time.
    pub fn excluding(value: u32) -> Self {
        Self(if value < 30 { 1 << value } else { 0 })
    }

    pub fn value(self) -> Option<u32> {
        ((self.0 >> 32) as u32).checked_sub(1)
    }

    pub fn excludes(self, value: u32) -> bool {
        self.0 & Self::excluding(value).0 != 0
    }

    #[inline(always)]
    pub fn excluded_count(self) -> u32 {
        (self.0 & (Self::COPIED - 1)).count_ones()
    }

    /// These facts, but for some others and the flags.
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !(others.0 | Self::COPIED | Self::BUSY))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn read(entry: &AtomicU64) -> Self {
        Self(entry.load(Relaxed))
    }

    /// Copies what one entry says of a piece to another, unless they are the same entry.
    #[inline(always)]
    pub fn copy(from: &AtomicU64, to: &AtomicU64) {
        if !std::ptr::eq(from, to) {
            Self(from.load(Relaxed) & !Self::BUSY | Self::COPIED).add_to(to);
        }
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
        Self::with_room(FIRST_SLOTS, if has_long_keys { FIRST_SLOTS } else { 0 })
    }

    fn with_room(slots: usize, key_words: usize) -> Result<Self> {
        Ok(Self {
            slots: Pages::new(slots)?,
            keys: Pages::new(key_words)?,
            has_long_keys: key_words > 0,
            entries: AtomicUsize::new(0),
            key_words: AtomicUsize::new(1),
        })
    }

    pub fn bytes(&self) -> usize {
        16 * self.slots.len() + 8 * self.keys.len()
    }

    /// Makes room in a full table by dropping the copied entries, if those are most of it.
    pub fn drop_copies(&mut self, other_bytes: usize, job: &Job) -> Result<()> {
        let entries = *self.entries.get_mut();
        let is_full = entries >= most_entries(self.slots.len())
            || *self.key_words.get_mut() > self.keys.len().max(1);
        let is_kept = |&&[name, facts]: &&[u64; 2]| name != 0 && facts & Facts::COPIED == 0;
        if !is_full || 3 * self.slots.iter().filter(is_kept).count() > entries {
            return Ok(());
        }
        job.afford(other_bytes as f64 + 2.0 * self.bytes() as f64)?;
        let mut table = Self::with_room(self.slots.len(), self.keys.len())?;
        let shared = table.share();
        for chunk in self.slots.chunks(1 << 16) {
            job.pause()?;
            for &[name, facts] in chunk.iter().filter(is_kept) {
                let key = match self.keys.get(name as u32 as usize..) {
                    Some([count, words @ ..]) => Key::Long(&words[..*count as usize]),
                    _ => Key::Short(name),
                };
                let entry = shared.entry(key).map_err(|Full| Error::FULL_SEARCH)?;
                Facts(facts).add_to(entry);
            }
        }
        *self = table;
        Ok(())
    }

    /// Enlarges whatever is full, or has no room for so many more entries. The old and the new must
    /// both fit beside `other_bytes`.
    pub fn grow(&mut self, more_entries: usize, other_bytes: usize, job: &Job) -> Result<()> {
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
        while *self.entries.get_mut() + more_entries >= most_entries(self.slots.len()) {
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

/// One table has only short keys, which are never 0, or only long ones.
#[derive(Clone, Copy)]
pub enum Key<'k> {
    Short(u64),
    Long(&'k [u64]),
}

impl Key<'_> {
    #[inline(always)]
    fn hash(self) -> u64 {
        match self {
            Self::Short(word) => word,
            Self::Long(words) => FixedState::default().hash_one(words) >> 32,
        }
    }
}

impl<'a> Shared<'a> {
    pub fn entries(self) -> usize {
        self.entries.load(Relaxed)
    }

    /// Starts to fetch the slot at which the search for a key begins.
    #[inline(always)]
    pub fn prefetch<S: Simd>(self, simd: S, key: Key) {
        let [name, _] = &self.slots[home(key.hash(), self.slots.len())];
        if S::PREFETCHES {
            simd.prefetch(name);
        } else {
            // Several loads run at once too, though they hold up the work after them.
            std::hint::black_box(name.load(Relaxed));
        }
    }

    #[inline(always)]
    pub fn facts(self, key: Key) -> Facts {
        self.find(key, key.hash())
            .map_or(Facts::default(), Facts::read)
    }

    /// The facts of a key, which is added if it is new.
    #[inline(always)]
    pub fn entry(self, key: Key) -> std::result::Result<&'a AtomicU64, Full> {
        let hash = key.hash();
        self.find(key, hash)
            .map_or_else(|| self.insert(key, hash), Ok)
    }

    #[inline(always)]
    fn find(self, key: Key, hash: u64) -> Option<&'a AtomicU64> {
        let mut at = home(hash, self.slots.len());
        loop {
            let [name, facts] = &self.slots[at];
            match name.load(Acquire) {
                0 => return None,
                name if self.is_name_of(name, key, hash) => return Some(facts),
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Adds a key that `find` did not find, unless another thread has added it since.
    fn insert(self, key: Key, hash: u64) -> std::result::Result<&'a AtomicU64, Full> {
        let name = match key {
            Key::Short(word) => word,
            Key::Long(words) => hash << 32 | self.store(words)? as u64,
        };
        if self.entries.fetch_add(1, Relaxed) >= most_entries(self.slots.len()) {
            return Err(Full);
        }
        let mut at = home(hash, self.slots.len());
        loop {
            let [slot, facts] = &self.slots[at];
            match slot.compare_exchange(0, name, Release, Acquire) {
                Err(other) if !self.is_name_of(other, key, hash) => {
                    at = (at + 1) & (self.slots.len() - 1);
                }
                _ => return Ok(facts),
            }
        }
    }

    /// Stores a long key, and gives its place.
    fn store(self, key: &[u64]) -> std::result::Result<usize, Full> {
        let place = self.key_words.fetch_add(key.len() + 1, Relaxed);
        let room = self.keys.get(place..=place + key.len()).ok_or(Full)?;
        room[0].store(key.len() as u64, Relaxed);
        for (word, &bits) in room[1..].iter().zip(key) {
            word.store(bits, Relaxed);
        }
        Ok(place)
    }

    #[inline(always)]
    fn is_name_of(self, name: u64, key: Key, hash: u64) -> bool {
        let Key::Long(words) = key else {
            return name == hash;
        };
        name >> 32 == hash && {
            let stored = &self.keys[name as u32 as usize..];
            stored[0].load(Relaxed) == words.len() as u64
                && (stored[1..].iter().zip(words)).all(|(word, &bits)| word.load(Relaxed) == bits)
        }
    }
}
