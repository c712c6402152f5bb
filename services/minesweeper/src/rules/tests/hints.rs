//! Hints in words, on large boards, and past their effort.

use super::*;
use crate::rules::solver::hint_within;

/// A random board with every `step`th cell open, if it is free. Also returns the mines.
fn sampled(width: u32, height: u32, mines: u32, step: usize) -> (Session, Vec<bool>) {
    let layout = setup(width, height, mines, FirstMove::Safe)
        .lay(3, at(0, 0), &|| false)
        .unwrap();
    let mined: Vec<_> = layout
        .rows()
        .concat()
        .chars()
        .map(|symbol| symbol == '*')
        .collect();
    let cells = layout.size().whole().positions().zip(&mined).step_by(step);
    let mut session = Session::on(layout);
    cells
        .filter(|&(_, &mined)| !mined)
        .for_each(|(at, _)| reveal(&mut session, at));
    (session, mined)
}

#[test]
fn a_hint_gives_its_reason_in_words() {
    for (layout, reveals, reason) in [
        (
            "..*..*.",
            vec![at(0, 0), at(3, 0)],
            "(4, 0) is safe: a mine there would not fit the 1 at (3, 0) and the 1 at (1, 0).",
        ),
        (
            "..*..",
            vec![at(0, 0)],
            "(3, 0) is safe: a mine there would not fit the numbers and the mine total.",
        ),
        (
            "*.. ...",
            vec![at(2, 0)],
            "No cell is safe. (0, 0) is the best guess, with 50.0% risk.",
        ),
    ] {
        let mut session = session(layout);
        reveals.into_iter().for_each(|at| reveal(&mut session, at));
        assert_eq!(whole_hint(&session).to_string(), reason);
    }
}

#[test]
fn a_hint_before_the_first_move_knows_what_was_promised() {
    for (first_move, cell, reason) in [
        (FirstMove::Safe, at(0, 0), Reason::FirstMove),
        (FirstMove::NoGuess, at(4, 4), Reason::FirstMove),
        (FirstMove::Unprotected, at(0, 0), Reason::Guess(0.125)),
    ] {
        let hint = whole_hint(&Session::new(setup(8, 8, 8, first_move)));
        assert_eq!((hint.cell, hint.reason, hint.exact), (cell, reason, true));
        assert_eq!(hint.probabilities, [0.125; 64]);
    }
}

#[test]
fn an_area_gets_its_own_chances_and_its_own_safe_cell() {
    let mut session = session("..*...*...*..*");
    [0, 3, 8]
        .into_iter()
        .for_each(|x| reveal(&mut session, at(x, 0)));
    reveal(&mut session, at(11, 0));
    let area = |x, width| {
        hint(
            session.view(),
            Area {
                x,
                y: 0,
                width,
                height: 1,
            },
            &|| false,
        )
    };

    assert_eq!(area(0, 5).unwrap().cell, at(4, 0));
    assert_eq!(area(10, 3).unwrap().cell, at(12, 0));
    assert_eq!(area(10, 3).unwrap().probabilities, [1.0, 0.0, 0.0]);
    for (x, width) in [(0, 0), (12, 3), (u32::MAX, 2)] {
        assert_eq!(
            area(x, width),
            Err(Refusal::AreaOffBoard(session.view().size()))
        );
    }
}

#[test]
fn counts_far_beyond_f64_stay_exact() {
    let (session, _) = sampled(150, 150, 6_000, 131);
    let hint = whole_hint(&session);
    assert!(hint.exact);
    assert!((hint.probabilities.iter().sum::<f64>() - 6_000.0).abs() < 1e-6);
}

#[test]
fn past_its_effort_a_hint_says_so_and_is_never_wrongly_certain() {
    let (session, mined) = sampled(40, 40, 400, 3);
    for steps in [0, 3_000, 300_000] {
        let hint = hint_within(
            session.view(),
            session.view().size().whole(),
            steps,
            &|| false,
        )
        .unwrap();
        assert!(!hint.exact);
        assert!((hint.probabilities.iter().sum::<f64>() - 400.0).abs() < 10.0);
        for (&chance, &mined) in hint.probabilities.iter().zip(&mined) {
            assert!((0.0..=1.0).contains(&chance) && chance != f64::from(!mined));
        }
        assert!(!mined[(hint.cell.y * 40 + hint.cell.x) as usize]);
    }
}

#[test]
fn a_coin_toss_that_nothing_can_settle_is_taken_first() {
    let open_field = [
        "..........",
        "..*....*..",
        "....*.....",
        ".*....*...",
        "........*.",
        "...*......",
    ];
    let layout = ["*.*.......", "..*.......", "***......."]
        .iter()
        .chain(&open_field);
    let mut session = session(&layout.copied().collect::<Vec<_>>().join(" "));
    [at(0, 1), at(1, 1), at(1, 3), at(3, 1), at(3, 0)]
        .into_iter()
        .for_each(|at| reveal(&mut session, at));
    let mut hint = whole_hint(&session);
    while !matches!(hint.reason, Reason::Guess(_)) {
        reveal(&mut session, hint.cell);
        hint = whole_hint(&session);
    }
    assert_eq!((hint.cell, hint.reason), (at(0, 0), Reason::Guess(0.5)));
}
