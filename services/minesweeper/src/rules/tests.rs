//! Tests of the rules as a whole, through what a player can do and see.

mod boards;
mod brute_force;
mod hints;
mod play;

use super::*;

fn at(x: u32, y: u32) -> Position {
    Position { x, y }
}

fn setup(width: u32, height: u32, mines: u32, first_move: FirstMove) -> Setup {
    Setup::new(Size::new(width, height).unwrap(), mines, first_move).unwrap()
}

/// Splits a board written on one line, with a space between rows.
fn rows(board: &str) -> Vec<&str> {
    board.split(' ').collect()
}

fn session(layout: &str) -> Session {
    Session::on(Layout::parse(&rows(layout)).unwrap())
}

/// Opens a cell, unless the rules say that there is nothing to do.
fn reveal(session: &mut Session, at: Position) {
    if let Ok(Some(event)) = session.reveal(at) {
        session.apply(event);
    }
}

fn whole_hint(session: &Session) -> Hint {
    hint(session.view(), session.view().size().whole(), &|| false).unwrap()
}

/// Follows hints to the end of the game, and returns how many of them were guesses.
fn play_out(session: &mut Session) -> usize {
    let mut guesses = 0;
    while session.state() == State::Playing {
        let hint = whole_hint(session);
        guesses += usize::from(matches!(hint.reason, Reason::Guess(_)));
        let cells = session.view().size().whole().positions();
        for (at, chance) in cells.zip(hint.probabilities) {
            if chance == 0.0 {
                reveal(session, at);
            }
        }
        reveal(session, hint.cell);
    }
    guesses
}
