//! A simple undirected graph, as the list of each vertex's neighbours.

use std::collections::BTreeSet;

use crate::{Error, Job, Result};

#[derive(Clone, Default, Hash, PartialEq)]
pub struct Graph {
    /// Where the neighbours of each vertex end in `neighbours`.
    ends: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Graph {
    /// The graph on `count` vertices in which the members of each clique are joined.
    pub fn of_cliques(count: usize, cliques: &[Vec<u32>], job: &Job) -> Result<Self> {
        let links: f64 = cliques.iter().map(|c| (c.len() as f64).powi(2)).sum();
        if links > f64::from(u32::MAX) {
            return Err(Error::TooLarge(
                "at most 2**31 pairs of moves that rule each other out",
            ));
        }
        // Copies of the graph are made while it is solved.
        job.afford(12.0 * links)?;
        let mut cliques_at = vec![Vec::new(); count];
        for clique in cliques {
            clique
                .iter()
                .for_each(|&v| cliques_at[v as usize].push(clique));
        }
        let (mut graph, mut around) = (Self::default(), Vec::<u32>::new());
        graph.neighbours.try_reserve(links as usize)?;
        for (vertex, own) in cliques_at.iter().enumerate() {
            job.checkpoint(vertex, count)?;
            around.clear();
            around.extend(
                own.iter()
                    .copied()
                    .flatten()
                    .filter(|&&v| v as usize != vertex),
            );
            around.sort_unstable();
            around.dedup();
            graph.push(around.iter().copied());
        }
        Ok(graph)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        4 * (self.ends.capacity() + self.neighbours.capacity())
    }

    /// Twice the number of edges.
    pub fn links(&self) -> usize {
        self.neighbours.len()
    }

    #[inline(always)]
    pub fn around(&self, vertex: u32) -> &[u32] {
        let at = vertex as usize;
        let start = if at == 0 { 0 } else { self.ends[at - 1] };
        &self.neighbours[start as usize..self.ends[at] as usize]
    }

    pub(super) fn clear(&mut self) {
        self.ends.clear();
        self.neighbours.clear();
    }

    /// Adds the next vertex. Its neighbours must list it too.
    #[inline(always)]
    pub(super) fn push(&mut self, around: impl Iterator<Item = u32>) {
        for vertex in around {
            self.neighbours.push(vertex);
        }
        self.ends.push(self.neighbours.len() as u32);
    }

    /// The subgraph on these ascending vertices, which are numbered afresh from 0.
    pub(super) fn induced(&self, vertices: &[u32]) -> Self {
        let mut graph = Self::default();
        for (place, &vertex) in vertices.iter().enumerate() {
            // Where no vertex is missing between two, their numbers are as far apart as they were.
            let place_of = |other: &u32| {
                let guess = place
                    .wrapping_add(*other as usize)
                    .wrapping_sub(vertex as usize);
                let is_right = vertices.get(guess) == Some(other);
                (is_right.then_some(guess)).or_else(|| vertices.binary_search(other).ok())
            };
            graph.push(
                (self.around(vertex).iter()).filter_map(|other| Some(place_of(other)? as u32)),
            );
        }
        graph
    }

    /// For each vertex of a connected graph, its distance from the further of two far ends.
    pub(super) fn distances_from_the_ends(&self) -> Vec<u32> {
        let (_, one_end) = self.distances_from(0);
        let (from_one, other_end) = self.distances_from(one_end);
        let (from_other, _) = self.distances_from(other_end);
        std::iter::zip(from_one, from_other)
            .map(|(a, b)| a.max(b))
            .collect()
    }

    /// Also gives a furthest vertex.
    fn distances_from(&self, first: u32) -> (Vec<u32>, u32) {
        let (mut distances, mut order, mut done) = (vec![u32::MAX; self.len()], vec![first], 0);
        distances[first as usize] = 0;
        while let Some(&vertex) = order.get(done) {
            for &other in self.around(vertex) {
                if distances[other as usize] == u32::MAX {
                    distances[other as usize] = distances[vertex as usize] + 1;
                    order.push(other);
                }
            }
            done += 1;
        }
        (distances, order[done - 1])
    }

    /// The ascending vertices of the component that has this one, unless they are too many.
    pub(super) fn component_of(&self, first: u32, most: usize) -> Option<Vec<u32>> {
        let (mut seen, mut open) = (BTreeSet::from([first]), vec![first]);
        while let Some(vertex) = open.pop() {
            let around = self.around(vertex).iter().take(most);
            open.extend(around.filter(|&&other| seen.insert(other)));
            if seen.len() > most {
                return None;
            }
        }
        Some(seen.into_iter().collect())
    }

    /// The connected components, each in breadth-first order from its least vertex.
    pub(super) fn components(&self) -> Vec<Vec<u32>> {
        let mut is_seen = vec![false; self.len()];
        let mut components = Vec::new();
        for first in 0..self.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let (mut members, mut done) = (vec![first as u32], 0);
            while let Some(&vertex) = members.get(done) {
                for &other in self.around(vertex) {
                    if !std::mem::replace(&mut is_seen[other as usize], true) {
                        members.push(other);
                    }
                }
                done += 1;
            }
            components.push(members);
        }
        components
    }
}
