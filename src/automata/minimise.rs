//! Merges the states that accept the same words, by Moore's method.

use hashbrown::HashMap;

use super::Automaton;
use crate::job::{Clock, Stop};

/// Each class is numbered when its first state is met, so breadth-first order is kept.
pub fn minimal(automaton: Automaton, clock: &mut Clock) -> Result<Automaton, Stop> {
    let letters = automaton.letters();
    let mut classes: Vec<_> = automaton
        .accepts
        .iter()
        .map(|&accepts| u32::from(accepts))
        .collect();
    let (mut count, mut row) = (0, Vec::new());
    loop {
        let mut numbers: HashMap<Vec<u32>, u32> = HashMap::new();
        let (mut refined, mut firsts) = (Vec::new(), Vec::new());
        for (state, next) in automaton.next.chunks(letters).enumerate() {
            clock.spend(letters + 30)?;
            row.clear();
            row.extend(next.iter().map(|&next| classes[next as usize]));
            row.push(classes[state]);
            refined.push(*numbers.entry_ref(&row[..]).or_insert_with(|| {
                firsts.push(state);
                firsts.len() as u32 - 1
            }));
        }
        classes = refined;
        if firsts.len() == count {
            let rows = firsts
                .iter()
                .flat_map(|&state| &automaton.next[state * letters..][..letters]);
            return Ok(Automaton {
                next: rows.map(|&next| classes[next as usize]).collect(),
                accepts: firsts
                    .iter()
                    .map(|&state| automaton.accepts[state])
                    .collect(),
                ..automaton
            });
        }
        count = firsts.len();
    }
}
