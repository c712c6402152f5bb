//! Layouts, given and random.

use std::collections::HashMap;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn lay(setup: Setup, seed: u64, first: Position) -> Layout {
    setup.lay(seed, first, &|| false).unwrap()
}

fn opened(setup: Setup, seed: u64, first: Position) -> Session {
    let mut session = Session::new(setup);
    session.lay(lay(setup, seed, first));
    reveal(&mut session, first);
    session
}

#[test]
fn bad_layouts_are_refused() {
    let long = ".".repeat(1_001);
    for (layout, refusal) in [
        ("", Refusal::LayoutSize),
        (&long, Refusal::LayoutSize),
        (&vec!["."; 1_001].join(" "), Refusal::LayoutSize),
        (
            ".. .",
            Refusal::RaggedLayout {
                y: 1,
                given: 1,
                width: 2,
            },
        ),
        (
            ".. .é",
            Refusal::LayoutSymbol {
                found: 'é',
                at: at(1, 1),
            },
        ),
        ("** **", Refusal::LayoutFull),
    ] {
        assert_eq!(Layout::parse(&rows(layout)), Err(refusal));
    }
}

#[test]
fn stored_bits_keep_their_meaning() {
    let layout = Layout::parse(&["*..*.", "....*"]).unwrap();
    assert_eq!(layout.to_bits(), [0b1001, 0b10]);
    assert_eq!(Layout::from_bits(layout.size(), &[0b1001]), None);
}

#[test]
fn mines_must_leave_room_for_the_first_move() {
    use FirstMove::*;
    for (width, height, first_move, most) in [
        (1, 1, Safe, 0),
        (9, 9, Unprotected, 80),
        (9, 9, Opening, 72),
        (1, 9, NoGuess, 6),
        (2, 2, Opening, 0),
    ] {
        let size = Size::new(width, height).unwrap();
        assert!(Setup::new(size, most + 1, first_move).is_err());
        for first in size.whole().positions() {
            assert_eq!(
                lay(setup(width, height, most, first_move), 1, first).mines(),
                most
            );
        }
    }
}

#[test]
fn every_layout_that_spares_the_first_cell_is_equally_likely() {
    let mut seen = HashMap::<_, f64>::new();
    for seed in 0..3_000 {
        *seen
            .entry(lay(setup(3, 2, 2, FirstMove::Safe), seed, at(1, 0)).rows())
            .or_default() += 1.0;
    }
    let chi_squared: f64 = seen
        .values()
        .map(|count| (count - 300.0).powi(2) / 300.0)
        .sum();
    assert_eq!(seen.len(), 10);
    // The 99.9th percentile for nine degrees of freedom.
    assert!(chi_squared < 27.9, "{chi_squared}");
}

#[test]
fn an_unprotected_first_move_can_lose() {
    let lost = |&seed: &u64| {
        opened(setup(2, 1, 1, FirstMove::Unprotected), seed, at(0, 0)).state() != State::Won
    };
    assert!((30..70).contains(&(0..100).filter(lost).count()));
}

#[test]
fn no_guess_boards_need_no_guess() {
    for (width, height, mines, boards) in [
        (1, 1, 0, 1),
        (1, 30, 9, 5),
        (9, 9, 10, 30),
        (9, 9, 72, 10),
        (6, 6, 16, 30),
        (30, 16, 99, 3),
        (30, 16, 170, 2),
    ] {
        let setup = setup(width, height, mines, FirstMove::NoGuess);
        for seed in 0..boards {
            let first = at(seed * 7 % width, seed * 5 % height);
            let layout = lay(setup, seed.into(), first);
            assert_eq!(layout.mines(), mines);
            assert_eq!(layout, lay(setup, seed.into(), first));

            let mut session = opened(setup, seed.into(), first);
            assert_eq!(
                play_out(&mut session),
                0,
                "{:?} from {first}",
                layout.rows()
            );
            assert_eq!(session.state(), State::Won);
        }
    }
}

#[test]
fn a_board_that_must_force_a_guess_is_never_served() {
    // In two rows, a column with one mine is always a coin toss.
    let refusal = setup(6, 2, 1, FirstMove::NoGuess).lay(1, at(0, 0), &|| false);
    assert_eq!(refusal, Err(Refusal::NoBoardFound(at(0, 0))));
}

#[test]
fn generation_stops_when_it_is_cancelled() {
    assert!(
        setup(30, 16, 99, FirstMove::NoGuess)
            .lay(1, at(0, 0), &|| true)
            .is_err()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn the_first_move_gets_what_it_was_promised(
        (width, height) in (3..9u32, 3..9u32), density in 0..=100u32, (x, y) in (0..9u32, 0..9u32), seed: u64,
    ) {
        let first = at(x % width, y % height);
        let face = |first_move, spared| {
            let mines = (width * height - spared) * density / 100;
            let session = opened(setup(width, height, mines, first_move), seed, first);
            session.view().rows()[first.y as usize].as_bytes()[first.x as usize]
        };
        prop_assert!(face(FirstMove::Safe, 1).is_ascii_digit());
        prop_assert_eq!(face(FirstMove::Opening, 9), b'0');
    }

    #[test]
    fn any_text_is_refused_or_read_back(text in prop::collection::vec("[.*]{0,3}|[.*]{3}|\\PC{0,3}", 0..4)) {
        if let Ok(layout) = Layout::parse(&text) {
            prop_assert_eq!(layout.rows(), text);
            prop_assert_eq!(Layout::from_bits(layout.size(), &layout.to_bits()), Some(layout));
        }
    }
}
