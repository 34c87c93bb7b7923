//! Python's arithmetic on integers, for a column of rows at a time.
//!
//! Rows that a guard rules out are computed too, so no operation may panic. Where Python raises an
//! error the result is arbitrary, and the program has a family that fails. Each function tells whether all
//! its results fit 64 bits. The loops have no branches, so that the compiler makes vector code.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Min,
    Max,
    Equal,
    AtMost,
    Gcd,
    // These three ignore their second operand.
    SquareRoot,
    BitLength,
    BitCount,
}

#[inline(always)]
pub fn apply(operation: Operation, out: &mut [i64], a: &[i64], b: &[i64]) -> bool {
    use Operation::*;
    let (a, b) = (&a[..out.len()], &b[..out.len()]);
    match operation {
        Add => signed(out, a, b, i64::wrapping_add, |a, b, r| (a ^ r) & (b ^ r)),
        Subtract => signed(out, a, b, i64::wrapping_sub, |a, b, r| (a ^ b) & (a ^ r)),
        Multiply if are_small(a, b) => each(out, a, b, small_product),
        Multiply => checked(out, a, b, i64::checked_mul),
        Divide if are_small(a, b) => each(out, a, b, small_quotient),
        Divide => checked(out, a, b, quotient),
        Remainder if are_small(a, b) => each(out, a, b, small_remainder),
        Remainder => checked(out, a, b, |a, b| {
            Some(quotient(a, b).map_or(0, |q| a.wrapping_sub(q.wrapping_mul(b))))
        }),
        Power => checked(out, a, b, |a, b| a.checked_pow(b.max(0).try_into().ok()?)),
        ShiftLeft => checked(out, a, b, |a, b| {
            i64::try_from(i128::from(a) << b.clamp(0, 64)).ok()
        }),
        ShiftRight => each(out, a, b, |a, b| a >> b.clamp(0, 63)),
        And => each(out, a, b, |a, b| a & b),
        Or => each(out, a, b, |a, b| a | b),
        Xor => each(out, a, b, |a, b| a ^ b),
        Min => each(out, a, b, i64::min),
        Max => each(out, a, b, i64::max),
        Equal => each(out, a, b, |a, b| (a == b).into()),
        AtMost => each(out, a, b, |a, b| (a <= b).into()),
        Gcd if are_small(a, b) && out.len() > 8 => small_gcds(out, a, b),
        Gcd => checked(out, a, b, |a, b| {
            gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok()
        }),
        SquareRoot => each(out, a, b, |a, _| a.max(0).isqrt()),
        BitLength => each(out, a, b, |a, _| {
            (64 - a.unsigned_abs().leading_zeros()).into()
        }),
        BitCount => each(out, a, b, |a, _| a.unsigned_abs().count_ones().into()),
    }
}

#[inline(always)]
fn each(out: &mut [i64], a: &[i64], b: &[i64], f: impl Fn(i64, i64) -> i64) -> bool {
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = f(a, b);
    }
    true
}

/// `overflow` is negative if the result has wrapped around.
#[inline(always)]
fn signed(
    out: &mut [i64],
    a: &[i64],
    b: &[i64],
    f: impl Fn(i64, i64) -> i64,
    overflow: impl Fn(i64, i64, i64) -> i64,
) -> bool {
    let mut signs = 0;
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = f(a, b);
        signs |= overflow(a, b, *out);
    }
    signs >= 0
}

fn checked(out: &mut [i64], a: &[i64], b: &[i64], f: impl Fn(i64, i64) -> Option<i64>) -> bool {
    let mut rows = out.iter_mut().zip(a).zip(b);
    rows.all(|((out, &a), &b)| f(a, b).map(|result| *out = result).is_some())
}

/// Whether all the numbers are from 0 to 2³¹ − 1.
#[inline(always)]
fn are_small(a: &[i64], b: &[i64]) -> bool {
    a.iter().zip(b).fold(0, |bits, (a, b)| bits | a | b) >> 31 == 0
}

/// Vectors multiply numbers of 32 bits much faster than those of 64.
#[inline(always)]
fn small_product(a: i64, b: i64) -> i64 {
    (u64::from(a as u32) * u64::from(b as u32)) as i64
}

/// Processors divide vectors only of floats. Numbers this small leave no doubt about the result.
#[inline(always)]
fn small_quotient(a: i64, b: i64) -> i64 {
    // The low bits of 2⁵² + n are n, so this converts with no check, and rounds to the nearest.
    const LARGE: f64 = (1_u64 << 52) as f64;
    let float = |n: i64| f64::from_bits(LARGE.to_bits() | n as u64) - LARGE;
    let nearest = i64::from((float(a) / float(b) + LARGE).to_bits() as u32);
    nearest - i64::from(small_product(nearest, b) > a)
}

/// It is `a` where `b` is 0.
#[inline(always)]
fn small_remainder(a: i64, b: i64) -> i64 {
    a - small_product(b, small_quotient(a, b))
}

/// Euclid's algorithm, in all rows at once.
#[inline(always)]
fn small_gcds(out: &mut [i64], a: &[i64], b: &[i64]) -> bool {
    out.copy_from_slice(a);
    let mut others = b.to_vec();
    loop {
        let mut unfinished = 0;
        for (a, b) in out.iter_mut().zip(&mut others) {
            *a = small_remainder(*a, *b);
            *b = small_remainder(*b, *a);
            unfinished |= small_product(*a, *b);
        }
        if unfinished == 0 {
            out.iter_mut().zip(others).for_each(|(a, b)| *a |= b);
            return true;
        }
    }
}

/// It rounds down, as Python does.
fn quotient(a: i64, b: i64) -> Option<i64> {
    if b == 0 {
        return Some(0);
    }
    let towards_zero = a.checked_div(b)?;
    Some(towards_zero - i64::from(towards_zero * b != a && (a < 0) != (b < 0)))
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
