//! The walks beside plain recursions, on random games.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::*;

#[derive(Clone, Debug, PartialEq)]
enum Item {
    State(u32),
    Split(Vec<u32>),
}
use Item::{Split, State};

#[derive(Debug, PartialEq)]
enum Fault {
    Cycle(Vec<u32>),
    Endless(usize),
    Memory,
    Stopped,
}

fn id(item: &Item) -> u32 {
    match item {
        State(state) => *state,
        Split(_) => panic!("a split was taken for a state"),
    }
}

fn parts(item: &Item) -> Vec<u32> {
    match item {
        State(state) => vec![*state],
        Split(parts) => parts.clone(),
    }
}

type Moves<'a> = &'a dyn Fn(u32) -> Vec<Item>;

struct Game<'a> {
    moves: Moves<'a>,
    known: HashMap<(Fact, u32), u32>,
    open: HashSet<u32>,
    calls: Vec<u32>,
    held_bytes: usize,
    patience: usize,
}

fn walk(moves: Moves<'_>, max_memory: usize) -> Walk<Game<'_>> {
    let game = Game {
        moves,
        known: HashMap::new(),
        open: HashSet::new(),
        calls: Vec::new(),
        held_bytes: 0,
        patience: usize::MAX,
    };
    Walk::new(game, max_memory)
}

impl Graph for Game<'_> {
    type State = Item;
    type Options = Box<dyn Iterator<Item = Result<Item, Fault>>>;
    type Parts = [u32];
    type Error = Fault;

    fn options(&mut self, state: &Item) -> Result<Self::Options, Fault> {
        self.calls.push(id(state));
        Ok(Box::new((self.moves)(id(state)).into_iter().map(Ok)))
    }

    fn split(option: &Item) -> Option<&[u32]> {
        let Split(parts) = option else { return None };
        Some(parts)
    }

    fn count(parts: &[u32]) -> usize {
        parts.len()
    }

    fn part(parts: &[u32], index: usize) -> Result<impl Deref<Target = Item>, Fault> {
        Ok(Box::new(State(parts[index])))
    }

    fn recall(&self, fact: Fact, state: &Item) -> Result<Option<u32>, Fault> {
        Ok(self.known.get(&(fact, id(state))).copied())
    }

    fn remember(&mut self, fact: Fact, state: &Item, answer: u32) -> Result<(), Fault> {
        assert_eq!(self.known.insert((fact, id(state)), answer), None);
        Ok(())
    }

    fn open(&mut self, state: &Item) -> Result<bool, Fault> {
        Ok(self.open.insert(id(state)))
    }

    fn close(&mut self, state: &Item) -> Result<(), Fault> {
        assert!(self.open.remove(&id(state)));
        Ok(())
    }

    fn state_bytes(&mut self, _: &Item, _: usize) -> Result<usize, Fault> {
        Ok(32)
    }

    fn held_bytes(&self, _: &Self::Options) -> Result<usize, Fault> {
        Ok(self.held_bytes)
    }

    fn report(&self, states: usize) -> Result<(), Fault> {
        if states > self.patience {
            return Err(Fault::Stopped);
        }
        Ok(())
    }

    fn explain(&self, failure: Failure<'_, Item, Fault>) -> Fault {
        match failure {
            Failure::Cycle { line, state } => {
                Fault::Cycle(line.into_iter().chain([state]).map(id).collect())
            }
            Failure::Endless { line } => Fault::Endless(line.len()),
            Failure::BadState { error, .. } => error,
            Failure::Memory(_) => Fault::Memory,
        }
    }
}

const STATES: u32 = 12;

/// The options of each state, all of which are made of smaller states.
fn random_game(seed: u64, most_parts: usize) -> Vec<Vec<Item>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut game = vec![Vec::new(); STATES as usize];
    for state in 1..STATES {
        for _ in 0..rng.usize(..4) {
            game[state as usize].push(if rng.bool() {
                State(rng.u32(..state))
            } else {
                let count = rng.usize(..=most_parts);
                Split((0..count).map(|_| rng.u32(..state)).collect())
            });
        }
    }
    game
}

fn plain_value(moves: Moves, state: u32) -> u32 {
    let sum = |option| (parts(option).iter()).fold(0, |sum, &part| sum ^ plain_value(moves, part));
    let options = moves(state);
    let values: HashSet<u32> = options.iter().map(sum).collect();
    (0..).find(|value| !values.contains(value)).unwrap()
}

fn plain_misere_wins(moves: Moves, states: &[u32]) -> bool {
    let mut can_move = false;
    for (index, &state) in states.iter().enumerate() {
        for option in moves(state) {
            can_move = true;
            let left = [&states[..index], &parts(&option), &states[index + 1..]].concat();
            if !plain_misere_wins(moves, &left) {
                return true;
            }
        }
    }
    !can_move
}

#[test]
fn values_match_a_plain_recursion_with_one_call_for_each_state() {
    for seed in 0..500 {
        let game = random_game(seed, 3);
        let moves = |state: u32| game[state as usize].clone();
        let mut walk = walk(&moves, usize::MAX);
        for state in (0..STATES).rev() {
            let value = walk.number(&mut Nimbers::default(), State(state));
            assert_eq!(value, Ok(plain_value(&moves, state)));
        }
        assert_eq!(walk.graph.calls.len(), STATES as usize);
    }
}

#[test]
fn outcomes_match_a_plain_recursion() {
    for seed in 0..500 {
        let game = random_game(seed, 3);
        let moves = |state: u32| game[state as usize].clone();
        let mut walk = walk(&moves, usize::MAX);
        for state in (0..STATES).rev() {
            let won = plain_value(&moves, state) != 0;
            assert_eq!(walk.wins(Play::Normal, State(state)), Ok(Some(won)));
        }
        assert!(walk.graph.open.is_empty() && walk.numbers.is_empty());
    }
}

#[test]
fn misere_outcomes_match_a_plain_recursion_unless_they_meet_a_sum() {
    for seed in 0..1000 {
        let most_parts = 1 + seed as usize % 2;
        let game = random_game(seed, most_parts);
        let moves = |state: u32| game[state as usize].clone();
        for state in 0..STATES {
            match walk(&moves, usize::MAX).wins(Play::Misere, State(state)) {
                Ok(Some(won)) => assert_eq!(won, plain_misere_wins(&moves, &[state])),
                other => assert_eq!((other, most_parts), (Ok(None), 2)),
            }
        }
    }
}

#[test]
fn a_win_before_a_cycle_is_an_answer() {
    let moves = |state| match state {
        0 => vec![],
        1 => vec![State(0), State(1)],
        2 => vec![State(1), State(3)],
        _ => vec![Split(vec![0, 2])],
    };
    let wins = |state| walk(&moves, usize::MAX).wins(Play::Normal, State(state));
    assert_eq!(wins(1), Ok(Some(true)));
    assert_eq!(wins(2), Err(Fault::Cycle(vec![2, 3, 2])));
    let value = walk(&moves, usize::MAX).number(&mut Nimbers::default(), State(1));
    assert_eq!(value, Err(Fault::Cycle(vec![1, 1])));
}

#[test]
fn a_line_may_be_a_million_moves_long_and_can_be_stopped() {
    let moves = |state: u32| Vec::from_iter(state.checked_sub(1).map(State));
    let mut walk = walk(&moves, usize::MAX);
    assert_eq!(walk.wins(Play::Normal, State(1_000_001)), Ok(Some(true)));
    walk.graph.patience = 0;
    let value = walk.number(&mut Nimbers::default(), State(5000));
    assert_eq!(value, Err(Fault::Stopped));
}

#[test]
fn the_line_is_blamed_only_when_it_fills_the_budget() {
    let upward = |state| vec![State(state + 1)];
    let mut heavy = walk(&upward, 100 << 20);
    heavy.graph.held_bytes = 1 << 20;
    heavy.weighing_interval = Duration::ZERO;
    assert_eq!(heavy.wins(Play::Normal, State(0)), Err(Fault::Endless(100)));

    let wide = |state| match state {
        0..20 => vec![State(state + 1)],
        20 => (21..100_000).map(State).collect(),
        _ => vec![],
    };
    let value = walk(&wide, 1 << 20).number(&mut Nimbers::default(), State(0));
    assert_eq!(value, Err(Fault::Memory));
}
