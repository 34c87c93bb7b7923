//! Trees of cliques, numbered by their shapes, and the pieces that their moves leave.
//!
//! A tree is such a graph, with its edges as the cliques, and so is Arc-Kayles on a tree. Seen from
//! a root, a vertex is the list of the cliques below it, and a clique is the list of its vertices
//! but the one above. Each sorted list has one number, so equal numbers are isomorphic graphs.

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::adjacency::Graph;

const NONE: u32 = u32::MAX;

/// A tree with more branches has so many pieces that the keys of `shape.rs` do better:
/// they do not depend on a root, and they drop twins.
const MOST_BRANCHES: usize = 4;

/// A connected piece: the number of its root clique, and how many lists it has.
#[derive(Clone, Copy, PartialEq)]
pub struct Tree {
    pub number: u32,
    pub size: u32,
}

#[derive(Default)]
pub struct Forest {
    /// Each list is its length, its size and its items. Its number is where it starts.
    lists: Vec<u32>,
    numbers: HashTable<u32>,
    scratch: Vec<u32>,
}

fn list_at(lists: &[u32], number: u32) -> &[u32] {
    &lists[number as usize + 2..][..lists[number as usize] as usize]
}

impl Forest {
    pub fn bytes(&self) -> usize {
        4 * self.lists.capacity() + 5 * self.numbers.capacity()
    }

    /// Numbers have 32 bits. One piece adds far fewer lists than the room that this leaves.
    pub fn is_full(&self) -> bool {
        self.lists.len() > 1 << 30
    }

    fn list(&self, number: u32) -> &[u32] {
        list_at(&self.lists, number)
    }

    fn tree(&self, number: u32) -> Tree {
        let size = self.lists[number as usize + 1];
        Tree { number, size }
    }

    /// The number of the list in `scratch`.
    fn number(&mut self) -> u32 {
        let Self {
            lists,
            numbers,
            scratch,
        } = self;
        scratch.sort_unstable();
        let hash = |list: &[u32]| FixedState::default().hash_one(list);
        let is_it = |&number: &u32| list_at(lists, number).iter().eq(scratch.iter());
        if let Some(&number) = numbers.find(hash(scratch), is_it) {
            return number;
        }
        let number = lists.len() as u32;
        let below: u32 = scratch.iter().map(|&item| lists[item as usize + 1]).sum();
        lists.extend([scratch.len() as u32, below + 1].iter().chain(&*scratch));
        numbers.insert_unique(hash(scratch), number, |&number| {
            hash(list_at(lists, number))
        });
        number
    }

    /// The number of a list with one item taken out, and perhaps another put in.
    fn changed(&mut self, number: u32, out: usize, extra: u32) -> u32 {
        let list = list_at(&self.lists, number);
        self.scratch.clear();
        self.scratch
            .extend(list[..out].iter().chain(&list[out + 1..]));
        self.scratch.extend((extra != NONE).then_some(extra));
        self.number()
    }

    /// A connected graph as a tree of cliques, if it is one and has few branches.
    pub fn plant(&mut self, graph: &Graph) -> Option<Tree> {
        let (order, cliques) = cliques_of(graph)?;
        if branches(&order, &cliques) > MOST_BRANCHES {
            return None;
        }
        // Later cliques lie lower, so going backwards meets each vertex after all that is below it.
        let mut below = vec![Vec::new(); graph.len()];
        for (parent, members) in cliques.into_iter().rev() {
            let mut vertices = Vec::new();
            for &vertex in &order[members] {
                self.scratch = std::mem::take(&mut below[vertex as usize]);
                vertices.push(self.number());
            }
            self.scratch = vertices;
            let clique = self.number();
            match below.get_mut(parent as usize) {
                Some(cliques) => cliques.push(clique),
                None => return Some(self.tree(clique)),
            }
        }
        None
    }

    /// Calls `done` with the pieces of each move. Equal branches give one move.
    ///
    /// The walk carries what lies above each clique as one more vertex, seen from that clique.
    pub fn for_each_move<E>(
        &mut self,
        tree: Tree,
        mut done: impl FnMut(&mut dyn Iterator<Item = Tree>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut waiting, mut left) = (vec![(tree.number, NONE)], Vec::new());
        let is_repeat = |list: &[u32], at: usize| at > 0 && list[at] == list[at - 1];
        while let Some((clique, above)) = waiting.pop() {
            for at in 0..self.list(clique).len() {
                if is_repeat(self.list(clique), at) {
                    continue;
                }
                let (vertex, others) = (self.list(clique)[at], self.changed(clique, at, above));
                left.clear();
                for &own in [others].iter().chain(self.list(vertex)) {
                    for &neighbour in self.list(own) {
                        left.extend(self.list(neighbour));
                    }
                }
                cancel_pairs(&mut left);
                done(&mut left.iter().map(|&number| self.tree(number)))?;
                let others = if self.list(others).is_empty() {
                    NONE
                } else {
                    others
                };
                for at in 0..self.list(vertex).len() {
                    if !is_repeat(self.list(vertex), at) {
                        waiting.push((self.list(vertex)[at], self.changed(vertex, at, others)));
                    }
                }
            }
        }
        Ok(())
    }
}

/// Two equal pieces add up to 0.
fn cancel_pairs(pieces: &mut Vec<u32>) {
    pieces.sort_unstable();
    let mut kept = 0;
    for at in 0..pieces.len() {
        if kept > 0 && pieces[kept - 1] == pieces[at] {
            kept -= 1;
        } else {
            pieces[kept] = pieces[at];
            kept += 1;
        }
    }
    pieces.truncate(kept);
}

/// The vertex above a clique, and where its other vertices stand in the order.
type Clique = (u32, std::ops::Range<usize>);

/// The vertices in breadth-first order, and the cliques, of which the first is the root alone.
fn cliques_of(graph: &Graph) -> Option<(Vec<u32>, Vec<Clique>)> {
    // A root at an end makes the pieces of a path look like the path itself.
    let root = (0..graph.len() as u32).min_by_key(|&vertex| graph.around(vertex).len())?;
    let (mut order, mut cliques) = (vec![root], vec![(NONE, 0..1)]);
    let (mut clique_of, mut beside) = (vec![NONE; graph.len()], vec![NONE; graph.len()]);
    clique_of[root as usize] = 0;
    let mut links = 0;
    for next in 0..graph.len() {
        let parent = *order.get(next)?;
        graph
            .around(parent)
            .iter()
            .for_each(|&child| beside[child as usize] = parent);
        for &child in graph.around(parent) {
            if clique_of[child as usize] != NONE {
                continue;
            }
            let start = order.len();
            for &member in [child].iter().chain(graph.around(child)) {
                if beside[member as usize] == parent && clique_of[member as usize] == NONE {
                    clique_of[member as usize] = cliques.len() as u32;
                    order.push(member);
                }
            }
            links += (order.len() - start) * (order.len() - start + 1);
            cliques.push((parent, start..order.len()));
        }
    }
    // If every edge lies in a clique, and the counts agree, then the cliques are complete.
    let is_above = |a: u32, b: u32| cliques[clique_of[b as usize] as usize].0 == a;
    let is_inside = |a: u32, b: u32| {
        clique_of[a as usize] == clique_of[b as usize] || is_above(a, b) || is_above(b, a)
    };
    let has_no_other = |&a: &u32| graph.around(a).iter().all(|&b| is_inside(a, b));
    (links == graph.links() && order.iter().all(has_no_other)).then_some((order, cliques))
}

/// How many vertices have only leaves below them. Leaves that share a neighbour count as one
/// branch, since a move nearby takes them all or leaves them loose.
fn branches(order: &[u32], cliques: &[Clique]) -> usize {
    let parents: HashSet<u32> = cliques.iter().map(|(parent, _)| *parent).collect();
    let goes_on = |(_, members): &&Clique| {
        let mut members = order[members.clone()].iter();
        members.any(|member| parents.contains(member))
    };
    let inner: HashSet<u32> = cliques.iter().filter(goes_on).map(|c| c.0).collect();
    parents.len() - inner.len()
}
