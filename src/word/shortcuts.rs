//! Words of any length that need no sweep, or a shorter one. `docs/algorithms.md` has the proofs.

/// Whether the player to move wins, if a rule covers the word.
pub fn mover_wins(word: &[u32]) -> Option<bool> {
    let length = word.len();
    match length - longest_increasing(word) {
        0 => return Some(false),
        1 => return Some(true),
        _ => {}
    }
    let falling = longest_chain(word, |a, b| a >= b);
    if falling < 3 {
        Some(!length.is_multiple_of(2))
    } else if length - falling <= (length - 2) / 2 {
        Some(length.is_multiple_of(2))
    } else {
        None
    }
}

pub fn longest_increasing(word: &[u32]) -> usize {
    longest_chain(word, |a, b| a < b)
}

/// Deletions of which one wins, where a rule says that the mover does: one for the first rule, one
/// for the third, and five for the second, which needs a letter outside two clashes.
pub fn candidate_moves(word: &[u32]) -> impl Iterator<Item = usize> {
    let outsiders = [outsider(word, |a, b| a < b), outsider(word, |a, b| a >= b)];
    outsiders.into_iter().flatten().chain(0..word.len().min(5))
}

/// For each letter, the length of the longest chain that ends with it: a subsequence in which each
/// letter `precedes` the next.
fn chain_lengths(word: &[u32], precedes: impl Fn(u32, u32) -> bool) -> impl Iterator<Item = usize> {
    let mut best_ends = Vec::new();
    word.iter().map(move |&letter| {
        let length = best_ends.partition_point(|&end| precedes(end, letter));
        match best_ends.get_mut(length) {
            Some(end) => *end = letter,
            None => best_ends.push(letter),
        }
        length + 1
    })
}

fn longest_chain(word: &[u32], precedes: impl Fn(u32, u32) -> bool) -> usize {
    chain_lengths(word, precedes).max().unwrap_or(0)
}

/// The place of a letter that some longest chain leaves out.
fn outsider(word: &[u32], precedes: impl Fn(u32, u32) -> bool) -> Option<usize> {
    let lengths: Vec<usize> = chain_lengths(word, precedes).collect();
    let longest = *lengths.iter().max()?;
    let mut from_the_end = lengths.iter().rev().zip((0..=longest).rev());
    let steps = from_the_end.position(|(&length, wanted)| length != wanted)?;
    Some(word.len() - 1 - steps)
}

/// The places of the letters that are in order with every other letter.
pub fn spare_places(word: &[u32]) -> Vec<usize> {
    let mut places: Vec<usize> = Vec::new();
    let mut highest = None;
    for (place, &letter) in word.iter().enumerate() {
        while places.pop_if(|&mut last| word[last] >= letter).is_some() {}
        if highest < Some(letter) {
            highest = Some(letter);
            places.push(place);
        }
    }
    places
}
