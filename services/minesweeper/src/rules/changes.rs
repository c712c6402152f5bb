//! What one move changed, as a rectangle.

use super::{Position, View, grid::Cell};

/// The smallest rectangle around the cells that a move changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Changes {
    /// Its top left cell.
    pub corner: Position,
    /// Its rows, as in [`View::rows`], with `.` for a cell that is as it was.
    pub rows: Vec<String>,
}

impl Changes {
    pub(super) fn of(view: &View, changed: &[Cell]) -> Option<Self> {
        let positions = || changed.iter().map(|&cell| view.size().position(cell));
        let first = positions().next()?;
        let (corner, last) = positions().fold((first, first), |(low, high), at| {
            (
                Position {
                    x: low.x.min(at.x),
                    y: low.y.min(at.y),
                },
                Position {
                    x: high.x.max(at.x),
                    y: high.y.max(at.y),
                },
            )
        });

        let row = vec!['.'; (last.x - corner.x + 1) as usize];
        let mut rows = vec![row; (last.y - corner.y + 1) as usize];
        for (at, &cell) in positions().zip(changed) {
            rows[(at.y - corner.y) as usize][(at.x - corner.x) as usize] = view[cell].symbol();
        }
        Some(Self {
            corner,
            rows: rows.into_iter().map(String::from_iter).collect(),
        })
    }
}
