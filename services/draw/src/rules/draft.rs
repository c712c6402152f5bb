//! A draw with uncommitted changes laid over it, on which commands are worked out.

mod courts;
mod entrants;
mod live;
mod results;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use self::live::Instruction;
use super::{Attempt, Change, Court, CourtId, Draw, Entrant, Event, Match, Number, Proposal, Seed};

/// Holds only what differs from the draw, so a copy on which to try something out is cheap.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    draw: &'a Draw,
    matches: BTreeMap<Number, Match>,
    entrants: BTreeMap<Seed, Entrant>,
    courts: BTreeMap<CourtId, Court>,
    paused: bool,
    proposal: Option<Proposal>,
    attempts: u32,
    discarded: Vec<Attempt>,
    voided: BTreeSet<Attempt>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(draw: &'a Draw) -> Self {
        Self {
            draw,
            matches: BTreeMap::new(),
            entrants: BTreeMap::new(),
            courts: BTreeMap::new(),
            paused: draw.paused,
            proposal: None,
            attempts: draw.attempts,
            discarded: Vec::new(),
            voided: BTreeSet::new(),
        }
    }

    /// Does everything that has become possible, and returns all that changed.
    pub(super) fn finish(mut self) -> Event {
        self.enter_due_results();
        if let Some(entrants) = self.take_clear_proposal() {
            return self.draw.start_afresh(self.into_event(), entrants);
        }
        self.replace_void_matches();
        if !self.paused && !self.is_proposing() {
            self.start_matches();
        }
        self.into_event()
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    fn into_event(self) -> Event {
        let draw = self.draw;
        let mut changes = Vec::new();
        changes.extend((self.paused != draw.paused).then_some(Change::Paused(self.paused)));
        changes.extend(self.proposal.map(Change::Proposal));
        changes.extend(
            self.entrants
                .into_iter()
                .map(|(seed, it)| Change::Entrant(seed, it)),
        );
        changes.extend(
            self.courts
                .into_iter()
                .map(|(id, it)| Change::Court(id, it)),
        );
        let matches = (self.matches.into_iter()).filter(|(number, state)| *state != draw[*number]);
        changes.extend(matches.map(|(number, state)| Change::Match(number, state)));
        changes.extend(self.discarded.into_iter().map(Change::Discarded));
        changes.extend(self.voided.into_iter().map(Change::Voided));
        Event(changes)
    }

    /// The matches that pass `test` now, given the `index` of those that passed it in the draw.
    fn select(&self, index: &BTreeSet<Number>, test: fn(&Match) -> bool) -> BTreeSet<Number> {
        let candidates = index.iter().chain(self.matches.keys()).copied();
        candidates.filter(|&number| test(&self[number])).collect()
    }
}

impl std::ops::Index<Number> for Draft<'_> {
    type Output = Match;

    fn index(&self, number: Number) -> &Match {
        self.matches.get(&number).unwrap_or(&self.draw[number])
    }
}

impl std::ops::IndexMut<Number> for Draft<'_> {
    fn index_mut(&mut self, number: Number) -> &mut Match {
        let entry = self.matches.entry(number);
        entry.or_insert_with(|| self.draw[number].clone())
    }
}
