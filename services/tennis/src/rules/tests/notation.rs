use super::*;

/// The sets and the game's points, as a board shows them.
fn shown(played: &Match) -> (String, String) {
    let score = played.score();
    (score.to_string(), score.figures().0.join("-"))
}

/// The first release stored scores as they were typed, so each spelling that it took must replay.
#[test]
fn stored_scores_of_the_first_release_replay_as_they_did() {
    for (format, sets, game, expected) in [
        ("best-of-3", "+6-04,,7-6(+5)", "", None),
        ("best-of-3", "6-4 0-0", " ad-40 ", Some(("6-4", "AD-40"))),
        ("best-of-3", "6-6", "+5-03", Some(("6-6", "5-3"))),
        (
            "doubles",
            "6-4 6-7 [5-7]",
            "",
            Some(("6-4 6-7 [5-7]", "5-7")),
        ),
        ("doubles", "6-4 6-7 1-0", "", Some(("6-4 6-7 [1-0]", "1-0"))),
        (
            "SET5-S:TB5NOAD",
            "5-4 [4-5] [2-1]",
            "",
            Some(("[5-4] [4-5] [2-1]", "2-1")),
        ),
        ("SET3-S:1", "2-0 1-0", "", Some(("2-0 1-0", "0-0"))),
    ] {
        let (mut played, sets, game) = (singles(format), sets.to_owned(), game.to_owned());
        let server = None;
        let stored = Event::ScoreSet(ScoreEntry { sets, game, server });
        played.apply(stored, 0).unwrap();
        match expected {
            Some((sets, game)) => assert_eq!(shown(&played), (sets.into(), game.into())),
            None => assert_eq!(played.score().to_string(), "6-4 7-6(5)"),
        }
    }
}

#[test]
fn every_score_and_call_that_play_prints_is_read_back() {
    use rand::{RngExt, SeedableRng, rngs::StdRng};
    use umpire_tennis_format::Reading;

    let mut rng = StdRng::seed_from_u64(1);
    for code in FORMATS.into_iter().cycle().take(3 * FORMATS.len()) {
        let (mut played, blank) = (singles(code), singles(code));
        let read_back = |ended: &Match| {
            let (text, winner) = (
                ended.score().to_string(),
                ended.score().outcome().unwrap().winner,
            );
            let read = Reading::printed(&text, Some(ended.format()), Some(winner));
            assert_eq!(read.map(|it| it.to_string()), Ok(text), "{code}");
        };
        while !played.is_over() {
            let entered = blank
                .clone()
                .at(&played.score().to_string(), &played.call());
            assert_eq!(shown(&entered), shown(&played), "{code}");
            read_back(&entered.then(Command::End(Side::Two, EarlyEnd::Retired)));
            played = played.then(point(Side::BOTH[rng.random_range(0..2)]));
        }
        read_back(&played);
    }
}

#[test]
fn a_tiebreak_in_play_can_be_written_with_its_set() {
    let played = singles("best-of-3").at("64 6/6 (3/2)", "");
    assert_eq!(shown(&played), ("6-4 6-6".into(), "3-2".into()));
}
