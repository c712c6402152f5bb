//! Minesweeper's generator and solver, in this process.

mod boards;
mod hints;

use anyhow::Result;
use umpire_minesweeper::rules::{Position, Reason, Session, State, hint};

use crate::frame::{Bench, Line};

pub(crate) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    let mut lines = boards::run(bench).await?;
    lines.extend(hints::on_the_corpus(bench).await?);
    lines.push(hints::win_rate(bench)?);
    Ok(lines)
}

/// Opens a cell, unless it is open or the game is over.
fn reveal(session: &mut Session, at: Position) {
    if let Ok(Some(event)) = session.reveal(at) {
        session.apply(event);
    }
}

/// Plays as `--autoplay` does, and returns whether the game was won and how often it guessed.
fn autoplay(mut session: Session, first: Position) -> Result<(bool, usize)> {
    let board = session.view().setup().size().whole();
    let mut guesses = 0;
    reveal(&mut session, first);
    while session.state() == State::Playing {
        let hint = hint(session.view(), board, &|| false)?;
        guesses += usize::from(matches!(hint.reason, Reason::Guess(_)));
        reveal(&mut session, hint.cell);
        for (at, chance) in board.positions().zip(hint.probabilities) {
            if chance == 0.0 {
                reveal(&mut session, at);
            }
        }
    }
    Ok((session.state() == State::Won, guesses))
}
