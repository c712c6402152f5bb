use super::*;

/// Who serves each step of `script`, whose steps are apart by spaces.
fn servers(mut played: Match, script: &str) -> String {
    let mut servers = Vec::new();
    for step in script.split(' ') {
        servers.push(played.serving().to_owned());
        played = played.play(step);
    }
    servers.join(" ")
}

/// After which steps of `script`, from 1, ends change.
fn changeovers(mut played: Match, script: &str) -> Vec<usize> {
    let mut steps = Vec::new();
    for (index, step) in script.split(' ').enumerate() {
        played = played.play(step);
        if played.score().changes_ends(played.format()) {
            steps.push(index + 1);
        }
    }
    steps
}

#[test]
fn partners_alternate_by_game_and_on_through_a_tiebreak() {
    assert_eq!(
        servers(doubles("best-of-3"), "A A A A A A A"),
        "A B a2 b2 A B a2"
    );
    assert_eq!(
        servers(
            doubles("best-of-3").play(&"AB".repeat(6)),
            "1 2 1 2 1 2 1 2 1 1 1 A A"
        ),
        "A B B a2 a2 b2 b2 A A B B B a2"
    );
}

#[test]
fn whoever_served_first_in_a_tiebreak_receives_first_in_the_next_set() {
    for lost in 0..=5 {
        let played = singles("best-of-3")
            .at("6-6", "")
            .play(&"2".repeat(lost))
            .play("1111111");
        assert_eq!(played.serving(), "Bob");
    }
    assert_eq!(singles("SET3-S:TB10").play("AA 11").serving(), "Bob");
}

#[test]
fn the_nine_point_tiebreak_has_its_own_order() {
    let tiebreak = Match::new(setup("fast4", &["A", "B"])).at("3-3", "");
    assert_eq!(
        servers(tiebreak.clone(), "1 2 1 2 1 2 1 2 1 A"),
        "A A B B A A B B B B"
    );
    assert_eq!(changeovers(tiebreak, "1 2 1 2 1 2 1 2 1"), [4, 9]);
}

#[test]
fn ends_change_after_odd_games_and_every_six_points_of_a_tiebreak() {
    let fresh = || singles("best-of-3");
    assert_eq!(changeovers(fresh(), "1 111 A A A A A A"), [2, 4, 6, 8]);
    assert_eq!(changeovers(fresh().at("5-1", ""), "A 1 111 A"), [1, 3]);
    assert_eq!(changeovers(fresh(), "12 12 12 12 12 12"), [0; 0]);
    assert_eq!(
        changeovers(fresh().at("6-6", ""), "1 2 1 2 1 2 1 2 1 2 1 2 1 1 A"),
        [6, 12, 14, 15]
    );
}

#[test]
fn the_serve_changes_court_each_point_and_the_receiver_chooses_on_a_deciding_one() {
    use ServiceCourt::*;
    for (format, sets, game, court) in [
        ("best-of-3", "", "", Deuce),
        ("best-of-3", "", "0-15", Advantage),
        ("best-of-3", "", "40-40", Deuce),
        ("best-of-3", "", "AD-40", Advantage),
        ("best-of-3", "6-6", "3-2", Advantage),
        ("doubles", "", "40-40", ReceiversChoice),
    ] {
        let played = singles(format).at(sets, game);
        assert_eq!(
            played.score().service_court(played.format()),
            court,
            "{sets} {game}"
        );
    }
}

#[test]
fn a_pair_changes_its_order_between_sets() {
    let serve = |player| Command::SetServer(Who::Player(name(player)));
    let second_set = doubles("best-of-3").play("AAAAAA").then(serve("A"));
    assert_eq!(servers(second_set.clone(), "A A A A"), "A b2 a2 B");
    assert_eq!(
        servers(second_set.play("A").then(serve("B")), "A A A"),
        "B a2 b2"
    );
}

#[test]
fn a_server_corrected_in_a_tiebreak_carries_into_the_next_set() {
    let played = singles("best-of-3").at("6-6", "3-0");
    assert_eq!(played.serving(), "Alice");
    let played = played.then(Command::SetServer(Who::Side(Side::Two)));
    assert_eq!(servers(played, "1 1 1 1 A"), "Bob Bob Alice Alice Alice");
}

#[test]
fn an_ace_goes_to_the_server_and_a_double_fault_to_the_receiver() {
    let mut played = singles("best-of-3").play("A");
    let mut score = |side, kind| played.run(Command::Point(Who::Side(side), Some(kind)));
    let server = Side::Two;
    assert_eq!(
        score(Side::One, PointKind::Ace),
        Err(Refusal::AceByReceiver { server })
    );
    assert_eq!(
        score(Side::Two, PointKind::DoubleFault),
        Err(Refusal::DoubleFaultByReceiver { server })
    );
    assert_eq!(score(Side::Two, PointKind::Ace), Ok(()));
    assert_eq!(score(Side::One, PointKind::DoubleFault), Ok(()));
}
