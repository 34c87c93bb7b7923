//! The reductions and the search, against a search that reduces nothing.

use super::*;

/// A game is a list of options, and an option is a sum of earlier games.
type Games = Vec<Vec<Vec<usize>>>;

fn plain_wins(games: &Games, mut sum: Vec<usize>, known: &mut HashMap<Vec<usize>, bool>) -> bool {
    sum.sort_unstable();
    if let Some(&wins) = known.get(&sum) {
        return wins;
    }
    let mut options = Vec::new();
    for (place, &game) in sum.iter().enumerate() {
        options.extend(
            games[game]
                .iter()
                .map(|left| [&sum[..place], left, &sum[place + 1..]].concat()),
        );
    }
    let wins = options.is_empty()
        || options
            .into_iter()
            .any(|option| !plain_wins(games, option, known));
    known.insert(sum, wins);
    wins
}

#[test]
fn random_sums_of_random_trees_agree_with_plain_search() {
    let (mut rng, job) = (fastrand::Rng::with_seed(1), Job::default());
    let mut reduced = 0;
    for _ in 0..1500 {
        let mut solver = Solver::new().unwrap();
        let (mut games, mut forms): (Games, _) = (vec![Vec::new()], vec![ZERO]);
        for count in 1..9 {
            let option = |rng: &mut fastrand::Rng| {
                vec![
                    rng.usize(..count),
                    rng.usize(..count.min(4)) * rng.usize(..2),
                ]
            };
            let options: Vec<_> = (0..rng.usize(1..5)).map(|_| option(&mut rng)).collect();
            let sums = options
                .iter()
                .map(|pair| solver.add(forms[pair[0]], forms[pair[1]]).unwrap())
                .collect();
            let form = solver.with_options(sums, &job).unwrap();
            reduced += usize::from(forms.contains(&form) || solver.forms.atoms(form).len() > 1);
            games.push(
                options
                    .into_iter()
                    .map(|pair| pair.into_iter().filter(|&game| game > 0).collect())
                    .collect(),
            );
            forms.push(form);
        }
        let mut known = HashMap::new();
        for _ in 0..25 {
            let sum: Vec<usize> = (0..rng.usize(..4))
                .map(|_| rng.usize(..games.len()))
                .collect();
            let parts: Vec<Form> = sum.iter().map(|&game| forms[game]).collect();
            assert_eq!(
                solver.wins(&parts, &job),
                Ok(plain_wins(&games, sum, &mut known)),
                "{games:?}"
            );
        }
    }
    assert!(reduced > 3000, "{reduced}");
}
