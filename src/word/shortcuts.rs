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

/// The length of the longest subsequence in which each letter `precedes` the next.
fn longest_chain(word: &[u32], precedes: impl Fn(u32, u32) -> bool) -> usize {
    let mut best_ends = Vec::new();
    for &letter in word {
        let length = best_ends.partition_point(|&end| precedes(end, letter));
        match best_ends.get_mut(length) {
            Some(end) => *end = letter,
            None => best_ends.push(letter),
        }
    }
    best_ends.len()
}

/// The places of the letters that are in order with every other letter.
fn spare_places(word: &[u32]) -> Vec<usize> {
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

/// The same game, with spare letters cancelled in pairs.
pub fn without_spare_pairs(word: &[u32]) -> Vec<u32> {
    let spare = spare_places(word);
    let dropped = &spare[spare.len() % 2..];
    let kept = (0..word.len()).filter(|place| dropped.binary_search(place).is_err());
    kept.map(|place| word[place]).collect()
}
