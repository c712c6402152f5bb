//! Finds the few numbers that show a cell to be safe.

use std::ops::ControlFlow;

use super::arrangements::Puzzle;
use crate::rules::{
    View,
    effort::{Effort, Exhausted},
    grid::Cell,
};

/// The most numbers that are searched for a proof.
const MAX_NUMBERS: usize = 256;

/// Numbers that rule out a mine at `safe` with no help from the mine total, nearest first.
///
/// None of them can be left out, unless the effort ran out while they were being thinned.
pub(super) fn find(view: &View, safe: Cell, effort: &mut Effort<'_>) -> Option<Vec<Cell>> {
    let linked = Linked::to(view, safe, |_| true).numbers;
    let mut taken = 0;
    let mut proof = loop {
        if taken == linked.len() {
            return None;
        }
        taken = (taken + 2 + taken / 2).min(linked.len());
        if proves(view, safe, &linked[..taken], effort).ok()? {
            break linked[..taken].to_vec();
        }
    };
    for index in (0..proof.len()).rev() {
        let number = proof.remove(index);
        if proves(view, safe, &proof, effort) != Ok(true) {
            proof.insert(index, number);
        }
    }
    Some(proof)
}

/// Whether no arrangement with a mine at `safe` meets all of `numbers`.
fn proves(
    view: &View,
    safe: Cell,
    numbers: &[Cell],
    effort: &mut Effort<'_>,
) -> Result<bool, Exhausted> {
    effort.spend(numbers.len() * numbers.len())?;
    let Linked { numbers, covered } = Linked::to(view, safe, |number| numbers.contains(&number));
    let mut puzzle = Puzzle::new(covered.len());
    puzzle.demand(1, [0]);
    for number in numbers {
        let index = |cell| covered.iter().position(|&listed| listed == cell);
        let mines = view.number(number).map_or(0, i32::from);
        puzzle.demand(mines, view.covered_around(number).filter_map(index));
    }
    Ok(puzzle
        .search(effort, &mut |_| ControlFlow::Break(()))?
        .is_continue())
}

/// The numbers that a chain of shared covered cells links to one cell, and all their covered cells.
struct Linked {
    numbers: Vec<Cell>,
    covered: Vec<Cell>,
}

impl Linked {
    /// Both lists come nearest first, so that a search meets a contradiction early.
    fn to(view: &View, start: Cell, allowed: impl Fn(Cell) -> bool) -> Self {
        let (mut numbers, mut covered) = (Vec::new(), vec![start]);
        let mut next = 0;
        while let Some(&cell) = covered.get(next) {
            next += 1;
            for number in view.size().around(cell) {
                let is_new = view.number(number).is_some() && !numbers.contains(&number);
                if is_new && numbers.len() < MAX_NUMBERS && allowed(number) {
                    numbers.push(number);
                    for cell in view.covered_around(number) {
                        if !covered.contains(&cell) {
                            covered.push(cell);
                        }
                    }
                }
            }
        }
        Self { numbers, covered }
    }
}
