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
