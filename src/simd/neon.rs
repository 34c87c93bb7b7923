//! The vector operations in NEON, which every 64-bit ARM processor has: four registers a vector.

use std::arch::aarch64::uint8x16_t;

use bytemuck::cast;
use pulp::aarch64::Neon;

use super::shared::{BACKWARDS, or_nine};
use super::{HIGH_BIT, LOW_BIT, Simd};

/// Applies an instruction to each quarter of its arguments, taken as the lanes that it expects.
macro_rules! quarters {
    ($simd:ident . $op:ident $(::<$n:literal>)? ($($vector:expr),+)) => {
        [
            cast($simd.neon.$op$(::<$n>)?($(cast($vector[0])),+)),
            cast($simd.neon.$op$(::<$n>)?($(cast($vector[1])),+)),
            cast($simd.neon.$op$(::<$n>)?($(cast($vector[2])),+)),
            cast($simd.neon.$op$(::<$n>)?($(cast($vector[3])),+)),
        ]
    };
}

impl Simd for Neon {
    type Vector = [uint8x16_t; 4];

    /// Not measured: a vector fills twice as many registers as in AVX2.
    const SLOWDOWN: f64 = 2.0;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(self.vandq_u8(a, b))
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(self.vorrq_u8(a, b))
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(self.veorq_u8(a, b))
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(self.vaddq_u8(a, b))
    }

    #[inline(always)]
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(self.vqaddq_u8(a, b))
    }

    #[inline(always)]
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(self.vceqq_u8(a, b))
    }

    #[inline(always)]
    fn lookup(self, table: Self::Vector, index: Self::Vector) -> Self::Vector {
        // The instruction gives 0 from 16 on, so only the top bit may take an index that far.
        let index = self.and(index, self.splat(128 + 15));
        quarters!(self.vqtbl1q_u8(table, index))
    }

    #[inline(always)]
    fn one_hot(self, bytes: Self::Vector) -> [Self::Vector; 2] {
        let (low, high) = (self.repeat(&LOW_BIT), self.repeat(&HIGH_BIT));
        [
            quarters!(self.vqtbl1q_u8(low, bytes)),
            quarters!(self.vqtbl1q_u8(high, bytes)),
        ]
    }

    #[inline(always)]
    fn reverse(self, bytes: Self::Vector) -> Self::Vector {
        let [a, b, c, d] = self.lookup(bytes, self.repeat(&BACKWARDS));
        [d, c, b, a]
    }

    #[inline(always)]
    fn top_bits(self, bytes: Self::Vector) -> u64 {
        self.at_least(bytes, 128)
    }

    #[inline(always)]
    fn at_least(self, bytes: Self::Vector, least: u8) -> u64 {
        // No instruction gathers flags. So each keeps the bit of its place among eight, and three
        // rounds of adding neighbours make one byte of those eight.
        let flags = quarters!(self.vcgeq_u8(bytes, self.splat(least)));
        let [a, b, c, d] = self.and(flags, cast([0x8040_2010_0804_0201_u64; 8]));
        let neon = self.neon;
        let fours = neon.vpaddq_u8(neon.vpaddq_u8(a, b), neon.vpaddq_u8(c, d));
        cast::<_, [u64; 2]>(neon.vpaddq_u8(fours, fours))[0]
    }

    #[inline(always)]
    fn supersets(self, sets: Self::Vector) -> Self::Vector {
        let zero = self.splat(0);
        let a = self.and(quarters!(self.vshlq_n_u8::<1>(sets)), self.splat(0xaa));
        let b = self.and(quarters!(self.vshlq_n_u8::<2>(sets)), self.splat(0xcc));
        let c = quarters!(self.vshlq_n_u8::<4>(sets));
        let d = quarters!(self.vshlq_n_u16::<8>(sets));
        let e = quarters!(self.vshlq_n_u32::<16>(sets));
        let f = quarters!(self.vshlq_n_u64::<32>(sets));
        let g = quarters!(self.vextq_u8::<8>(zero, sets));
        let h = [zero[0], sets[0], zero[0], sets[2]];
        let i = [zero[0], zero[0], sets[0], sets[1]];
        or_nine(self, [a, b, c, d, e, f, g, h, i])
    }
}
