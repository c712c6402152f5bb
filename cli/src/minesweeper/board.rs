//! The terminal's copy of a session, kept up to date from changes.

use umpire_proto::minesweeper::v1::{Area, Changes, GetHintResponse, Session, State};

#[derive(Default)]
pub(super) struct Board {
    /// Without its rows.
    pub(super) session: Session,
    faces: Vec<Vec<u8>>,
    /// The cell to keep in sight when the board is larger than the screen.
    pub(super) focus: (u32, u32),
}

impl Board {
    /// Takes in a whole session, or the changes since the last version.
    pub(super) fn update(&mut self, session: Option<Session>, changes: Option<Changes>) {
        self.session = session.unwrap_or_default();
        if !self.session.rows.is_empty() {
            self.faces = self
                .session
                .rows
                .drain(..)
                .map(String::into_bytes)
                .collect();
        }
        let Some(changes) = changes else { return };
        let (x, y) = (changes.x(), changes.y());
        for (row, changed) in self.faces.iter_mut().skip(y as usize).zip(&changes.rows) {
            let faces = row.iter_mut().skip(x as usize).zip(changed.bytes());
            faces
                .filter(|&(_, new)| new != b'.')
                .for_each(|(face, new)| *face = new);
        }
        self.focus = self
            .session
            .exploded
            .map_or((x, y), |mine| (mine.x(), mine.y()));
    }

    /// The session with its rows.
    pub(super) fn whole(&self) -> Session {
        let rows = self
            .faces
            .iter()
            .map(|row| String::from_utf8_lossy(row).into_owned());
        Session {
            rows: rows.collect(),
            ..self.session.clone()
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.session.state() != State::Playing
    }

    /// The cell's symbol, as in a session's rows; a space if it is off the board.
    pub(super) fn face(&self, x: u32, y: u32) -> u8 {
        let face = self
            .faces
            .get(y as usize)
            .and_then(|row| row.get(x as usize));
        face.copied().unwrap_or(b' ')
    }

    /// As much of the board around the focus as fits in a rectangle of this size.
    pub(super) fn window(&self, width: u32, height: u32) -> Area {
        let start =
            |focus: u32, shown: u32, side: u32| focus.saturating_sub(shown / 2).min(side - shown);
        let (width, height) = (
            width.min(self.session.width),
            height.min(self.session.height),
        );
        Area {
            x: Some(start(self.focus.0, width, self.session.width)),
            y: Some(start(self.focus.1, height, self.session.height)),
            width,
            height,
        }
    }
}

/// The chance that a hint gives a cell, if its area holds the cell.
pub(super) fn chance(hint: &GetHintResponse, x: u32, y: u32) -> Option<f64> {
    let area = hint.area?;
    let column = x
        .checked_sub(area.x())
        .filter(|&column| column < area.width)?;
    let row = y.checked_sub(area.y()).filter(|&row| row < area.height)?;
    hint.probabilities
        .get((row * area.width + column) as usize)
        .copied()
}

/// Every cell of an area, row by row.
pub(super) fn cells(area: Area) -> impl Iterator<Item = (u32, u32)> {
    (area.y()..area.y() + area.height)
        .flat_map(move |y| (area.x()..area.x() + area.width).map(move |x| (x, y)))
}
