use std::{collections::BTreeSet, env, fs, path::Path};

use super::*;

#[test]
#[ignore = "needs the corpus, in the folder that UMPIRE_CORPUS names"]
fn seeding_matches_the_corpus() {
    let folder = env::var_os("UMPIRE_CORPUS").expect("UMPIRE_CORPUS names the corpus's folder");
    let cases = fs::read_to_string(Path::new(&folder).join("draw-seeding.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 63);
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        for format in [SINGLE, DOUBLE] {
            let draw = draw(format, case["n"].as_u64().unwrap() as usize);
            let pairs: Vec<_> = (draw.numbers())
                .filter(|&number| draw.fixture(number).round == 0)
                .map(|number| {
                    draw[number]
                        .slots
                        .map(|slot| slot.seed().map(|seed| seed.0))
                })
                .collect();
            assert_eq!(serde_json::json!(pairs), case["pairs"], "{line}");
        }
    }
}

#[test]
fn byes_go_to_the_top_seeds_and_pass_through_at_once() {
    let draw = draw(SINGLE, 6);
    let pairings: Vec<_> = (1..=7).map(|number| draw.pairing(number)).collect();
    let expected = [
        "1 v bye", "4 v 5", "2 v bye", "3 v 6", "1 v ?", "2 v ?", "? v ?",
    ];
    assert_eq!(pairings, expected);
    assert!(!draw.entrants_are_fixed(E));
}

#[test]
fn rounds_have_the_names_that_players_use() {
    let rounds = |format, entrants| {
        let mut draw = draw(format, entrants);
        // The second side always wins, which brings on a second final.
        while let Some(&number) = draw.playable().first() {
            draw.run(report(number.0, Report::SideWon(Side::Two), false));
        }
        let mut names: Vec<_> = draw.numbers().map(|it| draw.round_name(it)).collect();
        names.dedup();
        names.join(", ")
    };
    assert_eq!(
        rounds(WITH_THIRD_PLACE, 11),
        "Round 1, Quarter-final, Semi-final, Final, Third place"
    );
    assert_eq!(
        rounds(DOUBLE, 4),
        "Winners' round 1, Winners' final, Losers' round 1, Losers' final, Final, Second final"
    );
    assert_eq!(rounds(ROUND_ROBIN, 3), "Round 1, Round 2, Round 3");
}

#[test]
fn in_a_round_robin_everyone_meets_once_and_plays_once_a_round() {
    for entrants in 2..=64 {
        let draw = draw(ROUND_ROBIN, entrants);
        let pairs: BTreeSet<Vec<_>> =
            (draw.matches.iter().map(|it| it.entrants().collect())).collect();
        assert!(pairs.iter().all(|pair| pair[0] < pair[1]));
        assert_eq!(pairs.len(), entrants * (entrants - 1) / 2);
        assert_eq!(pairs.len(), draw.matches.len());
        let mut appearances = BTreeSet::new();
        for number in draw.numbers() {
            let round = draw.fixture(number).round;
            assert!(
                draw[number]
                    .entrants()
                    .all(|seed| appearances.insert((round, seed)))
            );
        }
    }
}

/// Two entrants can meet again where one's lost match feeds the other's, or is the other's.
#[test]
fn whatever_the_results_no_rematch_comes_early_in_the_losers_bracket() {
    for (entrants, first_possible) in [(8, 3), (16, 4), (32, 5), (64, 7), (256, 9), (2048, 15)] {
        let layout = draw(DOUBLE, entrants);
        let main_rounds = entrants.ilog2();
        // For each match of the losers' bracket, the matches whose losers can reach it.
        let mut dropped_from: Vec<BTreeSet<Number>> = vec![BTreeSet::new(); layout.matches.len()];
        let rematch = layout.numbers().find(|&number| {
            if layout.fixture(number).stage != Stage::Losers {
                return false;
            }
            let [a, b] = layout.fixture(number).sources.map(|source| match source {
                Source::LoserOf(feeder) => BTreeSet::from([feeder]),
                Source::WinnerOf(feeder) => dropped_from[feeder.index()].clone(),
                _ => unreachable!(),
            });
            dropped_from[number.index()] = &a | &b;
            let beaten_by_one_of = |lost: &Number, others: &BTreeSet<Number>| {
                std::iter::successors(Some(*lost), |&it| layout.links[it].winner_to)
                    .any(|later| others.contains(&later))
            };
            a.iter().any(|it| beaten_by_one_of(it, &b))
                || b.iter().any(|it| beaten_by_one_of(it, &a))
        });
        let losers_round = layout.fixture(rematch.unwrap()).round + 1 - main_rounds;
        assert_eq!(losers_round, first_possible, "{entrants} entrants");
    }
}

#[test]
fn a_random_draw_leaves_the_seeded_entrants_in_place() {
    let drawn = |seed| {
        let mut event = plain_event(SINGLE, 20);
        (event.lineup.seeded, event.lineup.random_seed) = (Some(4), seed);
        let draw = open(Opening {
            events: vec![event],
            ..Opening::default()
        });
        let entrants = draw.event(E).entrants.iter();
        entrants.map(|it| it.entry.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(drawn(1)[..4], names(4));
    assert!(names(20).iter().all(|name| drawn(1).contains(name)));
    assert_eq!(drawn(1), drawn(1));
    assert_ne!(drawn(1), drawn(2));
}
