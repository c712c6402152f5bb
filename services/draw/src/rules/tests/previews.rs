//! What a format says of itself before play: how many matches each has, and what its rounds are called.

use std::collections::BTreeSet;

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

fn consolation(third_place: bool) -> Format {
    Format::Consolation { third_place }
}

fn preview(format: Format, entrants: usize, courts: u32) -> Preview {
    Preview::of(
        club_opening(format, entrants, 0).events.remove(0),
        courts,
        0,
    )
    .unwrap()
}

/// How many matches each entrant plays, when a coin decides them all.
fn matches_played(mut draw: Draw, rng: &mut StdRng) -> Vec<u32> {
    let mut played = vec![0; draw.event(E).entrants.len()];
    while !draw.is_finished() {
        if let Some(&number) = draw.playable().first() {
            (draw[number].entrants()).for_each(|seed| played[seed.index()] += 1);
            let winner = *Side::BOTH.choose(rng).unwrap();
            draw.run(report(number.0, Report::SideWon(winner), false));
            continue;
        }
        for heat in draw.dead_heats(E) {
            draw.run(settle(&Vec::from_iter(heat.iter().map(|it| it.0)), false));
        }
    }
    played
}

#[test]
fn the_fewest_and_the_most_matches_are_those_that_play_can_come_to() {
    let mixed = with(Partners::Mixed, americano(5));
    for (format, sizes) in [
        (SINGLE, &[5, 8][..]),
        (WITH_THIRD_PLACE, &[6]),
        (DOUBLE, &[4, 5]),
        (consolation(false), &[4, 7, 8]),
        (consolation(true), &[4, 5, 7, 8, 9]),
        (ROUND_ROBIN, &[5]),
        (groups(2, 0), &[7]),
        (groups(2, 2), &[4, 7]),
        (groups(3, 3), &[9, 10]),
        (swiss(3), &[5, 6]),
        (swiss(5), &[5]),
        (Format::Social(americano(3)), &[5, 9]),
        (Format::Social(mexicano(5)), &[11]),
        (Format::Social(mixed), &[9]),
    ] {
        for &entrants in sizes {
            let (draw, promised) = (club_draw(format, entrants, 0), preview(format, entrants, 0));
            let (mut rng, mut seen) = (StdRng::seed_from_u64(1), BTreeSet::new());
            let range = |seen: &BTreeSet<u32>| *seen.first().unwrap()..=*seen.last().unwrap();
            for run in 0..200 {
                seen.extend(matches_played(draw.clone(), &mut rng));
                if run >= 20 && range(&seen) == promised.matches_each {
                    break;
                }
            }
            assert_eq!(
                promised.matches_each,
                range(&seen),
                "{entrants} in {format:?}"
            );
        }
    }
}

#[test]
fn those_left_over_in_a_round_are_counted() {
    let fixed = with(Partners::Fixed, americano(3));
    for (format, entrants, courts, sitting_out) in [
        (swiss(3), 7, 0, 1),
        (swiss(3), 8, 0, 0),
        (Format::Social(americano(3)), 15, 0, 3),
        (Format::Social(americano(3)), 15, 1, 11),
        (Format::Social(fixed), 9, 3, 3),
    ] {
        let found = preview(format, entrants, courts).sitting_out;
        assert_eq!(found, sitting_out, "{entrants} in {format:?}");
    }
}

#[test]
fn each_round_has_its_name() {
    for (format, entrants, due) in [
        (
            groups(8, 2),
            16,
            "Round 1, Round of 16, Quarter-final, Semi-final, Final",
        ),
        (groups(2, 1), 6, "Round 1, Round 2, Round 3, Final"),
        (
            consolation(false),
            8,
            "Quarter-final, Semi-final, Final, Consolation semi-final, Consolation final",
        ),
    ] {
        let draw = club_draw(format, entrants, 0);
        let mut names: Vec<_> = draw.numbers().map(|it| draw.round_name(it)).collect();
        names.dedup();
        assert_eq!(names.join(", "), due);
    }
}

#[test]
fn a_match_in_a_table_has_all_the_later_rounds_behind_it() {
    let draw = club_draw(ROUND_ROBIN, 4, 0);
    let behind: Vec<_> = draw.numbers().map(|it| draw.links[it].chain).collect();
    assert_eq!(behind, [2, 2, 1, 1, 0, 0]);
}

#[test]
fn a_match_for_third_place_is_announced_only_where_there_is_one() {
    let with_third = Format::Groups(Groups {
        count: 2,
        qualifiers: 2,
        third_place: true,
        ..Groups::default()
    });
    for format in [
        SINGLE,
        WITH_THIRD_PLACE,
        consolation(true),
        DOUBLE,
        groups(2, 2),
        with_third,
    ] {
        let draw = club_draw(format, 8, 0);
        let has_one = (draw.numbers()).any(|it| draw.fixture(it).stage == Stage::ThirdPlace);
        assert_eq!(format.has_third_place(), has_one, "{format:?}");
    }
}
