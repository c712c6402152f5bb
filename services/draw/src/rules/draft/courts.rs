//! Which match is played where.

use std::{collections::BTreeSet, iter};

use umpire_core::Name;

use super::Draft;
use crate::rules::{Court, CourtId, MAX_COURTS, Match, Number, Progress, Refusal, Slot};

impl<'a> Draft<'a> {
    pub(in crate::rules) fn add_court(&mut self, name: Name) -> Result<(), Refusal> {
        let courts = &self.draw.courts;
        if courts.iter().any(|court| court.name == name) {
            return Err(Refusal::NameTaken {
                field: "court",
                name,
            });
        }
        if courts.len() == MAX_COURTS {
            return Err(Refusal::TooManyCourts);
        }
        self.courts
            .insert(CourtId::at(courts.len()), Court::new(name));
        Ok(())
    }

    pub(in crate::rules) fn set_open(&mut self, id: CourtId, open: bool) {
        let court = self.draw.court(id).clone();
        if court.open != open {
            self.courts.insert(id, Court { open, ..court });
        }
    }

    /// Also replaces the scorers' tokens of its matches, and of any that may have left it to queue.
    pub(in crate::rules) fn revoke_token(&mut self, id: CourtId) {
        let mut court = self.draw.court(id).clone();
        court.revocations += 1;
        self.courts.insert(id, court);
        for number in self.draw.numbers() {
            let state = &self[number];
            if state.scorable().is_some() && (state.court() == Some(id) || state.is_ready()) {
                self[number].reissues += 1;
            }
        }
    }

    /// Puts a match on a court. The match there takes its place: another court, or the queue.
    pub(in crate::rules) fn move_match(
        &mut self,
        number: Number,
        to: CourtId,
    ) -> Result<(), Refusal> {
        let (draw, state) = (self.draw, &self.draw[number]);
        let occupant = draw.match_on(to);
        match state.progress {
            _ if occupant == Some(number) => return Ok(()),
            Progress::Done(..) => return Err(Refusal::Done(number)),
            _ if state.slots.contains(&Slot::Undecided) => return Err(Refusal::Waiting(number)),
            Progress::NotStarted if self.paused => return Err(Refusal::Paused),
            _ if !draw.court(to).open => {
                return Err(Refusal::CourtClosed(draw.court(to).name.clone()));
            }
            _ => {}
        }
        let mut in_the_way = self.in_the_way(number, Some(to)).into_iter();
        if let Some(other) = in_the_way.find(|&other| Some(other) != occupant) {
            return Err(Refusal::EntrantBusy { number, other });
        }
        if let Some(occupant) = occupant {
            self[occupant].progress = match state.court().filter(|&from| draw.court(from).open) {
                Some(from) => Progress::Playing(Some(from)),
                None => Progress::NotStarted,
            };
        }
        self.start(number, Some(to));
        Ok(())
    }

    /// Gives each free court to the first match in the queue whose entrants are free.
    pub(super) fn start_matches(&mut self) {
        let courts = self.court_count();
        if courts == 0 && !self.draw.tennis {
            return;
        }
        let mut queue = self.queue().peekable();
        if queue.peek().is_none() {
            return;
        }
        let playing = self.playing();
        let mut busy: BTreeSet<_> = playing.iter().flat_map(|&it| self[it].entrants()).collect();
        let taken: Vec<_> = playing.iter().filter_map(|&it| self[it].court()).collect();
        let free: Vec<CourtId> = ((0..courts).map(CourtId::at))
            .filter(|id| self.court(*id).open && !taken.contains(id))
            .collect();

        let without_a_court = iter::repeat_n(None, if courts == 0 { usize::MAX } else { 0 });
        for court in free.into_iter().map(Some).chain(without_a_court) {
            let can_play = |&it: &Number| self[it].entrants().all(|seed| !busy.contains(&seed));
            let Some(number) = queue.find(can_play) else {
                return;
            };
            busy.extend(self[number].entrants());
            self.start(number, court);
        }
    }

    /// Puts a match whose result was taken back on its old court again, since its players are
    /// still there. If a match that has its court or an entrant has begun, it queues instead.
    pub(super) fn resume(&mut self, number: Number, court: Option<CourtId>) {
        let in_the_way = self.in_the_way(number, court);
        let needs_a_court = court.is_none() && self.court_count() > 0;
        if needs_a_court || in_the_way.iter().any(|&other| self[other].has_points()) {
            return;
        }
        for other in in_the_way {
            self[other].progress = Progress::NotStarted;
        }
        self.start(number, court);
    }

    fn start(&mut self, number: Number, court: Option<CourtId>) {
        self[number].progress = Progress::Playing(court);
        if self.draw.tennis && self[number].live.is_none() {
            self.order_live(number);
        }
    }

    /// The other matches in play that have `court` or one of this match's entrants.
    fn in_the_way(&self, number: Number, court: Option<CourtId>) -> BTreeSet<Number> {
        let mut others = self.playing();
        others.remove(&number);
        others.retain(|&other| {
            (court.is_some() && self[other].court() == court)
                || self[other].shares_an_entrant(&self[number])
        });
        others
    }

    /// The draw's queue merged with the matches that are ready in this draft, as they are now.
    fn queue(&self) -> impl Iterator<Item = Number> + use<'a> {
        let draw = self.draw;
        let changed: BTreeSet<Number> = self.matches.keys().copied().collect();
        let mut new: BTreeSet<_> = (self.matches.iter())
            .filter(|(_, state)| state.is_ready())
            .map(|(&number, state)| draw.turn(number, state))
            .collect();
        let mut old = (draw.index.queue.iter().copied())
            .filter(move |turn| !changed.contains(&turn.number))
            .peekable();
        iter::from_fn(move || {
            let earlier = old.next_if(|old| new.first().is_none_or(|new| old < new));
            earlier.or_else(|| new.pop_first()).map(|turn| turn.number)
        })
    }

    fn playing(&self) -> BTreeSet<Number> {
        self.select(&self.draw.index.playing, Match::is_playing)
    }

    fn court(&self, id: CourtId) -> &Court {
        (self.courts.get(&id)).unwrap_or_else(|| self.draw.court(id))
    }

    fn court_count(&self) -> usize {
        let changed = self.courts.keys().last().map_or(0, |id| id.index() + 1);
        changed.max(self.draw.courts.len())
    }
}
