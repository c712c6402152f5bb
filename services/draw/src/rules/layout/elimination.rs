//! Single and double elimination brackets.

use super::{
    Layout,
    Source::{self, Bye, Entrant, LoserOf, WinnerOf},
    Stage,
};
use crate::rules::{Number, Seed};

pub(super) fn single(entrants: usize, third_place: bool) -> Layout {
    let (mut layout, rounds) = main_stage(entrants);
    if let [.., semi_finals, _] = &rounds[..]
        && third_place
    {
        let losers = [LoserOf(semi_finals[0]), LoserOf(semi_finals[1])];
        layout.add(Stage::ThirdPlace, layout.main_rounds - 1, losers);
    }
    layout.measured(entrants)
}

pub(super) fn double(entrants: usize) -> Layout {
    let (mut layout, rounds) = main_stage(entrants);
    let winners_final = Number::at(layout.len() - 1);

    let mut survivors: Vec<Source> = rounds[0].iter().copied().map(LoserOf).collect();
    for (wave, dropping) in rounds.iter().enumerate().skip(1) {
        survivors = winners(&layout.add_round(Stage::Losers, &survivors));
        let crossing = crossing(wave, dropping.len());
        let lines: Vec<Source> = (survivors.iter().enumerate())
            .flat_map(|(line, &survivor)| [LoserOf(dropping[line ^ crossing]), survivor])
            .collect();
        survivors = winners(&layout.add_round(Stage::Losers, &lines));
        layout.losers_rounds += 2;
    }

    let first = layout.add_round(Stage::Final, &[WinnerOf(winners_final), survivors[0]])[0];
    layout.add_round(Stage::SecondFinal, &[LoserOf(first), WinnerOf(first)]);
    layout.measured(entrants)
}

/// The bracket that everyone starts in, and the matches of each of its rounds.
fn main_stage(entrants: usize) -> (Layout, Vec<Vec<Number>>) {
    let mut layout = Layout {
        openers: vec![Number(0); entrants],
        knockout: true,
        ..Layout::default()
    };
    let mut lines = Vec::new();
    for (line, index) in seeding(entrants.next_power_of_two())
        .into_iter()
        .enumerate()
    {
        lines.push(match layout.openers.get_mut(index) {
            Some(opener) => {
                *opener = Number::at(line / 2);
                Entrant(Seed::at(index))
            }
            None => Bye,
        });
    }
    let mut rounds = Vec::new();
    while lines.len() > 1 {
        let round = layout.add_round(Stage::Main, &lines);
        lines = winners(&round);
        rounds.push(round);
        layout.main_rounds += 1;
    }
    (layout, rounds)
}

/// Who stands on each line, counted from 0: the best meets the worst in every round.
fn seeding(lines: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < lines {
        let worst = 2 * order.len() - 1;
        order = order.iter().flat_map(|&at| [at, worst - at]).collect();
    }
    order
}

/// What to XOR a line with, so that the `wave`th losers to drop land far from those they beat.
///
/// Two entrants can meet again only once their waves' crossings agree in the bits that the
/// shrinking bracket has left, which are the high ones. Counting with the bits reversed keeps the
/// high bits apart for as long as that can be done.
fn crossing(wave: usize, matches: usize) -> usize {
    wave.reverse_bits()
        .unbounded_shr(usize::BITS - matches.ilog2())
}

fn winners(round: &[Number]) -> Vec<Source> {
    round.iter().copied().map(WinnerOf).collect()
}

impl Layout {
    /// Adds the next round, pairing neighbouring lines.
    fn add_round(&mut self, stage: Stage, lines: &[Source]) -> Vec<Number> {
        let round = self.fixtures.last().map_or(0, |last| last.round + 1);
        let (pairs, _) = lines.as_chunks();
        pairs
            .iter()
            .map(|&pair| self.add(stage, round, pair))
            .collect()
    }

    /// Works out every match's chain and place. Byes count towards neither.
    fn measured(mut self, entrants: usize) -> Self {
        let mut comers: Vec<usize> = Vec::with_capacity(self.len());
        let mut put_out = vec![0; self.fixtures[self.len() - 1].round as usize + 1];
        for fixture in &self.fixtures {
            let comes = |source: &&Source| match source {
                Entrant(_) => true,
                Bye => false,
                WinnerOf(feeder) => comers[feeder.index()] >= 1,
                LoserOf(feeder) => comers[feeder.index()] == 2,
            };
            let count = fixture.sources.iter().filter(comes).count();
            if count == 2 && fixture.loser_to.is_none() {
                put_out[fixture.round as usize] += 1;
            }
            comers.push(count);
        }

        for number in self.numbers().rev() {
            let fixture = &self[number];
            let through = |next: Number| self[next].chain + u32::from(comers[next.index()] == 2);
            let chain = fixture.exits().map(through).max().unwrap_or(0);
            let place = match (fixture.stage, fixture.loser_to, fixture.winner_to) {
                (Stage::ThirdPlace, ..) => 4,
                (_, Some(next), _) => self[next].place,
                (_, None, None) => 2,
                _ => entrants as u32 + 1 - put_out[..=fixture.round as usize].iter().sum::<u32>(),
            };
            let fixture = &mut self.fixtures[number.index()];
            (fixture.chain, fixture.place) = (chain, place.min(entrants as u32));
        }
        self
    }
}
