//! Alternates and lucky losers.

use super::Draft;
use crate::rules::{
    Entry, EventId, Fixture, Number, Participation, Refusal, Seed, Source, StandIn,
    formats::Rewiring,
};

impl Draft {
    pub(super) fn has_stand_in(&self, event: EventId, seed: Seed) -> bool {
        self.stand_ins(event).any(|it| it.replaces == seed)
    }

    pub(super) fn bring_in_alternate(
        &mut self,
        event: EventId,
        seed: Seed,
        entry: &Entry,
    ) -> Result<Rewiring, Refusal> {
        self.entered(event, seed)?;
        let entrant = self.enter_late(event, entry);
        if self.last_played(event, seed).is_some() && !self.rules(event).has_table() {
            let (replaces, lost_in) = (seed, None);
            return self.stand_in(
                event,
                StandIn {
                    replaces,
                    entrant,
                    lost_in,
                },
            );
        }
        self.set_participation(event, seed, Participation::Removed);
        let rename = |it: &mut Seed| *it = if *it == seed { entrant } else { *it };
        Ok(self.rewired(event, |mut fixture| {
            for source in &mut fixture.sources {
                if let Source::Entrant(seed) = source {
                    rename(seed);
                }
            }
            for stand_in in &mut fixture.stand_ins {
                rename(&mut stand_in.replaces);
                rename(&mut stand_in.entrant);
            }
            Some(fixture)
        }))
    }

    pub(super) fn bring_in_lucky_loser(
        &mut self,
        event: EventId,
        replaces: Seed,
        entrant: Seed,
    ) -> Result<Rewiring, Refusal> {
        self.entered(event, replaces)?;
        let lucky = self.entered(event, entrant)?;
        if self.rules(event).has_table() {
            return Err(Refusal::NoLines);
        }
        let theirs = self.matches_of(event, entrant);
        let is_out = theirs.iter().all(|&it| self[it].outcome().is_some());
        let lost_in = theirs.last().copied().filter(|&last| {
            let lost = self[last].winner().is_some_and(|winner| winner != entrant);
            lost && is_out && !lucky.has_withdrawn() && entrant != replaces
        });
        if lost_in.is_none() || self.stand_ins(event).any(|it| it.lost_in == lost_in) {
            return Err(Refusal::NotALoser(lucky.entry.name.clone()));
        }
        self.stand_in(
            event,
            StandIn {
                replaces,
                entrant,
                lost_in,
            },
        )
    }

    /// Withdraws an entrant, whose stand-in plays the first match that they have not played.
    fn stand_in(&mut self, event: EventId, stand_in: StandIn) -> Result<Rewiring, Refusal> {
        let seed = stand_in.replaces;
        let played = self.last_played(event, seed);
        let name = self.event(event)[seed].entry.name.clone();
        let next = self
            .matches_of(event, seed)
            .into_iter()
            .find(|&it| Some(it) > played);
        let next = next.ok_or(Refusal::NothingToGiveUp(name))?;
        self.set_participation(event, seed, Participation::Withdrawn);
        let mut fixture = self.fixture(next).clone();
        fixture.stand_ins.push(stand_in);
        Ok(vec![(next, Some(fixture))])
    }

    pub(super) fn restore(&mut self, event: EventId, seed: Seed) -> Result<Rewiring, Refusal> {
        self.entered(event, seed)?;
        self.set_participation(event, seed, Participation::Entered);
        Ok(self.without_stand_ins(event, |it| it.replaces == seed, Some))
    }

    /// Rewires the event without some of its stand-ins, and without those who stood in for them in
    /// turn. An alternate who is left with no place leaves the event.
    pub(super) fn without_stand_ins(
        &mut self,
        event: EventId,
        goes: impl Fn(&StandIn) -> bool,
        then: impl Fn(Fixture) -> Option<Fixture>,
    ) -> Rewiring {
        let mut gone = Vec::<StandIn>::new();
        for stand_in in self.stand_ins(event) {
            let follows = |it: &StandIn| it.lost_in.is_none() && it.entrant == stand_in.replaces;
            if goes(&stand_in) || gone.iter().any(follows) {
                gone.push(stand_in);
            }
        }
        for alternate in gone.iter().filter(|it| it.lost_in.is_none()) {
            self.set_participation(event, alternate.entrant, Participation::Removed);
        }
        self.rewired(event, |mut fixture| {
            fixture.stand_ins.retain(|it| !gone.contains(it));
            then(fixture)
        })
    }

    /// The last match in which an entrant has a result that somebody entered.
    fn last_played(&self, event: EventId, seed: Seed) -> Option<Number> {
        let was_played = |&it: &Number| self[it].outcome().is_some_and(|it| !it.is_automatic());
        self.matches_of(event, seed).into_iter().rfind(was_played)
    }

    fn stand_ins(&self, event: EventId) -> impl Iterator<Item = StandIn> {
        (self.matches_in(event).iter()).flat_map(|&it| self.fixture(it).stand_ins.iter().copied())
    }
}
