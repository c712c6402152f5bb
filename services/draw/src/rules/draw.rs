//! The state of a draw, and what can be read from it.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use umpire_core::Name;

use super::{Attempt, CourtId, Format, Layout, Match, Number, Seed, Slot, Stage};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draw {
    pub name: String,
    /// Empty unless it is a tennis draw.
    pub tennis_format: String,
    /// The key from which its tokens derive.
    pub secret: Vec<u8>,
    /// It is gone for everyone but the coordinator, which has yet to delete its tennis matches.
    pub deleted: bool,
    pub(super) format: Format,
    /// Whether a match that starts gets a tennis match.
    pub(super) tennis: bool,
    pub(super) paused: bool,
    pub(super) layout: Arc<Layout>,
    pub(super) entrants: Vec<Entrant>,
    pub(super) matches: Vec<Match>,
    pub(super) courts: Vec<Court>,
    /// The last match that was finished on each court.
    pub(super) last_on_court: Vec<Option<Number>>,
    pub(super) proposal: Proposal,
    pub(super) attempts: u32,
    /// Tennis matches that no match has any more, and that are yet to be voided.
    pub(super) discarded: BTreeSet<Attempt>,
    pub(super) index: Index,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub name: Name,
    pub withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Court {
    pub name: Name,
    pub open: bool,
    /// How often its token has been revoked.
    pub revocations: u32,
}

/// A new list of entrants, which cannot take effect while a scorer might score.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Proposal {
    #[default]
    None,
    Waiting(Vec<Entrant>),
    Refused,
}

/// What spares a command from looking at every match.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Index {
    pub queue: BTreeSet<Turn>,
    pub playing: BTreeSet<Number>,
    pub unsettled: BTreeSet<Number>,
    pub done: usize,
    pub fixing_entrants: usize,
}

/// A ready match's claim to a court. The least goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    interrupted: Reverse<bool>,
    chain: Reverse<u32>,
    pub number: Number,
}

impl Draw {
    /// A draw before its first event.
    pub(crate) fn blank(format: Format, tennis: bool) -> Self {
        Self {
            name: String::new(),
            tennis_format: String::new(),
            secret: Vec::new(),
            deleted: false,
            format,
            tennis,
            paused: false,
            layout: Arc::default(),
            entrants: Vec::new(),
            matches: Vec::new(),
            courts: Vec::new(),
            last_on_court: Vec::new(),
            proposal: Proposal::None,
            attempts: 0,
            discarded: BTreeSet::new(),
            index: Index::default(),
        }
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn proposal(&self) -> &Proposal {
        &self.proposal
    }

    pub(crate) fn entrant(&self, seed: Seed) -> &Entrant {
        &self.entrants[seed.index()]
    }

    pub(crate) fn seeds(&self) -> impl Iterator<Item = Seed> + use<> {
        (0..self.entrants.len()).map(Seed::at)
    }

    /// The matches that are listed: all but a second final that is not, or not yet, needed.
    pub(crate) fn numbers(&self) -> impl ExactSizeIterator<Item = Number> + use<> {
        let last = Number(self.matches.len() as u32);
        let spare = self.layout[last].stage == Stage::SecondFinal
            && self[last].slots.contains(&Slot::Undecided);
        (0..self.matches.len() - usize::from(spare)).map(Number::at)
    }

    pub(crate) fn court(&self, id: CourtId) -> &Court {
        &self.courts[id.index()]
    }

    pub(crate) fn court_ids(&self) -> impl Iterator<Item = CourtId> + use<> {
        (0..self.courts.len()).map(CourtId::at)
    }

    /// The court that a match is on or was played on; empty if there is none.
    pub(crate) fn court_name(&self, number: Number) -> &str {
        (self[number].court()).map_or("", |id| self.court(id).name.as_str())
    }

    pub(crate) fn match_on(&self, court: CourtId) -> Option<Number> {
        (self.index.playing.iter().copied()).find(|&number| self[number].court() == Some(court))
    }

    /// The matches in play on no court.
    pub(crate) fn courtless(&self) -> impl Iterator<Item = Number> {
        (self.index.playing.iter().copied()).filter(|&number| self[number].court().is_none())
    }

    pub(crate) fn last_match_on(&self, court: CourtId) -> Option<Number> {
        self.last_on_court[court.index()]
    }

    /// The ready matches, in the order that they get a court.
    pub(crate) fn queue(&self) -> impl Iterator<Item = Number> {
        self.index.queue.iter().map(|turn| turn.number)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.index.done == self.numbers().len()
    }

    pub(crate) fn entrants_are_fixed(&self) -> bool {
        self.index.fixing_entrants > 0
    }

    /// Whether something that the organiser asked for waits for tennis matches to be voided.
    pub(crate) fn has_pending_change(&self) -> bool {
        matches!(self.proposal, Proposal::Waiting(_))
            || (self.index.unsettled.iter()).any(|&number| self[number].correction.is_some())
    }

    /// The claim that `state`, as match `number`, has to a court.
    pub(super) fn turn(&self, number: Number, state: &Match) -> Turn {
        Turn {
            interrupted: Reverse(state.has_points()),
            chain: Reverse(self.layout[number].chain),
            number,
        }
    }
}

impl std::ops::Index<Number> for Draw {
    type Output = Match;

    fn index(&self, number: Number) -> &Match {
        &self.matches[number.index()]
    }
}
