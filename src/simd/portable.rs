//! The vector operations in plain Rust, for any processor.

use std::array::from_fn;

use super::Simd;

#[derive(Clone, Copy, Debug)]
pub struct Portable;

/// Entry `k` has the bits whose index lacks bit `k`.
const WITHOUT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

impl Simd for Portable {
    type Vector = [u64; 8];

    /// Measured on x86-64, with the sparse method.
    const SLOWDOWN: f64 = 6.0;
    const FAST_LOOKUP: bool = false;

    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn and(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn or(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn xor(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        from_fn(|i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn add(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        bytewise(a, b, u8::wrapping_add)
    }

    #[inline(always)]
    fn saturating_add(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        bytewise(a, b, u8::saturating_add)
    }

    #[inline(always)]
    fn equal(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        bytewise(a, b, |a, b| if a == b { 255 } else { 0 })
    }

    #[inline(always)]
    fn lookup(self, table: [u64; 8], index: [u64; 8]) -> [u64; 8] {
        let table = self.bytes(table);
        let entry = |index| {
            if index < 128 {
                table[usize::from(index) % 16]
            } else {
                0
            }
        };
        bytemuck::cast(self.bytes(index).map(entry))
    }

    #[inline(always)]
    fn one_hot(self, bytes: [u64; 8]) -> [[u64; 8]; 2] {
        let bit = |byte: u8, first: u8| 1u8.unbounded_shl((byte ^ first).into());
        [
            bytewise(bytes, self.splat(0), bit),
            bytewise(bytes, self.splat(8), bit),
        ]
    }

    #[inline(always)]
    fn top_bits(self, bytes: [u64; 8]) -> u64 {
        self.at_least(bytes, 128)
    }

    #[inline(always)]
    fn at_least(self, bytes: [u64; 8], least: u8) -> u64 {
        mask(self.bytes(bytes).map(|byte| byte >= least))
    }

    #[inline(always)]
    fn supersets(self, sets: [u64; 8]) -> [u64; 8] {
        let mut larger = [0; 8];
        for (k, without) in WITHOUT.into_iter().enumerate() {
            larger = self.or(larger, sets.map(|word| (word & without) << (1 << k)));
        }
        for step in [1, 2, 4] {
            larger = self.or(
                larger,
                from_fn(|i| if i & step == 0 { 0 } else { sets[i - step] }),
            );
        }
        larger
    }
}

#[inline(always)]
fn bytewise(a: [u64; 8], b: [u64; 8], combine: impl Fn(u8, u8) -> u8) -> [u64; 8] {
    let (a, b) = (Portable.bytes(a), Portable.bytes(b));
    bytemuck::cast::<[u8; 64], _>(from_fn(|i| combine(a[i], b[i])))
}

/// Packs flags into bits. One multiplication gathers eight of them.
#[inline(always)]
fn mask(flags: [bool; 64]) -> u64 {
    let groups: [[u8; 8]; 8] = bytemuck::cast(flags.map(u8::from));
    let gather =
        |group| (u64::from_le_bytes(group).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(groups.map(gather))
}
