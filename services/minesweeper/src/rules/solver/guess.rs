//! The best cell to open when none is safe. The safest is not always the best: a guess should also
//! leave the player with a good next move.

use super::{
    endgame,
    logic::{Logic, Status},
    odds::Odds,
    weight::Weight,
};
use crate::rules::{
    effort::{Effort, Exhausted},
    grid::Cell,
};

/// With no more layouts than this, the rest of the game is searched in full.
const ENDGAME_LAYOUTS: f64 = 1_000.0;
const ENDGAME_STEPS: usize = 5_000_000;
const LOOK_AHEAD_STEPS: usize = 20_000_000;

/// How many cells are looked at in all, and how many of them may be away from every number.
const CANDIDATES: usize = 14;
const INTERIOR_CANDIDATES: usize = 5;

/// How much the second-safest cell counts when a position is valued. Two good moves are better
/// than one.
const SECOND_CHOICE: f64 = 0.2;

/// Chances that differ by less than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// Chooses among the undecided cells. It is `None` only when there are none.
pub(super) fn best(logic: &Logic, odds: &Odds, cancelled: &dyn Fn() -> bool) -> Option<Cell> {
    let candidates = candidates(logic, odds);
    let safest = candidates.first().copied();
    let Some(layouts) = odds.layouts else {
        return safest;
    };
    if layouts.over(Weight::ONE) <= ENDGAME_LAYOUTS
        && let Some(cell) = endgame::best_guess(logic, &mut Effort::new(ENDGAME_STEPS, cancelled))
    {
        return Some(cell);
    }
    let effort = Effort::new(LOOK_AHEAD_STEPS, cancelled);
    coin_toss(logic, odds)
        .or_else(|| {
            LookAhead {
                logic,
                odds,
                layouts,
                effort,
            }
            .best_of(&candidates)
        })
        .or(safest)
}

/// The cells worth a closer look: the safest, and of those the likeliest to open others.
fn candidates(logic: &Logic, odds: &Odds) -> Vec<Cell> {
    let safety = |cell| 1.0 - odds.chance(cell);
    let opens = |cell| {
        logic
            .undecided_around(cell)
            .map(safety)
            .filter(|&safety| safety > 0.0)
            .product()
    };
    let mut ranked: Vec<(f64, f64, Cell)> = logic
        .undecided_cells()
        .map(|cell| (safety(cell), opens(cell), cell))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));

    let mut interior = 0;
    let is_wanted = |&cell: &Cell| {
        let is_interior = logic.clues_around(cell).next().is_none();
        interior += usize::from(is_interior);
        !is_interior || interior <= INTERIOR_CANDIDATES
    };
    ranked
        .into_iter()
        .map(|(_, _, cell)| cell)
        .filter(is_wanted)
        .take(CANDIDATES)
        .collect()
}

/// One of two cells, not both mines, that no number can ever tell apart. That risk cannot be
/// avoided, and taking it now gives what the cell shows for free.
fn coin_toss(logic: &Logic, odds: &Odds) -> Option<Cell> {
    let size = logic.size();
    // No cell on the board is known to be safe here, so a safe cell can only be in the margin.
    let shows_nothing = |cell| logic.status(cell) == Status::Safe || odds.chance(cell) == 1.0;
    let are_twins = |cell, twin| {
        let (own, other) = (size.around(cell), size.around(twin));
        let sees_both = |next| own.contains(&next) && other.contains(&next);
        let mut witnesses = own
            .into_iter()
            .chain(other)
            .filter(|&next| next != cell && next != twin);
        logic.status(twin) == Status::Undecided
            && !shows_nothing(twin)
            && witnesses.all(|next| sees_both(next) || shows_nothing(next))
            && logic
                .clues_around(cell)
                .any(|clue| logic.missing(clue) == 1)
    };
    let mut cells = logic.undecided_cells().filter(|&cell| !shows_nothing(cell));
    cells.find(|&cell| {
        [(1, 0), (0, 1)]
            .into_iter()
            .any(|step| are_twins(cell, size.step(cell, step)))
    })
}

struct LookAhead<'a> {
    logic: &'a Logic,
    odds: &'a Odds,
    layouts: Weight,
    effort: Effort<'a>,
}

impl LookAhead<'_> {
    /// The candidate with the best chance to survive both this move and the next.
    fn best_of(mut self, candidates: &[Cell]) -> Option<Cell> {
        let mut best = (0.0, None);
        for &cell in candidates {
            match self.worth(cell, best.0) {
                Ok(worth) if worth > best.0 + ROUNDING => best = (worth, Some(cell)),
                Ok(_) => {}
                Err(Exhausted) => break,
            }
        }
        best.1
    }

    /// Sums the next move's safety over the numbers that `cell` may show. It stops early, with too
    /// low an answer, once it cannot beat `to_beat`.
    fn worth(&mut self, cell: Cell, to_beat: f64) -> Result<f64, Exhausted> {
        let safety = 1.0 - self.odds.chance(cell);
        let (mut worth, mut unexplored) = (0.0, safety);
        let known = self.logic.mines_around(cell);
        for number in known..=known + self.logic.room(cell) {
            if unexplored < ROUNDING || worth + unexplored <= to_beat {
                break;
            }
            self.effort.spend(20 * self.logic.size().count() as usize)?;
            let mut after = self.logic.clone();
            let mut frees_others = false;
            after.open(cell, number);
            after.deduce(|_| {
                frees_others = true;
                None
            });
            let Some(odds) = Odds::of(&after, &mut self.effort) else {
                continue;
            };
            let likelihood = odds.layouts.ok_or(Exhausted)?.over(self.layouts);
            if likelihood > safety - ROUNDING && !frees_others {
                // A cell that can show only one number teaches nothing.
                return Ok(0.0);
            }
            unexplored -= likelihood;
            worth += likelihood
                * if frees_others {
                    1.0
                } else {
                    next_safety(&after, &odds)
                };
        }
        Ok(worth)
    }
}

/// How safe the next move is, in a position where logic found no safe cell.
fn next_safety(logic: &Logic, odds: &Odds) -> f64 {
    let (mut lowest, mut second) = (1.0, 1.0);
    for chance in logic.undecided_cells().map(|cell| odds.chance(cell)) {
        second = f64::min(second, chance.max(lowest));
        lowest = f64::min(lowest, chance);
    }
    // When only mines are left, the game is won.
    if lowest == 0.0 || lowest == 1.0 {
        return 1.0;
    }
    1.0 - (lowest * (1.0 - SECOND_CHOICE) + second * SECOND_CHOICE)
}
