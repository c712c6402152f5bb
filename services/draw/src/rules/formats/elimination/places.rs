//! How the entrants of an elimination stand: by the round that put them out.

use std::collections::BTreeMap;

use crate::rules::{Draw, EventId, Number, Source, Stage, Standing};

pub(super) fn standings(draw: &Draw, event: EventId) -> Vec<Standing> {
    let entrants = draw.event(event).entrants.len();
    let losers_place = losers_places(draw, event);
    let mut standings: Vec<_> = (0..entrants).map(Standing::at).collect();
    let mut still_in = vec![false; entrants];
    for &number in draw.matches_in(event) {
        let (state, fixture) = (&draw[number], draw.fixture(number));
        for seed in state.entrants() {
            let standing = &mut standings[seed.index()];
            standing.count(state);
            still_in[seed.index()] |= state.outcome().is_none();
            match fixture.stage {
                _ if state.winner() != Some(seed) => standing.reach(losers_place(number)),
                _ if draw.links[number].winner_to.is_some() => {}
                Stage::ThirdPlace => standing.reach(3),
                _ => standing.reach(1),
            }
        }
        for stand_in in &fixture.stand_ins {
            standings[stand_in.replaces.index()].reach(losers_place(number));
        }
    }
    let mut listed: Vec<_> = (draw.event(event).listed())
        .map(|(seed, _)| Standing {
            place: standings[seed.index()]
                .place
                .filter(|_| !still_in[seed.index()]),
            ..standings[seed.index()]
        })
        .collect();
    listed.sort_by_key(|standing| standing.place);
    listed
}

/// The place of an entrant who loses a match and every one after it. Byes put nobody out.
fn losers_places(draw: &Draw, event: EventId) -> impl Fn(Number) -> u32 {
    let mut entrants = 0;
    let mut put_out = BTreeMap::<u32, u32>::new();
    for &number in draw.matches_in(event) {
        let (fixture, link) = (draw.fixture(number), &draw.links[number]);
        let is_entrant = |source: &&Source| matches!(source, Source::Entrant(_));
        entrants += fixture.sources.iter().filter(is_entrant).count() as u32;
        *put_out.entry(fixture.round).or_default() +=
            u32::from(link.is_contest && link.loser_to.is_none());
    }
    let mut so_far = 0;
    for count in put_out.values_mut() {
        so_far += *count;
        *count = so_far;
    }
    move |mut number| {
        while let Some(next) = draw.links[number].loser_to {
            number = next;
        }
        let fixture = draw.fixture(number);
        let place = match (fixture.stage, draw.links[number].winner_to) {
            (Stage::ThirdPlace, _) => 4,
            (_, None) => 2,
            (_, Some(_)) => (entrants + 1).saturating_sub(put_out[&fixture.round]),
        };
        place.min(entrants)
    }
}

impl Standing {
    /// Keeps the better of `place` and any that they have already.
    fn reach(&mut self, place: u32) {
        self.place = Some(self.place.map_or(place, |best| best.min(place)));
    }
}
