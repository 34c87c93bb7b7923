//! What the back ends with vector instructions have in common.

use super::Simd;

/// The indices that reverse 16 bytes.
pub const BACKWARDS: [u8; 16] = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];

#[inline(always)]
pub fn or_nine<S: Simd>(simd: S, [a, b, c, d, e, f, g, h, i]: [S::Vector; 9]) -> S::Vector {
    let first = simd.or(simd.or(a, b), c);
    let second = simd.or(simd.or(d, e), f);
    simd.or(simd.or(first, second), simd.or(simd.or(g, h), i))
}
