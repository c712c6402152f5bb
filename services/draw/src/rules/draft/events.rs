//! Making a draw, and drawing and changing its events.

use std::{collections::HashSet, sync::Arc};

use umpire_core::Name;

use super::{Draft, feeding::Affected};
use crate::rules::{
    Entrant, Event, EventId, Fixture, Lineup, Lots, NewEvent, NewSettings, Number, Opening,
    Participation, Progress, Refusal, RoundFormat, Seed, Source, formats::Field, size::MAX_EVENTS,
};

/// More fixtures than this can never fit a reply, so a request for more is not worked out in full.
const MAX_FIXTURES: usize = 8192;

impl Draft {
    pub(in crate::rules) fn open(&mut self, opening: Opening) -> Result<(), Refusal> {
        (self.plain, self.paused) = (opening.plain, opening.paused);
        self.schedule = Arc::new(opening.schedule);
        if opening.events.len() > MAX_EVENTS {
            return Err(Refusal::TooManyEvents);
        }
        let is_alone = opening.events.len() == 1;
        for (index, event) in opening.events.into_iter().enumerate() {
            // A plain list of names is in the request itself, and not in one of its events.
            let is_listed = !event.lineup.seeds_by_lot;
            let located = |it| {
                if is_listed {
                    Refusal::InEvent(index, Box::new(it))
                } else {
                    it
                }
            };
            self.push_event(event, is_alone).map_err(located)?;
            if self.fixtures.len() > MAX_FIXTURES {
                return Err(Refusal::TooLarge(self.fixtures.len()));
            }
        }
        self.recount();
        let mut told = HashSet::new();
        for (name, availability) in opening.people {
            if self.people.named(&name).is_none() {
                return Err(Refusal::PersonNotEntered(name));
            }
            if !told.insert(name.clone()) {
                return Err(Refusal::NameTaken {
                    field: "people",
                    name,
                });
            }
            self.set_availability(name, availability);
        }
        if !told.is_empty() {
            self.recount();
        }
        for court in opening.courts {
            self.push_court("courts", court)?;
        }
        self.check_size()
    }

    pub(in crate::rules) fn add_event(&mut self, event: NewEvent) -> Result<(), Refusal> {
        if self.events().count() == MAX_EVENTS {
            return Err(Refusal::TooManyEvents);
        }
        self.push_event(event, false)?;
        self.recount();
        self.outgrow_plain()
    }

    pub(in crate::rules) fn update_event(
        &mut self,
        event: EventId,
        new: NewSettings,
    ) -> Result<(), Refusal> {
        if !new.tie_breaks.is_empty() && !self.rules(event).has_table() {
            return Err(Refusal::NoTable);
        }
        if let Some(name) = &new.name {
            self.check_event_name(event, name, self.events().count() == 1)?;
        }
        let has_begun = |&&it: &&Number| {
            let is_called = self[it].progress != Progress::NotStarted || self[it].live.is_some();
            is_called && self[it].entrants().count() == 2
        };
        let begun = self.matches_in(event).iter().filter(has_begun);
        let formats: Vec<_> = begun
            .map(|&it| (it, self.tennis_format(it).to_owned()))
            .collect();

        let settings = &mut self.event_mut(event).settings;
        settings.name = new.name.unwrap_or(settings.name.clone());
        settings.tennis_format = new.tennis_format.unwrap_or(settings.tennis_format.clone());
        settings.match_minutes = new.match_minutes.unwrap_or(settings.match_minutes);
        if !new.tie_breaks.is_empty() {
            settings.tie_breaks = new.tie_breaks;
        }
        self.set_round_formats(event, new.round_formats)?;

        for (number, format) in formats {
            if self.tennis_format(number) != format {
                self.edit(number, |state| state.tennis_format = Some(format));
            }
        }
        self.outgrow_plain()
    }

    /// Gives an event these entrants and new fixtures, which take the numbers of its old ones.
    pub(super) fn draw_afresh(
        &mut self,
        event: EventId,
        lineup: &Lineup,
    ) -> Result<Affected, Refusal> {
        let (count, most) = (lineup.entries.len(), self.rules(event).most_entrants());
        let seeded = lineup.seeded.map_or(count, |it| it as usize);
        if seeded > count {
            return Err(Refusal::TooManySeeded { seeded, count });
        }
        if !(2..=most).contains(&count) {
            return Err(Refusal::EntrantCount { count, most });
        }
        let mut entrants = self.entrants_of(event, lineup);
        let mut ranking: Vec<Seed> = (0..count).map(Seed::at).collect();
        let lots = &mut Lots::new(lineup.random_seed);
        if lineup.seeds_by_lot {
            lots.shuffle(&mut entrants[seeded..]);
        } else {
            lots.shuffle(&mut ranking[seeded..]);
        }

        let mut affected = Affected::default();
        let old = self.matches_in(event).to_vec();
        for &number in &old {
            self.reset(number, &mut affected);
            self.unplan(number);
            self.discard_strays_at(number);
        }
        let drawn = self.event_mut(event);
        drawn.entrants = entrants;
        drawn.settings.settled_ties.clear();
        self.check_entrants(event, "entrants")?;

        let field = Field {
            event,
            ranking: &ranking,
            seeded,
            settings: &self.event(event).settings,
            lots,
        };
        let fixtures = self.rules(event).lay_out(field);
        let numbers = old.iter().copied().chain(self.unused_numbers());
        let numbers: Vec<Number> = numbers.take(fixtures.len().max(old.len())).collect();
        let mut fixtures = fixtures.into_iter().map(|it| renumbered(it, &numbers));
        let rewiring = numbers.iter().map(|&number| (number, fixtures.next()));
        self.rewire(event, rewiring.collect(), &mut affected);
        self.redrawn = Some(event);
        Ok(affected)
    }

    /// From now on the draw is shown in full, so it has to fit a reply that way.
    pub(super) fn outgrow_plain(&mut self) -> Result<(), Refusal> {
        self.plain = false;
        self.check_size()
    }

    fn push_event(&mut self, new: NewEvent, is_alone: bool) -> Result<(), Refusal> {
        let NewEvent {
            mut settings,
            lineup,
        } = new;
        let event = EventId::at(self.events.len());
        self.check_event_name(event, &settings.name, is_alone)?;
        let round_formats = std::mem::take(&mut settings.round_formats);
        let entrants = Vec::new();
        self.events
            .push(Some(Arc::new(Event { settings, entrants })));
        self.draw_afresh(event, &lineup)?;
        self.set_round_formats(event, round_formats)
    }

    /// Whoever has withdrawn stays withdrawn.
    fn entrants_of(&self, event: EventId, lineup: &Lineup) -> Vec<Entrant> {
        let withdrawn: HashSet<&Name> = (self.event(event).entrants.iter())
            .filter_map(|entrant| entrant.has_withdrawn().then_some(&entrant.entry.name))
            .collect();
        let mut entrants: Vec<_> = lineup.entries.iter().cloned().map(Entrant::new).collect();
        for (entrant, seeding) in entrants.iter_mut().zip(1..) {
            if seeding <= lineup.seeded.unwrap_or(0) {
                entrant.seeding = seeding;
            }
            if withdrawn.contains(&entrant.entry.name) {
                entrant.participation = Participation::Withdrawn;
            }
        }
        entrants
    }

    fn check_event_name(&self, event: EventId, name: &str, is_alone: bool) -> Result<(), Refusal> {
        let Ok(name) = Name::new(name) else {
            return is_alone.then_some(()).ok_or(Refusal::EventNeedsName);
        };
        let mut others = self.events().filter(|&(other, _)| other != event);
        if others.any(|(_, other)| Name::new(&other.settings.name).is_ok_and(|it| it == name)) {
            return Err(Refusal::NameTaken {
                field: "name",
                name,
            });
        }
        Ok(())
    }

    fn set_round_formats(&mut self, event: EventId, new: Vec<RoundFormat>) -> Result<(), Refusal> {
        for mut format in new {
            let mut rounds = Vec::<String>::new();
            for &number in self.matches_in(event) {
                if !rounds.iter().any(|it| it == self.round_name(number)) {
                    rounds.push(self.round_name(number).into());
                }
            }
            let letters = |name: &str| {
                name.to_lowercase()
                    .replace(|it: char| !it.is_alphanumeric(), "")
            };
            let formats = &mut self.event_mut(event).settings.round_formats;
            let known = formats.iter().map(|it| &it.round_name).chain(&rounds);
            match known
                .into_iter()
                .find(|it| letters(it) == letters(&format.round_name))
            {
                Some(name) => format.round_name.clone_from(name),
                None => {
                    return Err(Refusal::NoSuchRound {
                        name: format.round_name,
                        rounds,
                    });
                }
            }
            formats.retain(|it| it.round_name != format.round_name);
            if !format.tennis_format.is_empty() || format.match_minutes > 0 {
                formats.push(format);
            }
        }
        Ok(())
    }
}

/// A new fixture, with the feeders that it counts from 1 given their `numbers` in the draw.
fn renumbered(mut fixture: Fixture, numbers: &[Number]) -> Fixture {
    for source in &mut fixture.sources {
        if let Source::WinnerOf(feeder) | Source::LoserOf(feeder) = source {
            *feeder = numbers[feeder.index()];
        }
    }
    fixture
}
