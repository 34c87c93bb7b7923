//! One 64-byte vector type for all kernels, with the instruction set chosen at run time.
//!
//! A kernel is generic over [`Simd`] and `#[inline(always)]`, and so is all that it calls: only
//! code inlined into `dispatch!` is compiled for the chosen instructions.

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_arch = "wasm32"
))]
mod shared;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use portable::Portable;

/// The low and the high byte of `1 << index`.
const LOW_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BIT: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];

/// A vector at rest, aligned to a cache line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u64; 8]);

impl Line {
    pub const ZERO: Self = Self([0; 8]);

    pub fn bit(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }
}

pub trait Simd: Copy {
    type Vector: bytemuck::Pod;

    /// How long vector work takes, if AVX2 takes 1. It only steers estimates of cost.
    const SLOWDOWN: f64;

    /// Whether [`Simd::lookup`] is an instruction. Where it is not, kernels do better without it.
    const FAST_LOOKUP: bool = true;

    /// Whether 32 vectors fit in registers.
    const MANY_REGISTERS: bool = false;

    /// Whether [`Simd::prefetch`] does anything.
    const PREFETCHES: bool = false;

    /// Runs `kernel`, compiled for this instruction set.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds bytes, wrapping around.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds bytes, stopping at 255.
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// 255 for each pair of equal bytes, else 0.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Entry `index % 16` of a [`Simd::repeat`]ed table, or 0 for an index of 128 or more.
    fn lookup(self, table: Self::Vector, index: Self::Vector) -> Self::Vector;

    /// The highest bit of each byte.
    fn top_bits(self, bytes: Self::Vector) -> u64;

    /// One bit for each byte that is `least` or more.
    fn at_least(self, bytes: Self::Vector, least: u8) -> u64;

    /// Takes the 512 bits as the subsets of 9 things, and returns the subsets that have one thing
    /// more than some subset in `sets`.
    fn supersets(self, sets: Self::Vector) -> Self::Vector;

    /// The low and the high byte of `1 << b` for each byte `b`. Both are 0 from 16 on.
    #[inline(always)]
    fn one_hot(self, bytes: Self::Vector) -> [Self::Vector; 2] {
        let index = self.saturating_add(bytes, self.splat(128 - 16));
        let (low, high) = (self.repeat(&LOW_BIT), self.repeat(&HIGH_BIT));
        [self.lookup(low, index), self.lookup(high, index)]
    }

    /// Each byte divided by 16.
    #[inline(always)]
    fn high_nibbles(self, bytes: Self::Vector) -> Self::Vector {
        bytemuck::cast(self.bytes(bytes).map(|byte| byte / 16))
    }

    /// The bytes in the opposite order.
    #[inline(always)]
    fn reverse(self, bytes: Self::Vector) -> Self::Vector {
        let bytes = self.bytes(bytes);
        let mut reversed = [0; 64];
        for (index, byte) in reversed.iter_mut().enumerate() {
            *byte = bytes[63 - index];
        }
        bytemuck::cast(reversed)
    }

    /// Starts to fetch something that is needed soon.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}

    #[inline(always)]
    fn load(self, line: &Line) -> Self::Vector {
        bytemuck::cast(*line)
    }

    /// The first 64 bytes of a slice.
    #[inline(always)]
    fn read(self, bytes: &[u8]) -> Self::Vector {
        bytemuck::pod_read_unaligned(&bytes[..64])
    }

    #[inline(always)]
    fn bytes(self, vector: Self::Vector) -> [u8; 64] {
        bytemuck::cast(vector)
    }

    /// Four bytes, repeated. From memory, this is cheaper than [`Simd::splat`].
    #[inline(always)]
    fn splat_four(self, bytes: u32) -> Self::Vector {
        bytemuck::cast([bytes; 16])
    }

    #[inline(always)]
    fn line(self, vector: Self::Vector) -> Line {
        bytemuck::cast(vector)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        bytemuck::cast([byte; 64])
    }

    #[inline(always)]
    fn repeat(self, bytes: &[u8; 16]) -> Self::Vector {
        bytemuck::cast([*bytes; 4])
    }

    #[inline(always)]
    fn not(self, a: Self::Vector) -> Self::Vector {
        self.xor(a, self.splat(!0))
    }

    /// The bits of `yes` where `mask` is set, and of `no` elsewhere.
    #[inline(always)]
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector {
        self.xor(no, self.and(mask, self.xor(yes, no)))
    }
}

/// What an estimate of cost needs to know of a back end: its constants of the same names.
#[derive(Clone, Copy)]
pub struct Pace {
    pub slowdown: f64,
    pub fast_lookup: bool,
}

impl Pace {
    /// That of AVX2, for a limit on work that must be the same on every machine.
    pub const STANDARD: Self = Self {
        slowdown: 1.0,
        fast_lookup: true,
    };

    fn of<S: Simd>(_: S) -> Self {
        Self {
            slowdown: S::SLOWDOWN,
            fast_lookup: S::FAST_LOOKUP,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Level {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    #[cfg(target_arch = "wasm32")]
    Simd128(wasm::Simd128),
}

impl Level {
    /// What this machine runs, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
            #[cfg(target_arch = "wasm32")]
            Some(Self::Simd128(wasm::Simd128)),
            Some(Self::Portable(Portable)),
        ]
        .into_iter()
        .flatten()
    }

    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable(Portable))
    }

    pub fn pace(self) -> Pace {
        dispatch!(self, simd => Pace::of(simd))
    }
}

/// Evaluates an expression with `simd` bound to the instruction set of a [`Level`].
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            $crate::simd::Level::Portable($simd) => $crate::simd::dispatch!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx2($simd) => $crate::simd::dispatch!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx512($simd) => $crate::simd::dispatch!(@ $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Level::Neon($simd) => $crate::simd::dispatch!(@ $simd, $body),
            #[cfg(target_arch = "wasm32")]
            $crate::simd::Level::Simd128($simd) => $crate::simd::dispatch!(@ $simd, $body),
        }
    };
    (@ $simd:ident, $body:expr) => {
        $crate::simd::Simd::run($simd, #[inline(always)] || $body)
    };
}
pub(crate) use dispatch;
