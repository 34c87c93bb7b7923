//! Runs a program for a batch of states, and hands their options to a reader.

use std::ops::Range;
use std::sync::Arc;

use super::program::{Node, Part, Plan, Program, Step};
use super::{Stop, columns};
use crate::simd::{Level, dispatch};

/// The rows of a column. The columns of a small program then fit the fastest cache.
pub const ROWS: usize = 256;

/// Some rows of a family's last stage. A row whose length is not positive has no option.
pub struct Rows<'a> {
    pub owners: &'a [i64],
    pub lengths: &'a [i64],
    pub parts: &'a [Part],
    pub columns: &'a [Vec<i64>],
}

impl Rows<'_> {
    /// Writes one state of the option with this number in the run of a row.
    #[inline(always)]
    pub fn state(&self, part: &Part, row: usize, number: i64, state: &mut Vec<i64>) {
        state.clear();
        // The true entry lies between the first and the last, so wrapping does no harm.
        state.extend(part.first.iter().zip(&part.step).map(|(&first, &step)| {
            self.columns[first][row].wrapping_add(number.wrapping_mul(self.columns[step][row]))
        }));
    }
}

pub trait Reader {
    fn read(&mut self, rows: &Rows<'_>) -> Result<(), Stop>;
    /// Hears of work, which may give no options at all.
    fn spend(&mut self, steps: usize) -> Result<(), Stop>;
}

pub struct Machine {
    pub program: Arc<Program>,
    pub level: Level,
    columns: Vec<Vec<i64>>,
}

impl Machine {
    pub fn new(program: Arc<Program>) -> Self {
        let column = |index: usize| match program.nodes.get(index) {
            Some(&Node::Constant(constant)) => vec![constant; ROWS],
            _ => (0..ROWS as i64).collect(),
        };
        Self {
            columns: (0..program.column_count).map(column).collect(),
            level: Level::best(),
            program,
        }
    }

    pub fn bytes(&self) -> usize {
        8 * ROWS * self.columns.len()
    }

    /// For each of the states that were loaded, 1 if it exists.
    pub fn exist(&mut self, rows: usize) -> Result<&[i64], Stop> {
        let program = &*self.program;
        compute(
            program,
            self.level,
            &mut self.columns,
            &program.exists_steps,
            rows,
        )?;
        let exist = &self.columns[program.exists][..rows];
        if exist.contains(&2) {
            return Err(Stop::Unsure);
        }
        Ok(exist)
    }

    /// Hands over the options of the states that were loaded, family by family.
    pub fn options(&mut self, rows: usize, reader: &mut impl Reader) -> Result<(), Stop> {
        let (program, columns) = (&*self.program, &mut self.columns[..]);
        compute(program, self.level, columns, &program.first_steps, rows)?;
        reader.spend(rows * (1 + program.first_steps.len() / 8))?;
        for plan in &program.plans {
            unfold(program, self.level, columns, plan, 0, rows, reader)?;
        }
        Ok(())
    }

    pub fn load(&mut self, state: &[i64]) {
        for (column, &entry) in self.columns.iter_mut().zip(state) {
            column[0] = entry;
        }
    }

    /// Loads at most `ROWS` states, from a column for each entry.
    pub fn load_columns(&mut self, entries: &[Vec<i64>], rows: Range<usize>) {
        for (column, entries) in self.columns.iter_mut().zip(entries) {
            column[..rows.len()].copy_from_slice(&entries[rows.clone()]);
        }
    }
}

/// Goes through the loops of a family from `depth` on, for the rows of the stage before.
fn unfold(
    program: &Program,
    level: Level,
    columns: &mut [Vec<i64>],
    plan: &Plan,
    depth: usize,
    rows: usize,
    reader: &mut impl Reader,
) -> Result<(), Stop> {
    let Some(stage) = plan.stages.get(depth) else {
        let lengths = &columns[plan.length][..rows];
        return match &plan.parts {
            _ if lengths.iter().all(|&length| length <= 0) => Ok(()),
            None => Err(Stop::Unsure),
            Some(parts) => reader.read(&Rows {
                owners: &columns[plan.owner][..rows],
                lengths,
                parts,
                columns,
            }),
        };
    };
    // The next row of this stage is turn `turn` of row `parent` of the stage before.
    let (mut parent, mut turn) = (0, 0);
    let mut parents = [0_u8; ROWS];
    while parent < rows {
        let mut filled = 0;
        let both = columns.get_disjoint_mut([stage.count, stage.turn]);
        let [counts, turns] = both.expect("a count belongs to the stage before");
        while parent < rows && filled < ROWS {
            let left = counts[parent].max(0) - turn;
            let end = filled + left.min((ROWS - filled) as i64) as usize;
            let places = parents[filled..end].iter_mut().zip(&mut turns[filled..end]);
            for ((own_parent, own_turn), number) in places.zip(turn..) {
                (*own_parent, *own_turn) = (parent as u8, number);
            }
            turn += (end - filled) as i64;
            if left == (end - filled) as i64 {
                (parent, turn) = (parent + 1, 0);
            }
            filled = end;
        }
        for &(from, to) in &stage.carried {
            let [from, to] = columns.get_disjoint_mut([from, to]).expect("a copy");
            let from: &[i64; ROWS] = from[..].try_into().expect("a whole column");
            for (to, &parent) in to.iter_mut().zip(&parents[..filled]) {
                *to = from[usize::from(parent)];
            }
        }
        compute(program, level, columns, &stage.steps, filled)?;
        reader.spend(filled)?;
        unfold(program, level, columns, plan, depth + 1, filled, reader)?;
    }
    Ok(())
}

fn compute(
    program: &Program,
    level: Level,
    columns: &mut [Vec<i64>],
    steps: &[Step],
    rows: usize,
) -> Result<(), Stop> {
    dispatch!(level, _simd => {
           for &(node, [a, b, c]) in steps {
               let mut column = std::mem::take(&mut columns[node]);
               let (out, a, b) = (&mut column[..rows], &columns[a][..rows], &columns[b][..rows]);
               let mut fits = true;
               match &program.nodes[node] {
                   &Node::Apply(operation, ..) => fits = columns::apply(operation, out, a, b),
                   Node::Select(..) => {
                       for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(&columns[c]) {
                           *out = if a != 0 { b } else { c };
                       }
                   }
                   Node::Lookup(table, _) => {
                       for (out, &index) in out.iter_mut().zip(a) {
                           let item = usize::try_from(index).ok().and_then(|index| table.get(index));
    *out = item.copied().unwrap_or(0);
                       }
                   }
                   Node::Find(places, _) => {
                       for (out, item) in out.iter_mut().zip(a) {
                           *out = places.get(item).copied().unwrap_or(-1);
                       }
                   }
                   Node::Constant(_) | Node::Entry(_) | Node::Turn(_) => {}
               }
               columns[node] = column;
               if !fits {
                   return Err(Stop::Unsure);
               }
           }
           Ok(())
       })
}
