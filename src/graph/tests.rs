//! The search, against a plain one that knows no reduction.

use std::collections::HashMap;

use super::blocks::Blocks;
use super::shape::Shape;
use super::table::{Facts, Key, Table};
use super::*;
use crate::{Error, Job};

fn game(count: usize, cliques: &[Vec<u32>]) -> Conflicts {
    Conflicts::new(count, cliques, None, &Job::default()).unwrap()
}

fn all(game: &Conflicts) -> Vec<u32> {
    (0..game.count() as u32).collect()
}

fn plain(game: &Conflicts, moves: &[u32], known: &mut HashMap<Vec<u32>, u32>) -> u32 {
    if let Some(&value) = known.get(moves) {
        return value;
    }
    let options: Vec<u32> = moves
        .iter()
        .map(|&made| plain(game, &game.after(moves, made), known))
        .collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    known.insert(moves.to_vec(), value);
    value
}

/// Each question is asked of a new solver too, so that no answer comes from an earlier one.
fn check(game: &Conflicts, seasoned: &mut Solver, job: &Job) {
    let (moves, mut known) = (all(game), HashMap::new());
    let value = plain(game, &moves, &mut known);
    for wanted in [0, 1, value, value + 1, 40] {
        assert_eq!(
            Solver::default().has_value(game, &moves, wanted, job),
            Ok(wanted == value)
        );
    }
    assert_eq!(seasoned.value(game, &moves, job), Ok(value));
    let made = seasoned.winning_move(game, &moves, job).unwrap();
    assert_eq!(
        made,
        Solver::default()
            .winning_move(game, &moves, &Job::default())
            .unwrap()
    );
    assert_eq!(
        made.map(|made| known[&game.after(&moves, made)]),
        (value != 0).then_some(0)
    );
    assert!(game.mirror(&moves).is_none() || value == 0);
}

fn random_edges(count: u32, chance: f64, rng: &mut fastrand::Rng) -> Vec<Vec<u32>> {
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| vec![a, b]));
    pairs.filter(|_| rng.f64() < chance).collect()
}

fn circulant(count: u32, steps: &[u32]) -> Vec<Vec<u32>> {
    (0..count)
        .flat_map(|a| steps.iter().map(move |step| vec![a, (a + step) % count]))
        .collect()
}

fn cram(rows: u32, columns: u32, is_free: &mut impl FnMut() -> bool, has_bits: bool) -> Conflicts {
    let free: Vec<bool> = (0..rows * columns).map(|_| is_free()).collect();
    let (mut cliques, mut dominoes) = (vec![Vec::new(); free.len()], Vec::new());
    for (row, column, is_vertical) in
        (0..rows * columns * 2).map(|n| (n / 2 / columns, n / 2 % columns, n % 2 == 1))
    {
        let fits = if is_vertical {
            row + 1 < rows
        } else {
            column + 1 < columns
        };
        let cells = [0, if is_vertical { columns } else { 1 }]
            .map(|step| (row * columns + column + step) as usize);
        if fits && free[cells[0]] && free[cells[1]] {
            cells
                .iter()
                .for_each(|&cell| cliques[cell].push(dominoes.len() as u32));
            dominoes.push((row, column, is_vertical));
        }
    }
    Conflicts::new(
        dominoes.len(),
        &cliques,
        has_bits.then_some(dominoes),
        &Job::default(),
    )
    .unwrap()
}

#[test]
fn random_and_regular_graphs_agree_with_the_plain_search() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(1), Solver::default());
    for job in Job::every_path() {
        for _ in 0..40 {
            let count = rng.u32(1..18);
            check(
                &game(
                    count as usize,
                    &random_edges(count, 0.5 * rng.f64(), &mut rng),
                ),
                &mut solver,
                &job,
            );
            let (count, step) = (rng.u32(9..22), rng.u32(2..8));
            check(
                &game(count as usize, &circulant(count, &[1, step])),
                &mut solver,
                &job,
            );
        }
        // Dense graphs have short games, and so reach every width of set.
        for (count, chance) in [(60, 0.6), (100, 0.75), (200, 0.9), (270, 0.93)] {
            check(
                &game(count as usize, &random_edges(count, chance, &mut rng)),
                &mut solver,
                &job,
            );
        }
    }
}

/// The forest takes any graph, though the solver gives it only thin ones.
#[test]
fn trees_of_blocks_agree_with_the_plain_search() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(5), Solver::default());
    for job in Job::every_path() {
        for round in 0..80 {
            let (mut count, mut cliques) = (1_u32, Vec::new());
            while count < 15 {
                let added = [1, 1, 1, 2, 3][rng.usize(..5)];
                cliques.push((count..count + added).chain([rng.u32(..count)]).collect());
                count += added;
            }
            for _ in 0..round % 4 {
                cliques.push(vec![rng.u32(..7), rng.u32(7..count)]);
            }
            let game = game(count as usize, &cliques);
            check(&game, &mut solver, &job);
            let value = plain(&game, &all(&game), &mut HashMap::new());
            let found = solver.in_forest(&Blocks::of(&game.graph), None, &job);
            assert_eq!(found, Ok(Some(value)));
        }
    }
}

/// The plain search again, but by components, which reaches graphs where most pieces get no shape.
fn by_components(game: &Conflicts, moves: &[u32], known: &mut HashMap<Vec<u32>, u32>) -> u32 {
    let mut total = 0;
    for own in game.graph.induced(moves).components() {
        let mut piece: Vec<u32> = own.iter().map(|&at| moves[at as usize]).collect();
        piece.sort_unstable();
        if !known.contains_key(&piece) {
            let option = |&made: &u32| by_components(game, &game.after(&piece, made), known);
            let options: Vec<u32> = piece.iter().map(option).collect();
            let value = (0..).find(|value| !options.contains(value)).unwrap();
            known.insert(piece.clone(), value);
        }
        total ^= known[&piece];
    }
    total
}

#[test]
fn irregular_graphs_and_their_options_agree_with_the_search_by_components() {
    let mut rng = fastrand::Rng::with_seed(6);
    // Two graphs have the same numbers for their moves, and must not share their sets.
    let cases = [(30, 0.15), (30, 0.15), (42, 0.3), (66, 0.5)].map(|(count, chance)| {
        let game = game(count as usize, &random_edges(count, chance, &mut rng));
        let (moves, mut known) = (all(&game), HashMap::new());
        let options = moves.iter().map(|&made| game.after(&moves, made));
        let solved = |moves: Vec<u32>| (by_components(&game, &moves, &mut known), moves);
        let positions: Vec<_> = [moves.clone()]
            .into_iter()
            .chain(options)
            .map(solved)
            .collect();
        (game, positions)
    });
    for job in Job::every_path() {
        let mut solver = Solver::default();
        for (game, positions) in &cases {
            for (value, moves) in positions {
                assert_eq!(solver.value(game, moves, &job), Ok(*value));
            }
        }
        assert_eq!(solver.memory.graphs().count(), cases.len());
    }
}

#[test]
fn a_full_table_drops_its_copies_and_keeps_the_rest() {
    for has_long_keys in [false, true] {
        let words: Vec<[u64; 2]> = (1..5000).map(|word| [word, !word]).collect();
        let key = |at: usize| match has_long_keys {
            true => Key::Long(&words[at]),
            false => Key::Short(words[at][0]),
        };
        let (mut table, mut count) = (Table::new(has_long_keys).unwrap(), 0);
        while let Ok(entry) = table.share().entry(key(count)) {
            let flag = if count % 5 == 0 { 0 } else { Facts::COPIED };
            Facts(Facts::of_value(count as u32).0 | flag).add_to(entry);
            count += 1;
        }
        table.drop_copies(0, &Job::default()).unwrap();
        for at in 0..count {
            let kept = (at % 5 == 0).then_some(at as u32);
            assert_eq!(table.share().facts(key(at)).value(), kept);
        }
        assert!(count > 100 && table.share().entry(key(count)).is_ok());
    }
}

#[test]
fn boards_with_holes_agree_with_the_plain_search_and_with_the_board_of_vertices() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(2), Solver::default());
    for job in Job::every_path() {
        for (rows, columns) in [(1, 17), (2, 9), (3, 6), (4, 5), (5, 4), (6, 3)].repeat(3) {
            check(
                &cram(rows, columns, &mut || rng.f64() < 0.85, true),
                &mut solver,
                &job,
            );
        }
        for (rows, columns, share) in [
            (8, 8, 0.5),
            (3, 21, 0.55),
            (9, 7, 0.5),
            (2, 32, 0.7),
            (12, 12, 0.33),
            (5, 5, 0.95),
        ] {
            let seed = rng.u64(..);
            let values = [true, false].map(|has_bits| {
                let mut rng = fastrand::Rng::with_seed(seed);
                let game = cram(rows, columns, &mut || rng.f64() < share, has_bits);
                solver.value(&game, &all(&game), &job)
            });
            assert_eq!(values[0], values[1]);
        }
    }
}

#[test]
fn a_graph_can_be_read_back_from_its_key() {
    let (mut rng, mut shape) = (fastrand::Rng::with_seed(3), Shape::default());
    for _ in 0..300 {
        let count = rng.u32(3..90);
        let mut edges = random_edges(count, rng.f64().powi(3), &mut rng);
        edges.extend(circulant(count, &[1]));
        let graph = game(count as usize, &edges).graph;
        shape.write_key(&graph);
        let mut bits = (0..).map(|at: usize| {
            shape
                .key
                .get(at / 64)
                .is_some_and(|word| word >> (at % 64) & 1 == 1)
        });
        let (mut parent, mut placed, mut links) = (0, 1, 0);
        while parent < placed {
            if bits.next() != Some(true) {
                parent += 1;
                continue;
            }
            for other in parent..placed {
                if other == parent || bits.next() == Some(true) {
                    assert!(
                        graph
                            .around(shape.order[placed])
                            .contains(&shape.order[other])
                    );
                    links += 2;
                }
            }
            placed += 1;
        }
        assert_eq!((placed, links), (graph.len(), graph.links()));
    }
}

#[test]
fn a_hopeless_search_is_refused_or_stopped_and_the_solver_still_works() {
    let hopeless = game(
        120,
        &random_edges(120, 0.04, &mut fastrand::Rng::with_seed(4)),
    );
    for threads in [1, 3] {
        let mut solver = Solver::default();
        let small = Job::new(1 << 20, threads, &|_, _| true);
        let refusal = solver.value(&hopeless, &all(&hopeless), &small);
        assert!(matches!(refusal, Err(Error::OverBudget(_))) && solver.bytes() <= 1 << 20);
        let stopping = Job::eager(threads, &|done, _| done < 40_000);
        assert_eq!(
            solver.value(&hopeless, &all(&hopeless), &stopping),
            Err(Error::Interrupted)
        );
        check(
            &game(20, &circulant(20, &[1, 3])),
            &mut solver,
            &Job::default(),
        );
    }
}
