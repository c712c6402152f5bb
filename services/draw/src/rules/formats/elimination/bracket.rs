//! The matches of an elimination, from its first round's lines to its finals.

use super::Elimination;
use crate::rules::{
    EventId, Fixture, Number,
    Source::{self, LoserOf, WinnerOf},
    Stage,
};

pub(super) fn fixtures(kind: Elimination, event: EventId, mut lines: Vec<Source>) -> Vec<Fixture> {
    let mut bracket = Bracket {
        event,
        fixtures: Vec::new(),
    };
    let mut rounds = Vec::new();
    while lines.len() > 1 {
        let round = bracket.add_round(Stage::Main, &lines);
        lines = winners(&round);
        rounds.push(round);
    }
    match (kind, &rounds[..]) {
        (Elimination::WithThirdPlace, [.., semi_finals, _]) => {
            let losers = [LoserOf(semi_finals[0]), LoserOf(semi_finals[1])];
            bracket.add(Stage::ThirdPlace, rounds.len() as u32 - 1, losers);
        }
        (Elimination::Double, _) => {
            let challenger = bracket.add_losers(&rounds);
            bracket.add_round(Stage::Final, &[lines[0], challenger]);
        }
        _ => {}
    }
    bracket.fixtures
}

struct Bracket {
    event: EventId,
    fixtures: Vec<Fixture>,
}

impl Bracket {
    /// Adds the bracket that the losers of `rounds` drop into, and gives whoever comes through it.
    fn add_losers(&mut self, rounds: &[Vec<Number>]) -> Source {
        let mut survivors: Vec<Source> = rounds[0].iter().copied().map(LoserOf).collect();
        for (wave, dropping) in rounds.iter().enumerate().skip(1) {
            survivors = winners(&self.add_round(Stage::Losers, &survivors));
            let crossing = crossing(wave, dropping.len());
            let lines: Vec<Source> = (survivors.iter().enumerate())
                .flat_map(|(line, &survivor)| [LoserOf(dropping[line ^ crossing]), survivor])
                .collect();
            survivors = winners(&self.add_round(Stage::Losers, &lines));
        }
        survivors[0]
    }

    /// Adds the next round, pairing neighbouring lines.
    fn add_round(&mut self, stage: Stage, lines: &[Source]) -> Vec<Number> {
        let round = self.fixtures.last().map_or(0, |last| last.round + 1);
        let (pairs, _) = lines.as_chunks();
        (pairs.iter().map(|&pair| self.add(stage, round, pair))).collect()
    }

    fn add(&mut self, stage: Stage, round: u32, sources: [Source; 2]) -> Number {
        self.fixtures
            .push(Fixture::new(self.event, stage, round, sources));
        Number(self.fixtures.len() as u32)
    }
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
