//! Each back end of this machine against the portable one, and that against plain definitions.

use std::array::from_fn;

use bytemuck::cast;

use super::{Level, Line, Portable, Simd, dispatch};

type Bytes = [u8; 64];

/// Bytes at which a signed comparison, a carry or a shuffle changes what it does.
const EDGES: [u8; 14] = [0, 1, 7, 8, 15, 16, 17, 112, 127, 128, 143, 144, 254, 255];

#[derive(Debug)]
struct Inputs {
    a: Bytes,
    b: Bytes,
    mask: Bytes,
    table: [u8; 16],
    byte: u8,
}

fn inputs() -> Vec<Inputs> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut pairs: Vec<(Bytes, Bytes)> = Vec::new();
    // Every pair of bytes meets, and every byte stands in every place.
    for first in 0..=255u8 {
        let counting = from_fn(|place| first.wrapping_add(place as u8));
        pairs.extend([0, 64, 128, 192].map(|step| (counting, [first.wrapping_add(step); 64])));
    }
    // A lone bit, set or clear, shows where an operation moves it.
    for bit in 0..512 {
        let lone: Bytes = from_fn(|place| u8::from(place == bit / 8) << (bit % 8));
        pairs.extend([(lone, [0; 64]), (lone.map(|byte| !byte), [255; 64])]);
    }
    for a in EDGES {
        pairs.extend(EDGES.map(|b| ([a; 64], [b; 64])));
    }
    for _ in 0..1000 {
        let mut edge = |_| EDGES[rng.usize(..EDGES.len())];
        pairs.push((from_fn(&mut edge), from_fn(&mut edge)));
        pairs.push((from_fn(|_| rng.u8(..)), from_fn(|_| rng.u8(..))));
    }
    let complete = |(a, b): (Bytes, Bytes)| Inputs {
        a,
        b,
        mask: from_fn(|_| rng.u8(..)),
        table: from_fn(|_| rng.u8(..)),
        byte: b[0],
    };
    pairs.into_iter().map(complete).collect()
}

/// The name and the result of each operation.
type Results = Vec<(&'static str, Bytes)>;

/// A byte, 0 or 1, for each bit.
fn flags(bits: u64) -> Bytes {
    from_fn(|place| (bits >> place & 1) as u8)
}

#[inline(always)]
fn computed<S: Simd>(simd: S, inputs: &Inputs) -> Results {
    let (a, b) = (simd.read(&inputs.a), simd.read(&inputs.b));
    let (mask, table) = (simd.read(&inputs.mask), simd.repeat(&inputs.table));
    let four = cast::<_, [u32; 4]>(inputs.table)[0];
    let [low, high] = simd.one_hot(a);
    vec![
        ("read", simd.bytes(a)),
        ("load", simd.bytes(simd.load(&Line(cast(inputs.a))))),
        ("line", cast(simd.line(a))),
        ("splat", simd.bytes(simd.splat(inputs.byte))),
        ("splat_four", simd.bytes(simd.splat_four(four))),
        ("repeat", simd.bytes(table)),
        ("not", simd.bytes(simd.not(a))),
        ("and", simd.bytes(simd.and(a, b))),
        ("or", simd.bytes(simd.or(a, b))),
        ("xor", simd.bytes(simd.xor(a, b))),
        ("select", simd.bytes(simd.select(mask, a, b))),
        ("add", simd.bytes(simd.add(a, b))),
        ("saturating_add", simd.bytes(simd.saturating_add(a, b))),
        ("equal", simd.bytes(simd.equal(a, b))),
        ("lookup", simd.bytes(simd.lookup(table, a))),
        ("one_hot, low", simd.bytes(low)),
        ("one_hot, high", simd.bytes(high)),
        ("high_nibbles", simd.bytes(simd.high_nibbles(a))),
        ("reverse", simd.bytes(simd.reverse(a))),
        ("top_bits", flags(simd.top_bits(a))),
        ("at_least", flags(simd.at_least(a, inputs.byte))),
        ("supersets", simd.bytes(simd.supersets(a))),
    ]
}

fn defined(inputs: &Inputs) -> Results {
    let (a, b, mask, table) = (inputs.a, inputs.b, inputs.mask, inputs.table);
    let sum = |i: usize| u32::from(a[i]) + u32::from(b[i]);
    let entry = |index: u8| table[usize::from(index % 16)];
    let power = |byte: u8| if byte < 16 { 1u32 << byte } else { 0 };
    vec![
        ("read", a),
        ("load", a),
        ("line", a),
        ("splat", [inputs.byte; 64]),
        ("splat_four", from_fn(|i| table[i % 4])),
        ("repeat", from_fn(|i| table[i % 16])),
        ("not", a.map(|byte| !byte)),
        ("and", from_fn(|i| a[i] & b[i])),
        ("or", from_fn(|i| a[i] | b[i])),
        ("xor", from_fn(|i| a[i] ^ b[i])),
        ("select", from_fn(|i| a[i] & mask[i] | b[i] & !mask[i])),
        ("add", from_fn(|i| (sum(i) % 256) as u8)),
        ("saturating_add", from_fn(|i| sum(i).min(255) as u8)),
        ("equal", from_fn(|i| 255 * u8::from(a[i] == b[i]))),
        ("lookup", a.map(|i| if i < 128 { entry(i) } else { 0 })),
        ("one_hot, low", a.map(|byte| (power(byte) % 256) as u8)),
        ("one_hot, high", a.map(|byte| (power(byte) / 256) as u8)),
        ("high_nibbles", a.map(|byte| byte >> 4)),
        ("reverse", from_fn(|i| a[63 - i])),
        ("top_bits", a.map(|byte| byte >> 7)),
        ("at_least", a.map(|byte| u8::from(byte >= inputs.byte))),
        ("supersets", supersets(a)),
    ]
}

fn supersets(sets: Bytes) -> Bytes {
    let mut larger = [0; 64];
    for set in (0..512).filter(|set| sets[set / 8] >> (set % 8) & 1 == 1) {
        for thing in (0..9).filter(|thing| set >> thing & 1 == 0) {
            let superset = set | 1 << thing;
            larger[superset / 8] |= 1 << (superset % 8);
        }
    }
    larger
}

fn assert_same(results: &Results, expected: &Results, level: Level, inputs: &Inputs) {
    assert_eq!(results.len(), expected.len());
    for (result, expected) in results.iter().zip(expected) {
        assert_eq!(result, expected, "{level:?} on {inputs:?}");
    }
}

#[test]
fn the_portable_operations_meet_their_definitions() {
    for inputs in &inputs() {
        let level = Level::Portable(Portable);
        assert_same(&computed(Portable, inputs), &defined(inputs), level, inputs);
    }
}

#[test]
fn every_back_end_agrees_with_the_portable_one() {
    for inputs in &inputs() {
        let expected = computed(Portable, inputs);
        for level in Level::available() {
            let results = dispatch!(level, simd => computed(simd, inputs));
            assert_same(&results, &expected, level, inputs);
        }
    }
}

/// Else the test above would compare the portable back end with itself, and pass.
#[test]
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
fn a_back_end_that_is_always_there_is_chosen() {
    assert!(!matches!(Level::best(), Level::Portable(_)));
}
