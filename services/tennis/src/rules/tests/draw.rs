use super::*;

fn announced(reason: Option<&str>) -> DrawEvent {
    let suspension = reason.map(|reason| Suspension {
        resume: None,
        reason: reason.to_owned(),
        time_zone: String::new(),
    });
    let notices = Vec::new();
    DrawEvent::Announced(Bulletin {
        suspension,
        notices,
    })
}

#[test]
fn the_clock_stands_still_while_play_is_suspended() {
    let mut played = singles("best-of-3");
    let clocks_after_point = |played: &mut Match, time| {
        played.run_at(point(Side::One), time).unwrap();
        (played.playing_time(), played.suspended_time())
    };
    // A suspension before the first point is no part of the match.
    played.apply_draw_event(announced(Some("Dew")), 10);
    played.apply_draw_event(announced(None), 50);
    assert_eq!(clocks_after_point(&mut played, 100), (0, 0));

    played.apply_draw_event(announced(Some("Rain")), 130);
    assert_eq!(clocks_after_point(&mut played, 140), (30, 0));
    played.apply_draw_event(announced(Some("More rain")), 500);
    played.apply_draw_event(announced(None), 1130);
    assert_eq!(clocks_after_point(&mut played, 1150), (50, 1000));

    let undone = played.then(Command::Undo).then(Command::Undo);
    assert_eq!((undone.playing_time(), undone.suspended_time()), (0, 1000));
}

#[test]
fn a_withdrawal_is_a_retirement_that_only_the_draw_can_take_back() {
    let before = singles("best-of-3").at("6-4 3-2", "30-15");
    let mut played = before.clone();
    played.apply_draw_event(DrawEvent::Withdrawn(Side::One), 0);
    assert_eq!(played.score().to_string(), "6-4 3-2 ret.");
    assert_eq!(
        played.announcement(),
        "Alice retired. Game, set and match, Bob"
    );
    assert_eq!(played.run(Command::Undo), Err(Refusal::Overruled));
    assert!(!played.is_changed_by(&DrawEvent::Withdrawn(Side::One)));

    // A result by hand may take the withdrawal's place, or the match may go on.
    for stopped in [true, false] {
        let (mut played, event) = (played.clone(), DrawEvent::Overruled(stopped));
        assert!(played.is_changed_by(&event));
        played.apply_draw_event(event, 0);
        assert_eq!(
            (played.score(), played.is_over()),
            (before.score(), stopped)
        );
    }
    let won = singles("game").play("A");
    assert!(!won.is_changed_by(&DrawEvent::Withdrawn(Side::One)));
}

#[test]
fn the_share_left_is_what_simulated_matches_have_left() {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    let mut rng = StdRng::seed_from_u64(1);
    let mut mean_points_left = |from: &Match| {
        let mut points = 0;
        for _ in 0..400 {
            let mut score = *from.score();
            while score.outcome().is_none() {
                score.point(from.format(), Side::BOTH[rng.random_range(0..2)]);
                points += 1;
            }
        }
        f64::from(points) / 400.0
    };
    for (format, scores) in [
        ("best-of-3", ["", "6-4", "6-4 4-6", "6-0 5-0"]),
        ("doubles", ["3-3", "6-4 2-5", "6-4 4-6", "6-4 6-4"]),
        ("SET5-S:6", ["6-4 6-4", "8-8", "6-4 4-6 1-0", "0-6 0-6 0-5"]),
    ] {
        let whole = mean_points_left(&singles(format));
        for at in scores.map(|score| singles(format).at(score, "")) {
            let (told, seen) = (at.percent_left(), 100.0 * mean_points_left(&at) / whole);
            let error = (f64::from(told) - seen).abs();
            assert!(
                error < 10.0,
                "{format} at {}: {told}, not {seen}",
                at.score()
            );
        }
    }
}
