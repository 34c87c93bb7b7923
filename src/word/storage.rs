//! Memory for tiles, whose allocation may fail without ending the process.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use super::tile::Tile;
use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

pub enum Tiles {
    Small(Vec<Tile>),
    /// Mapped in huge pages where the system has them: faults on small ones outlast the sweep.
    Large(MmapMut),
}

impl Tiles {
    /// Room for at least `count` tiles.
    pub fn new(count: usize) -> Result<Self> {
        let bytes = count.saturating_mul(size_of::<Tile>());
        if bytes < HUGE_PAGE {
            let tiles = bytemuck::try_zeroed_vec(count).map_err(|()| Error::OutOfMemory)?;
            return Ok(Self::Small(tiles));
        }
        let bytes = bytes
            .checked_next_multiple_of(HUGE_PAGE)
            .ok_or(Error::OutOfMemory)?;
        let map = MmapMut::map_anon(bytes).map_err(|_| Error::OutOfMemory)?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Large(map))
    }
}

impl Deref for Tiles {
    type Target = [Tile];

    fn deref(&self) -> &[Tile] {
        match self {
            Self::Small(tiles) => tiles,
            Self::Large(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Tiles {
    fn deref_mut(&mut self) -> &mut [Tile] {
        match self {
            Self::Small(tiles) => tiles,
            Self::Large(map) => bytemuck::cast_slice_mut(map),
        }
    }
}
