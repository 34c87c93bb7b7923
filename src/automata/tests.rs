//! Facts that hold in all numerals. The Python tests compare random formulas with plain enumeration.

use super::*;
use crate::Job;

#[test]
fn every_number_is_even_or_odd_and_none_is_both() {
    let job = Job::default();
    let clock = &mut Clock::new(&job, u64::MAX);
    for (m, e) in [(2, 0), (3, 0), (1, 1), (2, 1)] {
        let numerals = Numerals { m, e };
        let [even, odd] = [0, 1].map(|rest| {
            let twice =
                Automaton::linear(numerals, &[(0, 1), (1, -2)], Relation::Equal, rest, clock);
            twice.unwrap().exists(1, clock).unwrap()
        });
        let remainder =
            Automaton::linear(numerals, &[(0, 1)], Relation::CongruentModulo(2), 1, clock);
        assert_eq!(remainder.unwrap(), odd);
        assert_eq!((even.least(), odd.least()), (Some(vec![]), Some(vec![1])));
        assert_eq!(even.combine(&odd, 0b1001, clock).unwrap().least(), None);
    }
}

#[test]
fn work_ends_with_its_steps() {
    let job = Job::default();
    let (terms, clock) = ([(0, 1), (1, -1)], &mut Clock::new(&job, 10_000));
    let large = Automaton::linear(
        Numerals { m: 2, e: 0 },
        &terms,
        Relation::AtMost,
        1 << 30,
        clock,
    );
    assert_eq!(large, Err(Stop::OutOfSteps));
}
