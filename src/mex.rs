//! The least number that a list lacks.

/// `seen` is scratch space, which a caller may keep to spare the allocation.
#[inline]
pub fn mex(values: &[u32], seen: &mut Vec<bool>) -> u32 {
    seen.clear();
    // The mex is at most the count, so the last place can take every larger value.
    seen.resize(values.len() + 1, false);
    for &value in values {
        seen[values.len().min(value as usize)] = true;
    }
    seen[..values.len()]
        .iter()
        .take_while(|&&seen| seen)
        .count() as u32
}
