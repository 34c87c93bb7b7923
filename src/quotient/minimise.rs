//! Merging the elements that no sum tells apart, as for any finite automaton.

use hashbrown::HashMap;

use super::work::{Result, Stop, Work};
use super::{Class, Monoid};

/// Its table of products takes 512 MiB.
const MAX_ORDER: usize = 1 << 14;
const STEPS_PER_LOOKUP: usize = 6;

/// The reduced monoid, and the class of each element in it. Element 0 is the identity, and
/// each other is the image of an earlier one. The classes keep that order.
pub fn minimise(
    actions: &[Vec<u32>],
    lost: &[bool],
    work: &mut Work,
) -> Result<(Monoid, Vec<Class>)> {
    let mut classes: Vec<Class> = lost.iter().map(|&lost| lost.into()).collect();
    let (mut order, mut quiet_actions) = (0, 0);
    let mut numbers = HashMap::new();
    for action in actions.iter().cycle() {
        work.spend(STEPS_PER_LOOKUP * classes.len())?;
        // Two elements stay together if this generator takes them to one class.
        numbers.clear();
        let split = |(&class, &image): (&Class, &u32)| {
            let next = numbers.len() as Class;
            *numbers
                .entry(u64::from(class) << 32 | u64::from(classes[image as usize]))
                .or_insert(next)
        };
        classes = classes.iter().zip(action).map(split).collect();
        quiet_actions = if numbers.len() == order {
            quiet_actions + 1
        } else {
            0
        };
        order = numbers.len();
        if quiet_actions == actions.len() {
            break;
        }
    }
    if order > MAX_ORDER {
        return Err(Stop::OutOfSteps);
    }
    let mut members = vec![0; order];
    for (element, &class) in classes.iter().enumerate() {
        members[class as usize] = element;
    }
    let reduced = |action: &Vec<u32>| {
        members
            .iter()
            .map(|&member| classes[action[member] as usize] as u16)
            .collect()
    };
    let actions: Vec<Vec<u16>> = actions.iter().map(reduced).collect();
    let lost: Vec<bool> = members.iter().map(|&member| lost[member]).collect();
    Ok((Monoid::from_actions(&actions, &lost, work)?, classes))
}
