//! The one loop that finds a number for a list, such as a word or a sum, from those of its options.

use super::interner::Interner;
use crate::{Job, Result};

/// A tuned choice: it trades the cost of a checkpoint against the wait for Ctrl-C.
const WORK_PER_CHECKPOINT: usize = 1 << 12;

/// Every list that was met, and its number once it is finished.
#[derive(Default)]
pub struct Memo {
    lists: Interner,
    found: Vec<Option<u32>>,
}

impl Memo {
    pub fn bytes(&self) -> usize {
        self.lists.bytes() + 8 * self.found.capacity()
    }

    fn id(&mut self, list: &[u32]) -> Result<u32> {
        self.found.try_reserve(1)?;
        let id = self.lists.intern(list)?;
        if id as usize == self.found.len() {
            self.found.push(None);
        }
        Ok(id)
    }
}

/// Is called with each option of a list.
pub type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

pub trait Recurrence {
    fn memo(&mut self) -> &mut Memo;

    /// All the memory that the budget must cover, with the memo's.
    fn bytes_in_all(&self) -> usize;

    /// The number of a list whose options have these numbers, which are distinct and ascending.
    fn finish(&mut self, list: &[u32], options: &[u32], job: &Job) -> Result<u32>;

    /// The number of `start`. It does not recurse, as play may be long.
    fn solve(
        &mut self,
        start: &[u32],
        mut for_each_option: impl FnMut(&[u32], Visit) -> Result<()>,
        job: &Job,
    ) -> Result<u32> {
        // A list stays on this stack, below its unfinished options, until they are all finished.
        let mut pending = vec![self.memo().id(start)?];
        let (mut options, mut work, mut last) = (Vec::new(), 0, 0);
        while let Some(&id) = pending.last() {
            if let Some(found) = self.memo().found[id as usize] {
                last = found;
                pending.pop();
                continue;
            }
            let (list, waiting) = (self.memo().lists.get(id).to_vec(), pending.len());
            options.clear();
            for_each_option(&list, &mut |option| {
                let option_id = self.memo().id(option)?;
                let (stack, item) = match self.memo().found[option_id as usize] {
                    Some(found) => (&mut options, found),
                    None => (&mut pending, option_id),
                };
                stack.try_reserve(1)?;
                stack.push(item);
                work += 1 + option.len() / 8;
                if work >= WORK_PER_CHECKPOINT {
                    work = 0;
                    job.afford((self.bytes_in_all() + 4 * pending.capacity()) as f64)?;
                    job.checkpoint(self.memo().found.len(), 0)?;
                }
                Ok(())
            })?;
            if pending.len() == waiting {
                options.sort_unstable();
                options.dedup();
                let found = self.finish(&list, &options, job)?;
                self.memo().found[id as usize] = Some(found);
            }
        }
        // The start was the last to leave the stack.
        Ok(last)
    }
}
