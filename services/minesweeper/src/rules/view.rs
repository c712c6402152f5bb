//! What a player sees of a board.

use std::ops::Index;

use super::{
    Setup, Size,
    grid::{Cell, Grid},
};

/// Everything that is public about a board. The solver gets this and nothing else.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    setup: Setup,
    faces: Grid<Face>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Face {
    Covered,
    Flagged,
    Open(u8),
    Mine,
    Margin,
}

impl Face {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Covered => '#',
            Self::Flagged => 'F',
            Self::Open(number) => char::from(b'0' + number),
            Self::Mine => '*',
            Self::Margin => ' ',
        }
    }

    pub(super) fn is_covered(self) -> bool {
        matches!(self, Self::Covered | Self::Flagged)
    }
}

impl View {
    pub(super) fn covered(setup: Setup) -> Self {
        Self {
            setup,
            faces: Grid::framed(setup.size(), Face::Covered, Face::Margin),
        }
    }

    /// The size, the mine total and the promise to the first move.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// A string a row: `#` covered, `F` flagged, `0` to `8` open, `*` a mine.
    pub fn rows(&self) -> Vec<String> {
        self.size().rows(|cell| self[cell].symbol())
    }

    pub(super) fn size(&self) -> Size {
        self.setup.size()
    }

    pub(super) fn show(&mut self, cell: Cell, face: Face) {
        self.faces[cell] = face;
    }

    pub(super) fn number(&self, cell: Cell) -> Option<u8> {
        match self[cell] {
            Face::Open(number) => Some(number),
            _ => None,
        }
    }

    /// The covered neighbours of a cell, flagged or not.
    pub(super) fn covered_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.size()
            .around(cell)
            .into_iter()
            .filter(|&next| self[next].is_covered())
    }
}

impl Index<Cell> for View {
    type Output = Face;

    fn index(&self, cell: Cell) -> &Face {
        &self.faces[cell]
    }
}
