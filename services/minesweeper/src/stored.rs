//! Keeps a session in the journal: its events, to and from their stored messages.

use std::time::SystemTime;

use umpire_kit::{Damage, Game, Snapshot};
use umpire_proto::minesweeper::{
    stored::v1::{self as stored, created::Board, event::Kind},
    v1::WatchSessionResponse,
};

use crate::{
    rules::{Event, FirstMove, Layout, Position, Session, Setup, Size, State, TimedSession},
    view,
};

/// Even opening every cell of a board this small takes less than a millisecond.
const QUICK_BOARD: u32 = 20_000;

impl Game for TimedSession {
    const KIND: &'static str = "minesweeper";
    const NOUN: &'static str = "session";
    /// A move for each cell of the largest board.
    const MAX_EVENTS: u32 = 1_000_000;

    type Event = stored::Event;
    type Update = WatchSessionResponse;

    fn start(event: stored::Event, _: SystemTime) -> Result<Self, Damage> {
        let Some(Kind::Created(created)) = event.kind else {
            return Err("it does not create a session".into());
        };
        let size = Size::new(created.width, created.height)?;
        let (session, seed) = match created.board.ok_or("it has no board")? {
            Board::Layout(bits) => {
                let layout =
                    Layout::from_bits(size, &bits).ok_or("its layout has the wrong size")?;
                (Session::on(layout), None)
            }
            Board::Random(random) => {
                let first_move = match random.first_move() {
                    stored::FirstMove::Safe => FirstMove::Safe,
                    stored::FirstMove::Opening => FirstMove::Opening,
                    stored::FirstMove::NoGuess => FirstMove::NoGuess,
                    stored::FirstMove::Unprotected => FirstMove::Unprotected,
                    stored::FirstMove::Unspecified => {
                        return Err("its first move is unknown".into());
                    }
                };
                (
                    Session::new(Setup::new(size, random.mines, first_move)?),
                    Some(random.seed),
                )
            }
        };
        Ok(Self::new(session, seed))
    }

    /// Decides each event anew, so that a damaged one is refused and never played.
    fn apply(&mut self, event: stored::Event, at: SystemTime) -> Result<(), Damage> {
        let event = match event.kind {
            Some(Kind::Revealed(stored::Revealed {
                cell: Some(cell),
                layout,
            })) => {
                lay(self, &layout)?;
                self.session.reveal(position(cell))?
            }
            Some(Kind::Chorded(cell)) => self.session.chord(position(cell))?,
            Some(Kind::Flagged(cell)) => self.session.set_flag(position(cell), true)?,
            Some(Kind::Unflagged(cell)) => self.session.set_flag(position(cell), false)?,
            Some(Kind::Hinted(_)) => Some(self.session.use_hint()?),
            _ => None,
        };
        self.play(event.ok_or("it is not a move")?, at);
        Ok(())
    }

    fn update(game: &Snapshot<Self>) -> WatchSessionResponse {
        view::update(game)
    }

    fn is_finished(&self) -> bool {
        self.session.state() != State::Playing
    }

    fn is_heavy(&self, event: &stored::Event) -> bool {
        let event = match event.kind {
            Some(Kind::Revealed(stored::Revealed {
                cell: Some(cell), ..
            })) => Event::Revealed(position(cell)),
            Some(Kind::Chorded(cell)) => Event::Chorded(position(cell)),
            _ => return false,
        };
        self.session.view().setup().size().count() > QUICK_BOARD && self.session.may_sweep(event)
    }

    fn weight(&self) -> usize {
        // Two bytes a cell for the view, one for the layout, and at most one for the changes.
        4 * self.session.view().setup().size().count() as usize
    }
}

/// The first event of a random board.
pub(crate) fn random_board(setup: Setup, seed: u64) -> stored::Event {
    let first_move = match setup.first_move() {
        FirstMove::Safe => stored::FirstMove::Safe,
        FirstMove::Opening => stored::FirstMove::Opening,
        FirstMove::NoGuess => stored::FirstMove::NoGuess,
        FirstMove::Unprotected => stored::FirstMove::Unprotected,
    };
    let random = stored::RandomBoard {
        mines: setup.mines(),
        first_move: first_move.into(),
        seed,
    };
    created(setup.size(), Board::Random(random))
}

/// The first event of a board that is played as given.
pub(crate) fn given_board(layout: &Layout) -> stored::Event {
    created(layout.size(), Board::Layout(layout.to_bits()))
}

/// A later event. The first reveal of a random board brings its `layout`.
pub(crate) fn event(event: Event, layout: Option<&Layout>) -> stored::Event {
    let cell = |Position { x, y }| stored::Cell { x, y };
    let kind = match event {
        Event::Revealed(at) => Kind::Revealed(stored::Revealed {
            cell: Some(cell(at)),
            layout: layout.map(Layout::to_bits).unwrap_or_default(),
        }),
        Event::Chorded(at) => Kind::Chorded(cell(at)),
        Event::Flagged(at) => Kind::Flagged(cell(at)),
        Event::Unflagged(at) => Kind::Unflagged(cell(at)),
        Event::Hinted => Kind::Hinted(stored::Hinted {}),
    };
    stored::Event { kind: Some(kind) }
}

/// Lays the mines that a reveal brings, if it is the first of a random board.
fn lay(game: &mut TimedSession, bits: &[u8]) -> Result<(), Damage> {
    let Some((setup, _)) = game.unlaid() else {
        return Ok(());
    };
    let layout = Layout::from_bits(setup.size(), bits);
    let layout = layout.filter(|layout| layout.mines() == setup.mines());
    game.session
        .lay(layout.ok_or("its layout does not fit the board")?);
    Ok(())
}

fn position(stored::Cell { x, y }: stored::Cell) -> Position {
    Position { x, y }
}

fn created(size: Size, board: Board) -> stored::Event {
    let created = stored::Created {
        width: size.width(),
        height: size.height(),
        board: Some(board),
    };
    stored::Event {
        kind: Some(Kind::Created(created)),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const CORNER: Position = Position { x: 0, y: 0 };

    fn one_mine_in_a_row() -> TimedSession {
        let setup = Setup::new(Size::new(4, 1).unwrap(), 1, FirstMove::Safe).unwrap();
        TimedSession::start(random_board(setup, 1), SystemTime::UNIX_EPOCH).unwrap()
    }

    #[test]
    fn the_clock_runs_from_the_first_reveal_and_never_backwards() {
        let layout = Layout::parse(&[".*.."]).unwrap();
        let mut game = one_mine_in_a_row();
        for (second, next, elapsed) in [
            (5, event(Event::Hinted, None), 0),
            (10, event(Event::Revealed(CORNER), Some(&layout)), 0),
            (14, event(Event::Hinted, None), 4),
            (2, event(Event::Hinted, None), 4),
            (17, event(Event::Revealed(Position { x: 3, y: 0 }), None), 7),
        ] {
            game.apply(next, SystemTime::UNIX_EPOCH + Duration::from_secs(second))
                .unwrap();
            assert_eq!(game.elapsed.as_secs(), elapsed);
        }
        // The mine is where the event put it, whatever the seed would give.
        assert_eq!(game.session.view().rows(), ["1*10"]);
    }

    #[test]
    fn only_a_move_that_may_sweep_a_large_board_is_heavy() {
        let at = |x, y| Position { x, y };
        let (reveal, chord) = (
            |x, y| Event::Revealed(at(x, y)),
            |x, y| Event::Chorded(at(x, y)),
        );
        // Mines wall off the corner, so that it is the last free cell to be opened.
        let mut rows = vec![".".repeat(200); 200];
        rows[0].replace_range(..2, ".*");
        rows[1].replace_range(..2, "**");
        rows[9].replace_range(9..10, "*");
        let layout = Layout::parse(&rows).unwrap();
        let setup = Setup::new(layout.size(), 4, FirstMove::Safe).unwrap();
        let mut game = TimedSession::start(random_board(setup, 1), SystemTime::UNIX_EPOCH).unwrap();
        for (next, is_heavy, is_played) in [
            (reveal(9, 8), true, true),
            (reveal(0, 0), false, false),
            (reveal(1, 0), true, false),
            (reveal(99, 99), true, false),
            (reveal(999, 0), false, false),
            (Event::Flagged(at(9, 9)), false, true),
            (chord(9, 8), true, true),
            (reveal(0, 0), true, true),
        ] {
            let stored = event(next, Some(&layout));
            assert_eq!(game.is_heavy(&stored), is_heavy, "{next:?}");
            if is_played {
                game.apply(stored, SystemTime::UNIX_EPOCH).unwrap();
            }
        }
        assert_eq!(game.session.state(), State::Won);
        assert!(!one_mine_in_a_row().is_heavy(&event(reveal(0, 0), None)));
    }

    #[test]
    fn an_event_that_makes_no_sense_is_damage() {
        let two_mines = Layout::parse(&[".**."]).unwrap();
        for damaged in [
            stored::Event::default(),
            given_board(&two_mines),
            event(Event::Revealed(CORNER), None),
            event(Event::Revealed(CORNER), Some(&two_mines)),
            event(Event::Flagged(Position { x: 4, y: 0 }), None),
            event(Event::Unflagged(CORNER), None),
            event(Event::Chorded(CORNER), None),
        ] {
            let applied = one_mine_in_a_row().apply(damaged.clone(), SystemTime::UNIX_EPOCH);
            assert!(applied.is_err(), "{damaged:?}");
        }
    }
}
