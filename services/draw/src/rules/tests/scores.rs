use super::{standings::table, *};

/// A round robin with these results, each a winner's seed, a loser's, and a score.
fn played(entrants: usize, results: &[(u32, u32, &str)]) -> Draw {
    let mut draw = draw(ROUND_ROBIN, entrants);
    for &(winner, loser, score) in results {
        let mut theirs = draw.matches_of(E, Seed(winner)).into_iter();
        let number = theirs
            .find(|&it| draw[it].side_of(Seed(loser)).is_some())
            .unwrap();
        draw.run(scored(number.0, Report::Won(Seed(winner)), score));
    }
    draw
}

fn row(draw: &Draw, seed: u32) -> Standing {
    draw.standings(E)
        .into_iter()
        .find(|it| it.seed == Seed(seed))
        .unwrap()
}

#[test]
fn a_table_counts_what_a_score_says() {
    for (score, sets, games) in [
        ("6/0 6/0", [2, 0], [12, 0]),
        ("60 60", [2, 0], [12, 0]),
        ("4-6 6-3 2-10", [2, 1], [10, 10]),
        ("6-4 3-2 ret.", [2, 0], [12, 6]),
        ("21-15 21-18", [2, 0], [42, 33]),
        ("6-4 4-6", [0, 0], [0, 0]),
    ] {
        let winner = row(&played(2, &[(2, 1, score)]), 2);
        assert_eq!((winner.sets, winner.games), (sets, games), "{score}");
    }
}

#[test]
fn a_walkover_is_the_widest_win() {
    let draw = played(3, &[(1, 2, "6-1 6-1"), (2, 3, "w/o"), (3, 1, "6-4 6-4")]);
    assert_eq!(
        draw[Number(1)].outcome().unwrap().decision,
        Decision::Walkover
    );
    assert_eq!(row(&draw, 2).games, [14, 12]);
    assert_eq!(table(&draw), "1:1 2:2 3:3");
}

#[test]
fn each_walkover_counts_for_its_own_winner() {
    let draw = played(3, &[(2, 3, "6-1 6-1"), (1, 2, "w/o"), (3, 1, "w/o")]);
    let games = [1, 2, 3].map(|seed| row(&draw, seed).games);
    assert_eq!(games, [[12, 12], [12, 14], [14, 12]]);
}

#[test]
fn head_to_head_a_tie_is_half_a_win() {
    let mut draw = played(4, &[(2, 3, "2-1"), (3, 4, "1-0")]);
    for other in 2..=4 {
        draw.run(scored(draw.meeting(1, other), Report::AsScored, "1-1"));
    }
    assert_eq!(draw.order(), [2, 1, 3, 4]);
    let by = row(&draw, 2).decided_by;
    assert_eq!(by, Some(Decider::TieBreak(TieBreak::HeadToHead)));
}

#[test]
fn a_table_has_a_champion_unless_nothing_was_won_or_tied() {
    let mut draw = draw(ROUND_ROBIN, 2);
    draw.run(report(1, Report::BothAbsent, false));
    assert_eq!(draw.champion(E), None);
    draw.run(scored(1, Report::AsScored, "1-1"));
    draw.run(settle(&[2, 1], false));
    assert_eq!(draw.champion(E), Some(Seed(2)));
}

#[test]
fn a_walkover_may_give_a_reason_but_no_sets() {
    for (text, is_wrong) in [("injured", false), ("6-0 6-0", false), ("6-4 6-2", true)] {
        let mut draw = draw(SINGLE, 2);
        draw.run(scored(1, Report::Walkover(Seed(1)), text));
        let score = &draw[Number(1)].outcome().unwrap().score;
        assert_eq!((&*score.text, score.problem().is_some()), (text, is_wrong));
    }
}

#[test]
fn someone_who_withdrew_stands_below_all_who_finished() {
    let mut draw = played(
        4,
        &[(1, 2, ""), (1, 3, ""), (2, 3, ""), (2, 4, ""), (4, 3, "")],
    );
    draw.run(withdraw(Seed(1)));
    assert_eq!(table(&draw), "1:2 2:4 3:3 4:1");
    draw.run(scored(1, Report::Won(Seed(4)), "6-4 3-2 ret."));
    assert_eq!(table(&draw), "1:2 2:4 3:3 4:1");
}

#[test]
fn the_events_own_tie_breaks_decide_and_are_named() {
    // Seeds 1 and 2 are both one game up, with 19 of 37 games and 9 of 17.
    let mut draw = played(3, &[(1, 3, "13-10"), (3, 2, "2-1"), (2, 1, "8-6")]);
    let by = |draw: &Draw| (table(draw), draw.standings(E)[0].decided_by);
    let named = |it| Some(Decider::TieBreak(it));
    assert_eq!(
        by(&draw),
        ("1:2 2:1 3:3".into(), named(TieBreak::HeadToHead))
    );
    assert_eq!(row(&draw, 3).decided_by, named(TieBreak::GameDifference));

    let tie_breaks = vec![TieBreak::GamePercentage];
    draw.run(Command::UpdateEvent(
        E,
        NewSettings {
            tie_breaks,
            ..NewSettings::default()
        },
    ));
    assert_eq!(
        by(&draw),
        ("1:2 2:1 3:3".into(), named(TieBreak::GamePercentage))
    );
    let tie_breaks = vec![TieBreak::GameDifference];
    draw.run(Command::UpdateEvent(
        E,
        NewSettings {
            tie_breaks,
            ..NewSettings::default()
        },
    ));
    assert_eq!(table(&draw), "1:1 2:2 3:3");
}

#[test]
fn a_dead_heat_is_marked_until_the_organiser_settles_it() {
    let tied = |draw: &Draw| draw.standings(E).iter().filter(|it| it.is_tied()).count();
    assert_eq!(tied(&draw(ROUND_ROBIN, 3)), 0);
    let mut draw = played(3, &[(1, 2, "6-4"), (2, 3, "6-4"), (3, 1, "6-4")]);
    assert_eq!(tied(&draw), 3);

    let settle = |seeds: &[u32]| settle(seeds, false);
    for wrong in [&[3, 1][..], &[3, 3, 1], &[3, 1, 2, 2]] {
        assert_eq!(draw.refusal(settle(wrong)), Refusal::NotADeadHeat);
    }
    draw.run(settle(&[3, 1, 2]));
    assert_eq!((table(&draw), tied(&draw)), ("1:3 2:1 3:2".into(), 0));
    assert_eq!(draw.champion(E), Some(Seed(3)));
    draw.run(settle(&[]));
    assert_eq!(tied(&draw), 3);
}

#[test]
fn a_score_alone_says_who_won_and_only_a_table_takes_a_tie() {
    let mut knockout = draw(SINGLE, 2);
    for score in ["12-12", "banana", "6-4 3-2 ret."] {
        let refusal = knockout.refusal(scored(1, Report::AsScored, score));
        assert!(matches!(refusal, Refusal::BadScore(_)), "{score}");
    }
    knockout.run(scored(1, Report::AsScored, "9-15"));
    assert_eq!(knockout.champion(E), Some(Seed(2)));

    let mut table = draw(ROUND_ROBIN, 2);
    table.run(scored(1, Report::AsScored, "12-12"));
    let row = row(&table, 1);
    assert_eq!(
        (row.wins, row.losses, row.ties, row.games),
        (0, 0, 1, [12, 12])
    );
}

#[test]
fn one_set_all_is_a_tie_only_in_a_group_and_with_no_winner() {
    for (format, winner, is_tie) in [
        (groups(1, 2), None, true),
        (groups(1, 2), Some(Side::One), false),
        (ROUND_ROBIN, None, false),
    ] {
        let score = club_draw(format, 4, 0).read_score(Number(1), "6-4 4-6", winner);
        assert_eq!(score.unwrap().problem().is_none(), is_tie, "{format:?}");
    }
}

#[test]
fn points_add_up_to_the_total_unless_the_match_ended_early() {
    let draw = club_draw(Format::Social(americano(0)), 4, 0);
    for (text, problem) in [
        ("10-5 ret.", None),
        ("w/o", None),
        (
            "20-10",
            Some("a match has 24 points in all, and this score has 30"),
        ),
        ("12", Some("the score is level, so it gives no winner")),
    ] {
        let score = draw.read_score(Number(1), text, Some(Side::One)).unwrap();
        assert_eq!(score.problem(), problem, "{text}");
    }
}

#[test]
fn a_score_is_held_to_its_own_rounds_format() {
    let mut event = plain_event(SINGLE, 4);
    event.settings.tennis_format = "fast4".into();
    event.settings.round_formats = vec![RoundFormat {
        round_name: "final".into(),
        tennis_format: "best-of-3".into(),
        match_minutes: 0,
    }];
    let mut draw = open(Opening {
        events: vec![event],
        ..Opening::default()
    });
    let problem = |draw: &Draw, number| {
        draw.read_score(Number(number), "6-0 6-0", None)
            .unwrap()
            .problem()
            .is_some()
    };
    assert_eq!([problem(&draw, 1), problem(&draw, 3)], [true, false]);

    // The semi-finals have been called, and keep the format that their tennis matches have.
    let tennis_format = Some("best-of-3".into());
    draw.run(Command::UpdateEvent(
        E,
        NewSettings {
            tennis_format,
            ..NewSettings::default()
        },
    ));
    assert_eq!(draw.tennis_format(Number(1)), "fast4");
}

#[test]
fn a_withdrawal_during_play_keeps_the_score() {
    let score = |draw: &Draw| draw[Number(1)].outcome().unwrap().score.text.clone();
    let mut by_hand = opened(ROUND_ROBIN, false, 2, 1);
    by_hand.run(Command::Withdraw(E, Seed(1), "6-4 3-2".into()));
    assert_eq!(
        (score(&by_hand), row(&by_hand, 2).sets),
        ("6-4 3-2 ret.".into(), [2, 1])
    );

    let mut live = opened(SINGLE, true, 2, 1);
    live.see(1, Status::Underway);
    live.run(withdraw(Seed(2)));
    let news = TennisUpdate {
        stopped_at: "6-4 3-2 ret.".into(),
        ..update(Number(1), live[Number(1)].live.clone().unwrap())
    };
    live.run(Command::Observe(Vec::new(), vec![news]));
    assert_eq!(score(&live), "6-4 3-2 ret.");
    live.run(Command::Reinstate {
        event: E,
        seed: Seed(2),
        cascade: false,
    });
    assert_eq!((live.on_courts(), live.attempt(1)), (vec![1], Attempt(1)));
}
