use std::collections::BTreeMap;

use super::*;

type Meetings = BTreeMap<[u32; 2], u32>;

fn sides(draw: &Draw, number: Number) -> [Vec<u32>; 2] {
    draw[number]
        .slots
        .map(|it| it.seeds().map(|it| it.0).collect())
}

/// How often each two are partners, and how often opponents.
fn meetings(draw: &Draw) -> (Meetings, Meetings) {
    let (mut partners, mut opponents) = (Meetings::new(), Meetings::new());
    let note = |all: &mut Meetings, one: u32, other: u32| {
        *all.entry([one.min(other), one.max(other)]).or_default() += 1
    };
    for [one, other] in draw.numbers().map(|it| sides(draw, it)) {
        for pair in [&one, &other].into_iter().filter(|it| it.len() == 2) {
            note(&mut partners, pair[0], pair[1]);
        }
        for &near in &one {
            other
                .iter()
                .for_each(|&far| note(&mut opponents, near, far));
        }
    }
    (partners, opponents)
}

/// Nobody is twice in a round, and after each nobody has played twice more than another.
#[track_caller]
fn check_turns(draw: &Draw, people: &[u32]) {
    let mut games = vec![0; people.len()];
    for (round, numbers) in draw.rounds_of(E) {
        let playing: Vec<u32> = numbers
            .iter()
            .flat_map(|&it| sides(draw, it).concat())
            .collect();
        for (count, person) in games.iter_mut().zip(people) {
            let times = playing.iter().filter(|it| *it == person).count();
            assert!(times <= 1, "{person} is twice in round {round}");
            *count += times;
        }
        assert!(
            games.iter().max().unwrap() - games.iter().min().unwrap() <= 1,
            "{games:?}"
        );
    }
}

#[test]
fn a_full_americano_is_a_whist_schedule() {
    for people in (4..=32).filter(|it| it % 4 < 2) {
        let (partners, opponents) = meetings(&evening(americano(0), people, 0));
        let pairs = people * (people - 1) / 2;
        assert_eq!(
            (partners.len(), opponents.len()),
            (pairs, pairs),
            "{people}"
        );
        assert!(
            partners.values().all(|&it| it == 1) && opponents.values().all(|&it| it == 2),
            "{people}"
        );
    }
}

#[test]
fn any_number_on_any_courts_take_turns_and_repeat_no_partner() {
    for people in (4..=19).chain([22, 27]) {
        for courts in 1..=people / 4 {
            println!("{people} people on {courts} courts");
            let draw = evening(americano(0), people, courts);
            check_turns(&draw, &Vec::from_iter(1..=people as u32));
            let partners = meetings(&draw).0;
            assert!(partners.values().all(|&it| it == 1));
            let unused = people * (people - 1) / 2 - partners.len();
            assert!(unused < 2 * courts || draw.rounds_of(E).count() == MAX_ROUNDS as usize);
        }
    }
}

#[test]
fn mixed_partners_come_one_from_each_pool() {
    for (people, courts) in [
        (4, 1),
        (8, 2),
        (9, 2),
        (11, 1),
        (12, 3),
        (14, 2),
        (16, 4),
        (19, 4),
        (26, 5),
        (30, 7),
    ] {
        let draw = evening(with(Partners::Mixed, americano(0)), people, courts);
        for (pair, times) in meetings(&draw).0 {
            assert_eq!(((pair[0] + pair[1]) % 2, times), (1, 1), "{people}");
        }
        for first in [1, 2] {
            check_turns(&draw, &Vec::from_iter((first..=people as u32).step_by(2)));
        }
    }
}

#[test]
fn fixed_teams_all_meet_once() {
    for teams in 2..=9 {
        let draw = evening(with(Partners::Fixed, americano(0)), teams, 0);
        let opponents = meetings(&draw).1;
        assert!(
            opponents.len() == teams * (teams - 1) / 2 && opponents.values().all(|&it| it == 1)
        );
        check_turns(&draw, &Vec::from_iter(1..=teams as u32));
    }
}

#[test]
fn a_score_is_held_to_the_total_and_one_side_gives_the_other() {
    let (fixed, timed) = (
        evening(americano(0), 4, 0),
        evening(
            Social {
                points: None,
                ..americano(0)
            },
            4,
            0,
        ),
    );
    for (draw, text, winner, expected) in [
        (&fixed, "15", None, Ok("15-9")),
        (&fixed, "0", None, Ok("0-24")),
        (&fixed, "12", None, Ok("12-12")),
        (&fixed, "15", Some(Side::Two), Ok("9-15")),
        (&fixed, "9:15", None, Ok("9-15")),
        (&fixed, "9", Some(Side::One), Err("do not win")),
        (&fixed, "25", None, Err("24 points in all")),
        (&fixed, "15-8", None, Err("this score has 23")),
        (&fixed, "6-4 6-4", None, Err("one score")),
        (&timed, "17-17", None, Ok("17-17")),
        (&timed, "17", None, Err("both sides")),
    ] {
        match (
            draw.read_score(Number(1), text, winner)
                .unwrap()
                .reading
                .unwrap(),
            expected,
        ) {
            (Ok(read), Ok(expected)) => assert_eq!(read.to_string(), expected),
            (Err(problem), Err(expected)) => assert!(problem.contains(expected), "{problem}"),
            (read, _) => panic!("{text} was read as {read:?}"),
        }
    }
}

#[test]
fn each_person_banks_their_sides_points_and_the_credit_for_sitting_out() {
    for credit in [Credit::None, Credit::Half, Credit::Average] {
        let mut draw = evening(
            Social {
                credit,
                ..americano(0)
            },
            5,
            1,
        );
        let mut banked = [0; 6];
        for (round, points) in (0..).zip([20, 12, 3, 16, 24]) {
            for (side, points) in sides(&draw, Number(round + 1))
                .iter()
                .zip([points, 24 - points])
            {
                side.iter().for_each(|&it| banked[it as usize] += points);
            }
            score_round(&mut draw, round, &[&points.to_string()]);
        }
        for seed in 1..=5 {
            let own = banked[seed as usize];
            let extra = match credit {
                Credit::None => 0,
                Credit::Half => 12,
                Credit::Average => (f64::from(own) / 4.0).round() as u32,
            };
            assert_eq!(draw.standing(seed).points, own + extra);
        }
        assert!(
            draw.standings(E)
                .iter()
                .rev()
                .map(|it| it.points)
                .is_sorted()
        );
    }
}

#[test]
fn a_mexicano_puts_first_and_fourth_against_second_and_third() {
    let mut draw = evening(mexicano(4), 12, 0);
    for round in 0..3 {
        assert!(draw.in_round(round + 1).is_empty());
        score_round(&mut draw, round, &["5", "17", "13"]);
        let expected = draw
            .order()
            .as_chunks()
            .0
            .iter()
            .map(|[a, b, c, d]| format!("{a}+{d} v {b}+{c}"))
            .collect::<Vec<_>>();
        assert_eq!(draw.pairings(round + 1), expected);
    }
    let mut draw = evening(mexicano(7), 11, 2);
    (0..7).for_each(|round| score_round(&mut draw, round, &["5", "17"]));
    check_turns(&draw, &Vec::from_iter(1..=11));
    assert!(draw.is_finished());
}

#[test]
fn a_round_is_called_once_the_one_before_has_come_off_court() {
    let mut draw = evening(americano(0), 12, 2);
    draw.run(scored(1, Report::AsScored, "14"));
    assert_eq!(draw.on_courts(), [0, 2]);
    draw.run(scored(2, Report::AsScored, "14"));
    assert_eq!(draw.on_courts(), [3, 4]);
}

#[test]
fn people_arrive_late_and_leave_early() {
    let mut draw = evening(
        Social {
            credit: Credit::Half,
            ..americano(6)
        },
        8,
        2,
    );
    score_round(&mut draw, 0, &["14", "14"]);
    let on_court = draw.pairings(1);
    draw.run(mend(Mend::Add(entry("Late"), None)));
    assert_eq!(draw.pairings(1), on_court);
    score_round(&mut draw, 1, &["14", "14"]);
    assert_eq!(draw.standing(9).points, 0);
    assert!(
        draw.in_round(2)
            .iter()
            .any(|&it| draw[it].side_of(Seed(9)).is_some())
    );

    // Whoever was sitting out takes the seat.
    let leaver = draw[draw.in_round(2)[0]]
        .entrants()
        .find(|it| it.0 != 9)
        .unwrap();
    let banked = draw.standing(leaver.0).points;
    draw.run(withdraw(leaver));
    for round in 2..6 {
        assert!(
            draw.in_round(round)
                .iter()
                .all(|&it| draw[it].outcome().is_none())
        );
        score_round(&mut draw, round, &["14", "14"]);
    }
    assert!(draw.is_finished() && draw.numbers().count() == 12);
    assert_eq!(draw.standing(leaver.0).points, banked);
    assert!(meetings(&draw).0.values().all(|&it| it == 1));
}

#[test]
fn an_evening_of_four_waits_for_whoever_left() {
    let mut draw = evening(americano(0), 4, 1);
    draw.run(withdraw(Seed(2)));
    assert!(draw.is_finished() && draw.champion(E).is_none());
    draw.run(reinstate(2));
    assert_eq!(
        draw.numbers()
            .filter(|&it| draw[it].outcome().is_none())
            .count(),
        3
    );
}

#[test]
fn another_court_makes_the_rounds_to_come_larger() {
    let mut draw = evening(americano(3), 8, 1);
    draw.run(Command::AddCourt(name("2")));
    assert_eq!([0, 1, 2].map(|it| draw.in_round(it).len()), [1, 2, 2]);
}

#[test]
fn a_dead_heat_at_the_top_has_no_champion_until_it_is_settled() {
    let mut draw = evening(americano(0), 4, 0);
    (0..3).for_each(|round| score_round(&mut draw, round, &["12"]));
    assert!(draw.is_finished() && draw.champion(E).is_none());
    draw.run(settle(&[3, 1, 2, 4], false));
    assert_eq!(draw.champion(E), Some(Seed(3)));
}

#[test]
fn an_alternate_for_someone_who_has_left_plays_the_rounds_to_come() {
    for social in [americano(4), mexicano(4)] {
        let mut draw = evening(
            Social {
                credit: Credit::Half,
                ..social
            },
            8,
            0,
        );
        score_round(&mut draw, 0, &["14", "14"]);
        draw.run(withdraw(Seed(2)));
        draw.run(mend(Mend::Alternate(Seed(2), entry("Late"))));
        (1..4).for_each(|round| score_round(&mut draw, round, &["14", "14"]));
        assert_eq!(
            (draw.matches_of(E, Seed(9)).len(), draw.standing(9).credit),
            (3, 0)
        );
    }
}

#[test]
fn a_result_ahead_of_its_round_shuts_nobody_out() {
    let player_results = PlayerResults {
        allowed: true,
        confirm_minutes: 30,
    };
    let mut draw = open(Opening {
        player_results,
        ..club_opening(Format::Social(americano(0)), 8, 2)
    });
    let player = draw
        .entrants_in(Number(14))
        .next()
        .unwrap()
        .entry
        .name
        .clone();
    let submit = Command::Answer(
        player,
        Number(14),
        Answer::Submit(Report::AsScored, "15".into()),
    );
    assert_eq!(draw.refusal(submit), Refusal::NotItsTurn(Number(14)));

    let late = mend(Mend::Add(entry("Late"), None));
    draw.run(scored(14, Report::AsScored, "15"));
    assert_eq!(draw.refusal(late.clone()), Refusal::PlayedAhead(Number(14)));
    draw.run(clear(14, false));
    draw.run(late);
    assert_eq!(draw.event(E)[Seed(9)].absent_rounds, [0].into());
}

#[test]
fn an_americano_that_gains_a_court_ends_before_its_partners_come_round_again() {
    let mut draw = evening(americano(0), 8, 1);
    score_round(&mut draw, 0, &["14"]);
    draw.run(Command::AddCourt(name("2")));
    let partners = meetings(&draw).0;
    assert_eq!((draw.rounds_of(E).count(), partners.len()), (8, 28));
}

#[test]
fn a_win_with_no_points_says_that_it_banks_nothing() {
    let mut draw = evening(americano(0), 4, 0);
    draw.run(report(1, Report::SideWon(Side::One), false));
    let problem = draw[Number(1)].outcome().unwrap().score.problem();
    assert!(problem.unwrap().contains("nobody banks any"));
}

#[test]
fn a_mixed_mexicano_crosses_the_best_two_of_each_pool_and_waits_for_the_whole_round() {
    let mut draw = evening(with(Partners::Mixed, mexicano(2)), 12, 0);
    assert_eq!(draw.pairings(0), ["1+4 v 3+2", "5+8 v 7+6", "9+12 v 11+10"]);
    score_round(&mut draw, 0, &["14", "14"]);
    assert!(draw.in_round(1).is_empty() && !draw.lists_rounds_ahead(E));
}

#[test]
fn partners_stay_mixed_whoever_leaves_and_whenever() {
    for (leaver, round) in (1..=10).flat_map(|seed| [0, 4].map(|round| (seed, round))) {
        let mut draw = evening(with(Partners::Mixed, americano(6)), 10, 2);
        (0..round).for_each(|round| score_round(&mut draw, round, &["14", "14"]));
        draw.run(withdraw(Seed(leaver)));
        let partners = meetings(&draw).0;
        assert!(partners.keys().all(|[one, other]| (one + other) % 2 == 1));
        assert_eq!(draw.numbers().count(), 12, "{leaver} left in round {round}");
    }
}

#[test]
fn a_whist_schedule_that_is_lengthened_in_play_stays_one() {
    let mut draw = evening(americano(3), 12, 3);
    score_round(&mut draw, 0, &["14"; 3]);
    let longer = NewSettings {
        rounds: Some(11),
        ..NewSettings::default()
    };
    draw.run(Command::UpdateEvent(E, longer));
    let opponents = meetings(&draw).1;
    assert!(opponents.len() == 66 && opponents.values().all(|&it| it == 2));
}

#[test]
fn where_no_whist_schedule_fits_opponents_vary_and_nobody_sits_out_twice_running() {
    for (people, courts) in [(10, 2), (11, 2), (14, 3), (15, 3), (18, 4)] {
        let draw = evening(americano(7), people, courts);
        let most = meetings(&draw).1.into_values().max().unwrap();
        assert!(most <= 3, "{people} people: two are opponents {most} times");
        for seed in (1..=people as u32).map(Seed) {
            let theirs = draw.matches_of(E, seed);
            let rounds: Vec<_> = theirs.iter().map(|&it| draw.fixture(it).round).collect();
            assert!(
                rounds.windows(2).all(|it| it[1] - it[0] <= 2),
                "{people} people: {rounds:?}"
            );
        }
    }
}
