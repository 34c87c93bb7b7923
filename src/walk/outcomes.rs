//! The walk that asks only who wins, and so leaves a state at its first winning move.

use super::{Fact, Graph, Nimbers, Walk};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    /// A player with no move loses. The graph's numbers must be Sprague–Grundy values.
    Normal,
    /// A player with no move wins. The graph's numbers are not used.
    Misere,
}

/// What can be said of an option without searching it.
enum Verdict<S> {
    /// Whether the player to move from it wins.
    Known(bool),
    Unknown(S),
    /// A sum under misère play, which the outcomes of its parts do not decide.
    MisereSum,
}

impl<G: Graph> Walk<G> {
    /// Whether the player to move wins, or `None` if misère play meets a sum.
    ///
    /// Invariant: every option that a frame has read, but for the one being searched, is won by
    /// the opponent. So a frame is lost when its options run out.
    pub fn wins(&mut self, play: Play, state: G::State) -> Result<Option<bool>, G::Error> {
        let mut values = Nimbers::default();
        match self.judge(play, &mut values, state)? {
            Verdict::Known(won) => return Ok(Some(won)),
            Verdict::Unknown(state) => self.enter(state)?,
            Verdict::MisereSum => return Ok(None),
        }
        // Whether the last frame has yet to read an option.
        let mut fresh = true;
        loop {
            self.step()?;
            let mut won = match self.top().options.next() {
                None => fresh && play == Play::Misere,
                Some(option) => match self.judge(play, &mut values, option?)? {
                    Verdict::Known(false) => true,
                    Verdict::Known(true) => {
                        fresh = false;
                        continue;
                    }
                    Verdict::Unknown(state) => {
                        self.enter(state)?;
                        fresh = true;
                        continue;
                    }
                    Verdict::MisereSum => return Ok(None),
                },
            };
            self.leave(Fact::Outcome, won.into())?;
            if !won && !self.frames.is_empty() {
                // The move to a lost state wins.
                won = true;
                self.leave(Fact::Outcome, won.into())?;
            }
            if self.frames.is_empty() {
                return Ok(Some(won));
            }
            fresh = false;
        }
    }

    #[inline]
    fn judge(
        &mut self,
        play: Play,
        values: &mut Nimbers,
        option: G::State,
    ) -> Result<Verdict<G::State>, G::Error> {
        let state = match G::split(&option) {
            None => option,
            Some(parts) => match (G::count(parts), play) {
                (0, _) => return Ok(Verdict::Known(play == Play::Misere)),
                (1, _) => G::part(parts, 0)?.clone(),
                (_, Play::Normal) => return Ok(Verdict::Known(self.number(values, option)? != 0)),
                (_, Play::Misere) => return Ok(Verdict::MisereSum),
            },
        };
        let mut known = self.recall(Fact::Outcome, &state)?;
        if known.is_none() && play == Play::Normal {
            known = self.recall(Fact::Number, &state)?;
        }
        Ok(match known {
            Some(answer) => Verdict::Known(answer != 0),
            None => Verdict::Unknown(state),
        })
    }
}
