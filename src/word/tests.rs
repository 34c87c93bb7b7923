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
fn the_search_for_a_lost_subword_agrees_with_plain_search_in_any_order() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut held = [0, 0];
    for letters in (15..=20).cycle().take(36).chain([22, 23]) {
        let word = random_word(&mut rng, letters);
        let mut all_won = vec![true; letters + 1];
        for (subset, value) in plain_answers(&word, false).into_iter().enumerate() {
            all_won[subset.count_ones() as usize] &= value > 0;
        }
        let mut places: Vec<usize> = (0..letters).collect();
        rng.shuffle(&mut places);
        for job in Job::every_path() {
            for (length, &expected) in all_won.iter().enumerate() {
                let found = sweep::all_won(&word, &places, length, &job);
                assert_eq!(found, Ok(expected), "{word:?} {length}");
                held[usize::from(expected)] += 1;
            }
        }
    }
    assert!(held.iter().all(|&count| count > 100), "{held:?}");
}

/// Over a small alphabet, with a falling trend, with many repeats, or at random.
fn varied_word(rng: &mut fastrand::Rng, length: usize) -> Vec<u32> {
    let (kind, alphabet, noise) = (rng.u8(..4), rng.u32(3..7), rng.u32(10..90));
    let mut letter = 0;
    (0..length as u32)
        .map(|place| {
            letter = match kind {
                0 => rng.u32(..alphabet),
                1 => 100 - place + rng.u32(..noise),
                2 if rng.bool() => letter,
                _ => rng.u32(..26),
            };
            letter
        })
        .collect()
}

#[test]
fn the_lemma_agrees_with_the_full_sweep_for_both_players_or_fails() {
    let (mut rng, job) = (fastrand::Rng::with_seed(5), Job::default());
    let jobs: Vec<Job> = Job::every_path().collect();
    let (mut decided, mut failed) = ([0, 0], 0);
    for round in 0..400 {
        let word = varied_word(&mut rng, 21 + round % 8);
        let whole = (1u64 << word.len()) - 1;
        let subsets: Vec<u64> = (0..=word.len())
            .map(|place| whole & !(1 << place))
            .collect();
        let won = sweep::solve(&word, &subsets, Goal::OUTCOME, &job).unwrap();
        let verdict = decide(&word, &jobs[round / 8 % jobs.len()]).unwrap();
        assert_eq!(verdict.mover_wins, won[word.len()] > 0, "{word:?}");
        assert!(verdict.winning_place.is_none_or(|place| won[place] == 0));
        match lemma::prove(&word, &job).unwrap() {
            Some(proof) => {
                assert_eq!(proof.mover_wins(&word), verdict.mover_wins, "{word:?}");
                decided[proof.length % 2] += 1;
            }
            None => failed += 1,
        }
    }
    assert!(
        decided[0] > 40 && decided[1] > 40 && failed > 10,
        "{decided:?} {failed}"
    );
}

#[test]
fn a_sweep_can_be_refused_or_stopped() {
    let mut rng = fastrand::Rng::with_seed(6);
    let word: Vec<u32> = (0..3000).map(|_| rng.u32(..26)).collect();
    let refused = |length| mover_wins(&word[..length], &Job::new(1 << 20, 1, &|_, _| true));
    for length in [40, 64, 110] {
        assert!(matches!(refused(length), Err(Error::OverBudget(_))));
    }
    assert!(matches!(refused(3000), Err(Error::TooLarge(_))));
    let stopped = mover_wins(&word[..44], &Job::eager(2, &|done, _| done < 9));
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

/// With 30 letters, blocks are given up in the middle of a layer.
#[test]
fn a_sweep_that_reuses_its_blocks_agrees_with_small_sweeps() {
    let mut rng = fastrand::Rng::with_seed(7);
    let word: Vec<u32> = (0..30).map(|_| rng.u32(..4)).collect();
    assert!(shape::Shape::new(30, 1, 30).blocks_held() < 2.0 * 126.0);
    let subsets: Vec<u64> = (0..300).map(|_| rng.u64(..1 << 30)).collect();
    let alone = |&subset: &u64| {
        let subword: Vec<u32> = crate::bits::members(subset).map(|at| word[at]).collect();
        u32::from(mover_wins(&subword, &Job::default()).unwrap())
    };
    let expected: Vec<u32> = subsets.iter().map(alone).collect();
    for threads in [1, 3] {
        let job = Job::new(usize::MAX, threads, &|_, _| true);
        assert_eq!(
            sweep::solve(&word, &subsets, Goal::OUTCOME, &job).unwrap(),
            expected
        );
    }
}

#[test]
fn only_a_large_sweep_starts_threads() {
    let job = Job::new(usize::MAX, 4, &|_, _| true);
    let threads = |letters, blocks| {
        sweep::threads_for_blocks(shape::Shape::new(letters, 1, letters), blocks, &job)
    };
    assert_eq!(
        [threads(28, 35), threads(30, 1), threads(30, 35)],
        [1, 1, 4]
    );
}
