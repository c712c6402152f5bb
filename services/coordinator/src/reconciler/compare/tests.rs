use umpire_proto::tennis::internal::v1::Record;

use super::{
    Mismatch::{Ahead, Behind},
    Verdict::*,
    *,
};
use crate::reconciler::state::{Labels, in_phase};

const DRAW_VERSION: u32 = 20;

/// Match 3, a final between entrants 1 and 2, which the draw knew in `phase` at version 5.
fn order(known: Option<Phase>) -> Order {
    Order {
        r#match: 3,
        entrants: vec![1, 2],
        players: vec!["Ann".into(), "Bea".into()],
        round_name: "Final".into(),
        known: known.map(in_phase),
        known_version: known.map_or(0, |_| 5),
        ..Order::default()
    }
}

/// That order's own tennis match, in `phase` at version 9.
fn own(phase: Phase) -> MatchState {
    MatchState {
        version: 9,
        state: in_phase(phase),
        draw_match: 3,
        labels: Labels {
            players: order(None).players,
            title: "Cup: Final".into(),
            court: String::new(),
        },
        record: Record {
            entrants: vec![1, 2],
            ..Record::default()
        },
        ..MatchState::default()
    }
}

#[track_caller]
fn check(known: Option<Phase>, phase: Phase, change: fn(&mut MatchState), expected: Verdict) {
    let mut state = own(phase);
    change(&mut state);
    let found = Found::Match(Box::new(state));
    assert_eq!(compare(&order(known), DRAW_VERSION, &found), expected);
}

#[test]
fn a_match_made_for_another_fixture_or_other_people_is_a_stray() {
    check(None, Phase::Over, |_| {}, Agrees);
    for known in [None, Some(Phase::Underway)] {
        check(known, Phase::Over, |it| it.draw_match = 2, Stray);
        check(known, Phase::Over, |it| it.record.entrants.reverse(), Stray);
    }
    let renamed = |it: &mut MatchState| it.labels.players[1] = "Cat".into();
    check(None, Phase::Over, renamed, Stray);
    check(Some(Phase::Underway), Phase::Over, renamed, Agrees);
}

#[test]
fn a_match_of_the_first_release_is_known_by_its_names_and_round() {
    check(None, Phase::Over, |it| it.draw_match = 0, Agrees);
    let other_round = |it: &mut MatchState| {
        (it.draw_match, it.labels.title) = (0, "Cup: Winners' Final".into());
    };
    check(None, Phase::Over, other_round, Stray);
    let other_people = |it: &mut MatchState| {
        it.draw_match = 0;
        it.labels.players.reverse();
    };
    check(None, Phase::Over, other_people, Stray);
}

#[test]
fn a_result_that_is_gone_without_an_undo_was_lost() {
    let over = Some(Phase::Over);
    check(
        over,
        Phase::Underway,
        |it| it.record.undo_version = 6,
        Agrees,
    );
    check(
        over,
        Phase::Underway,
        |it| it.record.undo_version = 4,
        Differs(Behind),
    );
    check(over, Phase::Underway, |it| it.version = 4, Differs(Behind));
    check(
        Some(Phase::Underway),
        Phase::Unplayed,
        |it| it.version = 5,
        Differs(Behind),
    );
}

#[test]
fn a_decision_from_a_later_version_of_the_draw_shows_that_it_was_restored() {
    let (unplayed, underway) = (Some(Phase::Unplayed), Some(Phase::Underway));
    check(
        unplayed,
        Phase::Void,
        |it| it.record.draw_version = 20,
        Agrees,
    );
    check(
        unplayed,
        Phase::Void,
        |it| it.record.draw_version = 21,
        Differs(Ahead),
    );
    check(unplayed, Phase::Void, |_| {}, Differs(Ahead));
    check(underway, Phase::Underway, |it| it.overruled = true, Agrees);
    let stopped_later = |it: &mut MatchState| (it.overruled, it.record.draw_version) = (true, 21);
    check(underway, Phase::Underway, stopped_later, Differs(Ahead));
    check(
        underway,
        Phase::Underway,
        |it| it.reissues = 1,
        Differs(Ahead),
    );
}

#[test]
fn only_play_that_the_draw_has_no_result_for_makes_damage_a_conflict() {
    for (known, missing, damaged) in [
        (None, Agrees, Stray),
        (Some(Phase::Unplayed), Void, Differs(Mismatch::Damaged)),
        (
            Some(Phase::Underway),
            Differs(Behind),
            Differs(Mismatch::Damaged),
        ),
        (Some(Phase::Over), Differs(Behind), Ignore),
    ] {
        let verdict = |found| compare(&order(known), DRAW_VERSION, &found);
        assert_eq!(
            [Found::Missing, Found::Damaged].map(verdict),
            [missing, damaged]
        );
    }
}

#[test]
fn a_score_that_the_organiser_gave_with_a_withdrawal_is_not_lost_play() {
    let mut withdrawn = order(Some(Phase::Underway));
    withdrawn.known.as_mut().unwrap().score = "6-4 3-2 ret.".into();
    withdrawn.known_version = own(Phase::Underway).version;
    let found = Found::Match(Box::new(own(Phase::Underway)));
    assert_eq!(compare(&withdrawn, DRAW_VERSION, &found), Agrees);
}
