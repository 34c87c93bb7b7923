//! Move families, and the plan of the columns in which they are computed.
//!
//! Node `i` has column `i`. A family works in *stages*, one for each of its loops, and each stage
//! has rows of its own: one for each turn of the loop, for each row of the stage before.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::Operation;

/// An integer that depends on the state and on the turns of loops. Operands are earlier nodes.
pub enum Node {
    Constant(i64),
    /// The entry of the state with this index.
    Entry(usize),
    /// How many turns the loop at this depth has had. The outermost has depth 0.
    Turn(usize),
    Apply(Operation, usize, usize),
    /// The second if the first is not 0, else the third.
    Select(usize, usize, usize),
    /// The item of the table at an index.
    Lookup(Vec<i64>, usize),
    /// The index of an item in a table, or -1.
    Find(HashMap<i64, i64>, usize),
}

impl Node {
    fn operands(&self) -> Vec<usize> {
        match *self {
            Self::Constant(_) | Self::Entry(_) | Self::Turn(_) => vec![],
            Self::Lookup(_, a) | Self::Find(_, a) => vec![a],
            Self::Apply(_, a, b) => vec![a, b],
            Self::Select(a, b, c) => vec![a, b, c],
        }
    }
}

/// One state of each option in a run. The entries go from `first` to `last` by `step`.
#[derive(Clone)]
pub struct Part {
    pub first: Vec<usize>,
    pub step: Vec<usize>,
    pub last: Vec<usize>,
}

/// Nested loops, with a run of options in each innermost turn. All numbers here are nodes.
#[derive(Clone)]
pub struct Family {
    /// How many turns each loop has, from the outermost.
    pub counts: Vec<usize>,
    /// How many options the run has. A guard that fails makes this, or a count, 0.
    pub length: usize,
    /// The independent states of an option. `None` means that the rules raise an error.
    pub parts: Option<Vec<Part>>,
}

/// A node to compute, and the columns of its operands.
pub(super) type Step = (usize, [usize; 3]);

pub(super) struct Stage {
    /// The column, in the stage before, that says how many turns each row there has.
    pub count: usize,
    /// Columns of the stage before that are still needed, and where their copies go.
    pub carried: Vec<(usize, usize)>,
    pub turn: usize,
    pub steps: Vec<Step>,
}

/// A family, with the columns of its last stage in place of nodes.
pub(super) struct Plan {
    pub stages: Vec<Stage>,
    /// Which of the states each row belongs to.
    pub owner: usize,
    pub length: usize,
    pub parts: Option<Vec<Part>>,
}

pub struct Program {
    /// How many entries a state has.
    pub width: usize,
    pub(super) nodes: Vec<Node>,
    pub(super) column_count: usize,
    /// The node that is 1 if a state exists, 0 if not, and 2 if asking raises an error.
    pub(super) exists: usize,
    pub(super) exists_steps: Vec<Step>,
    /// What all the families need that depends on the state alone.
    pub(super) first_steps: Vec<Step>,
    pub(super) plans: Vec<Plan>,
}

impl Program {
    /// The nodes must begin with the entries of the state, in order.
    pub fn new(width: usize, mut nodes: Vec<Node>, exists: usize, families: &[Family]) -> Self {
        // The owner is one more entry, which the machine fills with the numbers of the rows.
        nodes.push(Node::Entry(width));
        let mut stages = Vec::with_capacity(nodes.len());
        for node in &nodes {
            let latest = node.operands().into_iter().map(|node| stages[node]).max();
            stages.push(match node {
                Node::Turn(depth) => depth + 1,
                _ => latest.unwrap_or(0),
            });
        }
        let mut planner = Planner {
            nodes: &nodes,
            stages,
            copies: HashMap::new(),
            needed_first: Vec::new(),
        };
        let plans = families.iter().map(|family| planner.plan(family)).collect();
        let needed_first = std::mem::take(&mut planner.needed_first);
        Self {
            width,
            exists,
            exists_steps: planner.steps(0, vec![exists]).0,
            first_steps: planner.steps(0, needed_first).0,
            plans,
            column_count: nodes.len() + planner.copies.len(),
            nodes,
        }
    }

    pub(super) fn has_splits(&self) -> bool {
        let mut parts = self.plans.iter().filter_map(|plan| plan.parts.as_ref());
        parts.any(|parts| parts.len() > 1)
    }
}

struct Planner<'a> {
    nodes: &'a [Node],
    /// The first stage in which each node can be computed.
    stages: Vec<usize>,
    /// The column of a node in a later stage.
    copies: HashMap<(usize, usize), usize>,
    needed_first: Vec<usize>,
}

impl Planner<'_> {
    fn column(&mut self, node: usize, stage: usize) -> usize {
        if self.stages[node] == stage || matches!(self.nodes[node], Node::Constant(_)) {
            return node;
        }
        let next = self.nodes.len() + self.copies.len();
        *self.copies.entry((node, stage)).or_insert(next)
    }

    fn plan(&mut self, family: &Family) -> Plan {
        let (last, owner) = (family.counts.len(), self.nodes.len() - 1);
        let mut needed = vec![owner, family.length];
        let mut parts = family.parts.clone();
        for part in parts.iter_mut().flatten() {
            for node in [&mut part.first, &mut part.step, &mut part.last]
                .into_iter()
                .flatten()
            {
                needed.push(*node);
                *node = self.column(*node, last);
            }
        }
        let mut stages = Vec::new();
        for stage in (1..=last).rev() {
            let (steps, earlier) = self.steps(stage, needed);
            let count = family.counts[stage - 1];
            let is_turn = |node: &Node| matches!(node, Node::Turn(depth) if depth + 1 == stage);
            let copy = |&node: &usize| (self.column(node, stage - 1), self.column(node, stage));
            stages.push(Stage {
                carried: earlier.iter().map(copy).collect(),
                count: self.column(count, stage - 1),
                turn: (self.nodes.iter().position(is_turn)).expect("each loop has its node"),
                steps,
            });
            needed = [earlier, vec![count]].concat();
        }
        self.needed_first.extend(needed);
        stages.reverse();
        Plan {
            stages,
            owner: self.column(owner, last),
            length: self.column(family.length, last),
            parts,
        }
    }

    /// The steps of a stage that give the needed nodes, and the nodes of earlier stages they use.
    fn steps(&mut self, stage: usize, mut needed: Vec<usize>) -> (Vec<Step>, Vec<usize>) {
        let mut found = BTreeSet::new();
        while let Some(node) = needed.pop() {
            if found.insert(node) && self.stages[node] == stage {
                needed.extend(self.nodes[node].operands());
            }
        }
        let (mut steps, mut earlier) = (Vec::new(), Vec::new());
        for node in found {
            let operands = self.nodes[node].operands();
            if self.column(node, stage) != node {
                earlier.push(node);
            } else if !operands.is_empty() {
                let column = |at: usize| self.column(operands[at.min(operands.len() - 1)], stage);
                steps.push((node, [0, 1, 2].map(column)));
            }
        }
        (steps, earlier)
    }
}
