//! From one cycle of a box league to the next.

use super::*;

/// The next boxes from the top, as "1 2 4 | 3 5 6".
fn next(draw: &Draw, promoted: Option<u32>, force: bool) -> Result<String, Refusal> {
    let (_, ladder) = draw.next_cycle(Cycle { promoted, force }, START)?.remove(0);
    let boxes = ladder
        .chunk_by(|a, b| a.1 == b.1)
        .zip(1..)
        .map(|(rows, number)| {
            assert_eq!(rows[0].1, number);
            Vec::from_iter(rows.iter().map(|it| it.0.to_string())).join(" ")
        });
    Ok(Vec::from_iter(boxes).join(" | "))
}

fn played(boxes: u32, entrants: usize) -> Draw {
    let mut draw = club_draw(groups(boxes, 0), entrants, 0);
    draw.play_to_form();
    draw
}

#[test]
fn a_cycle_has_to_be_over_and_decided_unless_it_is_forced() {
    let unplayed = club_draw(groups(3, 0), 9, 0);
    assert_eq!(next(&unplayed, None, false), Err(Refusal::CycleUnfinished));

    let (mut draw, due) = (played(3, 9), "1 2 4 | 3 5 7 | 6 8 9");
    assert_eq!(next(&draw, None, false).unwrap(), due);
    draw.run(won(draw.meeting(4, 6), 6));
    assert_eq!(next(&draw, None, false), Err(Refusal::CycleTied(2)));
    assert_eq!(next(&draw, None, true).unwrap(), due);
}

#[test]
fn at_the_deadline_the_tables_count_as_they_stand() {
    for (deadline, due) in [(1, Refusal::CycleUnfinished), (0, Refusal::CycleTied(1))] {
        let league = Groups {
            count: 2,
            deadline: Some(minute(deadline)),
            ..Groups::default()
        };
        let draw = club_draw(Format::Groups(league), 6, 0);
        assert_eq!(next(&draw, None, false), Err(due));
    }
}

#[test]
fn two_go_up_from_boxes_of_five_and_never_more_than_a_box_can_give() {
    assert_eq!(
        next(&played(2, 10), None, false).unwrap(),
        "1 2 3 6 7 | 4 5 8 9 10"
    );
    assert_eq!(next(&played(2, 5), Some(2), false).unwrap(), "1 4 5 | 2 3");
    for (draw, promoted) in [(played(2, 5), 3), (played(3, 9), 2)] {
        let refusal = next(&draw, Some(promoted), false);
        assert!(matches!(refusal, Err(Refusal::Unworkable("promoted", _))));
    }
}

#[test]
fn the_ladder_is_cut_afresh_only_if_withdrawals_leave_someone_alone() {
    for (mut draw, leavers, due) in [
        (played(3, 6), &[3][..], "1 2 4 | 5 6"),
        (played(2, 8), &[3, 4], "1 5 | 2 6 7 8"),
    ] {
        for &seed in leavers {
            draw.run(withdraw(Seed(seed)));
        }
        assert_eq!(next(&draw, None, false).unwrap(), due);
    }
}
