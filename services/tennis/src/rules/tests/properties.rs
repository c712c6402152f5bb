use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::*;

fn side() -> impl Strategy<Value = Side> {
    select(&Side::BOTH)
}

/// Mostly points, among everything else that a scorer can undo.
fn command() -> impl Strategy<Value = Command> {
    let player = || select(&["A", "a2", "B", "b2", "C"]).prop_map(name);
    prop_oneof![
        60 => side().prop_map(point),
        2 => player().prop_map(|name| Command::SetServer(Who::Player(name))),
        1 => (player(), player()).prop_map(|(from, to)| Command::Rename { from, to }),
        1 => (0..7, 0..7).prop_map(|(one, two)| set_score(&format!("{one}-{two}"), "")),
    ]
}

/// All that can be seen of a match.
fn view(played: &Match) -> impl PartialEq + std::fmt::Debug + use<> {
    let names = played.labels().lineup.spellings();
    (
        *played.score(),
        names,
        played.clock(),
        played.points_played(),
        played.can_undo(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn undo_retraces_any_commands(format in select(&FORMATS), commands in vec(command(), 0..300), winner in side()) {
        let mut played = doubles(format);
        let mut views = Vec::new();
        let end = Command::End(winner, EarlyEnd::Retired);
        for (time, command) in (0..).zip(commands.into_iter().chain([end])) {
            let before = view(&played);
            match played.run_at(command, time) {
                Ok(()) => views.push(before),
                Err(_) => prop_assert_eq!(view(&played), before),
            }
        }
        for before in views.into_iter().rev() {
            played.run(Command::Undo).unwrap();
            prop_assert_eq!(view(&played), before);
        }
        prop_assert_eq!(played.run(Command::Undo), Err(Refusal::NothingToUndo));
    }

    #[test]
    fn swapping_the_sides_mirrors_the_score(format in select(&FORMATS), points in vec(side(), 0..300)) {
        let mut played = singles(format);
        let mut mirror = Match::new(Setup { first_server: Side::Two, ..setup(format, &["Bob", "Alice"]) });
        let swap = |Sides([one, two]): Tally| Sides([two, one]);
        for side in points {
            prop_assert_eq!(played.run(point(side)), mirror.run(point(side.other())));
            let swapped = mirror.score().sets().iter().map(|set| Set {
                games: swap(set.games),
                tiebreak: set.tiebreak.map(swap),
                winner: set.winner.map(Side::other),
                ..*set
            });
            prop_assert_eq!(played.score().sets(), swapped.collect::<Vec<_>>());
            prop_assert_eq!(played.announcement(), mirror.announcement());
            prop_assert_eq!(played.server().map(|player| player.side.other()), mirror.server().map(|player| player.side));
        }
        prop_assert!((played.win_chance() + mirror.win_chance() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn nothing_scores_after_the_end(format in select(&FORMATS), points in vec(side(), 0..200), last in side()) {
        let mut played = singles(format);
        for side in points.into_iter().chain(std::iter::repeat(last)) {
            if played.run(point(side)).is_err() {
                break;
            }
        }
        prop_assert!(played.score().outcome().is_some());
        for command in [point(Side::One), point(Side::Two), set_score("", ""), Command::SetServer(Who::Side(last)), Command::End(last, EarlyEnd::Retired)] {
            prop_assert_eq!(played.run(command), Err(Refusal::Over));
        }
    }

    #[test]
    fn any_score_that_was_played_can_be_entered(format in select(&FORMATS), points in vec(side(), 0..300)) {
        let mut played = doubles(format);
        for side in points {
            let _ = played.run(point(side));
        }
        let game = if played.is_over() { String::new() } else { played.score().figures().0.join("-") };
        let entered = doubles(format).at(&played.score().to_string(), &game);
        prop_assert_eq!(entered.score().sets(), played.score().sets());
        prop_assert_eq!((entered.call(), entered.server()), (played.call(), played.server()));
    }

    #[test]
    fn any_entered_text_is_refused_or_can_be_played_on(
        format in select(&FORMATS),
        sets in r"(\[?[0-7]{1,2}-[0-7]\]?(\([0-9]{0,6}\))?.? ){0,3}",
        game in "((0|15|40|AD|6|99999)-(0|30|40|AD|6).?)?",
    ) {
        let mut played = singles(format);
        let _ = played.run(set_score(&sets, &game));
        while played.run(point(Side::One)).is_ok() {}
        prop_assert!(played.is_over());
    }
}
