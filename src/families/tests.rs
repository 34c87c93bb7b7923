//! The operations against exact arithmetic, and a game against its plain recursion, on each path.

use std::sync::Arc;

use super::Operation::*;
use super::*;
use crate::simd::dispatch;
use crate::{Clock, Job};

/// `None` where Python raises an error, or where the result would be enormous.
fn exact(operation: Operation, a: i128, b: i128) -> Option<i128> {
    let floor = || (a * b.signum()).checked_div_euclid(b.abs());
    Some(match operation {
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => floor()?,
        Remainder => a - b * floor()?,
        Power => a.checked_pow(b.try_into().ok()?)?,
        ShiftLeft => a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?)?,
        ShiftRight => a.div_euclid(2_i128.checked_pow(b.try_into().ok()?)?),
        Gcd if b == 0 => a.abs(),
        Gcd => exact(Gcd, b, a % b)?,
        _ => unreachable!("the others are single instructions"),
    })
}

#[test]
fn arithmetic_is_exact_or_says_that_it_overflows() {
    let mut rng = fastrand::Rng::with_seed(1);
    for job in Job::every_path().filter(|job| job.threads == 1) {
        for operation in [
            Add, Subtract, Multiply, Divide, Remainder, Power, ShiftLeft, ShiftRight, Gcd,
        ] {
            for round in 0..2000 {
                let mut column = |bits: u32| -> Vec<i64> {
                    let least = if round % 2 == 0 { 0 } else { i64::MIN };
                    (0..19).map(|_| rng.i64(least..) >> (63 - bits)).collect()
                };
                let widths = [2, 5, 16, 31, 32, 63];
                let (a, b) = (
                    column(widths[round / 2 % 6]),
                    column(widths[round / 12 % 6]),
                );
                let mut out = [0; 19];
                let fits =
                    dispatch!(job.level, _simd => columns::apply(operation, &mut out, &a, &b));
                let expected: Vec<_> = (0..19)
                    .map(|i| exact(operation, a[i].into(), b[i].into()))
                    .collect();
                let is_small =
                    |result: &Option<i128>| result.is_some_and(|r| i64::try_from(r).is_ok());
                assert!(fits || !expected.iter().all(is_small), "{operation:?}");
                for (out, expected) in out.into_iter().zip(expected).filter(|_| fits) {
                    assert!(
                        expected.is_none_or(|expected| expected == i128::from(out)),
                        "{operation:?}"
                    );
                }
            }
        }
    }
}

/// From n, a run goes to each smaller heap from n / 2, and a loop to n % k for k from 1 to n / 3.
fn program() -> Arc<Program> {
    let mut nodes = vec![Node::Entry(0), Node::Turn(0)];
    nodes.extend([0, 1, 2, 3].map(Node::Constant));
    let (n, turn, zero, one, two, three) = (0, 1, 2, 3, 4, 5);
    let mut apply = |operation, a, b| {
        nodes.push(Node::Apply(operation, a, b));
        nodes.len() - 1
    };
    let (half, third, k) = (
        apply(Divide, n, two),
        apply(Divide, n, three),
        apply(Add, turn, one),
    );
    let (length, last, rest) = (
        apply(Subtract, n, half),
        apply(Subtract, n, one),
        apply(Remainder, n, k),
    );
    let family = |counts, length, first, step, last| Family {
        counts,
        length,
        parts: Some(vec![Part {
            first: vec![first],
            step: vec![step],
            last: vec![last],
        }]),
    };
    let families = [
        family(vec![], length, half, one, last),
        family(vec![third], one, rest, zero, rest),
    ];
    Arc::new(Program::new(1, nodes, one, &families))
}

#[test]
fn a_sweep_and_a_search_agree_with_the_plain_recursion() {
    let mut plain: Vec<u32> = Vec::new();
    for n in 0..1500 {
        let options = (n / 2..n).chain((1..=n / 3).map(|k| n % k));
        let values: Vec<_> = options.map(|option| plain[option]).collect();
        plain.push(crate::mex::mex(&values, &mut Vec::new()));
    }
    assert!(plain.iter().any(|&value| value > 255));
    for job in Job::every_path().filter(|job| job.threads == 1) {
        let (mut values, mut lost) = ([0; 1500], [0; 1500]);
        Solver::new(program())
            .values(&[1500], &mut values, &mut Clock::new(&job, u64::MAX))
            .unwrap();
        Solver::new(program())
            .lost(false, &[1500], &mut lost, &mut Clock::new(&job, u64::MAX))
            .unwrap();
        assert!(
            values
                .iter()
                .map(|&value| value as u32)
                .eq(plain.iter().copied())
        );
        assert!(
            lost.iter()
                .zip(&plain)
                .all(|(&lost, &value)| (lost == 1) == (value == 0))
        );
        let mut solver = Solver::new(program());
        assert_eq!(
            solver.ask(Question::Value, &[1499], &mut Clock::new(&job, 1000)),
            Err(Stop::OutOfSteps)
        );
        assert_eq!(
            solver.ask(Question::Value, &[1499], &mut Clock::new(&job, u64::MAX)),
            Ok(vec![plain[1499]])
        );
    }
}
