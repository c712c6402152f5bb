//! Lists the arrangements of mines in a few cells, one by one.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::rules::effort::{Effort, Exhausted};

/// Cells, known by their index, and demands that sets of them hold so many mines.
pub(super) struct Puzzle {
    /// For each cell, the demands that count it.
    demands_of: Vec<SmallVec<[usize; 8]>>,
    /// For each demand, the free and the mined cells that it has yet to get.
    lacking: Vec<[i32; 2]>,
    mined: Vec<bool>,
}

impl Puzzle {
    /// The search decides cells in the order of their indices, and recurses once for each.
    pub(super) fn new(cells: usize) -> Self {
        Self {
            demands_of: vec![SmallVec::new(); cells],
            lacking: Vec::new(),
            mined: Vec::new(),
        }
    }

    pub(super) fn demand(&mut self, mines: i32, cells: impl IntoIterator<Item = usize>) {
        let mut free = -mines;
        for cell in cells {
            self.demands_of[cell].push(self.lacking.len());
            free += 1;
        }
        self.lacking.push([free, mines]);
    }

    /// Shows `visit` each arrangement that meets every demand, until it breaks.
    pub(super) fn search(
        &mut self,
        effort: &mut Effort<'_>,
        visit: &mut impl FnMut(&[bool]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        let cell = self.mined.len();
        if cell == self.demands_of.len() {
            return Ok(visit(&self.mined));
        }
        effort.spend(8)?;
        for mined in [false, true] {
            let kind = usize::from(mined);
            if self.demands_of[cell]
                .iter()
                .any(|&demand| self.lacking[demand][kind] <= 0)
            {
                continue;
            }
            self.demands_of[cell]
                .iter()
                .for_each(|&demand| self.lacking[demand][kind] -= 1);
            self.mined.push(mined);
            let flow = self.search(effort, visit);
            self.mined.pop();
            self.demands_of[cell]
                .iter()
                .for_each(|&demand| self.lacking[demand][kind] += 1);
            if flow?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
