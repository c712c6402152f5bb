//! What a player asks for in a random board, and how its mines are laid.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Area, Layout, Position, Refusal, Size, effort::Effort, grid::Cell, no_guess};

/// What the first reveal is promised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstMove {
    /// It is no mine.
    Safe,
    /// It is a zero.
    Opening,
    /// It is a zero, and logic alone finishes the board.
    NoGuess,
    /// Nothing.
    Unprotected,
}

/// The three classic boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// 9 x 9 with 10 mines.
    Beginner,
    /// 16 x 16 with 40 mines.
    Intermediate,
    /// 30 x 16 with 99 mines.
    Expert,
}

impl Preset {
    /// The width, the height and the number of mines.
    pub fn board(self) -> (u32, u32, u32) {
        match self {
            Self::Beginner => (9, 9, 10),
            Self::Intermediate => (16, 16, 40),
            Self::Expert => (30, 16, 99),
        }
    }
}

/// A size and a number of mines that leave room for the first move, wherever it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    size: Size,
    mines: u32,
    first_move: FirstMove,
}

impl Setup {
    /// Checks that the mines fit.
    pub fn new(size: Size, mines: u32, first_move: FirstMove) -> Result<Self, Refusal> {
        let given = mines;
        if matches!(first_move, FirstMove::Opening | FirstMove::NoGuess) {
            let most = size.count() - size.width().min(3) * size.height().min(3);
            if given > most {
                return Err(Refusal::NoRoomForOpening { given, most });
            }
        }
        let most = size.count() - 1;
        if given > most {
            return Err(Refusal::TooManyMines { given, most });
        }
        Ok(Self {
            size,
            mines,
            first_move,
        })
    }

    /// The setup of a board that is played as given.
    pub(super) fn of(layout: &Layout) -> Self {
        Self {
            size: layout.size(),
            mines: layout.mines(),
            first_move: FirstMove::Unprotected,
        }
    }

    /// The board's size.
    pub fn size(self) -> Size {
        self.size
    }

    /// The number of mines.
    pub fn mines(self) -> u32 {
        self.mines
    }

    /// What the first reveal is promised.
    pub fn first_move(self) -> FirstMove {
        self.first_move
    }

    /// Lays the mines for a game that starts at `first`. One seed and cell give one layout.
    ///
    /// A no-guess board takes bounded effort, and gives up early once `cancelled` says so.
    pub fn lay(
        self,
        seed: u64,
        first: Position,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Layout, Refusal> {
        let start = self.size.locate(first)?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut sites = self.sites(first);
        if self.first_move != FirstMove::NoGuess {
            return Ok(Layout::scatter(self.size, self.mines, &mut sites, &mut rng));
        }
        let effort = Effort::new(no_guess::steps_for(self.size), cancelled);
        no_guess::generate(self, start, sites, rng, effort)
            .map_err(|_| Refusal::NoBoardFound(first))
    }

    /// The cells that may hold a mine.
    fn sites(self, first: Position) -> Vec<Cell> {
        let Position { x, y } = first;
        let spared = match self.first_move {
            FirstMove::Unprotected => Area {
                x,
                y,
                width: 0,
                height: 0,
            },
            FirstMove::Safe => Area {
                x,
                y,
                width: 1,
                height: 1,
            },
            FirstMove::Opening | FirstMove::NoGuess => {
                let (left, top) = (x.saturating_sub(1), y.saturating_sub(1));
                Area {
                    x: left,
                    y: top,
                    width: x + 2 - left,
                    height: y + 2 - top,
                }
            }
        };
        let mut sites = Vec::with_capacity(self.size.count() as usize);
        let positions = self
            .size
            .whole()
            .positions()
            .filter(|&at| !spared.contains(at));
        positions.for_each(|at| sites.push(self.size.cell(at)));
        sites
    }
}
