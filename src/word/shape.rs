//! How a sweep is cut into tiles, blocks and layers, and the memory that this takes.

use super::tile::{TILE_LETTERS, Tile};
use crate::{Error, Job, Result};

/// A block of 2^6 tiles is 256 KiB.
const BLOCK_LETTERS: usize = 6;
/// A subset must fit a `u64`.
pub const MAX_LETTERS: usize = 63;
pub const TOO_LONG: Error =
    Error::TooLarge("words of over 63 letters only where a shortcut decides them");
/// Room for this many blocks more than the least lets threads work a while between two pauses.
const SPARE_BLOCKS: f64 = 64.0;

#[derive(Clone, Copy)]
pub struct Shape {
    letters: usize,
    /// How many letters choose the tile of a block.
    pub inner: usize,
    /// How many letters choose the block.
    pub outer: usize,
    planes: usize,
    /// The most outer letters that a subset of interest has.
    pub last_layer: usize,
}

impl Shape {
    pub fn new(letters: usize, planes: usize, longest_subset: usize) -> Self {
        let rest = letters.saturating_sub(TILE_LETTERS);
        let inner = rest.min(BLOCK_LETTERS);
        Self {
            letters,
            inner,
            outer: rest - inner,
            planes,
            last_layer: longest_subset.min(rest - inner),
        }
    }

    pub fn tiles_per_block(self) -> usize {
        self.planes << self.inner
    }

    pub fn blocks_in_all(self) -> f64 {
        let layers = 0..=self.last_layer;
        layers.map(|layer| binomial(self.outer, layer)).sum()
    }

    /// The most blocks that are held at once.
    pub fn blocks_held(self) -> f64 {
        let widest = self.last_layer.min(self.outer.div_ceil(2));
        let neighbours = widest.saturating_sub(1)..=widest;
        let two_layers: f64 = neighbours.map(|layer| binomial(self.outer, layer)).sum();
        // If each layer runs in descending order, no block lies further than this from one that it
        // needs. That is the bandwidth of the hypercube (Harper).
        let bandwidth: f64 = (0..self.outer).map(|k| binomial(k, k / 2)).sum();
        two_layers.min(bandwidth + SPARE_BLOCKS)
    }

    pub fn afford(self, job: &Job) -> Result<()> {
        if self.letters > MAX_LETTERS {
            return Err(TOO_LONG);
        }
        job.afford(self.blocks_held() * (self.tiles_per_block() * size_of::<Tile>()) as f64)
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    let product = (0..k).fold(1.0, |product, i| product * (n - i) as f64 / (i + 1) as f64);
    product.round()
}
