//! The chance of a mine under each cell: the parts' tallies, joined under the mine total.

use super::{
    frontier::{self, Part},
    logic::{Logic, Status},
    tally::Tally,
    weight::{Weight, dot},
};
use crate::rules::{
    effort::{Effort, Exhausted},
    grid::{Cell, Grid},
};

/// The odds of a position, where every layout that fits it is as likely as any other.
pub(super) struct Odds {
    /// Exact or not, a chance is 0 or 1 only for a cell that is certain.
    chances: Grid<f64>,
    /// How many layouts fit. It is unknown when the chances are estimates.
    pub(super) layouts: Option<Weight>,
}

impl Odds {
    /// Works out the odds, exactly if the effort allows. It is `None` when no layout fits.
    pub(super) fn of(logic: &Logic, effort: &mut Effort<'_>) -> Option<Self> {
        let parts = frontier::parts(logic)?;
        let mut tallies = Vec::with_capacity(parts.len());
        for part in &parts {
            // Parts come smallest first, so after one that is too large the rest would be too.
            match Tally::of(part, logic, effort) {
                Ok(tally) => tallies.push(tally?),
                Err(Exhausted) => break,
            }
        }

        let frontier: usize = parts.iter().flatten().map(|group| group.cells.len()).sum();
        let fewest: usize = tallies.iter().map(Tally::fewest).sum();
        let interior = Interior {
            cells: logic.undecided() - frontier as i32,
            most_mines: logic.mines_left() - fewest as i32,
        };
        let uncounted = &parts[tallies.len()..];
        let exact = if uncounted.is_empty() {
            join(&tallies, interior, effort)
        } else {
            Err(Exhausted)
        };
        let joined = match exact {
            Ok(joined) => joined?,
            Err(Exhausted) => estimate(&tallies, uncounted, interior, logic),
        };

        let mut chances = Grid::filled(logic.size(), 0.0);
        logic
            .size()
            .cells()
            .for_each(|cell| match logic.status(cell) {
                Status::Undecided => chances[cell] = joined.interior_chance,
                Status::Mine => chances[cell] = 1.0,
                Status::Safe | Status::Clue => {}
            });
        let counted = tallies
            .iter()
            .zip(&joined.rests)
            .map(|(tally, rest)| tally.chances(rest));
        let rough = uncounted.iter().map(|part| rough_chances(part, logic));
        for (group, chance) in parts.iter().flatten().zip(counted.chain(rough).flatten()) {
            group.cells.iter().for_each(|&cell| chances[cell] = chance);
        }
        Some(Self {
            chances,
            layouts: joined.layouts,
        })
    }

    pub(super) fn chance(&self, cell: Cell) -> f64 {
        self.chances[cell]
    }
}

/// The undecided cells that no number touches.
#[derive(Clone, Copy)]
struct Interior {
    cells: i32,
    /// Its mines when every counted part holds its fewest.
    most_mines: i32,
}

struct Joined {
    /// For each part and each number of its mines, the ways to complete the rest of the board.
    rests: Vec<Vec<Weight>>,
    interior_chance: f64,
    layouts: Option<Weight>,
}

/// Multiplies the tallies up a binary tree, then hands each its share of the rest back down it.
fn join(
    tallies: &[Tally],
    interior: Interior,
    effort: &mut Effort<'_>,
) -> Result<Option<Joined>, Exhausted> {
    let spread: usize = tallies.iter().map(|tally| tally.ways().len() - 1).sum();
    effort.spend(spread.saturating_mul(spread))?;

    let mut levels = Vec::new();
    let mut level: Vec<_> = tallies.iter().map(|tally| tally.ways().to_vec()).collect();
    while level.len() > 1 {
        let above = level.chunks(2).map(product).collect();
        levels.push(std::mem::replace(&mut level, above));
    }
    let frontier = level.pop().unwrap_or_else(|| vec![Weight::ONE]);

    let rest = interior.ways(frontier.len());
    let (mut layouts, mut mined, mut free) = (Weight::ZERO, Weight::ZERO, Weight::ZERO);
    for (extra, (&outside, &inside)) in (0..).zip(frontier.iter().zip(&rest)) {
        let (ways, mines) = (outside * inside, interior.most_mines - extra);
        if !ways.is_zero() {
            layouts += ways;
            mined += ways * Weight::new(mines.into());
            free += ways * Weight::new((interior.cells - mines).into());
        }
    }
    if layouts.is_zero() {
        return Ok(None);
    }

    let mut rests = vec![rest];
    for level in levels.iter().rev() {
        rests = level
            .chunks(2)
            .zip(rests)
            .flat_map(|(pair, rest)| share(pair, rest))
            .collect();
    }
    Ok(Some(Joined {
        rests,
        interior_chance: mined.against(free),
        layouts: Some(layouts),
    }))
}

impl Interior {
    /// Its arrangements when the frontier holds 0, 1, 2 and so on mines more than its fewest.
    fn ways(self, length: usize) -> Vec<Weight> {
        let mut ways = Weight::ZERO;
        let next = |mines: i32| {
            ways = if ways.is_zero() || mines < 0 {
                Weight::choose(self.cells, mines)
            } else {
                ways * Weight::new(f64::from(mines + 1) / f64::from(self.cells - mines))
            };
            ways
        };
        (0..length as i32)
            .map(|extra| self.most_mines - extra)
            .map(next)
            .collect()
    }
}

/// The ways of two neighbours in the tree together. The last of a level may be alone.
fn product(pair: &[Vec<Weight>]) -> Vec<Weight> {
    let [left, right] = pair else {
        return pair.concat();
    };
    let mut ways = vec![Weight::ZERO; left.len() + right.len() - 1];
    for (mines, &a) in left.iter().enumerate() {
        ways[mines..]
            .iter_mut()
            .zip(right)
            .for_each(|(sum, &b)| *sum += a * b);
    }
    ways
}

/// For each of two neighbours, the ways to complete the other one and the `rest` of both.
fn share(pair: &[Vec<Weight>], rest: Vec<Weight>) -> Vec<Vec<Weight>> {
    let [left, right] = pair else {
        return vec![rest];
    };
    let beside = |own: &[Weight], other| {
        (0..own.len())
            .map(|mines| dot(other, &rest[mines..]))
            .collect()
    };
    vec![beside(left, right), beside(right, left)]
}

/// Stands in for [`join`]: each part sees the rest of the board as cells of one density, which is
/// refined until the mines add up. No arrangement gets a weight of zero, so no cell is wrongly safe.
fn estimate(tallies: &[Tally], uncounted: &[Part], interior: Interior, logic: &Logic) -> Joined {
    let rests_at = |density: f64| -> Vec<Vec<Weight>> {
        let odds = Weight::new(density / (1.0 - density));
        let powers = std::iter::successors(Some(Weight::ONE), move |&power| Some(power * odds));
        tallies
            .iter()
            .map(|tally| powers.clone().take(tally.ways().len()).collect())
            .collect()
    };
    let rough_mines = |part| -> f64 {
        let chances = rough_chances(part, logic);
        part.iter()
            .zip(chances)
            .map(|(group, chance)| chance * group.cells.len() as f64)
            .sum()
    };
    let wanted = f64::from(interior.most_mines) - uncounted.iter().map(rough_mines).sum::<f64>();

    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..24 {
        let density = f64::midpoint(low, high);
        let rests = rests_at(density);
        let extra: f64 = tallies
            .iter()
            .zip(&rests)
            .map(|(tally, rest)| mean(tally.ways(), rest))
            .sum();
        if extra + density * f64::from(interior.cells) < wanted {
            low = density;
        } else {
            high = density;
        }
    }
    let density = f64::midpoint(low, high);
    Joined {
        rests: rests_at(density),
        interior_chance: density,
        layouts: None,
    }
}

/// The mean number of mines above a part's fewest.
fn mean(ways: &[Weight], rest: &[Weight]) -> f64 {
    let all = dot(ways, rest);
    (0..)
        .zip(ways.iter().zip(rest))
        .map(|(extra, (&a, &b))| f64::from(extra) * (a * b).over(all))
        .sum()
}

/// For a part too tangled to count, the mean density that each group's own clues ask for.
fn rough_chances(part: &Part, logic: &Logic) -> Vec<f64> {
    let density = |clue| f64::from(logic.missing(clue)) / f64::from(logic.room(clue));
    part.iter()
        .map(|group| {
            let sum: f64 = group.touches.iter().map(|touch| density(touch.clue)).sum();
            sum / group.touches.len() as f64
        })
        .collect()
}
