use std::collections::BTreeSet;

use super::*;

/// The seed on each line of an ITF draw, from line 1, where 0 is a bye.
fn lines(entrants: usize, seeded: u32, random_seed: u64) -> Vec<u32> {
    let mut event = plain_event(SINGLE, entrants);
    event.settings.placement = Placement::Itf;
    event.lineup = Lineup {
        seeded: Some(seeded),
        random_seed,
        seeds_by_lot: false,
        ..event.lineup
    };
    let draw = open(Opening {
        events: vec![event],
        ..Opening::default()
    });
    let first_round = draw.numbers().filter(|&it| draw.fixture(it).round == 0);
    let slots = first_round.flat_map(|it| draw[it].slots);
    slots
        .map(|slot| slot.seed().map_or(0, |seed| seed.0))
        .collect()
}

fn line_of(lines: &[u32], seed: u32) -> usize {
    lines.iter().position(|&it| it == seed).unwrap() + 1
}

#[test]
fn each_band_of_seeds_draws_lots_for_its_own_lines() {
    let bands: [(usize, u32, &[usize]); 8] = [
        (23, 1, &[1]),
        (23, 2, &[32]),
        (11, 3, &[5, 12]),
        (23, 4, &[9, 24]),
        (23, 5, &[8, 16, 17, 25]),
        (64, 3, &[17, 48]),
        (64, 8, &[16, 32, 33, 49]),
        (64, 9, &[8, 9, 24, 25, 40, 41, 56, 57]),
    ];
    for (entrants, seed, expected) in bands {
        let seeded = entrants.next_power_of_two() as u32 / 4;
        let taken: BTreeSet<_> = (0..60)
            .map(|lot| line_of(&lines(entrants, seeded, lot), seed))
            .collect();
        assert_eq!(Vec::from_iter(taken), expected, "seed {seed} of {entrants}");
    }
}

#[test]
fn byes_go_to_the_seeds_first_and_the_rest_are_shared_between_the_halves() {
    for entrants in 2..=70 {
        let size = usize::next_power_of_two(entrants);
        let seeded = size as u32 / 4;
        let lines = lines(entrants, seeded, entrants as u64);
        let mut entered: Vec<_> = lines.iter().copied().filter(|&it| it > 0).collect();
        entered.sort_unstable();
        assert!(entered.into_iter().eq(1..=entrants as u32));
        assert!(lines.chunks(2).all(|pair| pair != [0, 0]));

        let byes = (size - entrants) as u32;
        for seed in 1..=seeded {
            let opponent = lines[(line_of(&lines, seed) - 1) ^ 1];
            assert_eq!(opponent == 0, seed <= byes, "seed {seed} of {entrants}");
        }
        let on_top = lines[..size / 2].iter().filter(|&&it| it == 0).count() as u32;
        assert!(
            byes < seeded || on_top.abs_diff(byes - on_top) <= 1,
            "{lines:?}"
        );
    }
}

#[test]
fn only_seeded_entrants_have_a_seeding_and_lots_change_no_seed() {
    let mut event = event("", SINGLE, &["Ann", "Bea", "Cat", "Dee", "Eve"]);
    event.lineup.seeded = Some(2);
    let draw = open(Opening {
        events: vec![event],
        ..Opening::default()
    });
    let entrants = draw.event(E).entrants.iter();
    let shown: Vec<_> = entrants
        .map(|it| format!("{} {}", it.entry.name, it.seeding))
        .collect();
    assert_eq!(shown, ["Ann 1", "Bea 2", "Cat 0", "Dee 0", "Eve 0"]);
}

#[test]
fn byes_are_shared_between_the_halves_when_only_part_of_a_band_is_seeded() {
    for lot in 0..20 {
        let on_top = lines(10, 6, lot)[..8].iter().filter(|&&it| it == 0).count();
        assert_eq!(on_top, 3, "lot {lot}");
    }
}

fn drawn(format: Format, entrants: usize, seeded: u32, random_seed: u64) -> Draw {
    let mut opening = club_opening(format, entrants, 0);
    let lineup = &mut opening.events[0].lineup;
    (lineup.seeded, lineup.random_seed) = (Some(seeded), random_seed);
    open(opening)
}

#[test]
fn a_late_entrant_takes_the_bye_of_someone_unseeded_before_a_seeds() {
    let mut draw = drawn(SINGLE, 6, 1, 0);
    draw.run(mend(Mend::Add(entry("Late"), None)));
    assert_eq!(draw.pairing(1), "1 v bye");
}

#[test]
fn lots_order_the_unseeded_for_a_first_round_and_a_late_entrant_comes_last() {
    for format in [swiss(3), Format::Social(mexicano(3))] {
        let mut first_rounds = BTreeSet::new();
        for lot in 0..8 {
            let mut draw = drawn(format, 8, 2, lot);
            first_rounds.insert(draw.pairings(0));
            let before = draw.event(E).still_in();
            assert_eq!(before[..2], [Seed(1), Seed(2)]);
            draw.run(mend(Mend::Add(entry("Late"), None)));
            assert_eq!(draw.event(E).still_in(), [before, vec![Seed(9)]].concat());
        }
        assert!(first_rounds.len() > 4, "{first_rounds:?}");
    }
}

#[test]
fn a_second_final_is_a_round_of_its_own() {
    let mut draw = draw(DOUBLE, 4);
    draw.play_where(|it| it.stage != Stage::Final);
    let first = draw.last_number();
    draw.run(won(first.0, 2));
    assert_eq!(
        draw.fixture(draw.last_number()).round,
        draw.fixture(first).round + 1
    );
}
