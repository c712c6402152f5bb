//! The ways in which an event's entrants can meet.
//!
//! A format is one module behind [`Rules`]. It says which fixtures there are, which come next, and
//! how the entrants stand. Its fixtures are stored, so it may be improved at any time.

mod elimination;
mod round_robin;

use super::{
    Draw, EventId, Fixture, Lots, Number, Refusal, Seed, Settings, Source, Standing,
    fixtures::LastRounds,
};

pub(super) const MAX_ENTRANTS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    SingleElimination { third_place: bool },
    DoubleElimination,
    RoundRobin,
}

/// Where the seeded entrants stand in a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Standard,
    Itf,
}

impl Format {
    pub(super) fn rules(self) -> &'static dyn Rules {
        use elimination::Elimination;
        match self {
            Self::SingleElimination { third_place: false } => &Elimination::Single,
            Self::SingleElimination { third_place: true } => &Elimination::WithThirdPlace,
            Self::DoubleElimination => &Elimination::Double,
            Self::RoundRobin => &round_robin::RoundRobin,
        }
    }

    pub(crate) fn has_table(self) -> bool {
        self.rules().has_table()
    }
}

/// The entrants of an event that is being drawn.
pub(super) struct Field<'a> {
    pub event: EventId,
    /// Best first. Those who are not seeded have drawn lots for their order.
    pub ranking: &'a [Seed],
    pub seeded: usize,
    pub settings: &'a Settings,
    pub lots: &'a mut Lots,
}

/// Fixtures to put in place, or to take away.
pub(super) type Rewiring = Vec<(Number, Option<Fixture>)>;

pub(super) trait Rules {
    fn most_entrants(&self) -> usize {
        MAX_ENTRANTS
    }

    /// Whether entrants stand by all their results, rather than by how far they got. A match can
    /// then be a tie, one result can move anybody, and nobody has a line of their own.
    fn has_table(&self) -> bool;

    /// The fixtures that the event starts with. Their sources count them from 1.
    fn lay_out(&self, field: Field) -> Vec<Fixture>;

    /// The fixtures that the results so far call for, and that the event does not have yet.
    fn next_fixtures(&self, _draw: &Draw, _event: EventId) -> Vec<Fixture> {
        Vec::new()
    }

    /// Whether the results still call for a fixture. It is asked when a feeder's result changes.
    fn is_needed(&self, _draw: &Draw, _fixture: &Fixture) -> bool {
        true
    }

    /// Makes room for a late entrant, in match `at` if the organiser says where.
    fn admit(
        &self,
        draw: &Draw,
        event: EventId,
        late: Seed,
        at: Option<Number>,
    ) -> Result<Rewiring, Refusal>;

    /// What becomes of a fixture once `source`, an entrant who is being removed, has left it.
    fn without(&self, fixture: &Fixture, source: Source) -> Option<Fixture>;

    /// What people call a fixture's round.
    fn round_name(&self, fixture: &Fixture, last: &LastRounds) -> String;

    /// How many rounds have to follow a fixture that feeds no other.
    fn rounds_after(&self, _fixture: &Fixture, _last: &LastRounds) -> u32 {
        0
    }

    /// The standings of `seeds`, who come in order, and of anyone whom their results can move. Those
    /// without a place are first, and the rest go by place, then by seed.
    fn standings(&self, draw: &Draw, event: EventId, seeds: &[Seed]) -> Vec<Standing>;

    fn champion(&self, draw: &Draw, event: EventId) -> Option<Seed>;
}
