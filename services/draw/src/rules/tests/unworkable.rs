//! Events that a format cannot be played with, and what the organiser is told.

use super::*;

#[track_caller]
fn check(format: Format, entrants: usize, change: impl FnOnce(&mut NewEvent), due: &str) {
    let mut opening = club_opening(format, entrants, 0);
    change(&mut opening.events[0]);
    let said = Draw::default().refusal(Command::Open(opening)).to_string();
    assert!(said.ends_with(due), "{said}");
}

fn in_groups(groups: &[u32]) -> impl FnOnce(&mut NewEvent) {
    move |event| {
        let entries = event.lineup.entries.iter_mut();
        entries
            .zip(groups)
            .for_each(|(it, &group)| it.group = group);
    }
}

#[test]
fn an_entry_has_to_suit_the_format() {
    let rotating = Format::Social(americano(0));
    check(SINGLE, 4, in_groups(&[1]), "but the event has none");
    check(
        rotating,
        4,
        |it| it.lineup.entries[0].pool = 1,
        "only for mixed partners",
    );
    check(
        rotating,
        4,
        |it| it.lineup.entries[0] = entry("Ann / Bo"),
        "or choose fixed teams",
    );
}

#[test]
fn a_social_evening_says_what_to_do_with_too_few_or_too_many() {
    let of = |partners| Format::Social(with(partners, mexicano(1)));
    check(
        of(Partners::Rotating),
        3,
        |_| (),
        "or play singles in a round robin",
    );
    check(
        of(Partners::Fixed),
        1,
        |_| (),
        "takes 2 to 128 teams, not 1",
    );
    check(
        of(Partners::Rotating),
        130,
        |_| (),
        "split them into two events",
    );
    check(
        of(Partners::Mixed),
        4,
        |it| it.lineup.entries[1].pool = 1,
        "in each pool, not 3 and 1",
    );
    assert_eq!(
        club_draw(of(Partners::Rotating), 128, 0).in_round(0).len(),
        32
    );
}

#[test]
fn groups_need_their_entrants_and_their_knockout_its_qualifiers() {
    let third_of_three = Format::Groups(Groups {
        count: 3,
        qualifiers: 1,
        third_place: true,
        ..Groups::default()
    });
    check(
        groups(2, 1),
        4,
        in_groups(&[1, 2]),
        "to everybody, or to nobody",
    );
    check(
        groups(2, 1),
        4,
        in_groups(&[1, 1, 2, 3]),
        "to everybody, or to nobody",
    );
    check(
        groups(2, 1),
        4,
        in_groups(&[1, 1, 1, 2]),
        "and group 2 has 1",
    );
    check(groups(1, 1), 4, |_| (), "let 2 qualify, or make 2 groups");
    check(
        third_of_three,
        6,
        |_| (),
        "needs 4 qualifiers in all, not 3",
    );
}

#[test]
fn matches_that_can_end_level_are_only_for_a_table() {
    let level = |event: &mut NewEvent| event.settings.tennis_format = "SET1-S:P24".into();
    for format in [SINGLE, groups(2, 1)] {
        check(format, 4, level, "such as SET1-S:P21");
    }
    for format in [ROUND_ROBIN, groups(2, 0), swiss(2)] {
        let mut opening = club_opening(format, 4, 0);
        level(&mut opening.events[0]);
        assert_eq!(open(opening).tennis_format(Number(1)), "SET1-S:P24");
    }
}
