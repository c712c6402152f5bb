use std::collections::BTreeSet;

use super::*;

fn members(draw: &Draw) -> Vec<Vec<u32>> {
    let event = draw.event(E);
    let seeds = |group| event.members(group).iter().map(|it| it.0).collect();
    (1..=event.group_count()).map(seeds).collect()
}

/// The group and the place on each line of the knockout; none for a bye.
fn lines(draw: &Draw) -> Vec<Option<(u32, u32)>> {
    let sources = draw.numbers().flat_map(|it| draw.fixture(it).sources);
    let line = |source| match source {
        Source::Place { group, place } => Some(Some((group, place))),
        Source::Bye => Some(None),
        _ => None,
    };
    sources.filter_map(line).collect()
}

#[test]
fn seeds_snake_across_groups_and_fill_boxes_from_the_top() {
    assert_eq!(
        members(&club_draw(groups(3, 1), 10, 0)),
        [vec![1, 6, 7], vec![2, 5, 8], vec![3, 4, 9, 10]]
    );
    assert_eq!(
        members(&club_draw(groups(3, 0), 10, 0)),
        [vec![1, 2, 3, 4], vec![5, 6, 7], vec![8, 9, 10]]
    );
}

#[test]
fn byes_go_to_the_best_places_and_a_groups_qualifiers_meet_as_late_as_can_be() {
    for (count, each) in (1..=12)
        .flat_map(|it| (1..=5).map(move |each| (it, each)))
        .skip(1)
    {
        let lines = lines(&club_draw(
            groups(count, each),
            (count * each.max(2)) as usize,
            0,
        ));
        let all: BTreeSet<_> = lines.iter().flatten().collect();
        assert_eq!(
            (all.len() as u32, lines.iter().flatten().count()),
            (count * each, all.len())
        );

        let (mut resting, mut playing, mut winners_meeting) = (Vec::new(), Vec::new(), 0);
        for pair in lines.as_chunks().0 {
            match *pair {
                [Some((_, one)), Some((_, other))] => {
                    playing.extend([one, other]);
                    winners_meeting += u32::from((one, other) == (1, 1));
                }
                [Some((_, place)), None] | [None, Some((_, place))] => resting.push(place),
                [None, None] => panic!("two byes meet"),
            }
        }
        assert!(
            resting.iter().max() <= playing.iter().min(),
            "{count} by {each}"
        );
        assert!(each == 1 || winners_meeting == 0, "{count} by {each}");

        // The bracket is cut into the fewest equal parts that could each hold one of a group.
        for part in lines.chunks(lines.len() / each.next_power_of_two() as usize) {
            let groups: BTreeSet<_> = part.iter().flatten().map(|it| it.0).collect();
            assert_eq!(
                groups.len(),
                part.iter().flatten().count(),
                "{count} by {each}"
            );
        }
    }
}

#[test]
fn qualifiers_go_through_as_each_group_ends() {
    let mut draw = club_draw(groups(2, 2), 8, 0);
    draw.play_where(|it| it.group == 1);
    assert_eq!(draw.pairings(3), ["1 v ?", "? v 4"]);
    assert!(draw.standing(4).qualified && !draw.standing(5).qualified);
    draw.play_to_form();
    assert_eq!(draw.pairings(3), ["1 v 3", "2 v 4"]);
    assert_eq!(draw.champion(E), Some(Seed(1)));
    let places = [1, 2, 3, 4, 5].map(|it| draw.standing(it).knockout_place);
    assert_eq!(places, [Some(1), Some(2), Some(3), Some(3), None]);
}

#[test]
fn a_dead_heat_waits_for_the_organiser() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    for (winner, loser) in [(1, 4), (4, 5), (5, 1)] {
        draw.run(won(draw.meeting(winner, loser), winner));
    }
    draw.play_where(|it| it.group == 2);
    assert_eq!(draw.pairing(7), "? v 2");
    draw.run(settle(&[5, 1, 4], false));
    assert_eq!(draw.pairing(7), "5 v 2");
    draw.play(&[(7, 5)]);
    assert_eq!(
        draw.refusal(settle(&[4, 1, 5], false)),
        Refusal::WouldLosePlay(numbers(&[7]))
    );
    draw.run(settle(&[4, 1, 5], true));
    assert!(draw.pairing(7) == "4 v 2" && !draw.is_finished());
}

#[test]
fn a_correction_needs_a_cascade_only_if_it_changes_who_played_on() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    draw.play_to_form();
    draw.run(won(draw.meeting(4, 5), 5));
    assert!(draw.is_finished());
    let upset = |cascade| report(draw.meeting(1, 5), Report::Won(Seed(5)), cascade);
    assert_eq!(
        draw.refusal(upset(false)),
        Refusal::PlayedSince(numbers(&[7]))
    );
    draw.run(upset(true));
    assert_eq!(draw.pairing(7), "5 v 2");
}

#[test]
fn a_late_entrant_reopens_their_group_and_no_other() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    draw.play_where(|it| it.group > 0);
    draw.run(mend(Mend::Add(entry("Late"), None)));
    assert_eq!(
        (&members(&draw)[1][..], &*draw.pairing(7)),
        (&[2, 3, 6, 7][..], "1 v ?")
    );
    draw.play(&[(8, 7), (9, 7), (10, 7)]);
    assert_eq!(draw.pairing(7), "1 v 7");
}

#[test]
fn a_lucky_loser_stands_in_only_while_they_have_not_qualified() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    draw.play_where(|it| it.group > 0);
    draw.run(mend(Mend::LuckyLoser(Seed(2), Seed(4))));
    assert_eq!(draw.pairing(7), "1 v 4");
    draw.run(report(draw.meeting(1, 4), Report::Won(Seed(4)), true));
    assert_eq!(draw.pairing(7), "4 v 2");
}

#[test]
fn two_entrants_swap_groups() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    draw.run(mend(Mend::Swap(Seed(4), Seed(6))));
    assert_eq!(members(&draw), [[1, 5, 6], [2, 3, 4]]);
    draw.play_to_form();
    assert_eq!(draw.order(), [1, 5, 6, 2, 3, 4]);
}

#[test]
fn a_league_counts_its_own_points_and_calls_no_match() {
    let league = Groups {
        points: LeaguePoints {
            win: 3,
            tie: 2,
            set: 1,
            played: 1,
        },
        deadline: Some(minute(600)),
        ..Groups::default()
    };
    let mut draw = club_draw(Format::Groups(league), 3, 2);
    assert_eq!(draw.on_courts(), [0, 0]);
    draw.run(scored(
        draw.meeting(1, 2),
        Report::Won(Seed(2)),
        "6-4 3-6 6-1",
    ));
    draw.run(report(draw.meeting(1, 3), Report::Walkover(Seed(1)), false));
    draw.run(scored(draw.meeting(2, 3), Report::AsScored, "6-4 4-6"));
    let points = [1, 2, 3].map(|it| draw.standing(it).points);
    assert_eq!(
        points,
        [(1 + 1) + (3 + 2 + 1), (3 + 2 + 1) + (2 + 1 + 1), 2 + 1 + 1]
    );
}

#[test]
fn groups_have_about_four_entrants_unless_the_organiser_says() {
    let count = |entrants| members(&club_draw(groups(0, 0), entrants, 0)).len();
    assert_eq!([2, 5, 6, 9, 10, 16].map(count), [1, 1, 2, 2, 3, 4]);
}

#[test]
fn a_late_entrant_may_choose_a_group_and_the_knockout_follows_their_matches() {
    let joining = |group| {
        let late = Entry {
            group,
            ..entry("Late")
        };
        mend(Mend::Add(late, None))
    };
    let mut draw = club_draw(groups(2, 1), 8, 0);
    assert!(matches!(
        draw.refusal(joining(3)),
        Refusal::Unworkable("group", _)
    ));
    draw.run(joining(1));
    let theirs = draw.matches_of(E, Seed(9));
    let rounds: Vec<_> = theirs.iter().map(|&it| draw.fixture(it).round).collect();
    assert_eq!(
        (rounds, draw.pairings(7)),
        (vec![3, 4, 5, 6], vec!["? v ?".into()])
    );
    assert_eq!(members(&draw)[0], [1, 4, 5, 8, 9]);
}

#[test]
fn nobody_is_removed_from_a_group_of_two() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    draw.run(mend(Mend::Remove(Seed(5))));
    let refusal = draw.refusal(mend(Mend::Remove(Seed(4))));
    assert!(matches!(refusal, Refusal::Unworkable("seed", _)));
}

#[test]
fn alternates_who_come_straight_into_the_knockout_have_no_place_in_a_group() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    draw.play_where(|it| it.group > 0);
    draw.run(mend(Mend::Alternate(Seed(1), entry("Ann"))));
    draw.run(mend(Mend::Alternate(Seed(2), entry("Bo"))));
    let row = draw.standing(7);
    assert_eq!((row.place, row.heat, row.qualified), (None, None, true));
}

#[test]
fn settling_one_dead_heat_leaves_another_of_its_size() {
    let mut draw = club_draw(groups(2, 1), 6, 0);
    for (winner, loser) in [(1, 4), (4, 5), (5, 1), (2, 3), (3, 6), (6, 2)] {
        draw.run(won(draw.meeting(winner, loser), winner));
    }
    draw.run(settle(&[5, 1, 4], false));
    assert_eq!(draw.pairing(7), "5 v ?");
}

#[test]
fn a_withdrawal_after_the_last_match_moves_someone_only_in_a_league_and_after_a_walkover() {
    for (qualifiers, upset, due) in [
        (2, Report::Walkover(Seed(4)), [1, 2, 3, 4]),
        (0, Report::Walkover(Seed(4)), [2, 3, 4, 1]),
        (0, Report::Won(Seed(4)), [1, 2, 3, 4]),
    ] {
        let mut draw = club_draw(groups(1, qualifiers), 4, 0);
        draw.run(report(draw.meeting(1, 4), upset, false));
        draw.play_where(|it| it.group > 0);
        assert_eq!(draw.order(), [1, 2, 3, 4]);
        draw.run(withdraw(Seed(1)));
        assert_eq!(draw.order(), due, "{upset:?}");
    }
}

#[test]
fn whoever_leaves_a_group_unfinished_is_last_in_it() {
    let mut draw = club_draw(groups(1, 2), 4, 0);
    for (winner, loser) in [(1, 2), (1, 3), (2, 3), (2, 4), (4, 3)] {
        draw.run(won(draw.meeting(winner, loser), winner));
    }
    draw.run(withdraw(Seed(1)));
    assert_eq!(draw.order(), [2, 4, 3, 1]);
}

#[test]
fn a_leagues_champion_tops_its_first_box_having_won_something() {
    let mut draw = club_draw(groups(2, 0), 4, 0);
    draw.play_to_form();
    assert_eq!(draw.champion(E), Some(Seed(1)));
    draw.run(report(draw.meeting(1, 2), Report::BothAbsent, false));
    draw.run(settle(&[2, 1], false));
    assert_eq!(draw.champion(E), None);
}
