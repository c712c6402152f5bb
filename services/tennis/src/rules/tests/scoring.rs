use super::*;

/// The call after any points of one game, from the counts alone.
fn call_by_counting(one: usize, two: usize, deciding_deuce: usize) -> String {
    let words = ["Love", "Fifteen", "Thirty", "Forty"];
    let leader = if one > two { "Alice" } else { "Bob" };
    match (one.max(two), one.min(two)) {
        (most, least) if most == least && most >= 3 => "Deuce".to_owned(),
        (most, least) if most == least => format!("{}-All", words[most]),
        (..=3, _) => format!("{}-{}", words[one], words[two]),
        (most, least) if most - least == 1 && least - 2 < deciding_deuce => {
            format!("Advantage for {leader}")
        }
        _ => format!("Win for {leader}"),
    }
}

#[test]
fn every_order_of_points_in_a_game_gives_the_counted_call() {
    fn explore(game: &Match, [one, two]: [usize; 2], deciding_deuce: usize) {
        let expected = call_by_counting(one, two, deciding_deuce);
        if let Some(winner) = expected.strip_prefix("Win for ") {
            assert!(
                game.announcement().ends_with(&format!("Game, {winner}")),
                "{one}-{two}"
            );
            return;
        }
        assert_eq!(game.call(), expected);
        if one + two < 14 {
            explore(&game.clone().play("1"), [one + 1, two], deciding_deuce);
            explore(&game.clone().play("2"), [one, two + 1], deciding_deuce);
        }
    }
    explore(&singles("game"), [0, 0], usize::MAX);
    explore(&singles("padel-golden-point"), [0, 0], 1);
    explore(&singles("padel-star-point"), [0, 0], 3);
}

#[test]
fn deuce_can_repeat_without_end() {
    let long = singles("game").play(&"12".repeat(14)).play("1");
    assert_eq!(long.call(), "Advantage for Alice");
    assert_eq!(long.clone().play("2").call(), "Deuce");
    assert_eq!(long.play("1").call(), "Win for Alice");
}

#[test]
fn a_short_call_drops_for_from_the_advantage_only() {
    let short = Match::new(Setup {
        call_style: CallStyle::Short,
        ..setup("", &["Alice", "Bob"])
    });
    let short = short.play("121212 2");
    assert_eq!(short.call(), "Advantage Bob");
    assert_eq!(short.play("2").call(), "Win for Bob");
}

#[test]
fn sets_are_won_and_written_as_the_format_says() {
    let six_all = "AB".repeat(6);
    for (format, script, score, call, announcement) in [
        ("game", "".to_owned(), "", "Love-All", "Alice to serve"),
        (
            "game",
            "A".to_owned(),
            "1-0",
            "Win for Alice",
            "Game, Alice",
        ),
        ("game", "B".to_owned(), "0-1", "Win for Bob", "Game, Bob"),
        (
            "best-of-3",
            "A 1".to_owned(),
            "1-0",
            "Fifteen-Love",
            "Love-Fifteen",
        ),
        (
            "best-of-3",
            "AAAAAA".to_owned(),
            "6-0",
            "Love-All",
            "Game and first set, Alice",
        ),
        (
            "best-of-3",
            "AB".repeat(5) + "A",
            "6-5",
            "Love-All",
            "Game, Alice",
        ),
        (
            "best-of-3",
            "AB".repeat(5) + "BB",
            "5-7",
            "Love-All",
            "Game and first set, Bob",
        ),
        ("best-of-3", six_all.clone(), "6-6", "0-0", "Game, Bob"),
        (
            "best-of-3",
            six_all.clone() + "111 22222",
            "6-6",
            "3-5",
            "5-3, Bob",
        ),
        (
            "best-of-3",
            six_all.clone() + "111111 222222",
            "6-6",
            "6-6",
            "6-All",
        ),
        (
            "best-of-3",
            six_all.clone() + "11111 2222222",
            "6-7(5)",
            "Love-All",
            "Game and first set, Bob",
        ),
        (
            "best-of-3",
            "AAAAAA BBBBBB".to_owned(),
            "6-0 0-6",
            "Love-All",
            "Game and second set, Bob",
        ),
        (
            "best-of-3",
            "A".repeat(12),
            "6-0 6-0",
            "Win for Alice",
            "Game, set and match, Alice",
        ),
        (
            "SET1-S:6",
            six_all.clone() + "ABA",
            "8-7",
            "Love-All",
            "Game, Alice",
        ),
        (
            "SET1-S:6/TB7@12",
            "AB".repeat(12) + "1111111",
            "13-12(0)",
            "Win for Alice",
            "Game, set and match, Alice",
        ),
        (
            "pro-set",
            "AAAAAAA".to_owned(),
            "7-0",
            "Love-All",
            "Game, Alice",
        ),
        (
            "doubles",
            "121212".to_owned(),
            "",
            "Deuce",
            "Deuce, deciding point",
        ),
        (
            "doubles",
            "AAAAAA BBBBBB 2".to_owned(),
            "6-0 0-6 [0-1]",
            "0-1",
            "1-0, Bob",
        ),
        (
            "doubles",
            "AAAAAA BBBBBB BB AA 11".to_owned(),
            "6-0 0-6 [10-8]",
            "Win for Alice",
            "Game, set and match, Alice",
        ),
        (
            "fast4",
            "ABABAB AB".to_owned(),
            "3-3",
            "4-4",
            "4-All, deciding point",
        ),
        (
            "fast4",
            "ABABAB AB 2".to_owned(),
            "3-4(4)",
            "Love-All",
            "Game and first set, Bob",
        ),
        (
            "SET1-S:1/TB7-G:TN1D",
            "AB 12121212".to_owned(),
            "1-1",
            "4-4",
            "4-All",
        ),
    ] {
        let played = singles(format).play(&script);
        let told = (
            played.score().to_string(),
            played.call(),
            played.announcement(),
        );
        assert_eq!(
            told,
            (score.to_owned(), call.to_owned(), announcement.to_owned()),
            "{format} {script}"
        );
    }
}

#[test]
fn knows_what_the_next_point_is_worth() {
    use Stake::*;
    // Side 1 serves the games at an even total, as it did the first.
    for (format, sets, game, stakes, break_point) in [
        ("best-of-3", "", "30-30", [Point, Point], false),
        ("best-of-3", "", "40-30", [Game, Point], false),
        ("best-of-3", "", "40-AD", [Point, Game], true),
        ("best-of-3", "5-4", "40-0", [Set, Point], true),
        ("best-of-3", "5-5", "40-0", [Game, Point], false),
        ("best-of-3", "6-0 6-6", "6-5", [Match, Point], false),
        ("best-of-3", "6-0 6-6", "5-6", [Point, Set], false),
        ("doubles", "6-0 5-3", "40-40", [Match, Game], true),
        ("fast4", "4-0 3-3", "4-4", [Match, Set], false),
    ] {
        let played = singles(format).at(sets, game);
        let (score, format) = (played.score(), played.format());
        assert_eq!(
            Side::BOTH.map(|side| score.stake(format, side)),
            stakes,
            "{sets} {game}"
        );
        assert_eq!(score.is_break_point(format), break_point, "{sets} {game}");
    }
}

#[test]
fn a_pair_is_called_by_both_names_and_scored_by_either() {
    let by_name = |text| Command::Point(Who::Player(name(text)), None);
    let mut played = doubles("game").play("222").then(by_name("A2"));
    assert_eq!(played.call(), "Fifteen-Forty");
    assert_eq!(
        played.run(by_name("C")).unwrap_err().to_string(),
        "\"C\" is not in this match: its players are A / a2 and B / b2"
    );
    assert_eq!(played.then(by_name("b2")).call(), "Win for B / b2");
}

#[test]
fn counts_each_sides_figures() {
    use {PointKind::*, Side::*};
    let mut played = singles("best-of-3");
    // Alice serves, falls to 15-40, saves one break point and loses the next. Bob then leads 30-0.
    for (side, kind) in [
        (One, Ace),
        (Two, DoubleFault),
        (Two, Winner),
        (Two, Error),
        (One, Ace),
        (Two, Error),
        (Two, Ace),
        (Two, Winner),
        (Two, Winner),
    ] {
        played
            .run(Command::Point(Who::Side(side), Some(kind)))
            .unwrap();
    }
    let alice = Statistics {
        points_won: 2,
        service_points: 6,
        service_points_won: 2,
        break_points_faced: 2,
        break_points_saved: 1,
        aces: 2,
        double_faults: 1,
        winners: 0,
        errors: 2,
        longest_run: 1,
    };
    let bob = Statistics {
        points_won: 6,
        service_points: 2,
        service_points_won: 2,
        aces: 1,
        winners: 2,
        longest_run: 3,
        ..Statistics::default()
    };
    assert_eq!(played.then(Command::Undo).statistics(), Sides([alice, bob]));
}
