//! The undecided cells that numbers touch, split into parts that share no number.

use smallvec::SmallVec;

use super::logic::{Logic, Status};
use crate::rules::grid::{Cell, Grid};

/// A clue is half met when some of its cells are in a group and others are not yet. The next clue
/// to complete is chosen among this many of the newest such clues.
const WINDOW: usize = 64;

/// Groups linked by clues, in an order that keeps few clues half-met at any point.
pub(super) type Part = Vec<Group>;

/// Cells that touch the same clues, so that only the number of their mines matters.
pub(super) struct Group {
    pub(super) cells: SmallVec<[Cell; 4]>,
    pub(super) touches: SmallVec<[Touch; 4]>,
}

/// A clue as one group meets it.
pub(super) struct Touch {
    pub(super) clue: Cell,
    /// The clue's cells in later groups.
    pub(super) room: u8,
}

/// The parts of the frontier, smallest first, or `None` if some clue can never be met.
pub(super) fn parts(logic: &Logic) -> Option<Vec<Part>> {
    let mut walk = Walk {
        logic,
        grouped: Grid::filled(logic.size(), 0),
        half_met: Vec::new(),
    };
    let mut parts = Vec::new();
    for clue in logic
        .size()
        .cells()
        .filter(|&cell| logic.status(cell) == Status::Clue)
    {
        if logic.missing(clue) == 0 && logic.undecided_around(clue).next().is_none() {
            continue;
        }
        if !(0..=logic.room(clue).cast_signed()).contains(&logic.missing(clue)) {
            return None;
        }
        if walk.grouped[clue] == 0 {
            parts.push(walk.part_from(clue));
        }
    }
    parts.sort_by_key(Vec::len);
    Some(parts)
}

struct Walk<'a> {
    logic: &'a Logic,
    /// For a clue, how many of its cells are in a group; for such a cell, 1.
    grouped: Grid<u8>,
    half_met: Vec<Cell>,
}

impl Walk<'_> {
    fn part_from(&mut self, first: Cell) -> Part {
        let mut part = Vec::new();
        self.half_met.push(first);
        while let Some(clue) = self.take_nearest_to_met() {
            self.group_cells_of(clue, &mut part);
        }
        part
    }

    fn take_nearest_to_met(&mut self) -> Option<Cell> {
        let newest = self.half_met.len().saturating_sub(WINDOW)..self.half_met.len();
        let index = newest.min_by_key(|&index| self.room(self.half_met[index]))?;
        Some(self.half_met.remove(index))
    }

    fn group_cells_of(&mut self, clue: Cell, part: &mut Part) {
        let logic = self.logic;
        let start = part.len();
        for cell in logic.undecided_around(clue) {
            if self.grouped[cell] != 0 {
                continue;
            }
            self.grouped[cell] = 1;
            let touches: SmallVec<_> = logic
                .clues_around(cell)
                .map(|clue| Touch { clue, room: 0 })
                .collect();
            let clues = || touches.iter().map(|touch: &Touch| touch.clue);
            let alike =
                |group: &&mut Group| group.touches.iter().map(|touch| touch.clue).eq(clues());
            match part[start..].iter_mut().find(alike) {
                Some(group) => group.cells.push(cell),
                None => part.push(Group {
                    cells: smallvec::smallvec![cell],
                    touches,
                }),
            }
        }
        for group in &mut part[start..] {
            for touch in &mut group.touches {
                if self.grouped[touch.clue] == 0 && touch.clue != clue {
                    self.half_met.push(touch.clue);
                }
                self.grouped[touch.clue] += group.cells.len() as u8;
                touch.room = self.room(touch.clue);
            }
        }
    }

    fn room(&self, clue: Cell) -> u8 {
        self.logic.room(clue) - self.grouped[clue]
    }
}
