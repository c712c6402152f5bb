//! Reveals, flags and chords.

use super::*;

/// Plays moves such as `r0,0` (reveal), `c` (chord), `f` (flag) and `u` (unflag).
fn play(layout: &str, moves: &str) -> Result<Session, Refusal> {
    let mut session = session(layout);
    for step in moves.split_whitespace() {
        let (x, y) = step[1..].split_once(',').unwrap();
        let at = at(x.parse().unwrap(), y.parse().unwrap());
        let event = match &step[..1] {
            "r" => session.reveal(at),
            "c" => session.chord(at),
            kind => session.set_flag(at, kind == "f"),
        };
        event?.map(|event| session.apply(event));
    }
    Ok(session)
}

#[test]
fn moves_change_the_board_as_players_expect() {
    use State::*;
    for (layout, moves, view, state, counted) in [
        (".", "r0,0", "0", Won, 1),
        ("... ...", "r2,1", "000 000", Won, 1),
        ("*** *.* ***", "r1,1", "*** *8* ***", Won, 1),
        ("...*..", "r0,0", "001###", Playing, 1),
        (". . * .", "r0,0 r0,3", "0 1 * 1", Won, 2),
        ("..*.*.", "r0,0 r2,0", "01*#*#", Lost(at(2, 0)), 2),
        // An open or a flagged cell is left alone, by a reveal and by a spreading zero.
        ("..*.", "r0,0 r0,0 f2,0 r2,0", "01F#", Playing, 2),
        ("....*", "f2,0 r0,0", "00F##", Playing, 2),
        ("....*", "f2,0 r0,0 u2,0 r2,0", "0001*", Won, 4),
        ("..*.", "f0,0 f0,0 u1,0", "F###", Playing, 1),
        // Flags never win.
        (".*.", "r0,0 f1,0", "1F#", Playing, 2),
        ("*.. ... ...", "r1,1 f0,0 c1,1", "*10 110 000", Won, 3),
        (
            "*.. ... ..*",
            "r1,0 f0,0 c1,0 c1,0",
            "F10 121 ###",
            Playing,
            3,
        ),
        (
            "*.. ... ...",
            "r1,0 f0,1 c1,0",
            "*10 F10 000",
            Lost(at(0, 0)),
            3,
        ),
    ] {
        let session = play(layout, moves).unwrap();
        assert_eq!(session.view().rows(), rows(view), "{layout}: {moves}");
        assert_eq!(
            (session.state(), session.moves()),
            (state, counted),
            "{layout}: {moves}"
        );
    }
}

#[test]
fn illegal_moves_are_refused() {
    let chord = |flags| Refusal::ChordFlags {
        at: at(1, 0),
        number: 1,
        flags,
    };
    for (moves, refusal) in [
        (
            "r3,0",
            Refusal::OffBoard {
                field: "x",
                given: 3,
                last: 2,
            },
        ),
        (
            "f0,2",
            Refusal::OffBoard {
                field: "y",
                given: 2,
                last: 1,
            },
        ),
        ("r1,0 f1,0", Refusal::FlagOnOpenCell(at(1, 0))),
        ("c1,0", Refusal::ChordOnCoveredCell(at(1, 0))),
        ("r1,0 c1,0", chord(0)),
        ("r1,0 f0,0 f0,1 c1,0", chord(2)),
        ("r0,0 r1,0", Refusal::Over),
        ("r2,0 r0,1 f0,0", Refusal::Over),
    ] {
        assert_eq!(play("*.. ...", moves).unwrap_err(), refusal, "{moves}");
    }
}

#[test]
fn three_bv_is_told_only_at_the_end() {
    let layout = "...*.*..";
    assert_eq!(play(layout, "r0,0").unwrap().three_bv(), None);
    for (moves, cleared) in [
        ("r3,0", 0),
        ("r2,0 r3,0", 0),
        ("r0,0 r4,0 r3,0", 2),
        ("r0,0 r4,0 r7,0", 3),
    ] {
        let three_bv = play(layout, moves).unwrap().three_bv();
        assert_eq!(three_bv, Some(ThreeBv { total: 3, cleared }), "{moves}");
    }
}

#[test]
fn changes_are_the_smallest_rectangle() {
    let mut session = play("*.*. .... ....", "r3,2").unwrap();
    let changes = session.apply(Event::Revealed(at(2, 0))).unwrap();
    assert_eq!(
        (changes.corner, changes.rows),
        (at(0, 0), vec!["*.*".to_owned()])
    );

    let mut session = play("*... ....", "r2,1").unwrap();
    let changes = session.apply(Event::Flagged(at(0, 1))).unwrap();
    assert_eq!(
        (changes.corner, changes.rows),
        (at(0, 1), vec!["F".to_owned()])
    );
    assert_eq!(session.apply(Event::Hinted), None);
}

#[test]
fn a_million_cells_open_in_one_move() {
    let mut layout = vec![".".repeat(1_000); 1_000];
    layout[500].replace_range(500..501, "*");
    let mut session = Session::on(Layout::parse(&layout).unwrap());
    reveal(&mut session, at(0, 0));
    assert_eq!(
        (session.state(), session.three_bv().unwrap().total),
        (State::Won, 1)
    );
}
