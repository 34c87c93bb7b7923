//! Every path of the heap solver against a plain recurrence, and periods against their theorems.

use super::engine::Engine;
use super::*;
use crate::{Error, Job};

fn digits(code: &str) -> Vec<u8> {
    let digits = code.bytes().filter(|&byte| byte != b'.');
    digits.map(|byte| byte - b'0').collect()
}

fn rules(code: &str) -> Rules {
    if code == "Grundy" {
        return Rules::grundy();
    }
    Rules::code(&digits(code), &[])
}

/// Straight from the digits, with nothing of the solver.
fn plain_table(code: &str, count: usize) -> Vec<u32> {
    let unequal = code == "Grundy";
    let digits = digits(if unequal { "4" } else { code });
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..count {
        let mut seen = vec![false; 1 << 13];
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - taken;
            seen[0] |= digit & 1 != 0 && left == 0;
            if digit & 2 != 0 && left > 0 {
                seen[values[left] as usize] = true;
            }
            for a in (1..=left / 2).take_while(|_| digit & 4 != 0) {
                if !(unequal && 2 * a == left) {
                    seen[(values[a] ^ values[left - a]) as usize] = true;
                }
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u32);
    }
    values
}

fn random_code(rng: &mut fastrand::Rng) -> String {
    let digits: String = (0..rng.usize(2..6)).map(|_| rng.digit(8)).collect();
    format!("{}.{digits}", if rng.u8(..5) == 0 { 4 } else { 0 })
}

fn assert_same(values: &[u32], expected: &[u32], code: &str) {
    let wrong = values.iter().zip(expected).position(|(a, b)| a != b);
    assert_eq!(wrong, None, "{code}");
}

#[derive(Debug, Default)]
struct Events {
    sparse_steps: usize,
    changes_of_mask: usize,
    late_rare_values: usize,
}

/// Grows a table in uneven steps on every path, and notes what happened on the way.
fn check_engine(code: &str, count: usize, events: &mut Events) {
    let (rules, expected) = (rules(code), plain_table(code, count));
    let mut rng = fastrand::Rng::with_seed(count as u64);
    for job in Job::every_path() {
        let (mut engine, mut values) = (Engine::default(), vec![0]);
        let mut last_space = None;
        while values.len() < count {
            let start = values.len();
            let end = count.min(start + 1 + rng.usize(..=start / 4));
            engine.extend(&rules, &mut values, end, &job).unwrap();
            let Some(space) = engine.sparse.as_ref().map(|sparse| sparse.space) else {
                continue;
            };
            events.sparse_steps += 1;
            events.changes_of_mask += usize::from(last_space.is_some_and(|last| last != space));
            if last_space.replace(space) == Some(space) {
                let rare = (start..end).filter(|&heap| space.is_rare(heap, values[heap]));
                events.late_rare_values += rare.count();
            }
        }
        assert_same(&values, &expected, code);
    }
}

#[test]
fn tables_agree_with_the_recurrence_through_every_change_of_method() {
    let mut events = Events::default();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..80 {
        check_engine(&random_code(&mut rng), 5000, &mut events);
    }
    for code in ["0.6", "0.106", "0.104", "0.127", "0.376", "Grundy"] {
        check_engine(code, 30_000, &mut events);
    }
    check_engine(&format!("4.{}", "3".repeat(70)), 900, &mut events);
    assert!(events.sparse_steps > 1000, "{events:?}");
    assert!(events.changes_of_mask > 0, "{events:?}");
    assert!(events.late_rare_values > 100, "{events:?}");
}

/// Where the sparse search does not pay, rare values and wide codes are all the more frequent.
#[test]
fn the_sparse_search_is_exact_in_a_poor_space() {
    let mut rng = fastrand::Rng::with_seed(2);
    let wide = format!("0.{}", "3".repeat(299) + "7");
    let codes: Vec<_> = (0..30).map(|_| random_code(&mut rng) + "4").collect();
    for code in codes.into_iter().chain([wide, "Grundy".into()]) {
        let (rules, expected) = (rules(&code), plain_table(&code, 1500));
        for job in Job::every_path() {
            let mut values = expected[..rules.reach() + 128].to_vec();
            let mut census = sparse::Census::default();
            census.update(&values[..rng.usize(2..100)]);
            let mut sparse = sparse::Sparse::new(&rules, census.best_space(&rules).0);
            sparse.extend(&rules, &mut values, 1400, &job).unwrap();
            assert_same(&values, &expected, &code);
        }
    }
}

#[test]
fn the_sparse_search_is_exact_when_its_codes_outgrow_a_page() {
    let (rules, expected) = (rules("0.06"), plain_table("0.06", 16_000));
    let mut census = sparse::Census::default();
    census.update(&expected);
    let space = census.best_space(&rules).0;
    let wide = |&heap: &usize| expected[heap] >= 256 && !space.is_rare(heap, expected[heap]);
    let start = (0..).find(wide).unwrap() - 100;
    for job in Job::every_path() {
        let mut sparse = sparse::Sparse::new(&rules, space);
        let (mut values, mut widths) = (expected[..start].to_vec(), Vec::new());
        for end in (start..=start + 400).step_by(100) {
            sparse.extend(&rules, &mut values, end, &job).unwrap();
            widths.push(sparse.bytes_per_heap());
        }
        assert_same(&values, &expected, "0.06");
        assert!(widths.first() < widths.last());
    }
}

#[test]
fn the_dense_method_is_exact_for_values_wider_than_its_filter() {
    let code = format!("0.{}", "3".repeat(2999) + "7");
    let expected = plain_table(&code, 16_000);
    assert!(expected.iter().any(|&value| value > 2048));
    for job in Job::every_path() {
        let mut values = expected[..12_000].to_vec();
        dense::extend(&rules(&code), &mut values, 16_000, &job).unwrap();
        assert_same(&values, &expected, "wide");
    }
}

fn period_from(table: &mut Table, count: usize) -> Option<Period> {
    table.extend(count, &Job::default()).unwrap();
    match table.search(&Job::default()).unwrap() {
        Search::Proven(period) => Some(period),
        Search::NotBefore(_) => None,
    }
}

/// Periods from Winning Ways.
#[test]
fn periods_are_proven_with_the_last_heap_of_the_proof_and_no_sooner() {
    let known = [
        ("0.137", 52, 34),
        ("0.07", 53, 34),
        ("0.77", 71, 12),
        ("0.45", 498, 20),
        ("0.127", 46578, 4),
    ];
    for (code, preperiod, length) in known {
        let needed = 2 * (preperiod + length) + code.len() - 2;
        let mut table = Table::new(rules(code));
        assert_eq!(period_from(&mut table, needed - 1), None);
        let period = period_from(&mut table, needed).unwrap();
        assert_eq!((period.preperiod, period.length), (preperiod, length));
    }
}

#[test]
fn copies_of_a_proven_period_agree_with_the_recurrence() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut proven = 0;
    for _ in 0..500 {
        let code = random_code(&mut rng);
        let mut table = Table::new(rules(&code));
        let length = period_from(&mut table, 2000).map_or(0, |period| period.length);
        let values = unroll(table.known(), length, 0, 2000, &Job::default()).unwrap();
        assert_eq!(values, plain_table(&code, 2000), "{code}");
        proven += usize::from(length > 0);
    }
    assert!(proven > 50);
}

#[test]
fn an_interrupt_keeps_exact_values_and_the_work_goes_on_from_them() {
    let expected = plain_table("0.161", 40_000);
    let mut table = Table::new(rules("0.161"));
    for stop in [3000, 26_000, 33_000] {
        let listener = |done, _| done < stop;
        assert_eq!(
            table.extend(40_000, &Job::eager(2, &listener)),
            Err(Error::Interrupted)
        );
        assert!((stop..40_000).contains(&table.known().len()));
        assert_same(table.known(), &expected, "0.161");
    }
    table.extend(40_000, &Job::default()).unwrap();
    assert_eq!(table.known()[..40_000], expected);
}

#[test]
fn the_sparse_search_is_exact_wherever_its_threads_are_interrupted() {
    let (rules, expected) = (rules("0.6"), plain_table("0.6", 30_064));
    let mut census = sparse::Census::default();
    census.update(&expected);
    let space = census.best_space(&rules).0;
    for threads in [1, 2, 4] {
        let (mut values, mut interrupts) = (expected[..8000].to_vec(), 0);
        while values.len() < 30_000 {
            let heard = std::cell::Cell::new(0);
            let listener = |_, _| heard.replace(heard.get() + 1) < interrupts;
            let job = Job::eager(threads, &listener);
            let outcome =
                sparse::Sparse::new(&rules, space).extend(&rules, &mut values, 30_000, &job);
            interrupts += usize::from(outcome == Err(Error::Interrupted));
            assert_same(&values, &expected, "0.6");
        }
        assert!(interrupts > 10);
    }
}

#[test]
fn a_search_for_a_period_never_puts_off_a_proof() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let (preperiod, length) = (rng.usize(1..200), rng.usize(1..100));
        let mut values: Vec<u32> = (0..preperiod + length).map(|_| rng.u32(..3)).collect();
        let needed = 2 * (preperiod + length) + 2;
        for heap in values.len()..needed {
            values.push(values[heap - length]);
        }
        for count in (1..needed).step_by(7).chain([needed]) {
            match period::search(&rules("0.77"), &values[..count], &Job::default()).unwrap() {
                period::Search::NotBefore(heaps) => assert!(count < heaps && heaps <= needed),
                period::Search::Proven(period) => assert!(period.heaps_needed <= count),
            }
        }
    }
}

#[test]
fn the_length_of_a_table_and_the_price_of_its_next_heaps_are_the_same_on_every_path() {
    let mut methods_differ = false;
    for code in ["0.6", "0.106", "0.104", "0.007", "0.376", "Grundy"] {
        let rules = rules(code);
        let trace = |job: Job| -> (Vec<f64>, Vec<bool>) {
            let (mut engine, mut values) = (Engine::default(), vec![0]);
            let ends = std::iter::successors(Some(2), |end| Some(end + end / 8 + 1));
            let step = |end| {
                let cost = engine.cost(&rules, &values, end);
                engine.extend(&rules, &mut values, end, &job).unwrap();
                assert_eq!(values.len(), end, "{code}");
                (cost, engine.sparse.is_some())
            };
            ends.take_while(|&end| end < 20_000).map(step).unzip()
        };
        let (expected, usual_methods) = trace(Job::default());
        for (costs, methods) in Job::every_path().map(trace) {
            assert_eq!(costs, expected, "{code}");
            methods_differ |= methods != usual_methods;
        }
    }
    assert!(methods_differ || !Job::default().level.pace().fast_lookup);
}

fn by_the_plain_method(rules: &Rules, count: usize) -> Vec<u32> {
    let mut values = vec![0];
    plain::extend(rules, &mut values, count, &Job::default()).unwrap();
    values
}

#[test]
fn bit_sets_agree_with_the_plain_method_from_any_heap_to_any_other() {
    let mut rng = fastrand::Rng::with_seed(5);
    for reach in [1, 7, 8, 511, 512, 513, 3000, 20_000, 50_000] {
        // Some amounts may only take a whole heap, and some may not.
        let mut digit = |taken| u8::from(taken > 0 && rng.usize(..reach) < 300) * rng.u8(1..4);
        let mut digits: Vec<u8> = (0..reach).map(&mut digit).collect();
        digits.push(3);
        let rules = Rules::code(&digits, &[]);
        let expected = by_the_plain_method(&rules, 40_000);
        for job in Job::every_path() {
            let mut values = vec![0];
            for end in [2, rng.usize(3..600), rng.usize(600..5000), 39_999, 40_000] {
                bit_sets::extend(&rules, &mut values, end, &job).unwrap();
                assert!(values == expected[..end], "{reach} {end}");
            }
        }
    }
}

#[test]
fn bit_sets_give_way_when_the_values_are_many() {
    let mut rng = fastrand::Rng::with_seed(6);
    let rules = Rules::subtraction((1..9000).filter(|_| rng.u8(..10) > 0).collect());
    let expected = by_the_plain_method(&rules, 12_000);
    for job in Job::every_path() {
        let mut values = vec![0];
        bit_sets::extend(&rules, &mut values, 12_000, &job).unwrap();
        assert_eq!(values.last(), Some(&(bit_sets::MAX_ROWS as u32)));
        assert_eq!(bit_sets::cost(&rules, &values, 12_000, f64::MAX), None);
        values.truncate(1);
        Engine::default()
            .extend(&rules, &mut values, 12_000, &job)
            .unwrap();
        assert!(values == expected);
    }
}

/// The game of Codeforces 1091H.
#[test]
fn taking_a_prime_or_a_product_of_two_has_few_values() {
    let mut factors = vec![0; 200_001];
    for number in 2..factors.len() {
        if factors[number] == 0 {
            for times in 1..=200_000 / number {
                factors[times * number] = factors[times] + 1;
            }
        }
    }
    let amounts: Vec<_> = (2..=200_000)
        .filter(|&n| factors[n] <= 2 && n != 6)
        .collect();
    assert_eq!(amounts.len(), 63_213);
    let rules = Rules::subtraction(amounts);
    let expected = by_the_plain_method(&rules, 20_000);
    for job in Job::every_path() {
        let (mut engine, mut values) = (Engine::default(), vec![0]);
        assert!(engine.cost(&rules, &values, 200_001) < 2000.0);
        engine.extend(&rules, &mut values, 200_001, &job).unwrap();
        assert_same(&values, &expected, "primes");
        assert_eq!(values.iter().max(), Some(&28));
    }
}
