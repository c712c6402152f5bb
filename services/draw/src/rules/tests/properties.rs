//! Every size from 2 to 70, in every format, with seeded random results, absences and corrections.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

fn for_every_draw(check: impl Fn(Format, usize, &mut StdRng)) {
    for format in [SINGLE, WITH_THIRD_PLACE, DOUBLE, ROUND_ROBIN] {
        let most = if format == ROUND_ROBIN { 64 } else { 70 };
        for entrants in 2..=most {
            println!("{format:?} of {entrants}");
            check(
                format,
                entrants,
                &mut StdRng::seed_from_u64(entrants as u64),
            );
        }
    }
}

fn any_winner(draw: &Draw, number: Number, rng: &mut StdRng) -> Seed {
    draw[number].slots.choose(rng).unwrap().seed().unwrap()
}

fn any_report(draw: &Draw, number: Number, rng: &mut StdRng) -> Report {
    match rng.random_range(0..10) {
        0 => Report::BothAbsent,
        1 => Report::Walkover(any_winner(draw, number, rng)),
        _ => Report::Won(any_winner(draw, number, rng)),
    }
}

/// Anything that an organiser might try, legal or not.
fn any_meddling(draw: &Draw, rng: &mut StdRng) -> Command {
    let number = Number::at(rng.random_range(0..draw.numbers().count()));
    let seed = Seed::at(rng.random_range(0..draw.event(E).entrants.len()));
    let court = name(&rng.random_range(1..=4).to_string());
    let cascade = rng.random();
    match rng.random_range(0..8) {
        0 => withdraw(seed),
        1 => Command::Reinstate {
            event: E,
            seed: (draw.event(E).listed().find(|(_, it)| it.has_withdrawn()))
                .map_or(seed, |it| it.0),
            cascade,
        },
        2 => move_match(number, court),
        3 => Command::AddCourt(court),
        4..=6 if draw[number].entrants().count() == 2 => {
            report(number.0, any_report(draw, number, rng), cascade)
        }
        _ => clear(number.0, cascade),
    }
}

fn assert_nobody_is_in_two_matches(draw: &Draw) {
    let (mut entrants, mut courts) = (BTreeSet::new(), BTreeSet::new());
    for &number in &draw.index.playing {
        assert!(draw[number].entrants().all(|seed| entrants.insert(seed)));
        assert!(
            draw[number]
                .court()
                .is_none_or(|court| courts.insert(court))
        );
    }
    if draw.event(E).settings.format != ROUND_ROBIN {
        let idle = draw
            .matches
            .iter()
            .filter(|it| it.progress == Progress::NotStarted);
        assert!(
            idle.flat_map(|it| it.entrants())
                .all(|seed| entrants.insert(seed))
        );
    }
}

fn assert_indexed(draw: &Draw) {
    let those = |test: fn(&Match) -> bool| -> BTreeSet<_> {
        draw.numbers()
            .filter(|&number| test(&draw[number]))
            .collect()
    };
    assert_eq!(those(Match::is_ready), draw.queue().collect());
    assert_eq!(those(Match::is_playing), draw.index.playing);
    assert_eq!(those(Match::is_unsettled), draw.index.unsettled);
    assert_eq!(those(|it| it.outcome().is_some()).len(), draw.index.done[0]);
}

#[test]
fn a_draw_always_finishes_with_nobody_in_two_matches_at_once() {
    for_every_draw(|format, entrants, rng| {
        let mut draw = opened(format, false, entrants, entrants % 4);
        let mut meddling = 2 * entrants;
        while let Some(&number) = draw.playable().choose(rng) {
            draw.run(report(number.0, any_report(&draw, number, rng), false));
            if meddling > 0 && rng.random_ratio(1, 3) {
                meddling -= 1;
                _ = draw.try_run(any_meddling(&draw, rng));
            }
            assert_nobody_is_in_two_matches(&draw);
        }
        assert!(draw.is_finished());
        assert_indexed(&draw);
        let standings = draw.standings(E);
        assert_eq!(standings.len(), entrants);
        assert!(standings.iter().all(|standing| standing.place.is_some()));
        assert!(
            draw.champion(E)
                .is_none_or(|champion| champion == standings[0].seed)
        );
    });
}

#[test]
fn without_absences_all_but_the_champion_lose_as_often_as_the_format_says() {
    for_every_draw(|format, entrants, rng| {
        let lives = match format {
            SINGLE => 1,
            DOUBLE => 2,
            _ => return,
        };
        let mut draw = draw(format, entrants);
        let mut losses = vec![0; entrants];
        while let Some(&number) = draw.playable().choose(rng) {
            let winner = any_winner(&draw, number, rng);
            losses[draw[number]
                .entrants()
                .find(|&it| it != winner)
                .unwrap()
                .index()] += 1;
            draw.run(won(number.0, winner.0));
        }
        let standings = draw.standings(E);
        for standing in &standings {
            assert_eq!(standing.losses, losses[standing.seed.index()]);
            assert!(standing.losses <= lives);
            assert_eq!(
                standing.losses < lives,
                draw.champion(E) == Some(standing.seed)
            );
            let ahead = standings
                .iter()
                .filter(|other| other.place < standing.place);
            assert_eq!(standing.place, Some(ahead.count() as u32 + 1));
        }
    });
}

#[test]
fn a_corrected_draw_equals_one_played_right_from_the_start() {
    for_every_draw(|format, entrants, rng| {
        let mut corrected = draw(format, entrants);
        // What was reported and not cleared since, going only by the numbers in refusals.
        let mut standing = BTreeMap::new();
        for _ in 0..3 * entrants {
            let number = match corrected.playable().choose(rng) {
                Some(&number) if standing.is_empty() || rng.random_ratio(4, 5) => number,
                _ => *standing
                    .keys()
                    .nth(rng.random_range(0..standing.len()))
                    .unwrap(),
            };
            let result = rng
                .random_ratio(9, 10)
                .then(|| any_report(&corrected, number, rng));
            let command = |cascade| match result {
                Some(result) => report(number.0, result, cascade),
                None => clear(number.0, cascade),
            };
            match corrected.try_run(command(false)) {
                Ok(_) => {}
                Err(Refusal::PlayedSince(played)) => {
                    assert!(
                        played
                            .iter()
                            .all(|number| standing.remove(number).is_some())
                    );
                    corrected.run(command(true));
                }
                Err(other) => panic!("{other}"),
            }
            standing.remove(&number);
            standing.extend(result.map(|result| (number, result)));
        }

        let mut right = draw(format, entrants);
        for (number, result) in standing {
            right.run(report(number.0, result, false));
        }
        assert!(corrected == right);
    });
}

/// The scorers, the coordinator and the organiser all act in any order, and news comes late.
#[test]
fn a_tennis_draw_finishes_and_never_voids_a_point_unless_told_to() {
    for seed in 0..150 {
        println!("seed {seed}");
        let rng = &mut StdRng::seed_from_u64(seed);
        let format = *[WITH_THIRD_PLACE, DOUBLE, ROUND_ROBIN].choose(rng).unwrap();
        let mut draw = opened(format, true, rng.random_range(2..7), rng.random_range(0..3));
        let mut tennis = BTreeMap::<Attempt, Live>::new();
        let advance = |live: &mut Live, status| (live.seen, live.status) = (live.seen + 1, status);

        for step in 0.. {
            assert!(step < 10_000, "the draw is stuck");
            let unruly = step < 150;
            let instructions: Vec<_> = (draw
                .instructions()
                .map(|(it, live, instruction)| (it, live.clone(), instruction)))
            .collect();
            if !unruly && draw.is_finished() && draw.index.unsettled.is_empty() {
                break;
            }
            let Some((number, known, instruction)) = instructions.choose(rng).cloned() else {
                break;
            };
            let live = tennis.entry(known.attempt).or_insert(Live {
                attempt: known.attempt,
                seen: 1,
                status: Status::Unplayed,
            });
            let over = Status::Over(Outcome {
                winner: Side::BOTH.choose(rng).copied(),
                decision: Decision::Played,
                score: Score::default(),
                from_live: true,
            });
            let can_score = known.status != Status::Ordered && live.status != Status::Void;
            match (rng.random_range(0..10), &live.status) {
                (0..3, Status::Unplayed) if can_score => advance(live, Status::Underway),
                (0..3, Status::Underway) => advance(live, over),
                (3, Status::Over(_)) if unruly => advance(live, Status::Underway),
                (3, Status::Underway) if unruly => advance(live, Status::Unplayed),
                (4, _) if unruly => {
                    let command = match rng.random_range(0..3) {
                        0 => set_entrants(names(rng.random_range(2..7))),
                        _ => report(number.0, any_report(&draw, number, rng), false),
                    };
                    _ = draw.try_run(command);
                }
                (4, _) if matches!(draw[number].conflict, Some(Conflict::ResultUndone(_))) => {
                    draw.run(won(number.0, draw[number].winner().unwrap().0));
                }
                _ => {
                    if instruction == Instruction::VoidIfUnplayed && live.status == Status::Unplayed
                    {
                        advance(live, Status::Void);
                    }
                    let live = live.clone();
                    draw.run(news(number, live));
                }
            }
            let mut discarded = draw.discarded().filter_map(|attempt| tennis.get(&attempt));
            assert!(discarded.all(|live| matches!(live.status, Status::Unplayed | Status::Void)));
            assert_nobody_is_in_two_matches(&draw);
            assert_indexed(&draw);
        }
        assert!(draw.is_finished());
    }
}
