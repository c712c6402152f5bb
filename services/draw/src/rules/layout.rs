//! Which matches a draw has, and what feeds each.
//!
//! Stored draws name matches by number, so a format's layout can never change. A test pins it.

mod elimination;
mod round_robin;

use super::{Number, Seed};

/// How entrants meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    SingleElimination { third_place: bool },
    DoubleElimination,
    RoundRobin,
}

/// The matches of a draw, in bracket order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    fixtures: Vec<Fixture>,
    /// Each entrant's first match in an elimination.
    openers: Vec<Number>,
    /// The rounds of the main stage, and of the losers' bracket.
    main_rounds: u32,
    losers_rounds: u32,
    knockout: bool,
}

/// A match's place in the layout.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub stage: Stage,
    pub round: u32,
    pub sources: [Source; 2],
    pub winner_to: Option<Number>,
    pub loser_to: Option<Number>,
    /// The most matches that must be played one after another once this one is done.
    pub chain: u32,
    /// The place of an entrant whose draw ends here without a win.
    pub place: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Main,
    Losers,
    Final,
    /// Played only if the unbeaten finalist loses the final.
    SecondFinal,
    ThirdPlace,
}

/// Who comes into a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Entrant(Seed),
    Bye,
    WinnerOf(Number),
    LoserOf(Number),
}

impl Layout {
    pub(crate) fn new(format: Format, entrants: usize) -> Self {
        match format {
            Format::SingleElimination { third_place } => elimination::single(entrants, third_place),
            Format::DoubleElimination => elimination::double(entrants),
            Format::RoundRobin => round_robin::circle(entrants),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.fixtures.len()
    }

    pub(crate) fn numbers(&self) -> impl DoubleEndedIterator<Item = Number> + use<> {
        (0..self.len()).map(Number::at)
    }

    pub(super) fn opener(&self, seed: Seed) -> Number {
        self.openers[seed.index()]
    }

    /// What people call the round of match `number`.
    pub(crate) fn round_name(&self, number: Number) -> String {
        let Fixture { stage, round, .. } = self[number];
        let double = self.fixtures[self.len() - 1].stage == Stage::SecondFinal;
        match (stage, self.main_rounds.saturating_sub(round)) {
            (Stage::Main, 1) if double => "Winners' final".into(),
            (Stage::Main, _) if double => format!("Winners' round {}", round + 1),
            (Stage::Main, 1) if self.knockout => "Final".into(),
            (Stage::Main, 2) if self.knockout => "Semi-final".into(),
            (Stage::Main, 3) if self.knockout => "Quarter-final".into(),
            (Stage::Main, _) => format!("Round {}", round + 1),
            (Stage::Losers, _) => match round + 1 - self.main_rounds {
                last if last == self.losers_rounds => "Losers' final".into(),
                nth => format!("Losers' round {nth}"),
            },
            (Stage::Final, _) => "Final".into(),
            (Stage::SecondFinal, _) => "Second final".into(),
            (Stage::ThirdPlace, _) => "Third place".into(),
        }
    }

    /// Adds a match after its feeders, and points them at it.
    fn add(&mut self, stage: Stage, round: u32, sources: [Source; 2]) -> Number {
        let number = Number::at(self.len());
        for source in sources {
            match source {
                Source::WinnerOf(feeder) => self.fixtures[feeder.index()].winner_to = Some(number),
                Source::LoserOf(feeder) => self.fixtures[feeder.index()].loser_to = Some(number),
                Source::Entrant(_) | Source::Bye => {}
            }
        }
        self.fixtures.push(Fixture {
            stage,
            round,
            sources,
            winner_to: None,
            loser_to: None,
            chain: 0,
            place: 0,
        });
        number
    }
}

impl std::ops::Index<Number> for Layout {
    type Output = Fixture;

    fn index(&self, number: Number) -> &Fixture {
        &self.fixtures[number.index()]
    }
}

impl Fixture {
    /// The matches that this one feeds.
    pub(crate) fn exits(&self) -> impl Iterator<Item = Number> + use<> {
        self.winner_to.into_iter().chain(self.loser_to)
    }
}
