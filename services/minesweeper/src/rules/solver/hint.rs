//! A hint: every cell's odds, a cell to try, and why.

use std::fmt;

use super::{guess, logic::Logic, odds::Odds, proof};
use crate::rules::{Area, FirstMove, Position, Refusal, Size, View, effort::Effort, grid::Cell};

/// The most cells that one hint covers, so that its reply fits any client.
pub const MAX_HINT_CELLS: u32 = 250_000;

/// The most numbers that a proof lists.
const MAX_PROOF: usize = 10_000;

const COUNTING_STEPS: usize = 100_000_000;
const PROOF_STEPS: usize = 10_000_000;

/// Advice on a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The chance of a mine in each cell of the area, row by row. Only a certain cell has 0 or 1.
    pub probabilities: Vec<f64>,
    /// Whether the chances are exact, not estimates.
    pub exact: bool,
    /// The cell to try.
    pub cell: Position,
    /// Why that one.
    pub reason: Reason,
}

/// Why a hint names its cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The first move is protected.
    FirstMove,
    /// These numbers, each with its value, prove it safe.
    Numbers(Vec<(Position, u8)>),
    /// The mine total proves it safe, together with the numbers beside covered cells.
    Total(Vec<(Position, u8)>),
    /// No cell is known to be safe. This one holds a mine with the given chance.
    Guess(f64),
}

/// Advises on a game that is still on, with the chances for `area`.
///
/// The cell is a safe one if any is known, inside the area if possible. The effort is bounded, and
/// is cut short once `cancelled` says so.
pub fn hint(view: &View, area: Area, cancelled: &dyn Fn() -> bool) -> Result<Hint, Refusal> {
    hint_within(view, area, COUNTING_STEPS, cancelled)
}

pub(in crate::rules) fn hint_within(
    view: &View,
    area: Area,
    counting_steps: usize,
    cancelled: &dyn Fn() -> bool,
) -> Result<Hint, Refusal> {
    let size = view.size();
    area.check_for_hint(size)?;

    // Logic finds the simplest safe cells first, and those have the shortest proofs.
    let mut safe = Vec::new();
    let mut logic = Logic::of(view);
    logic.deduce(|cell| {
        safe.push(cell);
        None
    });
    let odds =
        Odds::of(&logic, &mut Effort::new(counting_steps, cancelled)).ok_or(Refusal::Over)?;
    safe.extend(
        logic
            .undecided_cells()
            .filter(|&cell| odds.chance(cell) == 0.0),
    );

    let in_area = safe
        .iter()
        .find(|&&cell| area.contains(size.position(cell)));
    let (cell, reason) = if let Some(cell) = protected_start(view) {
        (cell, Reason::FirstMove)
    } else if let Some(&cell) = in_area.or(safe.first()) {
        (
            cell,
            explain(view, cell, &mut Effort::new(PROOF_STEPS, cancelled)),
        )
    } else {
        let cell = guess::best(&logic, &odds, cancelled).ok_or(Refusal::Over)?;
        (cell, Reason::Guess(odds.chance(cell)))
    };
    Ok(Hint {
        probabilities: area
            .positions()
            .map(|at| odds.chance(size.cell(at)))
            .collect(),
        exact: odds.layouts.is_some(),
        cell: size.position(cell),
        reason,
    })
}

impl Area {
    /// Checks that a hint on a board of this size can cover the area.
    pub fn check_for_hint(self, size: Size) -> Result<(), Refusal> {
        let fits = |start: u32, length, side| length > 0 && start.saturating_add(length) <= side;
        if !fits(self.x, self.width, size.width()) || !fits(self.y, self.height, size.height()) {
            return Err(Refusal::AreaOffBoard(size));
        }
        match self.width * self.height {
            ..=MAX_HINT_CELLS => Ok(()),
            cells => Err(Refusal::AreaTooLarge(cells)),
        }
    }
}

/// Where to start, if nothing is open yet and the first move cannot lose.
fn protected_start(view: &View) -> Option<Cell> {
    let size = view.size();
    let start = match view.setup().first_move() {
        FirstMove::Unprotected => return None,
        // A corner is the likeliest cell to be a zero; a promised zero shows most in the middle.
        FirstMove::Safe => Position { x: 0, y: 0 },
        FirstMove::Opening | FirstMove::NoGuess => Position {
            x: size.width() / 2,
            y: size.height() / 2,
        },
    };
    size.cells()
        .all(|cell| view[cell].is_covered())
        .then(|| size.cell(start))
}

fn explain(view: &View, safe: Cell, effort: &mut Effort<'_>) -> Reason {
    let size = view.size();
    let number = |cell| Some((size.position(cell), view.number(cell)?));
    match proof::find(view, safe, effort) {
        Some(proof) => Reason::Numbers(proof.into_iter().filter_map(number).collect()),
        None => {
            let frontier = size
                .cells()
                .filter(|&cell| view.covered_around(cell).next().is_some());
            Reason::Total(frontier.filter_map(number).take(MAX_PROOF).collect())
        }
    }
}

/// The reason, as a sentence for the player.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = self.cell;
        match &self.reason {
            Reason::FirstMove => write!(f, "{cell} is safe: the first move never hits a mine."),
            Reason::Numbers(numbers) => {
                let name = |&(at, number): &(Position, u8)| format!("the {number} at {at}");
                let names = match numbers.as_slice() {
                    [only] => name(only),
                    [others @ .., last] if others.len() < 4 => {
                        let others: Vec<_> = others.iter().map(name).collect();
                        format!("{} and {}", others.join(", "), name(last))
                    }
                    all => format!("{} numbers near it", all.len()),
                };
                write!(f, "{cell} is safe: a mine there would not fit {names}.")
            }
            Reason::Total(_) => {
                write!(
                    f,
                    "{cell} is safe: a mine there would not fit the numbers and the mine total."
                )
            }
            Reason::Guess(chance) => {
                let percent = chance * 100.0;
                let (none, about) = if self.exact {
                    ("is", "")
                } else {
                    ("was found to be", "about ")
                };
                write!(
                    f,
                    "No cell {none} safe. {cell} is the best guess, with {about}{percent:.1}% risk."
                )
            }
        }
    }
}
