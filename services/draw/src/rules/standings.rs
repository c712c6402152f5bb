//! How each entrant has done.

mod table;

pub(super) use self::table::table;
use super::{Draw, EventId, Match, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub seed: Seed,
    /// None while they are still in an elimination.
    pub place: Option<u32>,
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
    /// Won and lost. Only a table counts these.
    pub sets: [u32; 2],
    pub games: [u32; 2],
    /// The first seed of the dead heat that they are in, whether or not it has been settled.
    pub heat: Option<Seed>,
    /// What parted them from the last of those who were level with them.
    pub decided_by: Option<Decider>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TieBreak {
    HeadToHead,
    SetDifference,
    GameDifference,
    SetPercentage,
    GamePercentage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decider {
    TieBreak(TieBreak),
    Organiser,
}

impl TieBreak {
    pub(crate) const USUAL: [Self; 3] =
        [Self::HeadToHead, Self::SetDifference, Self::GameDifference];
}

impl Draw {
    pub(crate) fn standings(&self, event: EventId) -> Vec<Standing> {
        let everyone: Vec<_> = self.event(event).listed().map(|(seed, _)| seed).collect();
        self.standings_around(event, &everyone)
    }

    /// The standings of `seeds`, who come in order. In a table, where one result can move anybody,
    /// they are everyone's.
    pub(crate) fn standings_around(&self, event: EventId, seeds: &[Seed]) -> Vec<Standing> {
        self.rules(event).standings(self, event, seeds)
    }

    pub(crate) fn champion(&self, event: EventId) -> Option<Seed> {
        self.rules(event).champion(self, event)
    }

    /// The seeds of each dead heat in an event, in the order in which they stand.
    pub(super) fn dead_heats(&self, event: EventId) -> Vec<Vec<Seed>> {
        let standings = self.standings(event);
        let heats = standings.chunk_by(|a, b| a.heat == b.heat);
        let heats = heats.filter(|heat| heat[0].heat.is_some());
        heats
            .map(|heat| heat.iter().map(|it| it.seed).collect())
            .collect()
    }
}

impl Standing {
    pub(super) fn at(index: usize) -> Self {
        Self {
            seed: Seed::at(index),
            place: None,
            wins: 0,
            losses: 0,
            ties: 0,
            sets: [0; 2],
            games: [0; 2],
            heat: None,
            decided_by: None,
        }
    }

    pub(crate) fn is_tied(&self) -> bool {
        self.heat.is_some() && self.decided_by != Some(Decider::Organiser)
    }

    pub(super) fn count(&mut self, state: &Match) {
        match state.outcome() {
            Some(_) if state.entrants().count() < 2 => {}
            Some(outcome) if outcome.is_tie() => self.ties += 1,
            Some(_) if state.winner() == Some(self.seed) => self.wins += 1,
            Some(_) => self.losses += 1,
            None => {}
        }
    }
}
