//! Round robins side by side: groups that lead into a knockout, or the boxes of a league.

mod cycle;
mod lines;

use std::{collections::BTreeMap, ops::RangeInclusive};

pub(crate) use self::cycle::Cycle;
use super::{
    Field, Rewiring, Rules,
    elimination::{Elimination, bracket::Bracket},
    round_robin::{self, MOST_ENTRANTS},
    rounds,
};
use crate::rules::{
    Draw, Event, EventId, Fixture, Format, Number, Refusal, Seed, Slot, Stage, Standing, Time,
    fixtures::LastRounds, standings::Table,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Groups {
    /// How many the organiser asked for; 0 for about four entrants in each.
    pub count: u32,
    /// How many of each go on to the knockout. With none it is a box league.
    pub qualifiers: u32,
    pub third_place: bool,
    pub points: LeaguePoints,
    pub deadline: Option<Time>,
}

/// What a match adds to an entrant's points in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LeaguePoints {
    pub win: u32,
    pub tie: u32,
    pub set: u32,
    pub played: u32,
}

impl LeaguePoints {
    pub(crate) const MOST: u32 = 1000;
}

impl Default for LeaguePoints {
    fn default() -> Self {
        Self {
            win: 2,
            tie: 1,
            set: 0,
            played: 0,
        }
    }
}

impl Rules for Groups {
    fn has_table(&self) -> bool {
        true
    }

    fn is_knockout(&self, fixture: &Fixture) -> bool {
        fixture.stage != Stage::Group
    }

    fn lay_out(&self, field: Field) -> Result<Vec<Fixture>, Refusal> {
        let groups = self.members(&field)?;
        self.check_knockout(&groups)?;
        let mut fixtures = Vec::new();
        for (members, group) in groups.iter().zip(1..) {
            for seed in members {
                field.entrants[seed.index()].entry.group = group;
            }
            let own = round_robin::fixtures(field.event, members);
            fixtures.extend(own.into_iter().map(|it| in_group(it, group)));
        }
        fixtures.sort_by_key(|fixture| fixture.round);
        if self.qualifiers == 0 {
            return Ok(fixtures);
        }
        let lines = lines::of(groups.len(), self.qualifiers as usize);
        Ok(Bracket::after(field.event, fixtures).main_draw(self.knockout(), lines))
    }

    fn check_removal(&self, event: &Event, seed: Seed) -> Result<(), Refusal> {
        let (group, least) = (event[seed].entry.group, self.qualifiers.max(2));
        if group == 0 || event.members(group).len() >= least as usize {
            return Ok(());
        }
        let problem =
            format!("group {group} needs {least} entrants: withdraw or replace this one instead");
        Err(Refusal::Unworkable("seed", problem))
    }

    fn group_to_join(&self, event: &Event, asked: u32) -> Result<u32, Refusal> {
        let (count, size) = (event.group_count(), |group| event.members(group).len());
        let smallest = (1..=count).rev().min_by_key(|&group| size(group));
        let group = smallest.filter(|_| asked == 0).unwrap_or(asked);
        let problem = if group > count {
            format!("there is no group {group}: this event has groups 1 to {count}")
        } else if size(group) >= MOST_ENTRANTS {
            format!("group {group} is full: a group takes up to {MOST_ENTRANTS}")
        } else {
            return Ok(group);
        };
        Err(Refusal::Unworkable("group", problem))
    }

    fn admit(
        &self,
        draw: &Draw,
        event: EventId,
        late: Seed,
        at: Option<Number>,
    ) -> Result<Rewiring, Refusal> {
        if at.is_some() {
            return Err(Refusal::NoLines);
        }
        let group = draw.event(event)[late].entry.group;
        let new = round_robin::late_fixtures(draw, event, late, &draw.event(event).members(group));

        // The knockout's rounds still count on from the groups'.
        let fixtures = (draw.matches_in(event).iter()).map(|&it| (it, draw.fixture(it)));
        let knockout: Vec<_> = fixtures.filter(|(_, it)| self.is_knockout(it)).collect();
        let (needed, first) = (new.last().map(|it| it.round + 1), knockout.first());
        let delay = (needed.zip(first)).map_or(0, |(it, first)| it.saturating_sub(first.1.round));
        let later = |(number, fixture): (Number, &Fixture)| {
            let mut fixture = fixture.clone();
            fixture.round += delay;
            (number, Some(fixture))
        };
        let new = new.into_iter().map(|it| Some(in_group(it, group)));
        let moved = knockout.into_iter().filter(|_| delay > 0).map(later);
        Ok(moved.chain(draw.unused_numbers().zip(new)).collect())
    }

    fn round_name(&self, fixture: &Fixture, last: &LastRounds) -> String {
        match (fixture.stage, last.of_all() - fixture.round) {
            (Stage::Group, _) => rounds::round_name(fixture.round),
            (Stage::Main, left @ 3..) => format!("Round of {}", 2_u32.saturating_pow(left + 1)),
            _ => self.knockout().round_name(fixture, last),
        }
    }

    fn matches_each(&self, draw: &Draw, event: EventId) -> RangeInclusive<u32> {
        let (event, others) = (draw.event(event), |size: usize| size as u32 - 1);
        let sizes = || (1..=event.group_count()).map(|group| event.members(group).len());
        let qualified = event.group_count() * self.qualifiers;
        let knockout = qualified.next_power_of_two().ilog2();
        let surely = |size| others(size) + u32::from(size == self.qualifiers as usize);
        sizes().map(surely).min().unwrap_or(0)..=sizes().max().map_or(0, others) + knockout
    }

    fn standings(&self, draw: &Draw, event: EventId, seeds: &[Seed]) -> Vec<Standing> {
        let group_of = |seed: Seed| draw.event(event)[seed].entry.group;
        let mut groups: BTreeMap<_, _> = seeds.iter().map(|&it| (group_of(it), vec![])).collect();
        let mut everyone = draw.event(event).seeds();
        everyone.retain(|&it| {
            groups
                .get_mut(&group_of(it))
                .map(|of| of.push(it))
                .is_some()
        });

        let mut standings = Vec::new();
        for (group, members) in groups {
            let numbers = draw.links.matches_in_group(event, group);
            let rows = self.table(draw, event).of(&members, numbers);
            // An alternate who came straight into the knockout has no group, and so no place in one.
            standings.extend(rows.into_iter().map(|row| Standing {
                place: row.place.filter(|_| group > 0),
                heat: row.heat.filter(|_| group > 0),
                ..row
            }));
        }
        if self.qualifiers > 0 {
            self.add_knockout(draw, event, &everyone, &mut standings);
        }
        standings
    }

    /// A league's is whoever tops its first box.
    fn champion(&self, draw: &Draw, event: EventId) -> Option<Seed> {
        if self.qualifiers > 0 {
            return self.knockout().champion(draw, event);
        }
        draw.outright_leader(event)
    }
}

impl Groups {
    fn knockout(&self) -> Elimination {
        Elimination::single(self.third_place)
    }

    fn table<'a>(&self, draw: &'a Draw, event: EventId) -> Table<'a> {
        Table {
            points: Some(self.points),
            feeds_knockout: self.qualifiers > 0,
            ..Table::new(draw, event)
        }
    }

    /// Notes who has qualified, and how far they got. `seeds` are those of `standings`, in order.
    fn add_knockout(
        &self,
        draw: &Draw,
        event: EventId,
        seeds: &[Seed],
        standings: &mut [Standing],
    ) {
        let places = self.knockout().standings(draw, event, seeds);
        let places: BTreeMap<_, _> = places.iter().map(|it| (it.seed, it.place)).collect();
        let mut qualified = vec![false; draw.event(event).entrants.len()];
        for &number in draw.matches_in(event) {
            if self.is_knockout(draw.fixture(number)) {
                (draw[number].entrants()).for_each(|seed| qualified[seed.index()] = true);
            }
        }
        for standing in standings {
            standing.knockout_place = places[&standing.seed];
            standing.qualified =
                qualified[standing.seed.index()] || standing.knockout_place.is_some();
        }
    }

    /// Each group's entrants, best first.
    fn members(&self, field: &Field) -> Result<Vec<Vec<Seed>>, Refusal> {
        let total = field.ranking.len();
        let given = |seed: &Seed| field.entrants[seed.index()].entry.group as usize;
        let last_given = field.ranking.iter().map(given).max().unwrap_or(0);
        let count = match (self.count as usize, last_given) {
            (0, 0) => ((total + 2) / 4).max(1),
            (0, count) | (count, _) => count,
        };
        let possible = total.div_ceil(MOST_ENTRANTS)..=total / 2;
        if !possible.contains(&count) {
            let problem = format!(
                "{total} entrants cannot make {count} groups of 2 to {MOST_ENTRANTS}: they can make \
                 {} to {}",
                possible.start(),
                possible.end()
            );
            return Err(Refusal::Unworkable("groups", problem));
        }
        let mut groups = vec![Vec::new(); count];
        for (rank, seed) in field.ranking.iter().enumerate() {
            let index = match given(seed) {
                0 if last_given == 0 && self.qualifiers == 0 => box_of(rank, total, count),
                0 if last_given == 0 => snake(rank, count),
                group @ 1.. if group <= count => group - 1,
                _ => {
                    let name = &field.entrants[seed.index()].entry.name;
                    let problem = format!(
                        "\"{name}\" needs a group from 1 to {count}: give one to everybody, or to \
                         nobody"
                    );
                    return Err(Refusal::Unworkable("entrants", problem));
                }
            };
            groups[index].push(*seed);
        }
        let is_wrong = |it: &Vec<Seed>| !(2..=MOST_ENTRANTS).contains(&it.len());
        if let Some(index) = groups.iter().position(is_wrong) {
            let (group, size) = (index + 1, groups[index].len());
            let problem =
                format!("a group takes 2 to {MOST_ENTRANTS}, and group {group} has {size}");
            return Err(Refusal::Unworkable("entrants", problem));
        }
        Ok(groups)
    }

    fn check_knockout(&self, groups: &[Vec<Seed>]) -> Result<(), Refusal> {
        let (each, smallest) = (self.qualifiers as usize, groups.iter().map(Vec::len).min());
        let (field, problem) = match (smallest.unwrap_or(0), each.saturating_mul(groups.len())) {
            (smallest, _) if each > smallest => (
                "qualifiers",
                format!(
                    "{each} cannot qualify from a group of {smallest}: let up to {smallest} \
                     qualify, or make fewer groups"
                ),
            ),
            (_, 1) => (
                "qualifiers",
                "one qualifier cannot make a knockout: let 2 qualify, or make 2 groups".into(),
            ),
            (_, total @ ..4) if self.third_place => (
                "third_place",
                format!("a match for third place needs 4 qualifiers in all, not {total}"),
            ),
            _ => return Ok(()),
        };
        Err(Refusal::Unworkable(field, problem))
    }
}

impl Draw {
    /// Who takes each place in a group, once it has ended. Those in a dead heat are undecided.
    pub(in crate::rules) fn places_in(&self, event: EventId, group: u32) -> Option<Vec<Slot>> {
        let Format::Groups(groups) = self.event(event).settings.format else {
            return None;
        };
        let numbers = self.links.matches_in_group(event, group);
        (numbers.iter().all(|&it| self[it].outcome().is_some())).then_some(())?;
        let rows = (groups.table(self, event)).of(&self.event(event).members(group), numbers);
        let slot = |row: &Standing| match row.is_tied() {
            true => Slot::Undecided,
            false => Slot::Entrant(row.seed),
        };
        Some(rows.iter().map(slot).collect())
    }

    /// Whether an entrant's group has ended with them outside its qualifying places.
    pub(in crate::rules) fn has_missed_knockout(&self, event: EventId, seed: Seed) -> bool {
        let Format::Groups(Groups { qualifiers, .. }) = self.event(event).settings.format else {
            return false;
        };
        let places = self.places_in(event, self.event(event)[seed].entry.group);
        places.is_some_and(|places| {
            let may_be_theirs = |it: &Slot| [Slot::Entrant(seed), Slot::Undecided].contains(it);
            !places.iter().take(qualifiers as usize).any(may_be_theirs)
        })
    }
}

/// Across the groups and back again, so that they are of like strength.
fn snake(rank: usize, count: usize) -> usize {
    match (rank / count) % 2 {
        0 => rank % count,
        _ => count - 1 - rank % count,
    }
}

/// The best fill the first box. The top boxes take one more each, where the sizes cannot be equal.
fn box_of(rank: usize, total: usize, count: usize) -> usize {
    let (size, larger) = (total / count, total % count);
    match rank.checked_sub(larger * (size + 1)) {
        None => rank / (size + 1),
        Some(below) => larger + below / size,
    }
}

fn in_group(fixture: Fixture, group: u32) -> Fixture {
    Fixture {
        stage: Stage::Group,
        group,
        ..fixture
    }
}
