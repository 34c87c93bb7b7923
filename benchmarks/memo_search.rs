//! The yardstick for the word game: a memoised search over bit masks that stops at the first
//! winning move. Reads words from standard input; prints the answers, then the seconds it took.

use std::time::Instant;

struct Search {
    /// For each letter, the later letters that are not greater.
    clashes: [u64; 64],
    /// Two bits a subset: known, and won.
    memo: Vec<u64>,
}

impl Search {
    fn increasing(&self, subset: u64) -> bool {
        let mut rest = subset;
        while rest != 0 && self.clashes[rest.trailing_zeros() as usize] & subset == 0 {
            rest &= rest - 1;
        }
        rest == 0
    }

    fn wins(&mut self, subset: u64) -> bool {
        let mut rest = if self.increasing(subset) { 0 } else { subset };
        while rest != 0 {
            let child = subset ^ (rest & rest.wrapping_neg());
            let known = self.memo[child as usize / 32] >> (child % 32 * 2) & 3;
            if known == 1 || (known == 0 && !self.wins(child)) {
                break;
            }
            rest &= rest - 1;
        }
        self.memo[subset as usize / 32] |= (if rest != 0 { 3 } else { 1 }) << (subset % 32 * 2);
        rest != 0
    }
}

fn solve(word: &[u8]) -> bool {
    let mut clashes = [0; 64];
    for i in 0..word.len() {
        for j in i + 1..word.len() {
            clashes[i] |= u64::from(word[i] >= word[j]) << j;
        }
    }
    let memo = vec![0; (1usize << word.len()).div_ceil(32)];
    Search { clashes, memo }.wins((1 << word.len()) - 1)
}

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let start = Instant::now();
    let answer = |word: &str| if solve(word.as_bytes()) { '1' } else { '0' };
    let answers: String = text.split_whitespace().map(answer).collect();
    println!("{answers} {}", start.elapsed().as_secs_f64());
    Ok(())
}
