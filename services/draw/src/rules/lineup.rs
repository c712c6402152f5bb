//! Making a draw from a list of entrants.

use std::collections::{HashMap, HashSet};

use umpire_core::Name;

use super::{
    Change, Court, CourtId, Draw, Entrant, Event, Format, Lots, Refusal, Status, draft::Draft,
};

pub(crate) const MAX_COURTS: usize = 64;
const MAX_ENTRANTS: usize = 2048;
const MAX_IN_ROUND_ROBIN: usize = 64;

/// Shuffles all but the first `seeded` entrants.
pub(crate) fn draw_lots(
    entrants: &mut [Name],
    seeded: usize,
    lots: &mut Lots,
) -> Result<(), Refusal> {
    let count = entrants.len();
    let unseeded = entrants.get_mut(seeded..);
    lots.shuffle(unseeded.ok_or(Refusal::TooManySeeded { seeded, count })?);
    Ok(())
}

impl Draw {
    /// The first event of a blank draw.
    pub(crate) fn open(
        &self,
        entrants: Vec<Name>,
        courts: Vec<Name>,
        paused: bool,
    ) -> Result<Event, Refusal> {
        let entrants = self.admit(entrants)?;
        if courts.len() > MAX_COURTS {
            return Err(Refusal::TooManyCourts);
        }
        distinct("courts", &courts)?;
        let courts = (courts.into_iter().enumerate())
            .map(|(index, name)| Change::Court(CourtId::at(index), Court::new(name)));
        let setup = Event(courts.chain([Change::Paused(paused)]).collect());
        Ok(self.start_afresh(setup, entrants))
    }

    /// Checks a list of entrants. Whoever has withdrawn stays withdrawn.
    pub(super) fn admit(&self, names: Vec<Name>) -> Result<Vec<Entrant>, Refusal> {
        let (count, most) = (names.len(), self.most_entrants());
        if !(2..=most).contains(&count) {
            return Err(Refusal::EntrantCount { count, most });
        }
        distinct("entrants", &names)?;
        let withdrawn: HashSet<&Name> = (self.entrants.iter())
            .filter_map(|entrant| entrant.withdrawn.then_some(&entrant.name))
            .collect();
        let entrant = |name| Entrant {
            withdrawn: withdrawn.contains(&name),
            name,
        };
        Ok(names.into_iter().map(entrant).collect())
    }

    pub(super) fn most_entrants(&self) -> usize {
        match self.format {
            Format::RoundRobin => MAX_IN_ROUND_ROBIN,
            _ => MAX_ENTRANTS,
        }
    }

    /// Extends `event` to discard every tennis match and make the draw anew.
    pub(super) fn start_afresh(&self, mut event: Event, entrants: Vec<Entrant>) -> Event {
        let mut draw = self.clone();
        draw.apply(&event);
        let discards = (draw.matches.iter().filter_map(|state| state.live.as_ref()))
            .filter(|live| live.status != Status::Void)
            .map(|live| Change::Discarded(live.attempt));
        let lineup = Event(discards.chain([Change::Lineup(entrants)]).collect());
        draw.apply(&lineup);

        let mut draft = Draft::new(&draw);
        draft.feed(draw.layout.numbers().collect());
        event.0.extend(lineup.0);
        event.0.extend(draft.finish().0);
        event
    }
}

impl Court {
    pub(super) fn new(name: Name) -> Self {
        Self {
            name,
            open: true,
            revocations: 0,
        }
    }
}

fn distinct(field: &'static str, names: &[Name]) -> Result<(), Refusal> {
    let mut seen = HashMap::new();
    match names.iter().find_map(|name| seen.insert(name, name)) {
        Some(name) => Err(Refusal::NameTaken {
            field,
            name: name.clone(),
        }),
        None => Ok(()),
    }
}
