//! The yardstick for compiled rules: the loops of `own_games.py`, written by hand over an array.
//! Takes a game and its limit; prints the sum of the values in that box, then the seconds it took.

use std::time::Instant;

/// Finds the mex of the values that were added since it last did.
struct Mex {
    seen: Vec<u32>,
    stamp: u32,
}

impl Mex {
    fn add(&mut self, value: u32) {
        self.seen[value as usize] = self.stamp;
    }

    fn take(&mut self) -> u32 {
        let seen = self.seen.iter().take_while(|&&stamp| stamp == self.stamp);
        let mex = seen.count() as u32;
        self.stamp += 1;
        mex
    }
}

/// The table of a box with this many axes. `add` is given each state and its index.
fn table<const N: usize>(
    shape: [usize; N],
    add: impl Fn([usize; N], usize, &[u32], &mut Mex),
) -> Vec<u32> {
    let mut mex = Mex {
        seen: vec![0; 1 << 20],
        stamp: 1,
    };
    let (mut values, mut state) = (vec![0; shape.iter().product()], [0; N]);
    for index in 0..values.len() {
        add(state, index, &values, &mut mex);
        values[index] = mex.take();
        for axis in (0..N).rev() {
            state[axis] += 1;
            if state[axis] < shape[axis] {
                break;
            }
            state[axis] = 0;
        }
    }
    values
}

fn solve(game: &str, n: usize) -> Vec<u32> {
    match game {
        "i_mark" => table([n], |[heap], _, values, mex| {
            if heap > 0 {
                mex.add(values[heap - 1]);
                for divisor in [2, 3].into_iter().filter(|divisor| heap % divisor == 0) {
                    mex.add(values[heap / divisor]);
                }
            }
        }),
        // A person sees that more than the heap may never be taken, and so stays in the box.
        "fibonacci_nim" => table([n, n], |[heap, most], _, values, mex| {
            for take in 1..=heap.min(most) {
                mex.add(values[(heap - take) * n + (2 * take).min(n - 1)]);
            }
        }),
        "chomp" => table([n; 4], |rows, _, values, mex| {
            for y in (0..4).filter(|_| rows.is_sorted_by(|a, b| a >= b)) {
                for x in usize::from(y == 0)..rows[y] {
                    let left = (0..4).map(|at| if at < y { rows[at] } else { rows[at].min(x) });
                    mex.add(values[left.fold(0, |index, row| index * n + row)]);
                }
            }
        }),
        "circular_nim" => table([n; 5], |heaps, index, values, mex| {
            for (i, j) in (0..5).map(|start| (start, (start + 1) % 5)) {
                let (down, across) = (n.pow(4 - i as u32), n.pow(4 - j as u32));
                for a in 0..=heaps[i] {
                    for b in usize::from(a == 0)..=heaps[j] {
                        mex.add(values[index - a * down - b * across]);
                    }
                }
            }
        }),
        "lasker" => table([n], |[heap], _, values, mex| {
            values[..heap].iter().for_each(|&value| mex.add(value));
            (1..=heap / 2).for_each(|a| mex.add(values[a] ^ values[heap - a]));
        }),
        "wythoff" => table([n, n], |[a, b], index, values, mex| {
            (0..a).for_each(|less| mex.add(values[less * n + b]));
            (0..b).for_each(|less| mex.add(values[a * n + less]));
            (1..=a.min(b)).for_each(|taken| mex.add(values[index - taken * (n + 1)]));
        }),
        "euclid" => table([n, n], |[a, b], index, values, mex| {
            if a >= b && b > 0 {
                (1..=a / b).for_each(|k| mex.add(values[index - k * b * n]));
            } else if a > 0 && b > 0 {
                (1..=b / a).for_each(|k| mex.add(values[index - k * a]));
            }
        }),
        _ => panic!("no game is called {game}"),
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let limit: usize = arguments[2].parse().expect("the limit is a number");
    let start = Instant::now();
    let values = solve(&arguments[1], limit + 1);
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "{} {seconds}",
        values.iter().map(|&value| u64::from(value)).sum::<u64>()
    );
}
