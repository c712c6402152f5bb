//! A result's score: the text that was given, and what was read in it.

use umpire_tennis_format::{EarlyEnd, Format, Reading};

use super::{Draw, Number, Refusal, Side};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub text: String,
    /// The tennis format that it was held to; empty for none.
    pub tennis_format: String,
    /// Its sets, or why it counts for nothing. None if there was nothing to read.
    pub reading: Option<Result<Reading, String>>,
}

impl Score {
    /// A score as a person typed it, which may be from either side's view.
    pub(crate) fn typed(text: &str, tennis_format: &str, winner: Option<Side>) -> Self {
        let reading = Reading::typed(text, format(tennis_format).as_ref(), winner);
        Self::new(text, tennis_format, reading)
    }

    /// A score that is known to be from the first slot's view.
    pub(crate) fn printed(text: &str, tennis_format: &str, winner: Option<Side>) -> Self {
        let reading = Reading::printed(text, format(tennis_format).as_ref(), winner);
        Self::new(text, tennis_format, reading)
    }

    /// What was typed for a match that nobody played. It may give the reason, but not sets.
    pub(super) fn of_no_play(text: &str) -> Self {
        let has_play = |it: Reading| it.sets().iter().any(|set| !set.games.0.contains(&0));
        let problem = "the match was not played, so it has no sets: leave the score out";
        let is_wrong = Reading::typed(text, None, Some(Side::One)).is_ok_and(has_play);
        Self {
            reading: is_wrong.then(|| Err(problem.into())),
            ..Self::unread(text)
        }
    }

    pub(crate) fn unread(text: &str) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub(crate) fn sets(&self) -> Option<&Reading> {
        self.reading.as_ref()?.as_ref().ok()
    }

    pub(crate) fn problem(&self) -> Option<&str> {
        Some(self.reading.as_ref()?.as_ref().err()?)
    }

    /// Whether the loser retired, or was defaulted, during play.
    pub(crate) fn says_retired(&self) -> bool {
        self.sets().and_then(Reading::early_end).is_some() && !self.says_walkover()
    }

    pub(crate) fn says_walkover(&self) -> bool {
        self.sets().and_then(Reading::early_end) == Some(EarlyEnd::Walkover)
    }

    fn new(text: &str, tennis_format: &str, reading: Result<Reading, impl ToString>) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        Self {
            text: text.into(),
            tennis_format: tennis_format.into(),
            reading: Some(reading.map_err(|problem| problem.to_string())),
        }
    }
}

impl Draw {
    /// Reads a score that was typed for a match. With no `winner`, the score has to say who won.
    pub(crate) fn read_score(
        &self,
        number: Number,
        text: &str,
        winner: Option<Side>,
    ) -> Result<Score, Refusal> {
        let event = self.fixture(self.listed(number)?).event;
        let mut score = Score::typed(text, self.tennis_format(number), winner);
        if score.sets().is_some_and(|it| it.winner().is_none()) && !self.rules(event).has_table() {
            score.reading = Some(Err(
                "the score is level, and this match needs a winner".into()
            ));
        }
        Ok(score)
    }
}

/// The format with this code. An empty code stands for none.
pub(super) fn format(code: &str) -> Option<Format> {
    Some(code).filter(|it| !it.is_empty())?.parse().ok()
}
