//! A connected graph as a tree of *blocks*: the largest parts that no one vertex cuts in two.
//!
//! The blocks of a tree are its edges. Those of Arc-Kayles on a tree are cliques.

use std::ops::Range;

use super::adjacency::Graph;

const UNSEEN: u32 = u32::MAX;

// These are tuned choices. The forest saves most on long branches, but it has one thread, and it
// numbers a tree anew for each root. So a small graph that is bushy does better as sets of vertices.
const MOST_TIPS: usize = 4;
const VERTICES_PER_TIP: usize = 10;
const LARGE_GRAPH: usize = 256;
const SMALL_BLOCK: usize = 20;

pub struct Block {
    /// Its vertex nearest to the root.
    pub above: u32,
    /// Where its other vertices stand in the order.
    lower: Range<usize>,
    edges: usize,
}

impl Block {
    pub fn is_clique(&self) -> bool {
        2 * self.edges as u64 == self.lower.len() as u64 * (self.lower.len() as u64 + 1)
    }
}

pub struct Blocks<'a> {
    pub graph: &'a Graph,
    pub root: u32,
    /// Each block comes after all those below it.
    pub all: Vec<Block>,
    order: Vec<u32>,
    places: Vec<usize>,
}

impl<'a> Blocks<'a> {
    /// The depth-first search of Hopcroft and Tarjan. The graph must be connected.
    pub fn of(graph: &'a Graph) -> Self {
        // A root at an end makes the pieces of a path look like the path itself.
        let root = (0..graph.len() as u32).min_by_key(|&vertex| graph.around(vertex).len());
        let root = root.expect("a piece has a vertex");
        let (mut all, mut order) = (Vec::new(), Vec::with_capacity(graph.len()));
        let mut depths = vec![UNSEEN; graph.len()];
        depths[root as usize] = 0;
        // The vertices that are in no block yet.
        let mut loose = Vec::new();
        // For each vertex from the root down: its neighbours not yet tried, the least depth that an
        // edge from it or from below it reaches, and how many vertices were loose before it.
        let mut line = vec![(root, graph.around(root).iter(), 0, 0)];
        while let Some((_, untried, reach, _)) = line.last_mut() {
            if let Some(&next) = untried.next() {
                *reach = depths[next as usize].min(*reach);
                if depths[next as usize] == UNSEEN {
                    depths[next as usize] = line.len() as u32;
                    line.push((next, graph.around(next).iter(), UNSEEN, loose.len()));
                    loose.push(next);
                }
                continue;
            }
            let (Some((_, _, own_reach, before)), Some((above, _, reach, _))) =
                (line.pop(), line.last_mut())
            else {
                break;
            };
            *reach = own_reach.min(*reach);
            if own_reach == depths[*above as usize] {
                let start = order.len();
                order.extend(loose.drain(before..));
                // Each edge of the block goes upwards from one of its lower vertices.
                let upwards = |&vertex: &u32| {
                    let is_higher =
                        |&&other: &&u32| depths[other as usize] < depths[vertex as usize];
                    graph.around(vertex).iter().filter(is_higher).count()
                };
                all.push(Block {
                    above: *above,
                    lower: start..order.len(),
                    edges: order[start..].iter().map(upwards).sum(),
                });
            }
        }
        let mut places = vec![usize::MAX; graph.len()];
        for (place, &vertex) in order.iter().enumerate() {
            places[vertex as usize] = place;
        }
        Self {
            graph,
            root,
            all,
            order,
            places,
        }
    }

    /// The vertices of a block, but for the one above.
    pub fn lower(&self, block: &Block) -> &[u32] {
        &self.order[block.lower.clone()]
    }

    /// A block as a graph of its own. The vertex above is 0, and the lower ones follow in order.
    pub fn graph_of(&self, block: &Block) -> Graph {
        let number = |&vertex: &u32| match self.places[vertex as usize] {
            place if block.lower.contains(&place) => Some((place - block.lower.start + 1) as u32),
            _ => (vertex == block.above).then_some(0),
        };
        let (mut graph, lower) = (Graph::default(), self.lower(block));
        let is_beside = |&&vertex: &&u32| self.graph.around(vertex).contains(&block.above);
        graph.push(lower.iter().filter(is_beside).filter_map(number));
        for &vertex in lower {
            graph.push(self.graph.around(vertex).iter().filter_map(number));
        }
        graph
    }

    /// Whether the graph is best searched as a tree of blocks.
    pub fn suit_the_forest(&self) -> bool {
        if self.graph.len() > LARGE_GRAPH {
            self.all.iter().all(|block| self.is_simple(block))
        } else {
            let mut knots = self.all.iter().filter(|block| !block.is_clique());
            let is_cycle = |block: &Block| block.edges == block.lower.len() + 1;
            knots.next().is_none_or(is_cycle)
                && knots.next().is_none()
                && self.tips() <= MOST_TIPS.max(self.graph.len() / VERTICES_PER_TIP)
        }
    }

    /// Whether a block has few forms in play: it is small, or a move or two leave no cycle in it.
    fn is_simple(&self, block: &Block) -> bool {
        let vertices = block.lower.len() + 1;
        if block.is_clique() || vertices <= SMALL_BLOCK || block.edges <= vertices + 1 {
            return true;
        }
        // A vertex that is joined to all others, as the hub of a wheel is, goes at the first move.
        let has_hub = |graph: Graph| {
            (0..vertices as u32).any(|vertex| graph.around(vertex).len() == vertices - 1)
        };
        block.edges < 2 * vertices && has_hub(self.graph_of(block))
    }

    /// How many vertices have only leaves below them. The leaves themselves add few pieces, since
    /// a move nearby takes them all or leaves them loose.
    fn tips(&self) -> usize {
        let mut heights = vec![0; self.graph.len()];
        for block in &self.all {
            for &vertex in self.lower(block) {
                let above = block.above as usize;
                heights[above] = heights[above].max(heights[vertex as usize] + 1);
            }
        }
        heights.iter().filter(|&&height| height == 1).count()
    }
}
