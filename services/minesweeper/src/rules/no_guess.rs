//! Boards that logic can finish.
//!
//! The solver plays a uniformly random board. Wherever it is stuck, one mine moves, until it can
//! go on. That may spoil an earlier deduction, so the board is then played again from the start,
//! and is served only after a play in which nothing had to move.

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};
use smallvec::SmallVec;

use super::{
    Layout, Setup, Size,
    effort::{Effort, Exhausted},
    grid::Cell,
    solver::{Logic, Status},
};

/// What moving a mine costs, where a step is the work of playing one cell.
const MOVE_STEPS: usize = 10;

/// The effort that one board may take.
pub(super) fn steps_for(size: Size) -> usize {
    (size.count() as usize * 10_000).min(40_000_000)
}

/// Lays mines on `sites` so that logic finishes the board from `start`, which they do not touch.
pub(super) fn generate(
    setup: Setup,
    start: Cell,
    mut sites: Vec<Cell>,
    mut rng: impl Rng,
    effort: Effort<'_>,
) -> Result<Layout, Exhausted> {
    let layout = Layout::scatter(setup.size(), setup.mines(), &mut sites, &mut rng);
    let mut draft = Draft {
        layout,
        sites,
        ahead: Default::default(),
        rng,
        effort,
    };
    loop {
        draft.effort.spend(setup.size().count() as usize)?;
        let mut logic = Logic::new(setup);
        logic.open(start, 0);
        if draft.play(&mut logic) {
            return Ok(draft.layout);
        }
        draft.repair(&mut logic)?;
    }
}

struct Draft<'a, R> {
    layout: Layout,
    /// Every cell outside the opening.
    sites: Vec<Cell>,
    /// The free and the mined cells that were undecided when this play first got stuck.
    ahead: [Vec<Cell>; 2],
    rng: R,
    effort: Effort<'a>,
}

impl<R: Rng> Draft<'_, R> {
    /// Lets the solver go as far as it can, and tells whether it has opened every free cell.
    fn play(&self, logic: &mut Logic) -> bool {
        logic.deduce(|safe| Some(self.layout.number(safe)));
        logic.undecided() == logic.mines_left()
    }

    /// Moves mines until a play that was stuck reaches the end, or can go no further.
    fn repair(&mut self, logic: &mut Logic) -> Result<(), Exhausted> {
        self.ahead.iter_mut().for_each(Vec::clear);
        for &cell in self
            .sites
            .iter()
            .filter(|&&cell| logic.status(cell) == Status::Undecided)
        {
            self.ahead[usize::from(self.layout.is_mine(cell))].push(cell);
        }
        loop {
            self.effort.spend(MOVE_STEPS)?;
            let swap = match logic.stuck_clue(|clues| self.rng.random_range(0..clues)) {
                Some(clue) => self.swap_beside(logic, clue)?,
                None => self.swap_through_wall(logic)?,
            };
            let Some(cells) = swap else {
                return Ok(());
            };
            for cell in cells {
                let mined = !self.layout.is_mine(cell);
                self.layout.set(cell, mined);
                logic.amend(cell, mined, self.layout.number(cell));
            }
            if self.play(logic) {
                return Ok(());
            }
        }
    }

    /// A cell beside a stuck number, and one elsewhere to trade places with it. The number gains a
    /// mine as often as its cells are mined, so it tends to the nearer of all mines and none.
    fn swap_beside(&mut self, logic: &Logic, clue: Cell) -> Result<Option<[Cell; 2]>, Exhausted> {
        let cells: SmallVec<[Cell; 8]> = logic.undecided_around(clue).collect();
        let gains = cells
            .choose(&mut self.rng)
            .is_some_and(|&cell| self.layout.is_mine(cell));
        let changeable = cells
            .iter()
            .filter(|&&cell| self.layout.is_mine(cell) != gains);
        let beside = changeable.choose(&mut self.rng).copied();

        let fits = |layout: &Layout, cell| layout.is_mine(cell) == gains && !cells.contains(&cell);
        // A cell that the play has yet to reach spoils the fewest deductions.
        let ahead = &mut self.ahead[usize::from(gains)];
        while !ahead.is_empty() {
            let cell = ahead.swap_remove(self.rng.random_range(0..ahead.len()));
            if logic.status(cell) == Status::Undecided && fits(&self.layout, cell) {
                return Ok(beside.map(|beside| [beside, cell]));
            }
        }
        Ok(beside.zip(self.find(fits)?).map(Into::into))
    }

    /// A hidden free cell, and a mine in the wall that keeps every number away from it.
    fn swap_through_wall(&mut self, logic: &Logic) -> Result<Option<[Cell; 2]>, Exhausted> {
        let free = self.find(|layout, cell| {
            logic.status(cell) == Status::Undecided && !layout.is_mine(cell)
        })?;
        let wall = self.find(|_, cell| {
            logic.status(cell) == Status::Mine
                && logic.undecided_around(cell).next().is_some()
                && logic.clues_around(cell).next().is_some()
        })?;
        Ok(free.zip(wall).map(Into::into))
    }

    /// A site that passes a test, searching from a random place in their list.
    fn find(&mut self, test: impl Fn(&Layout, Cell) -> bool) -> Result<Option<Cell>, Exhausted> {
        let (before, after) = self
            .sites
            .split_at(self.rng.random_range(0..self.sites.len()));
        let mut looked_at = 0;
        let mut sites = after
            .iter()
            .chain(before)
            .copied()
            .inspect(|_| looked_at += 1);
        let found = sites.find(|&cell| test(&self.layout, cell));
        self.effort.spend(looked_at / 8)?;
        Ok(found)
    }
}
