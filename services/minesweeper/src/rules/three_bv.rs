//! 3BV, the players' measure of how much work a board is.

use super::{Layout, View, grid::Grid};

/// The fewest reveals that clear a board: one for each opening, and one for each number that
/// borders no opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreeBv {
    /// All of them.
    pub total: u32,
    /// Those that the player no longer needs.
    pub cleared: u32,
}

impl ThreeBv {
    pub(super) fn of(layout: &Layout, view: &View) -> Self {
        let size = layout.size();
        let is_zero = |cell| !layout.is_mine(cell) && layout.number(cell) == 0;
        let mut score = Self::default();
        let mut uncounted = Grid::framed(size, true, false);
        let mut zeros = Vec::new();
        for start in size.cells() {
            if !uncounted[start] || !is_zero(start) {
                continue;
            }
            let mut cleared = true;
            uncounted[start] = false;
            zeros.push(start);
            while let Some(zero) = zeros.pop() {
                cleared &= !view[zero].is_covered();
                for next in size.around(zero) {
                    if std::mem::take(&mut uncounted[next]) && is_zero(next) {
                        zeros.push(next);
                    }
                }
            }
            score.count(cleared);
        }
        for number in size
            .cells()
            .filter(|&cell| uncounted[cell] && !layout.is_mine(cell))
        {
            score.count(!view[number].is_covered());
        }
        score
    }

    fn count(&mut self, cleared: bool) {
        self.total += 1;
        self.cleared += u32::from(cleared);
    }
}
