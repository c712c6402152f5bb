//! Perfect play once few layouts remain: the guess that goes on to win in most of them.

use std::{collections::HashMap, ops::ControlFlow};

use super::{
    arrangements::Puzzle,
    logic::{Logic, Status},
};
use crate::rules::{
    effort::{Effort, Exhausted},
    grid::Cell,
};

/// A set of undecided cells, a bit for each. A layout is the set of its mines.
type Cells = u128;

/// The best cell to open, or `None` if there are too many cells or too little effort to tell.
pub(super) fn best_guess(logic: &Logic, effort: &mut Effort<'_>) -> Option<Cell> {
    if logic.undecided() > Cells::BITS.cast_signed() {
        return None;
    }
    let with = |status| {
        logic
            .size()
            .cells()
            .filter(move |&cell| logic.status(cell) == status)
    };
    let mut cells: Vec<Cell> = with(Status::Undecided).collect();
    // The interior goes last, where it cannot multiply the search's dead ends.
    cells.sort_by_key(|&cell| logic.clues_around(cell).next().is_none());
    let around = |cell| {
        logic
            .undecided_around(cell)
            .filter_map(|next| cells.iter().position(|&listed| listed == next))
    };

    let mut puzzle = Puzzle::new(cells.len());
    puzzle.demand(logic.mines_left(), 0..cells.len());
    with(Status::Clue).for_each(|clue| puzzle.demand(logic.missing(clue).into(), around(clue)));
    let mut layouts = Vec::new();
    let mut keep = |mined: &[bool]| {
        layouts.push(
            mined
                .iter()
                .rev()
                .fold(0, |set, &mine| set << 1 | Cells::from(mine)),
        );
        ControlFlow::Continue(())
    };
    let _all_listed = puzzle.search(effort, &mut keep).ok()?;

    let neighbours = cells
        .iter()
        .map(|&cell| around(cell).map(|index| 1 << index).sum())
        .collect();
    let mut search = Search {
        neighbours,
        known: HashMap::new(),
        effort,
    };
    let (_, best) = search.best_move(&layouts).ok()?;
    Some(cells[best?])
}

struct Search<'a, 'b> {
    neighbours: Vec<Cells>,
    /// The wins of each list of layouts met so far.
    known: HashMap<Vec<Cells>, usize>,
    effort: &'a mut Effort<'b>,
}

impl Search<'_, '_> {
    /// In how many of these layouts perfect play wins.
    fn wins(&mut self, layouts: Vec<Cells>) -> Result<usize, Exhausted> {
        if layouts.len() <= 1 {
            return Ok(layouts.len());
        }
        if let Some(&wins) = self.known.get(&layouts) {
            return Ok(wins);
        }
        let (wins, _) = self.best_move(&layouts)?;
        self.known.insert(layouts, wins);
        Ok(wins)
    }

    /// The most wins, and a cell that gets them.
    fn best_move(&mut self, layouts: &[Cells]) -> Result<(usize, Option<usize>), Exhausted> {
        self.effort
            .spend(100 + layouts.len() * self.neighbours.len())?;
        let mut moves = Vec::new();
        let mut safest = (0, None);
        for cell in 0..self.neighbours.len() {
            let survivors = || layouts.iter().filter(|&&layout| layout >> cell & 1 == 0);
            let survived = survivors().count();
            if survived < layouts.len() && survived > safest.0 {
                safest = (survived, Some(cell));
            }
            // A cell that can show only one number teaches nothing, so another is as good or better.
            let mut numbers = survivors().map(|&layout| self.number(cell, layout));
            if numbers
                .next()
                .is_none_or(|first| numbers.all(|number| number == first))
            {
                continue;
            }
            if survived == layouts.len() {
                moves = vec![(survived, cell)];
                break;
            }
            moves.push((survived, cell));
        }
        if moves.is_empty() {
            return Ok((1, safest.1));
        }

        moves.sort_by_key(|&(survived, _)| std::cmp::Reverse(survived));
        let mut best = (0, None);
        for (survived, cell) in moves {
            if survived <= best.0 {
                break;
            }
            let mut outcomes: [Vec<Cells>; 9] = Default::default();
            for &layout in layouts.iter().filter(|&&layout| layout >> cell & 1 == 0) {
                outcomes[self.number(cell, layout)].push(layout);
            }
            let mut at_most = survived;
            for outcome in outcomes {
                if at_most > best.0 {
                    at_most -= outcome.len() - self.wins(outcome)?;
                }
            }
            if at_most > best.0 {
                best = (at_most, Some(cell));
            }
        }
        Ok(best)
    }

    fn number(&self, cell: usize, layout: Cells) -> usize {
        (layout & self.neighbours[cell]).count_ones() as usize
    }
}
