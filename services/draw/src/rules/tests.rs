mod consolation;
mod courts;
mod cycles;
mod groups;
mod layouts;
mod leaderboards;
mod live;
mod mending;
mod order_of_play;
mod placement;
mod previews;
mod promises;
mod properties;
mod restores;
mod results;
mod scores;
mod social;
mod standings;
mod submissions;
mod swiss;
pub(crate) mod tournaments;
mod unworkable;

use umpire_core::Name;

use super::*;

/// The first event, which most of these draws have alone.
const E: EventId = EventId(1);
/// Saturday 12 June 2027, at 09:00 UTC.
const START: Time = Time(1_812_790_800_000);
/// Enough for the planner to tidy a small draw.
const STEPS: u64 = 20_000;

const SINGLE: Format = Format::SingleElimination { third_place: false };
const WITH_THIRD_PLACE: Format = Format::SingleElimination { third_place: true };
const DOUBLE: Format = Format::DoubleElimination;
const ROUND_ROBIN: Format = Format::RoundRobin;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn names(count: usize) -> Vec<Name> {
    (1..=count)
        .map(|seed| name(&format!("Player {seed}")))
        .collect()
}

fn minute(minutes: u32) -> Time {
    START.plus_minutes(minutes)
}

/// "Ann", or the pair "Ann / Bo".
fn entry(text: &str) -> Entry {
    let players = text.split(" / ").map(name).collect();
    Entry::new(name(text), players)
}

fn lineup(entries: impl IntoIterator<Item = Entry>, seeds_by_lot: bool) -> Lineup {
    Lineup {
        entries: entries.into_iter().collect(),
        seeded: None,
        random_seed: 0,
        seeds_by_lot,
    }
}

fn plain_event(format: Format, entrants: usize) -> NewEvent {
    NewEvent {
        settings: Settings::new(format),
        lineup: lineup(names(entrants).into_iter().map(Entry::person), true),
    }
}

fn event(title: &str, format: Format, entrants: &[&str]) -> NewEvent {
    NewEvent {
        settings: Settings {
            name: title.into(),
            ..Settings::new(format)
        },
        lineup: lineup(entrants.iter().copied().map(entry), false),
    }
}

/// They are called "1", "2" and so on.
fn courts(count: usize) -> Vec<Name> {
    (1..=count).map(|court| name(&court.to_string())).collect()
}

#[track_caller]
fn open(opening: Opening) -> Draw {
    let mut draw = Draw::default();
    draw.run(Command::Open(opening));
    draw
}

fn opened(format: Format, tennis: bool, entrants: usize, court_count: usize) -> Draw {
    let mut event = plain_event(format, entrants);
    if tennis {
        event.settings.tennis_format = "best-of-3".into();
    }
    open(Opening {
        events: vec![event],
        courts: courts(court_count),
        plain: true,
        ..Opening::default()
    })
}

fn draw(format: Format, entrants: usize) -> Draw {
    opened(format, false, entrants, 0)
}

/// A draw of one event, which is shown in full.
fn club_draw(format: Format, entrants: usize, court_count: usize) -> Draw {
    open(club_opening(format, entrants, court_count))
}

/// With mixed partners, the odd seeds are in one pool and the even seeds in the other.
fn club_opening(format: Format, entrants: usize, court_count: usize) -> Opening {
    let mut event = plain_event(format, entrants);
    event.lineup.seeds_by_lot = false;
    if matches!(format, Format::Social(it) if it.partners == Partners::Mixed) {
        (event
            .lineup
            .entries
            .iter_mut()
            .zip([1, 2].into_iter().cycle()))
        .for_each(|(it, pool)| it.pool = pool);
    }
    Opening {
        events: vec![event],
        courts: courts(court_count),
        ..Opening::default()
    }
}

fn groups(count: u32, qualifiers: u32) -> Format {
    Format::Groups(Groups {
        count,
        qualifiers,
        ..Groups::default()
    })
}

/// The usual number of rounds for 0.
fn rounds(count: u32) -> Rounds {
    Rounds {
        count,
        is_chosen: count > 0,
    }
}

fn swiss(count: u32) -> Format {
    Format::Swiss(Swiss {
        rounds: rounds(count),
    })
}

fn americano(count: u32) -> Social {
    Social {
        rounds: rounds(count),
        points: Some(24),
        ..Social::default()
    }
}

fn mexicano(count: u32) -> Social {
    Social {
        is_mexicano: true,
        ..americano(count)
    }
}

fn with(partners: Partners, social: Social) -> Social {
    Social { partners, ..social }
}

fn evening(social: Social, people: usize, court_count: usize) -> Draw {
    club_draw(Format::Social(social), people, court_count)
}

fn score_round(draw: &mut Draw, round: u32, scores: &[&str]) {
    for (number, score) in draw.in_round(round).into_iter().zip(scores) {
        draw.run(scored(number.0, Report::AsScored, score));
    }
}

fn settle(seeds: &[u32], cascade: bool) -> Command {
    let order = seeds.iter().copied().map(Seed).collect();
    Command::SettleTie {
        event: E,
        order,
        cascade,
    }
}

fn sit_out(seed: u32, round: Option<u32>, undo: bool) -> Command {
    mend(Mend::SitOut {
        seed: Seed(seed),
        round,
        undo,
    })
}

fn reinstate(seed: u32) -> Command {
    Command::Reinstate {
        event: E,
        seed: Seed(seed),
        cascade: false,
    }
}

fn report(number: u32, report: Report, cascade: bool) -> Command {
    Command::Report {
        number: Number(number),
        report,
        score: String::new(),
        strict: false,
        keep_pairings: false,
        cascade,
    }
}

fn won(number: u32, seed: u32) -> Command {
    report(number, Report::Won(Seed(seed)), false)
}

fn clear(number: u32, cascade: bool) -> Command {
    let number = Number(number);
    Command::Clear { number, cascade }
}

fn scored(number: u32, report: Report, score: &str) -> Command {
    Command::Report {
        number: Number(number),
        report,
        score: score.into(),
        strict: false,
        keep_pairings: false,
        cascade: false,
    }
}

fn withdraw(seed: Seed) -> Command {
    Command::Withdraw(E, seed, String::new())
}

fn mend(mend: Mend) -> Command {
    Command::Mend {
        event: E,
        mend,
        cascade: false,
    }
}

fn set_entrants(names: Vec<Name>) -> Command {
    mend(Mend::Redraw(
        lineup(names.into_iter().map(Entry::person), true),
        None,
    ))
}

fn move_match(number: Number, court: Name) -> Command {
    Command::Move {
        number,
        court,
        force: false,
    }
}

fn update(number: Number, live: Live) -> TennisUpdate {
    TennisUpdate {
        number,
        live,
        stopped_at: String::new(),
        mismatch: None,
        reissues: 0,
    }
}

fn news(number: Number, live: Live) -> Command {
    Command::Observe(Vec::new(), vec![update(number, live)])
}

fn numbers(numbers: &[u32]) -> Vec<Number> {
    numbers.iter().copied().map(Number).collect()
}

impl Draw {
    /// Decides a command as the service does: with a search first, if it calls for one.
    fn changes(&self, command: Command, now: Time) -> Result<Changes, Refusal> {
        let plan = self.search(command.clone(), now, STEPS, &|| false);
        self.decide(command, plan.as_ref(), now)
    }

    fn try_at(&mut self, now: Time, command: Command) -> Result<Changes, Refusal> {
        let changes = self.changes(command, now)?;
        self.apply(changes.clone()).unwrap();
        Ok(changes)
    }

    fn try_run(&mut self, command: Command) -> Result<Changes, Refusal> {
        self.try_at(START, command)
    }

    #[track_caller]
    fn run(&mut self, command: Command) -> Changes {
        self.try_run(command).unwrap()
    }

    #[track_caller]
    fn refusal(&self, command: Command) -> Refusal {
        self.changes(command, START).unwrap_err()
    }

    /// Runs a command, and gives the matches that a watcher is sent.
    fn touched_by(&mut self, command: Command) -> Vec<Number> {
        let touched = self.apply(self.changes(command, START).unwrap()).unwrap();
        assert!(!touched.everything);
        touched.matches.into_iter().collect()
    }

    /// Reports (match, winner's seed) pairs.
    #[track_caller]
    fn play(&mut self, results: &[(u32, u32)]) {
        for &(number, seed) in results {
            self.run(won(number, seed));
        }
    }

    /// A match as "1 v 4", "1 v bye" or "? v 2".
    fn pairing(&self, number: u32) -> String {
        let slots = self[Number(number)].slots.map(|slot| match slot {
            Slot::Undecided => "?".into(),
            Slot::Bye => "bye".into(),
            Slot::Entrant(seed) => seed.to_string(),
            Slot::Pair(one, other) => format!("{one}+{other}"),
        });
        slots.join(" v ")
    }

    fn in_round(&self, round: u32) -> Vec<Number> {
        self.numbers()
            .filter(|&it| self.fixture(it).round == round)
            .collect()
    }

    fn pairings(&self, round: u32) -> Vec<String> {
        self.in_round(round)
            .iter()
            .map(|it| self.pairing(it.0))
            .collect()
    }

    /// The seeds, in the order in which they stand.
    fn order(&self) -> Vec<u32> {
        self.standings(E).iter().map(|it| it.seed.0).collect()
    }

    fn standing(&self, seed: u32) -> Standing {
        *self
            .standings(E)
            .iter()
            .find(|it| it.seed.0 == seed)
            .unwrap()
    }

    /// Plays the ready matches that are `wanted`, the better seed winning each.
    fn play_where(&mut self, wanted: impl Fn(&Fixture) -> bool) {
        for number in self.numbers().collect::<Vec<_>>() {
            if wanted(self.fixture(number))
                && self[number].outcome().is_none()
                && self[number].has_both_sides()
            {
                self.run(won(number.0, self[number].entrants().min().unwrap().0));
            }
        }
    }

    /// The first match between two entrants.
    fn meeting(&self, one: u32, other: u32) -> u32 {
        let theirs = self.matches_of(E, Seed(one));
        theirs
            .iter()
            .find(|&&it| self[it].side_of(Seed(other)).is_some())
            .unwrap()
            .0
    }

    /// The match on each court, or 0.
    fn on_courts(&self) -> Vec<u32> {
        let on = |court| self.match_on(court).map_or(0, |number| number.0);
        self.court_ids().map(on).collect()
    }

    /// The matches whose result can be entered now.
    fn playable(&self) -> Vec<Number> {
        match self.index.playing.len() {
            0 => self.queue().take(8).collect(),
            _ => self.index.playing.iter().copied().collect(),
        }
    }

    /// Plays to the end, the better seed winning every match.
    fn play_to_form(&mut self) {
        while let Some(&number) = self.playable().first() {
            self.run(won(number.0, self[number].entrants().min().unwrap().0));
        }
    }
}
