mod courts;
mod layouts;
mod live;
mod properties;
mod results;
mod standings;

use umpire_core::Name;

use super::*;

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

/// Its courts are called "1", "2" and so on.
fn opened(format: Format, tennis: bool, entrants: usize, courts: usize) -> Draw {
    let mut draw = Draw::blank(format, tennis);
    let courts = (1..=courts).map(|court| name(&court.to_string())).collect();
    draw.apply(&draw.open(names(entrants), courts, false).unwrap());
    draw
}

fn draw(format: Format, entrants: usize) -> Draw {
    opened(format, false, entrants, 0)
}

fn report(number: u32, report: Report, cascade: bool) -> Command {
    Command::Report {
        number: Number(number),
        report,
        score: String::new(),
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

fn numbers(numbers: &[u32]) -> Vec<Number> {
    numbers.iter().copied().map(Number).collect()
}

impl Draw {
    #[track_caller]
    fn run(&mut self, command: Command) -> Event {
        let event = self.decide(command).unwrap();
        self.apply(&event);
        event
    }

    #[track_caller]
    fn refusal(&self, command: Command) -> Refusal {
        self.decide(command).unwrap_err()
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
        });
        slots.join(" v ")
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
