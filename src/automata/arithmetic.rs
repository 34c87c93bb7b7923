//! The automata of valid numerals, and of linear equations, inequalities and congruences.

use super::{Automaton, Numerals, explore, letter_count};
use crate::job::{Clock, Stop};

/// How a linear form stands to a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    AtMost,
    CongruentModulo(i64),
}

impl Automaton {
    /// The tuples whose sum of coefficients times entries has this relation to the constant.
    ///
    /// The digits so far are worth x·U(i) + y·U(i − 1), where U(i) is the place of the last one.
    /// The state is (x, y). Once both pass `far`, no later digit can bring either back.
    pub fn linear(
        numerals: Numerals,
        terms: &[(u32, i32)],
        relation: Relation,
        constant: i64,
        clock: &mut Clock,
    ) -> Result<Self, Stop> {
        assert!(terms.is_sorted_by(|a, b| a.0 < b.0) && constant.unsigned_abs() < 1 << 40);
        let Numerals { m, e } = numerals;
        let worth = |letter| -> i64 {
            let digits = numerals.digits(letter, terms.len()).zip(terms);
            digits
                .map(|(digit, &(_, factor))| digit as i64 * i64::from(factor))
                .sum()
        };
        let worths: Vec<_> = (0..letter_count(numerals, terms.len())?)
            .map(worth)
            .collect();
        let far = worths
            .iter()
            .fold(constant.abs() + 1, |far, worth| far.max(worth.abs()));
        let step = |&(x, y): &(i64, i64), letter: usize| {
            let (x, y) = (m * x + y + worths[letter], e * x);
            match relation {
                Relation::CongruentModulo(modulus) => {
                    (x.rem_euclid(modulus), y.rem_euclid(modulus))
                }
                _ if x >= far && y >= e * far => (far, e * far),
                _ if x <= -far && y <= -e * far => (-far, -e * far),
                _ => (x, y),
            }
        };
        let accepts = |&(x, y): &(i64, i64)| {
            let excess = x + y * numerals.place_below_one() - constant;
            match relation {
                Relation::Equal => excess == 0,
                Relation::AtMost => excess <= 0,
                Relation::CongruentModulo(modulus) => excess % modulus == 0,
            }
        };
        let tracks = terms.iter().map(|&(track, _)| track).collect();
        explore(numerals, tracks, (0, 0), step, accepts, clock)?.valid_only(clock)
    }

    /// With e = 1, the highest digit must be followed by 0. Pell's numerals cannot end with it.
    pub(super) fn valid_only(self, clock: &mut Clock) -> Result<Self, Stop> {
        let (numerals, count) = (self.numerals, self.tracks.len());
        if numerals.e == 0 {
            return Ok(self);
        }
        let tracks_with = |letter, test: &dyn Fn(usize) -> bool| {
            numerals
                .digits(letter, count)
                .fold(0_u32, |bits, digit| 2 * bits + u32::from(test(digit)))
        };
        let highest = numerals.base() - 1;
        let both = |letter| {
            (
                tracks_with(letter, &|d| d > 0),
                tracks_with(letter, &|d| d == highest),
            )
        };
        let marks: Vec<_> = (0..self.letters()).map(both).collect();
        // The state has the tracks whose next digit must be 0, and is `None` after a fault.
        let step = |state: &Option<(u32, u32)>, letter: usize| {
            let ((own, must_be_zero), (above_zero, highest)) = ((*state)?, marks[letter]);
            let next = self.next[own as usize * marks.len() + letter];
            (must_be_zero & above_zero == 0).then_some((next, highest))
        };
        let accepts = |state: &Option<(u32, u32)>| {
            state.is_some_and(|(own, must_be_zero)| {
                self.accepts[own as usize] && (must_be_zero == 0 || numerals.place_below_one() > 0)
            })
        };
        explore(
            numerals,
            self.tracks.clone(),
            Some((0, 0)),
            step,
            accepts,
            clock,
        )
    }
}
