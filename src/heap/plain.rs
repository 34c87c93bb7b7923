//! The recurrence as it is defined: a heap's value is the least that none of its options has.

use super::Rules;

/// The value of the next heap, given those of all smaller ones.
pub fn next_value(rules: &Rules, values: &[u32]) -> u32 {
    let mut seen = Vec::new();
    rules.for_each_move(values.len(), |a, b| {
        let value = (values[a] ^ values[b]) as usize;
        seen.resize(seen.len().max(value + 1), false);
        seen[value] = true;
    });
    seen.iter().take_while(|&&seen| seen).count() as u32
}
