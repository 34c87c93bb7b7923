//! Every path of the word solver against a plain search.

use super::*;
use crate::Error;

fn plain_outcomes(word: &[u32], subsets: &[u64]) -> Vec<bool> {
    fn wins(word: &[u32], subset: usize, known: &mut [Option<bool>]) -> bool {
        if let Some(answer) = known[subset] {
            return answer;
        }
        let places = || (0..word.len()).filter(|place| subset >> place & 1 == 1);
        let over = places().map(|place| word[place]).is_sorted_by(|a, b| a < b);
        let answer = !over && places().any(|place| !wins(word, subset ^ 1 << place, known));
        known[subset] = Some(answer);
        answer
    }
    let mut known = vec![None; 1 << word.len()];
    subsets
        .iter()
        .map(|&subset| wins(word, subset as usize, &mut known))
        .collect()
}

fn plain_wins(word: &[u32]) -> bool {
    plain_outcomes(word, &[(1 << word.len()) - 1])[0]
}

/// A word that is random, nearly sorted or nearly reversed.
fn random_word(rng: &mut fastrand::Rng, length: usize) -> Vec<u32> {
    let (slope, noise) = (rng.i32(-1..=2), rng.i32(2..30));
    (0..length as i32)
        .map(|place| (100 + slope * place + rng.i32(0..noise)) as u32)
        .collect()
}

#[test]
fn sweeps_agree_with_plain_search_across_lanes_tiles_blocks_and_layers() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..=25 {
        for _ in 0..if length <= 17 { 60 } else { 6 } {
            let word = random_word(&mut rng, length);
            let mut subsets = vec![(1 << length) - 1];
            subsets.extend((0..300).map(|_| rng.u64(..1 << length)));
            let wins = plain_outcomes(&word, &subsets);
            let expected = wins[0];
            for job in Job::every_path() {
                assert_eq!(
                    sweep::solve(&word, &subsets, Goal::OUTCOME, &job).unwrap(),
                    wins.iter().map(|&wins| u32::from(wins)).collect::<Vec<_>>(),
                    "{word:?}"
                );
                assert_eq!(mover_wins(&word, &job), Ok(expected), "{word:?}");
                if length <= tile::TILE_LETTERS {
                    let bytes: Vec<u8> = word.iter().map(|&letter| letter as u8).collect();
                    assert_eq!(
                        sweep::short_word_wins(&bytes, job.level),
                        expected,
                        "{word:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn shortcuts_agree_with_plain_search() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut covered, mut shortened) = (0, 0);
    for round in 0..20_000 {
        let word = random_word(&mut rng, round % 13);
        assert_eq!(
            mover_wins(&word, &Job::default()),
            Ok(plain_wins(&word)),
            "{word:?}"
        );
        for (place, wins) in shortcuts::mover_wins_after_each(&word).iter().enumerate() {
            assert_eq!(*wins, shortcuts::mover_wins(&without(&word, &[place]).0));
        }
        covered += usize::from(word.len() > 8 && shortcuts::mover_wins(&word).is_some());
        shortened += usize::from(without_spare_pairs(&word).0 != word);
        if shortcuts::mover_wins(&without_spare_pairs(&word).0) == Some(true) {
            assert!(
                !plain_wins(&without(&word, &[shortcut_move(&word).unwrap()]).0),
                "{word:?}"
            );
        }
    }
    assert!(covered > 500 && shortened > 500);
}

#[test]
fn leaving_letters_out_gives_the_right_answer_or_none() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut decided = 0;
    for round in 0..3000 {
        let word = random_word(&mut rng, 8 + round % 7);
        let answer = outcome_without_first(&word, 1 + round % 4, &Job::default()).unwrap();
        assert_ne!(answer, Some(!plain_wins(&word)), "{word:?}");
        decided += usize::from(answer.is_some());
    }
    assert!((300..2700).contains(&decided));
}

#[test]
fn a_sweep_can_be_refused_or_stopped() {
    let word: Vec<u32> = (0..3000).map(|place| place * 7 % 26).collect();
    for length in [26, 64, 3000] {
        let refused = mover_wins(&word[..length], &Job::new(1 << 20, 1, &|_, _| true));
        assert!(matches!(refused, Err(Error::OverBudget(_))));
    }
    assert_eq!(
        mover_wins(&word[..64], &Job::default()),
        Err(Error::OutOfMemory)
    );
    let stopped = mover_wins(&word[..30], &Job::eager(2, &|done, _| done < 9));
    assert_eq!(stopped, Err(Error::Interrupted));
}

/// The goal's answer for every subset, from small to large.
fn plain_answers(word: &[u32], misere: bool) -> Vec<u8> {
    let mut answers: Vec<u8> = Vec::new();
    for subset in 0..1usize << word.len() {
        let places = || (0..word.len()).filter(|place| subset >> place & 1 == 1);
        let over = places().map(|place| word[place]).is_sorted_by(|a, b| a < b);
        let seen = places().fold(0u64, |seen, place| seen | 1 << answers[subset ^ 1 << place]);
        answers.push(match (over, misere) {
            (true, _) => u8::from(misere),
            (false, true) => seen as u8 & 1,
            (false, false) => seen.trailing_ones() as u8,
        });
    }
    answers
}

#[test]
fn the_values_and_misere_outcomes_of_options_agree_with_plain_search() {
    let mut rng = fastrand::Rng::with_seed(4);
    for length in (0..1500)
        .map(|round| 2 + round % 11)
        .chain(13..=23)
        .chain([19; 12])
    {
        let word = random_word(&mut rng, length);
        if word.is_sorted_by(|a, b| a < b) {
            continue;
        }
        let (values, misere) = (plain_answers(&word, false), plain_answers(&word, true));
        let (one, few) = (Goal::OUTCOME, Goal::ValueUpTo(3));
        for (goal, all, cap) in [
            (one, &values, 1),
            (few, &values, 3),
            (Goal::Misere, &misere, 1),
        ] {
            let left = |place: usize| u32::from(all[all.len() - 1 - (1 << place)].min(cap));
            let expected: Vec<u32> = (0..length).map(left).collect();
            for job in Job::every_path() {
                assert_eq!(
                    options(&word, goal, &job).unwrap(),
                    expected,
                    "{word:?} {goal:?}"
                );
            }
        }
    }
}
