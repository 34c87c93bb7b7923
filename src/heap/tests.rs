//! Tables and periods against known results.

use super::*;
use crate::Job;

fn octal(code: &str) -> Rules {
    let digits = code.bytes().filter(|&byte| byte != b'.');
    Rules::octal(&digits.map(|byte| byte - b'0').collect::<Vec<_>>())
}

/// Periods from Winning Ways.
#[test]
fn periods_are_proven_with_the_last_heap_of_the_proof_and_no_sooner() {
    let known = [
        ("0.137", 52, 34),
        ("0.07", 53, 34),
        ("0.77", 71, 12),
        ("0.45", 498, 20),
    ];
    for (code, preperiod, length) in known {
        let needed = 2 * (preperiod + length) + code.len() - 2;
        let mut table = Table::new(octal(code));
        assert_eq!(table.period(needed - 1, &Job::default()), Ok(None));
        let period = table.period(needed, &Job::default()).unwrap().unwrap();
        assert_eq!((period.preperiod, period.length), (preperiod, length));
    }
}
