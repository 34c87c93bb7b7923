//! The strongly connected components of the new vertices, by Tarjan's method without recursion.

use super::{NewVertices, filled};
use crate::{Job, Result};

const UNSEEN: u32 = u32::MAX;
/// Higher than any time of a visit, so a finished vertex lowers no other's.
const FINISHED: u32 = u32::MAX - 1;

/// New vertices are named here by their index among the new ones.
pub struct Components {
    /// The vertices, one component after another.
    order: Vec<u32>,
    /// Where each component starts in `order`, and where the last one ends.
    starts: Vec<usize>,
    /// Where each vertex is in `order`.
    places: Vec<u32>,
}

impl Components {
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.starts.len() - 1).map(|number| self.members(number))
    }

    pub fn members(&self, number: usize) -> &[u32] {
        &self.order[self.starts[number]..self.starts[number + 1]]
    }

    /// The place of a vertex among the members of this component, given that it is in no later one.
    pub fn place_in(&self, number: usize, index: usize) -> Option<usize> {
        (self.places[index] as usize).checked_sub(self.starts[number])
    }
}

/// No move leads from a component to a later one.
pub fn in_order_of_need(new: &NewVertices, first: usize, job: &Job) -> Result<Components> {
    let count = new.ends.len();
    let mut found = Components {
        order: Vec::new(),
        starts: vec![0],
        places: filled(0, count)?,
    };
    // The earliest visit that each vertex is known to reach.
    let mut earliest = filled(UNSEEN, count)?;
    // The vertices that have no component yet, and the line of play: a vertex, the time of its
    // visit, and how many of its targets are done.
    let (mut waiting, mut line) = (Vec::new(), Vec::<(usize, u32, usize)>::new());
    found.order.try_reserve_exact(count)?;
    let mut time = 0;
    for root in 0..count {
        let mut next = Some(root).filter(|&root| earliest[root] == UNSEEN);
        while next.is_some() || !line.is_empty() {
            if let Some(index) = next.take() {
                line.try_reserve(1)?;
                waiting.try_reserve(1)?;
                line.push((index, time, 0));
                waiting.push(index);
                earliest[index] = time;
                time += 1;
                if time % (1 << 16) == 0 {
                    job.checkpoint(time as usize, count)?;
                }
            }
            let top = line.len() - 1;
            let (index, visit, done) = line[top];
            if let Some(&target) = new.targets_of(index).get(done) {
                // After its visit, an unseen target is read once more.
                match (target as usize).checked_sub(first) {
                    Some(other) if earliest[other] == UNSEEN => next = Some(other),
                    Some(other) => earliest[index] = earliest[index].min(earliest[other]),
                    None => {}
                }
                line[top].2 += usize::from(next.is_none());
                continue;
            }
            line.pop();
            if earliest[index] == visit {
                while earliest[index] != FINISHED
                    && let Some(member) = waiting.pop()
                {
                    earliest[member] = FINISHED;
                    found.places[member] = found.order.len() as u32;
                    found.order.push(member as u32);
                }
                found.starts.try_reserve(1)?;
                found.starts.push(found.order.len());
            }
        }
    }
    Ok(found)
}
