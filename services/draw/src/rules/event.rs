//! What happened to a draw, and how that is applied.

use std::{collections::BTreeSet, mem, sync::Arc};

use super::{
    Attempt, Court, CourtId, Draw, Entrant, Layout, Match, Number, Proposal, Seed, draw::Index,
};

/// Everything that one command changed, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Event(pub Vec<Change>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Starts the draw afresh, with every slot undecided.
    Lineup(Vec<Entrant>),
    Entrant(Seed, Entrant),
    Match(Number, Match),
    /// Replaces a court, or adds the next.
    Court(CourtId, Court),
    Paused(bool),
    Proposal(Proposal),
    Discarded(Attempt),
    Voided(Attempt),
}

/// The part of a draw that looks different after an event.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Touched {
    Everything,
    Matches(BTreeSet<Number>),
}

impl Draw {
    pub(crate) fn apply(&mut self, event: &Event) {
        for change in event.0.iter().cloned() {
            match change {
                Change::Lineup(entrants) => self.lay_out(entrants),
                Change::Entrant(seed, entrant) => self.entrants[seed.index()] = entrant,
                Change::Match(number, state) => self.replace(number, state),
                Change::Court(id, court) if id.index() == self.courts.len() => {
                    self.courts.push(court);
                    self.last_on_court.push(None);
                }
                Change::Court(id, court) => self.courts[id.index()] = court,
                Change::Paused(paused) => self.paused = paused,
                Change::Proposal(proposal) => self.proposal = proposal,
                Change::Discarded(attempt) => _ = self.discarded.insert(attempt),
                Change::Voided(attempt) => _ = self.discarded.remove(&attempt),
            }
        }
    }

    /// Whether `event` names only seeds, matches and courts that exist, as any that `decide` gave does.
    pub(crate) fn can_apply(&self, event: &Event) -> bool {
        let (mut entrants, mut matches) = (self.entrants.len(), self.matches.len());
        let mut courts = self.courts.len();
        let fits = event.0.iter().all(|change| match change {
            Change::Lineup(lineup) => {
                entrants = lineup.len();
                (2..=self.most_entrants()).contains(&entrants) && {
                    matches = Layout::new(self.format, entrants).len();
                    true
                }
            }
            Change::Entrant(seed, _) => seed.index() < entrants,
            Change::Match(number, state) => {
                number.index() < matches
                    && state.entrants().all(|seed| seed.index() < entrants)
                    && state.court().is_none_or(|court| court.index() < courts)
            }
            Change::Court(id, _) => {
                courts += usize::from(id.index() == courts);
                id.index() < courts
            }
            _ => true,
        });
        fits && matches > 0
    }

    /// What `event`, which has just been applied, changed for a watcher.
    pub(crate) fn touched_by(&self, event: &Event) -> Touched {
        let mut numbers = BTreeSet::new();
        for change in &event.0 {
            match *change {
                Change::Lineup(_) => return Touched::Everything,
                Change::Match(number, _) => _ = numbers.insert(number),
                Change::Entrant(seed, _) => numbers.extend(self.matches_of(seed)),
                _ => {}
            }
        }
        let listed = self.numbers().len();
        numbers.retain(|number| number.index() < listed);
        Touched::Matches(numbers)
    }

    fn lay_out(&mut self, entrants: Vec<Entrant>) {
        self.layout = Arc::new(Layout::new(self.format, entrants.len()));
        self.entrants = entrants;
        self.matches = vec![Match::default(); self.layout.len()];
        self.last_on_court.fill(None);
        self.proposal = Proposal::None;
        self.index = Index::default();
    }

    fn replace(&mut self, number: Number, new: Match) {
        let old = mem::take(&mut self.matches[number.index()]);
        let (old_turn, new_turn) = (self.turn(number, &old), self.turn(number, &new));
        let index = &mut self.index;
        index.queue.remove(&old_turn);
        set(&mut index.queue, new_turn, new.is_ready());
        set(&mut index.playing, number, new.is_playing());
        set(&mut index.unsettled, number, new.is_unsettled());
        index.done += usize::from(new.outcome().is_some());
        index.done -= usize::from(old.outcome().is_some());
        index.fixing_entrants += usize::from(new.fixes_entrants());
        index.fixing_entrants -= usize::from(old.fixes_entrants());

        let finished_on = |state: &Match| state.outcome().and(state.court());
        match (finished_on(&old), finished_on(&new)) {
            (None, Some(court)) => self.last_on_court[court.index()] = Some(number),
            (Some(court), None) => {
                self.last_on_court[court.index()].take_if(|last| *last == number);
            }
            _ => {}
        }
        if let Some(live) = &new.live {
            self.attempts = self.attempts.max(live.attempt.0);
        }
        self.matches[number.index()] = new;
    }
}

fn set<T: Ord>(set: &mut BTreeSet<T>, item: T, present: bool) {
    if present {
        set.insert(item);
    } else {
        set.remove(&item);
    }
}
