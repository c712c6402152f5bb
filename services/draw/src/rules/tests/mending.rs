use super::{live::WON, standings::table, *};

fn pairings(draw: &Draw) -> String {
    let pairings: Vec<_> = draw.numbers().map(|it| draw.pairing(it.0)).collect();
    pairings.join(", ")
}

fn late(at: Option<u32>) -> Command {
    mend(Mend::Add(entry("Late"), at.map(Number)))
}

fn lucky_loser(replaces: u32, lucky: u32) -> Command {
    mend(Mend::LuckyLoser(Seed(replaces), Seed(lucky)))
}

#[test]
fn a_mend_moves_nobody_else() {
    let alternate = Mend::Alternate(Seed(1), entry("Alternate"));
    for (command, expected) in [
        (late(None), "1 v bye, 4 v 5, 2 v 7, 3 v 6, 1 v ?, ? v ?"),
        (late(Some(1)), "1 v 7, 4 v 5, 2 v bye, 3 v 6, ? v ?, 2 v ?"),
        (
            mend(alternate),
            "7 v bye, 4 v 5, 2 v bye, 3 v 6, 7 v ?, 2 v ?",
        ),
        (
            mend(Mend::Swap(Seed(1), Seed(6))),
            "6 v bye, 4 v 5, 2 v bye, 3 v 1, 6 v ?, 2 v ?",
        ),
        (
            mend(Mend::Swap(Seed(4), Seed(5))),
            "1 v bye, 5 v 4, 2 v bye, 3 v 6, 1 v ?, 2 v ?",
        ),
        (
            mend(Mend::SwapWithBye(Seed(5), Number(3))),
            "1 v bye, 4 v bye, 2 v 5, 3 v 6, 1 v 4, ? v ?",
        ),
        (
            mend(Mend::Remove(Seed(3))),
            "1 v bye, 4 v 5, 2 v bye, bye v 6, 1 v ?, 2 v 6",
        ),
    ] {
        let mut draw = draw(SINGLE, 6);
        draw.run(command);
        assert_eq!(pairings(&draw), format!("{expected}, ? v ?"));
        draw.play_to_form();
        let standings = draw.standings(E);
        for standing in &standings {
            let ahead = standings
                .iter()
                .filter(|other| other.place < standing.place);
            assert_eq!(standing.place, Some(ahead.count() as u32 + 1), "{expected}");
        }
    }
}

#[test]
fn a_late_entry_takes_a_bye_whose_holder_has_not_played() {
    let mut draw = draw(SINGLE, 6);
    draw.play(&[(4, 3), (6, 2)]);
    assert_eq!(
        draw.refusal(late(Some(3))),
        Refusal::WouldLosePlay(numbers(&[6]))
    );
    assert_eq!(draw.refusal(late(Some(2))), Refusal::NoByeIn(Number(2)));
    draw.run(late(None));
    assert_eq!(draw.pairing(1), "1 v 7");
    assert_eq!(super::draw(SINGLE, 4).refusal(late(None)), Refusal::NoBye);
}

#[test]
fn a_round_robin_gains_and_loses_only_that_entrants_matches() {
    let mut draw = draw(ROUND_ROBIN, 3);
    draw.play(&[(1, 2)]);
    draw.run(late(None));
    assert_eq!(pairings(&draw), "2 v 3, 1 v 3, 1 v 2, 1 v 4, 2 v 4, 3 v 4");
    assert!(draw.numbers().all(|it| draw.fixture(it).round < 3));
    assert_eq!(
        draw.refusal(mend(Mend::Remove(Seed(3)))),
        Refusal::WouldLosePlay(numbers(&[1]))
    );
    draw.run(mend(Mend::Remove(Seed(1))));
    assert_eq!(draw.numbers().collect::<Vec<_>>(), numbers(&[1, 5, 6]));
    assert_eq!(table(&draw), "1:2 2:3 3:4");
}

#[test]
fn a_lucky_loser_plays_the_next_match_of_an_entrant_who_cannot() {
    let mut draw = draw(SINGLE, 8);
    draw.play(&[(1, 1), (2, 4), (4, 3)]);
    assert!(matches!(
        draw.refusal(lucky_loser(1, 4)),
        Refusal::NotALoser(_)
    ));
    assert!(matches!(
        draw.refusal(lucky_loser(8, 5)),
        Refusal::NothingToGiveUp(_)
    ));
    let before = draw.clone();

    draw.run(lucky_loser(1, 8));
    assert_eq!([draw.pairing(1), draw.pairing(5)], ["1 v 8", "8 v 4"]);
    let mut restored = draw.clone();
    restored.run(Command::Reinstate {
        event: E,
        seed: Seed(1),
        cascade: false,
    });
    assert_eq!(restored, before);

    draw.run(lucky_loser(2, 6));
    draw.play(&[(3, 6), (5, 8), (6, 3), (7, 8)]);
    assert_eq!(table(&draw), "1:8 2:3 3:1 3:4 3:6 5:2 5:5 5:7");
}

#[test]
fn a_lucky_loser_whose_loss_is_corrected_is_not_in_the_draw_twice() {
    let mut draw = draw(SINGLE, 8);
    draw.play(&[(4, 3)]);
    draw.run(lucky_loser(1, 6));
    assert_eq!(draw.pairing(1), "6 v 8");
    assert_eq!(draw.refusal(won(4, 6)), Refusal::PlayedSince(numbers(&[1])));
    draw.run(report(4, Report::Won(Seed(6)), true));
    assert_eq!(
        [1, 5, 6].map(|it| draw.pairing(it)),
        ["1 v 8", "8 v ?", "? v 6"]
    );
}

#[test]
fn a_withdrawal_before_play_leaves_the_list_open() {
    let mut draw = draw(SINGLE, 4);
    draw.run(withdraw(Seed(4)));
    let mut redrawn = draw.clone();
    redrawn.run(set_entrants(names(3)));
    assert_eq!(redrawn, super::draw(SINGLE, 3));
    draw.run(mend(Mend::Alternate(Seed(4), entry("Alternate"))));
    assert_eq!(pairings(&draw), "1 v 5, 2 v 3, ? v ?");
}

#[test]
fn a_mend_waits_for_the_void_and_is_dropped_if_a_point_comes_first() {
    let mut draw = opened(SINGLE, true, 4, 2);
    draw.see(1, Status::Unplayed);
    draw.see(2, Status::Underway);
    draw.run(mend(Mend::Alternate(Seed(4), entry("Alternate"))));
    assert_eq!((draw.pairing(1), draw.to_void()), ("1 v 4".into(), vec![1]));
    assert_eq!(
        draw.refusal(mend(Mend::Remove(Seed(1)))),
        Refusal::MendWaiting
    );

    let mut scored = draw.clone();
    scored.see(1, WON);
    assert_eq!(
        (scored.pairing(1), scored.proposal()),
        ("1 v 4".into(), &Proposal::Refused)
    );

    draw.see(1, Status::Void);
    assert_eq!(
        (draw.pairing(1), draw.on_courts()),
        ("1 v 5".into(), vec![1, 2])
    );
    assert_eq!([draw.attempt(1), draw.attempt(2)], [Attempt(3), Attempt(2)]);
}

#[test]
fn events_come_and_go_without_changing_a_number() {
    let mut draw = open(Opening {
        events: vec![
            event("Singles", DOUBLE, &["Ann", "Bo"]),
            event("Plate", SINGLE, &["Cy", "Di"]),
        ],
        ..Opening::default()
    });
    draw.run(Command::AddEvent(event(
        "Doubles",
        SINGLE,
        &["Ann / Bo", "Cy / Di"],
    )));
    draw.play(&[(1, 1), (2, 2), (3, 1)]);
    assert_eq!(
        (draw.round_name(Number(5)), draw.fixture(Number(5)).event),
        ("Second final", E)
    );

    let remove = |cascade| Command::Mend {
        event: EventId(2),
        mend: Mend::RemoveEvent,
        cascade,
    };
    assert_eq!(
        draw.refusal(remove(false)),
        Refusal::WouldLosePlay(numbers(&[3]))
    );
    draw.run(remove(true));
    assert_eq!(draw.numbers().collect::<Vec<_>>(), numbers(&[1, 2, 4, 5]));
    draw.play_to_form();
    assert!(draw.is_finished());
}

#[test]
fn a_person_is_renamed_in_every_event_and_never_entered_twice() {
    let mut draw = open(Opening {
        events: vec![
            event("Singles", SINGLE, &["Ann", "Bo"]),
            event("Doubles", SINGLE, &["ann / Cy", "Bo / Di"]),
        ],
        ..Opening::default()
    });
    draw.run(Command::Rename(E, Seed(1), name("Anne")));
    assert_eq!(draw.event(EventId(2))[Seed(1)].entry, entry("Anne / Cy"));
    let refusal = draw.refusal(Command::RenamePerson(name("Cy"), name("di")));
    assert!(matches!(refusal, Refusal::PersonTwice { .. }));
}

#[test]
fn a_removed_matchs_number_is_not_used_again() {
    let mut draw = draw(ROUND_ROBIN, 3);
    draw.run(mend(Mend::Remove(Seed(1))));
    draw.run(late(None));
    assert_eq!(draw.numbers().collect::<Vec<_>>(), numbers(&[1, 4, 5]));
}

#[test]
fn an_alternate_goes_with_a_second_final_that_is_not_needed_after_all() {
    let mut draw = draw(DOUBLE, 2);
    draw.play(&[(1, 1), (2, 2)]);
    draw.run(mend(Mend::Alternate(Seed(2), entry("Alternate"))));
    assert_eq!(draw.refusal(won(2, 1)), Refusal::PlayedSince(numbers(&[3])));
    draw.run(report(2, Report::Won(Seed(1)), true));
    assert_eq!(table(&draw), "1:1 2:2");
}

#[test]
fn two_people_are_not_made_one_while_both_are_on_court() {
    let events = vec![
        event("A", SINGLE, &["Ann", "Bo"]),
        event("B", SINGLE, &["Anne", "Cy"]),
    ];
    let mut draw = open(Opening {
        events,
        courts: courts(2),
        ..Opening::default()
    });
    let merge = Command::RenamePerson(name("Anne"), name("Ann"));
    assert!(matches!(
        draw.refusal(merge.clone()),
        Refusal::EntrantBusy { .. }
    ));
    draw.run(Command::Hold(Number(2), true));
    draw.run(merge);
    draw.run(Command::Hold(Number(2), false));
    assert_eq!(draw.on_courts(), [1, 0]);
}
