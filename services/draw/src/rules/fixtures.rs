//! Which matches a draw has, and what feeds each.

use std::{collections::HashMap, sync::Arc};

use super::{Draw, EventId, Number, Seed};

/// A match's place in its event.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub event: EventId,
    pub stage: Stage,
    pub round: u32,
    pub sources: [Source; 2],
    /// Applied in order to whoever the sources bring.
    pub stand_ins: Vec<StandIn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Main,
    Losers,
    Final,
    /// Played only if the unbeaten finalist loses the final.
    SecondFinal,
    ThirdPlace,
}

/// Who comes into a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Entrant(Seed),
    Bye,
    WinnerOf(Number),
    LoserOf(Number),
}

/// An alternate or a lucky loser, who plays in place of an entrant who was due in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StandIn {
    pub replaces: Seed,
    pub entrant: Seed,
    /// The match that put a lucky loser out. If they no longer lose it, they give up the place.
    pub lost_in: Option<Number>,
}

/// What follows from the fixtures, by match. It is worked out whenever they change.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Links {
    of_match: Vec<Link>,
    /// Each event's matches, in order.
    of_event: Vec<Vec<Number>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Link {
    pub winner_to: Option<Number>,
    pub loser_to: Option<Number>,
    /// Where its loser plays as a lucky loser.
    pub lucky_loser_to: Vec<Number>,
    /// Whether two entrants come to it if nobody is absent. Otherwise it is a bye.
    pub is_contest: bool,
    /// The most matches that must be played one after another once this one is done.
    pub chain: u32,
    pub round_name: Arc<str>,
}

impl Fixture {
    pub(crate) fn new(event: EventId, stage: Stage, round: u32, sources: [Source; 2]) -> Self {
        Self {
            event,
            stage,
            round,
            sources,
            stand_ins: Vec::new(),
        }
    }
}

impl Source {
    pub(super) fn feeder(self) -> Option<Number> {
        match self {
            Self::WinnerOf(feeder) | Self::LoserOf(feeder) => Some(feeder),
            Self::Entrant(_) | Self::Bye => None,
        }
    }
}

impl Link {
    /// The matches that this one feeds.
    pub(super) fn exits(&self) -> impl Iterator<Item = Number> + use<> {
        self.winner_to.into_iter().chain(self.loser_to)
    }

    /// The matches whose entrants can change with its result.
    pub(super) fn dependents(&self) -> impl Iterator<Item = Number> {
        self.exits().chain(self.lucky_loser_to.iter().copied())
    }
}

impl Links {
    pub(super) fn of(draw: &Draw) -> Self {
        let mut links = Self {
            of_match: vec![Link::default(); draw.fixtures.len()],
            of_event: vec![Vec::new(); draw.events.len()],
        };
        links.connect(draw);
        for (event, _) in draw.events() {
            links.measure(draw, event);
        }
        links
    }

    pub(super) fn matches_in(&self, event: EventId) -> &[Number] {
        self.of_event.get(event.index()).map_or(&[], Vec::as_slice)
    }

    fn connect(&mut self, draw: &Draw) {
        let mut comers = vec![0; self.of_match.len()];
        for number in draw.numbers() {
            let fixture = draw.fixture(number);
            self.of_event[fixture.event.index()].push(number);
            for source in fixture.sources {
                let comes = match source {
                    Source::Entrant(_) => true,
                    Source::Bye => false,
                    Source::WinnerOf(feeder) => {
                        self.of_match[feeder.index()].winner_to = Some(number);
                        comers[feeder.index()] >= 1
                    }
                    Source::LoserOf(feeder) => {
                        self.of_match[feeder.index()].loser_to = Some(number);
                        comers[feeder.index()] == 2
                    }
                };
                comers[number.index()] += u8::from(comes);
            }
            self.of_match[number.index()].is_contest = comers[number.index()] == 2;
            for lost in fixture.stand_ins.iter().filter_map(|it| it.lost_in) {
                self.of_match[lost.index()].lucky_loser_to.push(number);
            }
        }
    }

    fn measure(&mut self, draw: &Draw, event: EventId) {
        let rules = draw.event(event).settings.format.rules();
        let numbers = &self.of_event[event.index()];
        let mut last_rounds = LastRounds::default();
        for fixture in numbers.iter().map(|&number| draw.fixture(number)) {
            let last = last_rounds.0.entry(fixture.stage).or_default();
            *last = fixture.round.max(*last);
        }
        let mut names = HashMap::new();
        for &number in numbers.iter().rev() {
            let fixture = draw.fixture(number);
            let through = |next: Number| self[next].chain + u32::from(self[next].is_contest);
            let fed = self[number].exits().map(through).max();
            let link = &mut self.of_match[number.index()];
            link.chain = fed.unwrap_or_else(|| rules.rounds_after(fixture, &last_rounds));
            let name = names.entry((fixture.stage, fixture.round));
            let name = name.or_insert_with(|| rules.round_name(fixture, &last_rounds).into());
            link.round_name = Arc::clone(name);
        }
    }
}

impl std::ops::Index<Number> for Links {
    type Output = Link;

    fn index(&self, number: Number) -> &Link {
        &self.of_match[number.index()]
    }
}

/// The last round of each stage that an event has.
#[derive(Default)]
pub(super) struct LastRounds(HashMap<Stage, u32>);

impl LastRounds {
    pub(super) fn of(&self, stage: Stage) -> Option<u32> {
        self.0.get(&stage).copied()
    }
}
