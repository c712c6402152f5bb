use super::*;

#[test]
fn an_early_end_goes_to_who_was_named_and_adds_no_empty_set() {
    use EarlyEnd::*;
    for (sets, game, reason, score, announcement) in [
        (
            "6-1 2-0",
            "15-0",
            Retired,
            "6-1 2-0 ret.",
            "Alice retired. Game, set and match, Bob",
        ),
        (
            "6-1",
            "40-0",
            Defaulted,
            "6-1 def.",
            "Alice defaulted. Game, set and match, Bob",
        ),
        (
            "6-1 1-6",
            "",
            Retired,
            "6-1 1-6 ret.",
            "Alice retired. Game, set and match, Bob",
        ),
        (
            "6-1 1-6",
            "3-2",
            Retired,
            "6-1 1-6 [3-2] ret.",
            "Alice retired. Game, set and match, Bob",
        ),
        ("", "", Walkover, "w/o", "Walkover to Bob"),
    ] {
        let before = singles("doubles").at(sets, game);
        let ended = before.clone().then(Command::End(Side::Two, reason));
        assert_eq!(ended.score().to_string(), score);
        assert_eq!(ended.announcement(), announcement);
        assert_eq!(
            (ended.call().as_str(), ended.server(), ended.win_chance()),
            ("Win for Bob", None, 0.0)
        );
        assert_eq!(ended.then(Command::Undo).score(), before.score());
    }
}

#[test]
fn a_walkover_is_possible_only_before_play() {
    let walkover = || Command::End(Side::One, EarlyEnd::Walkover);
    for mut begun in [
        singles("doubles").play("1"),
        singles("doubles").at("1-0", ""),
        singles("doubles").at("", "0-15"),
    ] {
        assert_eq!(begun.run(walkover()), Err(Refusal::WalkoverAfterStart));
        assert!(begun.then(Command::Undo).then(walkover()).has_started());
    }
}

#[test]
fn an_entered_score_keeps_the_order_of_serve_unless_told() {
    assert_eq!(doubles("best-of-3").at("3-2", "").serving(), "B");
    assert_eq!(
        doubles("best-of-3").play("AAA").at("7-6 1-0", "").serving(),
        "a2"
    );
    let told = ScoreEntry {
        sets: "3-2".to_owned(),
        game: String::new(),
        server: Some(Side::One),
    };
    assert_eq!(
        singles("best-of-3").then(Command::SetScore(told)).serving(),
        "Alice"
    );
}

#[test]
fn an_entered_tiebreak_gives_both_totals() {
    let played = singles("best-of-5").at("7-6(3) 6-7(10), 7-6", "");
    let totals: Vec<_> = played
        .score()
        .sets()
        .iter()
        .map(|set| set.tiebreak)
        .collect();
    assert_eq!(
        totals,
        [Some(Sides([7, 3])), Some(Sides([10, 12])), None, None]
    );
}

#[test]
fn a_score_that_cannot_occur_is_refused_with_its_part() {
    for (format, sets, game, message) in [
        ("best-of-3", "six-love", "", "\"six-love\" is not a set"),
        ("best-of-3", "7-6(x)", "", "\"7-6(x)\" is not a set"),
        ("SET1-S:6", "1000-1000", "", "\"1000-1000\" is not a set"),
        ("best-of-3", "7-3", "", "\"7-3\" cannot be reached"),
        ("best-of-3", "8-6", "", "\"8-6\" cannot be reached"),
        (
            "best-of-3",
            "7-5(3)",
            "",
            "\"7-5(3)\" did not end in a tiebreak",
        ),
        ("fast4", "4-3(5)", "", "\"4-3(5)\" has more points"),
        (
            "best-of-3",
            "3-2 1-0",
            "",
            "\"1-0\" comes after a set that is not finished",
        ),
        (
            "best-of-3",
            "6-0 6-0 1-0",
            "",
            "\"1-0\" comes after the end",
        ),
        (
            "best-of-3",
            "6-0 6-0",
            "15-0",
            "\"15-0\" comes after the end",
        ),
        ("best-of-3", "", "5-3", "\"5-3\" is not a game's points"),
        (
            "best-of-3",
            "6-6",
            "AD-40",
            "\"AD-40\" is not a tiebreak's points",
        ),
        ("best-of-3", "6-6", "7-5", "\"7-5\" would have ended"),
        ("doubles", "", "AD-40", "\"AD-40\" would have ended"),
        (
            "doubles",
            "6-0 0-6 [11-3]",
            "",
            "\"[11-3]\" cannot be reached",
        ),
        ("doubles", "6-0 0-6 [3-2]", "4-2", "\"4-2\" differs"),
    ] {
        let refusal = singles(format)
            .run(set_score(sets, game))
            .unwrap_err()
            .to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_name_is_corrected_and_the_correction_undone() {
    let rename = |from, to| Command::Rename {
        from: name(from),
        to: name(to),
    };
    let mut played = singles("game").play("A").then(rename("ALICE", "Alicia"));
    assert_eq!(played.call(), "Win for Alicia");
    assert_eq!(
        played.run(rename("Bob", "alicia")),
        Err(BadLineup::Duplicate(name("alicia")).into())
    );
    assert_eq!(played.then(Command::Undo).call(), "Win for Alice");
}

#[test]
fn the_clock_runs_from_the_first_point_to_the_last_that_stands() {
    let mut played = singles("best-of-3");
    let mut clock_after = |command, time| {
        played.run_at(command, time).unwrap();
        played.clock().map(|clock| (clock.start, clock.latest))
    };
    assert_eq!(
        clock_after(Command::SetServer(Who::Side(Side::Two)), 10),
        None
    );
    assert_eq!(clock_after(point(Side::One), 20), Some((20, 20)));
    assert_eq!(clock_after(point(Side::One), 30), Some((20, 30)));
    assert_eq!(
        clock_after(Command::End(Side::One, EarlyEnd::Retired), 40),
        Some((20, 40))
    );
    assert_eq!(clock_after(Command::Undo, 50), Some((20, 30)));
    assert_eq!(clock_after(Command::Undo, 60), Some((20, 20)));
    assert_eq!(clock_after(Command::Undo, 70), None);
}

#[test]
fn what_a_draw_does_to_its_match_is_beyond_the_scorers_undo() {
    let in_draw = Setup {
        draw_id: Some("d".to_owned()),
        ..setup("game", &["Alice", "Bob"])
    };
    let relabel = || Command::Relabel(setup("game", &["ALICE", "Bob"]).labels);
    let mut played = Match::new(in_draw)
        .play("1")
        .then(relabel())
        .then(Command::Undo);
    assert_eq!((played.serving(), played.can_undo()), ("ALICE", false));
    assert!(played.decide(relabel()).unwrap().is_none());
    assert_eq!(
        played.run(Command::Rename {
            from: name("Bob"),
            to: name("Rob")
        }),
        Err(Refusal::NamedByDraw)
    );

    let mut voided = played.play("1").then(Command::Void);
    assert_eq!(voided.run(Command::Undo), Err(Refusal::Voided));
    assert_eq!(voided.run(point(Side::One)), Err(Refusal::Voided));
    assert!(voided.decide(Command::Void).unwrap().is_none());
}
