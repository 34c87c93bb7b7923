//! The vector operations in AVX2 (two registers a vector) and in AVX-512 (one).

use std::arch::x86_64::{__m256i, __m512i, _MM_HINT_T1};

use pulp::x86::{V3, V4};

use super::Simd;
use super::shared::{BACKWARDS, or_nine};

/// Applies an AVX2 instruction to both halves of its arguments.
macro_rules! halves {
    ($simd:ident . $op:ident $(::<$n:literal>)? ($($vector:expr),+)) => {
        [$simd.avx2.$op$(::<$n>)?($($vector[0]),+), $simd.avx2.$op$(::<$n>)?($($vector[1]),+)]
    };
}

impl Simd for V3 {
    type Vector = [__m256i; 2];

    const SLOWDOWN: f64 = 1.0;
    const PREFETCHES: bool = true;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        self.sse
            ._mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast());
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(self._mm256_and_si256(a, b))
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(self._mm256_or_si256(a, b))
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(self._mm256_xor_si256(a, b))
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(self._mm256_add_epi8(a, b))
    }

    #[inline(always)]
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(self._mm256_adds_epu8(a, b))
    }

    #[inline(always)]
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(self._mm256_cmpeq_epi8(a, b))
    }

    #[inline(always)]
    fn lookup(self, table: Self::Vector, index: Self::Vector) -> Self::Vector {
        halves!(self._mm256_shuffle_epi8(table, index))
    }

    #[inline(always)]
    fn reverse(self, bytes: Self::Vector) -> Self::Vector {
        let [low, high] = self.lookup(bytes, self.repeat(&BACKWARDS));
        halves!(self._mm256_permute4x64_epi64::<0b01_00_11_10>([high, low]))
    }

    #[inline(always)]
    fn top_bits(self, bytes: Self::Vector) -> u64 {
        bytemuck::cast(halves!(self._mm256_movemask_epi8(bytes)))
    }

    #[inline(always)]
    fn at_least(self, bytes: Self::Vector, least: u8) -> u64 {
        let raised = halves!(self._mm256_max_epu8(bytes, self.splat(least)));
        self.top_bits(self.equal(bytes, raised))
    }

    #[inline(always)]
    fn supersets(self, sets: Self::Vector) -> Self::Vector {
        let a = self.and(halves!(self._mm256_slli_epi64::<1>(sets)), self.splat(0xaa));
        let b = self.and(halves!(self._mm256_slli_epi64::<2>(sets)), self.splat(0xcc));
        let c = self.and(halves!(self._mm256_slli_epi64::<4>(sets)), self.splat(0xf0));
        let d = halves!(self._mm256_slli_epi16::<8>(sets));
        let e = halves!(self._mm256_slli_epi32::<16>(sets));
        let f = halves!(self._mm256_slli_epi64::<32>(sets));
        let g = halves!(self._mm256_slli_si256::<8>(sets));
        let h = halves!(self._mm256_permute2x128_si256::<0x08>(sets, sets));
        let i = [self.splat(0)[0], sets[0]];
        or_nine(self, [a, b, c, d, e, f, g, h, i])
    }
}

impl Simd for V4 {
    type Vector = __m512i;

    /// Measured on AMD's Zen 4, which takes each of these instructions in two halves.
    const SLOWDOWN: f64 = 0.9;
    const PREFETCHES: bool = true;
    const MANY_REGISTERS: bool = true;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        self.sse
            ._mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast());
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_and_si512(a, b)
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_or_si512(a, b)
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_xor_si512(a, b)
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512bw._mm512_add_epi8(a, b)
    }

    #[inline(always)]
    fn saturating_add(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512bw._mm512_adds_epu8(a, b)
    }

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512bw
            ._mm512_movm_epi8(self.avx512bw._mm512_cmpeq_epi8_mask(a, b))
    }

    #[inline(always)]
    fn lookup(self, table: __m512i, index: __m512i) -> __m512i {
        self.avx512bw._mm512_shuffle_epi8(table, index)
    }

    #[inline(always)]
    fn high_nibbles(self, bytes: __m512i) -> __m512i {
        self.and(self.avx512bw._mm512_srli_epi16::<4>(bytes), self.splat(15))
    }

    #[inline(always)]
    fn reverse(self, bytes: __m512i) -> __m512i {
        let quarters = self.lookup(bytes, self.repeat(&BACKWARDS));
        self.avx512f
            ._mm512_shuffle_i64x2::<0b00_01_10_11>(quarters, quarters)
    }

    #[inline(always)]
    fn top_bits(self, bytes: __m512i) -> u64 {
        self.avx512bw._mm512_movepi8_mask(bytes)
    }

    #[inline(always)]
    fn at_least(self, bytes: __m512i, least: u8) -> u64 {
        self.avx512bw
            ._mm512_cmpge_epu8_mask(bytes, self.splat(least))
    }

    #[inline(always)]
    fn supersets(self, sets: __m512i) -> __m512i {
        let (words, bytes) = (self.avx512f, self.avx512bw);
        let a = self.and(words._mm512_slli_epi64::<1>(sets), self.splat(0xaa));
        let b = self.and(words._mm512_slli_epi64::<2>(sets), self.splat(0xcc));
        let c = self.and(words._mm512_slli_epi64::<4>(sets), self.splat(0xf0));
        let d = bytes._mm512_slli_epi16::<8>(sets);
        let e = words._mm512_slli_epi32::<16>(sets);
        let f = words._mm512_slli_epi64::<32>(sets);
        let g = bytes._mm512_bslli_epi128::<8>(sets);
        let h = words._mm512_maskz_permutex_epi64::<0x40>(0xcc, sets);
        let i = words._mm512_alignr_epi64::<4>(sets, self.splat(0));
        or_nine(self, [a, b, c, d, e, f, g, h, i])
    }
}
