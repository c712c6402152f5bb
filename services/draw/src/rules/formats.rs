//! The ways in which an event's entrants can meet.
//!
//! A format is one module behind [`Rules`]. It says which fixtures there are, which come next, and
//! how the entrants stand. Its fixtures are stored, so it may be improved at any time.

mod consolation;
mod elimination;
mod groups;
mod matching;
mod round_robin;
mod rounds;
mod social;
mod swiss;

use std::ops::RangeInclusive;

pub(super) use self::{
    consolation::FirstLoser,
    rounds::{ByRounds, round_name},
};
pub(crate) use self::{
    groups::{Cycle, Groups, LeaguePoints},
    rounds::{MAX_ROUNDS, Rounds},
    social::{Credit, Partners, Social},
    swiss::Swiss,
};
use super::{
    Draw, Entrant, Entry, Event, EventId, Fixture, Lots, Number, Refusal, Seed, Standing, Time,
    fixtures::LastRounds,
};

pub(super) const MAX_ENTRANTS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    SingleElimination {
        third_place: bool,
    },
    /// A single elimination, with a second one for those who lose their first match.
    Consolation {
        third_place: bool,
    },
    DoubleElimination,
    RoundRobin,
    Groups(Groups),
    Swiss(Swiss),
    Social(Social),
}

/// Where the seeded entrants stand in a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Standard,
    Itf,
}

impl Format {
    pub(super) fn rules(self) -> Box<dyn Rules> {
        use elimination::Elimination;
        match self {
            Self::SingleElimination { third_place } => Box::new(Elimination::single(third_place)),
            Self::Consolation { third_place } => {
                Box::new(consolation::Consolation(Elimination::single(third_place)))
            }
            Self::DoubleElimination => Box::new(Elimination::Double),
            Self::RoundRobin => Box::new(round_robin::RoundRobin),
            Self::Groups(groups) => Box::new(groups),
            Self::Swiss(swiss) => Box::new(swiss),
            Self::Social(social) => Box::new(social),
        }
    }

    /// Its further rules, if it goes round by round.
    pub(super) fn by_rounds(self) -> Option<Box<dyn ByRounds>> {
        match self {
            Self::Swiss(swiss) => Some(Box::new(swiss)),
            Self::Social(social) => Some(Box::new(social)),
            _ => None,
        }
    }

    pub(crate) fn rounds(mut self) -> Option<Rounds> {
        self.rounds_mut().copied()
    }

    pub(super) fn rounds_mut(&mut self) -> Option<&mut Rounds> {
        match self {
            Self::Swiss(Swiss { rounds }) | Self::Social(Social { rounds, .. }) => Some(rounds),
            _ => None,
        }
    }

    /// Whether the organiser chooses what orders those who are level.
    pub(crate) fn takes_tie_breaks(self) -> bool {
        matches!(self, Self::RoundRobin | Self::Groups(_))
    }

    pub(crate) fn has_third_place(self) -> bool {
        match self {
            Self::SingleElimination { third_place }
            | Self::Consolation { third_place }
            | Self::Groups(Groups { third_place, .. }) => third_place,
            _ => false,
        }
    }

    /// The code of the one way in which its matches are scored, if it leaves no choice.
    pub(crate) fn own_scoring(self, match_minutes: u32) -> Option<String> {
        match self {
            Self::Social(social) => Some(social.tennis_format(match_minutes)),
            _ => None,
        }
    }

    /// Whether some of its matches need a winner.
    pub(super) fn has_knockout(self) -> bool {
        !self.rules().has_table() || matches!(self, Self::Groups(it) if it.qualifiers > 0)
    }

    /// When its matches have to be played by, if the players arrange them themselves.
    pub(crate) fn deadline(self) -> Option<Time> {
        match self {
            Self::Groups(groups) => groups.deadline,
            _ => None,
        }
    }

    /// Refuses an entry that does not suit it, with the field at fault.
    pub(super) fn check_entry(self, entry: &Entry) -> Result<(), (&'static str, String)> {
        let name = &entry.name;
        let partners = match self {
            Self::Social(social) => social.partners,
            _ => Partners::Fixed,
        };
        if entry.group > 0 && !matches!(self, Self::Groups(_)) {
            let problem = format!("\"{name}\" is given a group, but the event has none");
            Err(("group", problem))
        } else if partners == Partners::Mixed && !(1..=2).contains(&entry.pool) {
            let problem = format!("partners are mixed, so \"{name}\" needs a pool: 1 or 2");
            Err(("pool", problem))
        } else if partners != Partners::Mixed && entry.pool > 0 {
            let problem = format!("\"{name}\" is given a pool, which is only for mixed partners");
            Err(("pool", problem))
        } else if partners != Partners::Fixed && entry.players.len() > 1 {
            let problem = format!(
                "partners change in each round, so \"{name}\" has to be one person: enter each \
                 alone, or choose fixed teams"
            );
            Err(("players", problem))
        } else {
            Ok(())
        }
    }
}

/// The entrants of an event that is being drawn.
pub(super) struct Field<'a> {
    pub event: EventId,
    /// By seed. A format notes here where it has put them.
    pub entrants: &'a mut [Entrant],
    /// Best first. Those who are not seeded have drawn lots for their order.
    pub ranking: &'a [Seed],
    pub seeded: usize,
    pub placement: Placement,
    pub lots: &'a mut Lots,
}

/// Fixtures to put in place, or to take away.
pub(super) type Rewiring = Vec<(Number, Option<Fixture>)>;

pub(super) trait Rules {
    /// Refuses a number of entrants that it cannot have.
    fn check_count(&self, count: usize) -> Result<(), Refusal> {
        at_most(MAX_ENTRANTS, count)
    }

    /// Whether entrants stand by all their results, rather than by how far they got. A match can
    /// then be a tie, one result can move anybody, and nobody has a line of their own.
    fn has_table(&self) -> bool;

    /// Whether a match's loser is out, so that it needs a winner.
    fn is_knockout(&self, _fixture: &Fixture) -> bool {
        !self.has_table()
    }

    /// The fixtures that the event starts with. Their sources count them from 1.
    fn lay_out(&self, field: Field) -> Result<Vec<Fixture>, Refusal>;

    /// The fixtures that the results so far call for, and that the event does not have yet.
    fn next_fixtures(&self, _draw: &Draw, _event: EventId) -> Vec<Fixture> {
        Vec::new()
    }

    /// Whether the results still call for a fixture. It is asked when a feeder's result changes.
    fn is_needed(&self, _draw: &Draw, _fixture: &Fixture) -> bool {
        true
    }

    /// Refuses to lose an entrant who has just been marked as removed.
    fn check_removal(&self, _event: &Event, _seed: Seed) -> Result<(), Refusal> {
        Ok(())
    }

    /// The group for a late entrant who has `asked` for one, or has not (0).
    fn group_to_join(&self, _event: &Event, _asked: u32) -> Result<u32, Refusal> {
        Ok(0)
    }

    /// Makes room for a late entrant, in match `at` if the organiser says where.
    fn admit(
        &self,
        _draw: &Draw,
        _event: EventId,
        _late: Seed,
        at: Option<Number>,
    ) -> Result<Rewiring, Refusal> {
        at.map_or(Ok(Vec::new()), |_| Err(Refusal::NoLines))
    }

    /// What becomes of a fixture once an entrant who is being removed has left it.
    fn without(&self, _fixture: &Fixture, _seed: Seed) -> Option<Fixture> {
        None
    }

    /// What people call a fixture's round.
    fn round_name(&self, fixture: &Fixture, _last: &LastRounds) -> String {
        round_name(fixture.round)
    }

    /// How many rounds have to follow a fixture that feeds no other.
    fn rounds_after(&self, fixture: &Fixture, last: &LastRounds) -> u32 {
        match self.is_knockout(fixture) {
            true => 0,
            false => last.of_all() - fixture.round,
        }
    }

    /// The fewest and the most matches that an entrant plays, if everybody turns up.
    fn matches_each(&self, draw: &Draw, event: EventId) -> RangeInclusive<u32>;

    /// The standings of `seeds`, who come in order, and of anyone whom their results can move. They
    /// go by group. Those without a place are first, and the rest go by place, then by seed.
    fn standings(&self, draw: &Draw, event: EventId, seeds: &[Seed]) -> Vec<Standing>;

    /// Unless a format says otherwise, whoever tops the table at the end, if anything was won.
    fn champion(&self, draw: &Draw, event: EventId) -> Option<Seed> {
        let standings = (draw.has_finished(event)).then(|| draw.standings(event))?;
        let top = standings.first()?;
        (top.wins + top.ties > 0).then_some(top.seed)
    }
}

fn at_most(most: usize, count: usize) -> Result<(), Refusal> {
    let fits = (2..=most).contains(&count).then_some(());
    fits.ok_or(Refusal::EntrantCount { count, most })
}
