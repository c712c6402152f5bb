//! The deductions that players make at a glance: from one number, from two, or from the total.

use crate::rules::{
    Position, Setup, Size, View,
    grid::{AROUND, Cell, Grid},
};

/// What is known of a board, and the numbers that have yet to be looked at.
#[derive(Clone)]
pub(in crate::rules) struct Logic {
    size: Size,
    squares: Grid<Square>,
    undecided: i32,
    mines_left: i32,
    /// Clues that may settle their cells alone.
    singles: Vec<Cell>,
    /// Clues that changed since they were last compared with those near them.
    pairs: Vec<Cell>,
    /// The clues that neither test settled. Some may have been settled since.
    stuck: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::rules) enum Status {
    Undecided,
    Mine,
    /// No mine, but its number is not known. The margin counts as safe.
    Safe,
    /// An open cell.
    Clue,
}

#[derive(Clone, Copy)]
struct Square {
    status: Status,
    /// A bit for each undecided neighbour, in the order of [`AROUND`].
    undecided: u8,
    /// For a clue, the mines among those neighbours.
    missing: i8,
    /// Whether the clue waits in `pairs`.
    waiting: bool,
}

impl Square {
    fn is_live_clue(self) -> bool {
        self.status == Status::Clue && self.undecided != 0
    }
}

/// The step to each cell whose neighbours overlap a cell's own, with the mask of that overlap.
const OVERLAPS: [((i32, i32), u8); 24] = {
    let mut overlaps = [((0, 0), 0); 24];
    let mut index = 0;
    while index < 24 {
        let place = index as i32 + (index >= 12) as i32;
        let (dx, dy) = (place % 5 - 2, place / 5 - 2);
        overlaps[index].0 = (dx, dy);
        let mut side = 0;
        while side < 8 {
            let (x, y) = AROUND[side];
            overlaps[index].1 |= (((x - dx).abs() <= 1 && (y - dy).abs() <= 1) as u8) << side;
            side += 1;
        }
        index += 1;
    }
    overlaps
};

impl Logic {
    /// Knows nothing but the size and the mine total.
    pub(in crate::rules) fn new(setup: Setup) -> Self {
        let size = setup.size();
        let board = Square {
            status: Status::Undecided,
            undecided: 0xFF,
            missing: 0,
            waiting: false,
        };
        let mut squares = Grid::framed(
            size,
            board,
            Square {
                status: Status::Safe,
                ..board
            },
        );
        // The neighbours that edge cells lack: above, below, to the left and to the right.
        for x in 0..size.width() {
            squares[size.cell(Position { x, y: 0 })].undecided &= !0b0000_0111;
            squares[size.cell(Position {
                x,
                y: size.height() - 1,
            })]
            .undecided &= !0b1110_0000;
        }
        for y in 0..size.height() {
            squares[size.cell(Position { x: 0, y })].undecided &= !0b0010_1001;
            squares[size.cell(Position {
                x: size.width() - 1,
                y,
            })]
            .undecided &= !0b1001_0100;
        }
        Self {
            size,
            squares,
            undecided: size.count().cast_signed(),
            mines_left: setup.mines().cast_signed(),
            singles: Vec::with_capacity(64),
            pairs: Vec::with_capacity(64),
            stuck: Vec::new(),
        }
    }

    /// Knows the numbers of a view. Flags are the player's opinion, and are ignored.
    pub(super) fn of(view: &View) -> Self {
        let mut logic = Self::new(view.setup());
        for cell in view.size().cells() {
            if let Some(number) = view.number(cell) {
                logic.open(cell, number);
            }
        }
        logic
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(in crate::rules) fn status(&self, cell: Cell) -> Status {
        self.squares[cell].status
    }

    /// The number of undecided cells.
    pub(in crate::rules) fn undecided(&self) -> i32 {
        self.undecided
    }

    pub(super) fn undecided_cells(&self) -> impl Iterator<Item = Cell> {
        self.size
            .cells()
            .filter(|&cell| self.status(cell) == Status::Undecided)
    }

    /// The mines among the undecided cells. Below zero, the clues contradict the total.
    pub(in crate::rules) fn mines_left(&self) -> i32 {
        self.mines_left
    }

    /// The mines among a clue's undecided neighbours. Below zero, the clues contradict each other.
    pub(in crate::rules) fn missing(&self, clue: Cell) -> i8 {
        self.squares[clue].missing
    }

    /// How many neighbours of a cell are undecided.
    pub(super) fn room(&self, cell: Cell) -> u8 {
        self.squares[cell].undecided.count_ones() as u8
    }

    pub(in crate::rules) fn undecided_around(
        &self,
        cell: Cell,
    ) -> impl Iterator<Item = Cell> + use<> {
        neighbours(self.size, cell, self.squares[cell].undecided)
    }

    pub(in crate::rules) fn clues_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.size
            .around(cell)
            .into_iter()
            .filter(|&next| self.status(next) == Status::Clue)
    }

    pub(super) fn mines_around(&self, cell: Cell) -> u8 {
        let is_mine = |&next| u8::from(self.status(next) == Status::Mine);
        self.size.around(cell).iter().map(is_mine).sum()
    }

    /// Learns that an undecided cell is free and shows `number`.
    pub(in crate::rules) fn open(&mut self, cell: Cell, number: u8) {
        self.decide(cell, Status::Safe);
        self.read(cell, number);
    }

    /// Decides all that it can. `open` hears of each safe cell, and may answer with its number.
    pub(in crate::rules) fn deduce(&mut self, mut open: impl FnMut(Cell) -> Option<u8>) {
        loop {
            if let Some(clue) = self.singles.pop() {
                self.try_alone(clue, &mut open);
            } else if let Some(clue) = self.pairs.pop() {
                self.try_in_pairs(clue, &mut open);
            } else {
                break;
            }
        }
        if self.mines_left == 0 && self.undecided > 0 {
            for cell in self.size.cells() {
                if self.status(cell) == Status::Undecided {
                    self.clear(cell, &mut open);
                }
            }
        }
    }

    /// One of the clues that deduction left unsettled; `pick` chooses an index below its argument.
    pub(in crate::rules) fn stuck_clue(
        &mut self,
        mut pick: impl FnMut(usize) -> usize,
    ) -> Option<Cell> {
        while !self.stuck.is_empty() {
            let index = pick(self.stuck.len());
            if self.squares[self.stuck[index]].is_live_clue() {
                return Some(self.stuck[index]);
            }
            self.stuck.swap_remove(index);
        }
        None
    }

    /// Follows the generator as it adds or removes a mine in mid-play. `number` is the cell's own.
    pub(in crate::rules) fn amend(&mut self, cell: Cell, mined: bool, number: u8) {
        if self.status(cell) == Status::Undecided {
            let change = if mined { 1 } else { -1 };
            self.mines_left += i32::from(change);
            for next in self.size.around(cell) {
                if self.status(next) == Status::Clue {
                    self.squares[next].missing += change;
                    self.revisit(next);
                }
            }
        } else if mined {
            self.squares[cell].status = Status::Mine;
        } else {
            self.read(cell, number);
        }
    }

    /// A number that has all its mines clears its other cells; one that needs them all mines them.
    fn try_alone(&mut self, clue: Cell, open: &mut impl FnMut(Cell) -> Option<u8>) {
        let square = self.squares[clue];
        if !square.is_live_clue() {
            return;
        }
        if square.missing == 0 {
            self.undecided_around(clue)
                .for_each(|cell| self.clear(cell, open));
        } else if square.missing == count(square.undecided) {
            self.undecided_around(clue)
                .for_each(|cell| self.decide(cell, Status::Mine));
        } else if !square.waiting {
            self.squares[clue].waiting = true;
            self.pairs.push(clue);
        }
    }

    /// If one number exceeds another by as many cells as it alone touches, those cells are mines,
    /// and the cells that only the other touches are safe. This covers 1-1, 1-2 and their kin.
    fn try_in_pairs(&mut self, clue: Cell, open: &mut impl FnMut(Cell) -> Option<u8>) {
        self.squares[clue].waiting = false;
        let own = self.squares[clue];
        if !own.is_live_clue() {
            return;
        }
        for (step, overlap) in OVERLAPS {
            let other_clue = self.size.step(clue, step);
            let other = self.squares[other_clue];
            if own.undecided & overlap == 0 || !other.is_live_clue() {
                continue;
            }
            let here = (clue, own.undecided & !overlap);
            let there = (other_clue, other.undecided & !overlap.reverse_bits());
            let (mined, safe) = match own.missing - other.missing {
                _ if here.1 | there.1 == 0 => continue,
                excess if excess == count(here.1) => (here, there),
                excess if -excess == count(there.1) => (there, here),
                _ => continue,
            };
            neighbours(self.size, mined.0, mined.1)
                .for_each(|cell| self.decide(cell, Status::Mine));
            neighbours(self.size, safe.0, safe.1).for_each(|cell| self.clear(cell, open));
            return self.revisit(clue);
        }
        self.stuck.push(clue);
    }

    fn clear(&mut self, cell: Cell, open: &mut impl FnMut(Cell) -> Option<u8>) {
        self.decide(cell, Status::Safe);
        if let Some(number) = open(cell) {
            self.read(cell, number);
        }
    }

    fn decide(&mut self, cell: Cell, status: Status) {
        let mine = i8::from(status == Status::Mine);
        self.squares[cell].status = status;
        self.undecided -= 1;
        self.mines_left -= i32::from(mine);
        for (side, next) in self.size.around(cell).into_iter().enumerate() {
            let square = &mut self.squares[next];
            square.undecided &= !(0x80 >> side);
            square.missing -= mine;
            if square.is_live_clue() {
                self.singles.push(next);
            }
        }
    }

    fn read(&mut self, cell: Cell, number: u8) {
        self.squares[cell].status = Status::Clue;
        self.squares[cell].missing = number.cast_signed() - self.mines_around(cell).cast_signed();
        self.revisit(cell);
    }

    fn revisit(&mut self, clue: Cell) {
        if self.squares[clue].is_live_clue() {
            self.singles.push(clue);
        }
    }
}

fn count(mask: u8) -> i8 {
    mask.count_ones() as i8
}

/// The neighbours of `cell` that a mask selects.
fn neighbours(size: Size, cell: Cell, mut mask: u8) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let step = *AROUND.get(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(size.step(cell, step))
    })
}
