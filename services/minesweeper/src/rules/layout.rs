//! Where the mines are.

use std::fmt;

use rand::{Rng, seq::SliceRandom};

use super::{
    Position, Refusal, Size,
    grid::{Cell, Grid},
};

/// The mines of one board: the game's secret.
#[derive(Clone, PartialEq)]
pub struct Layout {
    size: Size,
    mined: Grid<bool>,
}

impl Layout {
    /// Reads rows of `.` and `*`.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, Refusal> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let side = |length| u32::try_from(length).unwrap_or(u32::MAX);
        let size = Size::new(side(width), side(rows.len())).map_err(|_| Refusal::LayoutSize)?;

        let mut layout = Self::empty(size);
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let given = row.chars().count();
            if given != width {
                return Err(Refusal::RaggedLayout { y, given, width });
            }
            for (x, symbol) in (0..).zip(row.chars()) {
                let at = Position { x, y: side(y) };
                match symbol {
                    '.' => {}
                    '*' => layout.set(size.cell(at), true),
                    found => return Err(Refusal::LayoutSymbol { found, at }),
                }
            }
        }
        if layout.mines() == size.count() {
            return Err(Refusal::LayoutFull);
        }
        Ok(layout)
    }

    /// Reads what [`Self::to_bits`] wrote, unless its length is wrong for the size.
    pub fn from_bits(size: Size, bits: &[u8]) -> Option<Self> {
        if bits.len() != size.count().div_ceil(8) as usize {
            return None;
        }
        let mut layout = Self::empty(size);
        for (index, cell) in size.cells().enumerate() {
            layout.set(cell, bits[index / 8] >> (index % 8) & 1 == 1);
        }
        Some(layout)
    }

    /// A bit a cell, row by row, from the lowest bit of each byte.
    pub fn to_bits(&self) -> Vec<u8> {
        let mut bits = vec![0; self.size.count().div_ceil(8) as usize];
        for (index, cell) in self.size.cells().enumerate() {
            bits[index / 8] |= u8::from(self.mined[cell]) << (index % 8);
        }
        bits
    }

    /// Writes what [`Self::parse`] reads.
    pub fn rows(&self) -> Vec<String> {
        self.size
            .rows(|cell| if self.mined[cell] { '*' } else { '.' })
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of mines.
    pub fn mines(&self) -> u32 {
        self.size
            .cells()
            .map(|cell| u32::from(self.mined[cell]))
            .sum()
    }

    /// Mines `mines` of the `sites`, every choice being as likely as any other.
    pub(super) fn scatter(size: Size, mines: u32, sites: &mut [Cell], rng: &mut impl Rng) -> Self {
        let mut layout = Self::empty(size);
        let (chosen, _) = sites.partial_shuffle(rng, mines as usize);
        for &mut cell in chosen {
            layout.set(cell, true);
        }
        layout
    }

    pub(super) fn is_mine(&self, cell: Cell) -> bool {
        self.mined[cell]
    }

    pub(super) fn set(&mut self, cell: Cell, mined: bool) {
        self.mined[cell] = mined;
    }

    /// The number of mines around a cell.
    #[inline]
    pub(super) fn number(&self, cell: Cell) -> u8 {
        self.size
            .around(cell)
            .iter()
            .map(|&next| u8::from(self.mined[next]))
            .sum()
    }

    fn empty(size: Size) -> Self {
        Self {
            size,
            mined: Grid::filled(size, false),
        }
    }
}

/// Leaves the mines out, so that no log can show them.
impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
