//! The vector operations in WebAssembly's SIMD: four registers a vector.
//!
//! A module cannot ask what its host runs, so this is always used. Every browser that runs Pyodide
//! has these instructions.

use std::arch::wasm32::*;

use super::shared::{BACKWARDS, or_nine};
use super::{HIGH_BIT, LOW_BIT, Simd};

#[derive(Clone, Copy, Debug)]
pub struct Simd128;

/// Applies an instruction to each quarter of its vectors. A number may follow them.
macro_rules! quarters {
    ($op:ident $(::<$($lane:literal),+>)? ($($vector:expr),+ $(; $number:literal)?)) => {
        [
            $op$(::<$($lane),+>)?($($vector[0]),+ $(, $number)?),
            $op$(::<$($lane),+>)?($($vector[1]),+ $(, $number)?),
            $op$(::<$($lane),+>)?($($vector[2]),+ $(, $number)?),
            $op$(::<$($lane),+>)?($($vector[3]),+ $(, $number)?),
        ]
    };
}

/// The attribute does the job of a compiler flag, so a build needs none.
#[target_feature(enable = "simd128")]
fn with_simd128<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

impl Simd for Simd128 {
    type Vector = [v128; 4];

    /// Not measured: a vector fills twice as many registers as in AVX2.
    const SLOWDOWN: f64 = 2.0;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        with_simd128(kernel)
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(v128_and(a, b))
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(v128_or(a, b))
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(v128_xor(a, b))
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(u8x16_add(a, b))
    }

    #[inline(always)]
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(u8x16_add_sat(a, b))
    }

    #[inline(always)]
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(u8x16_eq(a, b))
    }

    #[inline(always)]
    fn lookup(self, table: Self::Vector, index: Self::Vector) -> Self::Vector {
        // The instruction gives 0 from 16 on, so only the top bit may take an index that far.
        let index = self.and(index, self.splat(128 + 15));
        quarters!(u8x16_swizzle(table, index))
    }

    #[inline(always)]
    fn one_hot(self, bytes: Self::Vector) -> [Self::Vector; 2] {
        let (low, high) = (self.repeat(&LOW_BIT), self.repeat(&HIGH_BIT));
        [
            quarters!(u8x16_swizzle(low, bytes)),
            quarters!(u8x16_swizzle(high, bytes)),
        ]
    }

    #[inline(always)]
    fn reverse(self, bytes: Self::Vector) -> Self::Vector {
        let [a, b, c, d] = self.lookup(bytes, self.repeat(&BACKWARDS));
        [d, c, b, a]
    }

    #[inline(always)]
    fn top_bits(self, bytes: Self::Vector) -> u64 {
        bytemuck::cast(quarters!(u8x16_bitmask(bytes)))
    }

    #[inline(always)]
    fn at_least(self, bytes: Self::Vector, least: u8) -> u64 {
        self.top_bits(quarters!(u8x16_ge(bytes, self.splat(least))))
    }

    #[inline(always)]
    fn supersets(self, sets: Self::Vector) -> Self::Vector {
        let zero = self.splat(0);
        let a = self.and(quarters!(u64x2_shl(sets; 1)), self.splat(0xaa));
        let b = self.and(quarters!(u64x2_shl(sets; 2)), self.splat(0xcc));
        let c = self.and(quarters!(u64x2_shl(sets; 4)), self.splat(0xf0));
        let d = quarters!(u16x8_shl(sets; 8));
        let e = quarters!(u32x4_shl(sets; 16));
        let f = quarters!(u64x2_shl(sets; 32));
        let g = quarters!(u64x2_shuffle::<0, 2>(zero, sets));
        let h = [zero[0], sets[0], zero[0], sets[2]];
        let i = [zero[0], zero[0], sets[0], sets[1]];
        or_nine(self, [a, b, c, d, e, f, g, h, i])
    }
}
