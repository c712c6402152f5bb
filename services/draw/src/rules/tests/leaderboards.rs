//! How the people of a social evening stand, and what sitting out earns.

use super::*;

fn timed(social: Social) -> Social {
    Social {
        points: None,
        ..social
    }
}

fn crediting(credit: Credit, rounds: u32) -> Social {
    Social {
        credit,
        ..americano(rounds)
    }
}

/// Everybody's credit, lowest first.
fn credits(draw: &Draw) -> Vec<u32> {
    let mut credits: Vec<_> = draw.standings(E).iter().map(|it| it.credit).collect();
    credits.sort_unstable();
    credits
}

#[test]
fn those_level_on_points_go_by_wins_and_then_by_difference() {
    let mut draw = evening(timed(with(Partners::Fixed, mexicano(2))), 6, 0);
    score_round(&mut draw, 0, &["10-8", "10-5", "10-20"]);
    let rows = Vec::from_iter(
        draw.standings(E)
            .iter()
            .map(|it| (it.seed.0, it.decided_by)),
    );
    let (wins, difference) = (
        Some(Decider::Wins),
        Some(Decider::TieBreak(TieBreak::GameDifference)),
    );
    assert_eq!(
        rows,
        [
            (6, None),
            (3, difference),
            (1, difference),
            (5, wins),
            (2, None),
            (4, None)
        ]
    );
}

#[test]
fn half_of_a_timed_match_is_half_of_that_rounds_average() {
    let mut draw = evening(timed(crediting(Credit::Half, 2)), 9, 0);
    score_round(&mut draw, 0, &["10-20", "5-5"]);
    assert_eq!(credits(&draw)[7..], [0, 10]);
}

#[test]
fn the_average_is_given_for_each_turn_out() {
    let mut draw = evening(crediting(Credit::Average, 10), 5, 0);
    (0..10).for_each(|round| score_round(&mut draw, round, &["12"]));
    assert_eq!(credits(&draw), [24; 5]);
}

#[test]
fn a_side_whose_opponents_do_not_come_has_sat_out() {
    let mut draw = evening(crediting(Credit::Half, 1), 4, 0);
    draw.run(report(1, Report::SideWalkover(Side::Two), false));
    let credit = |side| {
        Vec::from_iter(
            draw[Number(1)]
                .slot(side)
                .seeds()
                .map(|it| draw.standing(it.0).credit),
        )
    };
    assert_eq!(Side::BOTH.map(credit), [[0, 0], [12, 12]]);
}

#[test]
fn so_have_the_other_three_of_a_match_that_someone_leaves() {
    let mut draw = evening(crediting(Credit::Half, 1), 8, 0);
    draw.run(scored(1, Report::AsScored, "14"));
    let leaver = draw[Number(2)].entrants().next().unwrap();
    draw.run(withdraw(leaver));
    assert_eq!(credits(&draw), [0, 0, 0, 0, 0, 12, 12, 12]);
}
