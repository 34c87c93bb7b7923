//! Trees of blocks, numbered so that equal numbers are the same game.
//!
//! Seen from a root, a vertex is the sorted list of the blocks below it, and a clique is the sorted
//! list of its vertices but the one above. Any other block is a *knot*: its graph, and its vertices
//! in that graph's order. Each list has one number. A piece is a clique with no vertex above it.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::adjacency::Graph;
use super::blocks::Blocks;

/// In a knot, this stands for the vertex above. A knot also starts with it, and no other list does.
pub const NONE: u32 = u32::MAX;
/// A vertex with nothing below it. It is the empty list, which every forest starts with.
pub const BARE: u32 = 0;

/// A connected piece: the number of its root clique, and how many lists it has.
#[derive(Clone, Copy, PartialEq)]
pub struct Tree {
    pub number: u32,
    pub size: u32,
}

pub struct Forest {
    /// Each list is its length, its size, the number of the list that has only this one or `NONE`,
    /// and its items. Its number is where it starts.
    lists: Vec<u32>,
    /// The lists that have not just one item. Most in a thin tree have, and need no hash.
    numbers: HashTable<u32>,
    /// The graphs of the knots, each once.
    graphs: Vec<Graph>,
    graph_numbers: HashTable<u32>,
    graph_bytes: usize,
    scratch: Vec<u32>,
}

fn list_at(lists: &[u32], number: u32) -> &[u32] {
    &lists[number as usize + 3..][..lists[number as usize] as usize]
}

impl Default for Forest {
    fn default() -> Self {
        let (lists, numbers, graphs, graph_numbers, graph_bytes, scratch) = Default::default();
        let mut forest = Self {
            lists,
            numbers,
            graphs,
            graph_numbers,
            graph_bytes,
            scratch,
        };
        forest.number_of(&[]);
        forest
    }
}

impl Forest {
    pub fn bytes(&self) -> usize {
        4 * self.lists.capacity() + 5 * self.numbers.capacity() + self.graph_bytes
    }

    /// Numbers have 32 bits. One move adds far fewer lists than the room that this leaves.
    pub fn is_full(&self) -> bool {
        self.lists.len() > 1 << 30
    }

    #[inline(always)]
    pub fn list(&self, number: u32) -> &[u32] {
        list_at(&self.lists, number)
    }

    /// The number of a knot's graph, and its vertices. A clique has none.
    #[inline(always)]
    pub fn knot(&self, block: u32) -> Option<(u32, &[u32])> {
        match self.list(block) {
            [NONE, graph, vertices @ ..] => Some((*graph, vertices)),
            _ => None,
        }
    }

    pub fn graph(&self, number: u32) -> &Graph {
        &self.graphs[number as usize]
    }

    #[inline(always)]
    pub fn tree(&self, number: u32) -> Tree {
        let size = self.lists[number as usize + 1];
        Tree { number, size }
    }

    /// The number of a vertex or a clique with one item taken out, and perhaps another put in.
    #[inline(always)]
    pub fn changed(&mut self, number: u32, out: usize, extra: u32) -> u32 {
        self.scratch.clear();
        for (at, &item) in list_at(&self.lists, number).iter().enumerate() {
            if at != out {
                self.scratch.push(item);
            }
        }
        self.scratch.extend((extra != NONE).then_some(extra));
        self.number_sorted()
    }

    pub fn number_of_knot(&mut self, graph: u32, vertices: &[u32]) -> u32 {
        self.scratch.clear();
        self.scratch.extend([NONE, graph].iter().chain(vertices));
        self.number_by_hash(2)
    }

    /// The number of a connected graph. `hanging` gives what already hangs from each vertex, as
    /// the number of a vertex.
    pub fn plant(&mut self, blocks: &Blocks, hanging: impl Fn(u32) -> u32) -> u32 {
        // The blocks below one vertex are a chain. Each has its number, and the one before it.
        let (mut chain, mut last) = (Vec::new(), vec![usize::MAX; blocks.graph.len()]);
        let mut vertices = Vec::new();
        let number_of_vertex = |forest: &mut Self, vertex, chain: &[(u32, usize)], mut at| {
            forest.scratch.clear();
            (forest.scratch).extend(list_at(&forest.lists, hanging(vertex)));
            while let Some(&(block, before)) = chain.get::<usize>(at) {
                forest.scratch.push(block);
                at = before;
            }
            forest.number_sorted()
        };
        for block in &blocks.all {
            vertices.clear();
            for &vertex in blocks.lower(block) {
                vertices.push(number_of_vertex(
                    self,
                    vertex,
                    &chain,
                    last[vertex as usize],
                ));
            }
            let number = if block.is_clique() {
                self.number_of(&vertices)
            } else {
                let graph = self.number_of_graph(blocks.graph_of(block));
                vertices.insert(0, NONE);
                self.number_of_knot(graph, &vertices)
            };
            let before = std::mem::replace(&mut last[block.above as usize], chain.len());
            chain.push((number, before));
        }
        let root = number_of_vertex(self, blocks.root, &chain, last[blocks.root as usize]);
        self.number_of(&[root])
    }

    fn number_of(&mut self, items: &[u32]) -> u32 {
        self.scratch.clear();
        self.scratch.extend(items);
        self.number_sorted()
    }

    /// The number of the vertex or the clique in `scratch`.
    #[inline(always)]
    fn number_sorted(&mut self) -> u32 {
        if self.scratch.len() > 1 {
            self.scratch.sort_unstable();
            // The bare vertices of a clique are twins, so one is enough.
            if self.scratch[1] == BARE {
                self.scratch.dedup_by(|a, b| (*a, *b) == (BARE, BARE));
            }
        }
        let [item] = self.scratch[..] else {
            return self.number_by_hash(0);
        };
        let link = item as usize + 2;
        if self.lists[link] == NONE {
            self.lists[link] = self.add(0);
        }
        self.lists[link]
    }

    /// The number of the list in `scratch`, whose items from `first` on are lists or `NONE`.
    fn number_by_hash(&mut self, first: usize) -> u32 {
        let hash = |list: &[u32]| FixedState::default().hash_one(list);
        let own_hash = hash(&self.scratch);
        let is_it = |&number: &u32| self.list(number).iter().eq(&self.scratch);
        if let Some(&number) = self.numbers.find(own_hash, is_it) {
            return number;
        }
        let number = self.add(first);
        let rehash = |&number: &u32| hash(list_at(&self.lists, number));
        self.numbers.insert_unique(own_hash, number, rehash);
        number
    }

    fn add(&mut self, first: usize) -> u32 {
        let number = self.lists.len() as u32;
        let items = self.scratch[first..].iter().filter(|&&item| item != NONE);
        let below: u32 = items.map(|&item| self.tree(item).size).sum();
        self.lists
            .extend([self.scratch.len() as u32, below + 1, NONE]);
        self.lists.extend(&self.scratch);
        number
    }

    fn number_of_graph(&mut self, graph: Graph) -> u32 {
        let hash = |graph: &Graph| FixedState::default().hash_one(graph);
        let (graphs, bytes) = (&mut self.graphs, &mut self.graph_bytes);
        let entry = self.graph_numbers.entry(
            hash(&graph),
            |&number| graphs[number as usize] == graph,
            |&number| hash(&graphs[number as usize]),
        );
        let entry = entry.or_insert_with(|| {
            *bytes += graph.bytes() + 2 * size_of::<Graph>();
            graphs.push(graph);
            graphs.len() as u32 - 1
        });
        *entry.get()
    }
}
