//! Reading and answering a contest's cases in bulk, where the answers are periodic.

use std::fmt::Write;

use pyo3::prelude::*;

/// The number in `digits`, folded into the first round of a period that ends at `end`.
fn fold(digits: &[u8], preperiod: u64, end: u64) -> Option<u64> {
    let folded = |n: u64| match n.checked_sub(preperiod) {
        Some(past) => preperiod + past % (end - preperiod),
        None => n,
    };
    // Folding keeps the remainder, and keeps a number at or past the preperiod. So it can be done
    // whenever the next digit might overflow.
    let mut number = 0;
    for &digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        if number >= u64::MAX / 10 {
            number = folded(number);
        }
        number = 10 * number + u64::from(digit - b'0');
    }
    (!digits.is_empty()).then(|| folded(number))
}

#[pyfunction]
pub fn folded_cases(py: Python<'_>, text: &str, preperiod: u8, length: u8) -> Option<Vec<u8>> {
    let end = preperiod.checked_add(length).filter(|_| length > 0)?;
    py.detach(|| {
        let mut tokens = text.split_ascii_whitespace();
        let count: usize = tokens.next()?.parse().ok()?;
        let mut cases = Vec::new();
        for token in tokens {
            let digits = token.strip_prefix('+').unwrap_or(token).as_bytes();
            cases.push(fold(digits, preperiod.into(), end.into())? as u8);
        }
        (cases.len() == count).then_some(cases)
    })
}

#[pyfunction]
pub fn case_lines(first: usize, cases: &[u8], answers: Vec<String>) -> String {
    let mut text = String::new();
    for (number, &case) in (first..).zip(cases) {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "Case #{number}: {}", answers[usize::from(case)]);
    }
    text.pop();
    text
}
