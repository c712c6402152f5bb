//! Counts the arrangements of one part of the frontier, without listing them.
//!
//! Groups get their mines one after another. All that the later groups need to know of the earlier
//! is how many mines each half-met clue still wants, so arrangements that agree on that merge into
//! one node. A pass forward through the nodes counts them; a pass back gives each group's odds.

use std::ops::Range;

use super::{
    frontier::{Group, Part},
    logic::Logic,
    weight::{Weight, dot},
};
use crate::rules::{
    effort::{Effort, Exhausted},
    grid::Cell,
};

/// The steps charged for each edge or weight kept, which bounds memory as well as time.
const STORAGE_STEPS: usize = 24;

/// What each half-met clue still wants, four bits to a clue.
type Wants = u128;

/// The clue that each four-bit slot of [`Wants`] stands for.
type Slots = [Option<Cell>; 32];

/// The arrangements of a part that meet all its clues.
pub(super) struct Tally {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// For each group, its size and the edges that give it mines.
    layers: Vec<(u8, Range<usize>)>,
    /// For each node and number of mines so far, the arrangements that lead there.
    ways: Vec<Weight>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The fewest mines that lead here.
    fewest: usize,
    /// Where this node's weights start, and how many it has.
    start: usize,
    length: usize,
}

impl Node {
    fn weights(self) -> Range<usize> {
        self.start..self.start + self.length
    }
}

#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    mines: u8,
}

impl Tally {
    /// Counts a part. It is `None` when no arrangement meets the clues.
    pub(super) fn of(
        part: &Part,
        logic: &Logic,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let mut tally = Self {
            nodes: vec![Node {
                fewest: 0,
                start: 0,
                length: 1,
            }],
            edges: Vec::with_capacity(4 * part.len()),
            layers: Vec::with_capacity(part.len()),
            ways: vec![Weight::ONE],
        };
        let mut slots = Slots::default();
        let mut layer: Vec<(Wants, usize)> = vec![(0, 0)];
        let mut choices = Vec::new();
        for group in part {
            let rule = Rule::of(group, logic, &mut slots)?;
            for (wants, from) in layer.drain(..) {
                choices.extend(
                    rule.choices(wants)
                        .map(|(wants, mines)| (wants, from, mines)),
                );
            }
            effort.spend(choices.len() * STORAGE_STEPS)?;
            choices.sort_unstable();

            let first_edge = tally.edges.len();
            for merging in choices.chunk_by(|a, b| a.0 == b.0) {
                layer.push((merging[0].0, tally.nodes.len()));
                tally.add_node(rule.cells, merging, effort)?;
            }
            tally
                .layers
                .push((rule.cells, first_edge..tally.edges.len()));
            choices.clear();
        }
        Ok((!layer.is_empty()).then_some(tally))
    }

    /// The fewest mines that the part can hold.
    pub(super) fn fewest(&self) -> usize {
        self.last().fewest
    }

    /// The arrangements with each number of mines, from [`Self::fewest`] up.
    pub(super) fn ways(&self) -> &[Weight] {
        &self.ways[self.last().weights()]
    }

    /// The chance of a mine in a cell of each group, given the ways to complete the rest of the
    /// board for each entry of [`Self::ways`].
    pub(super) fn chances(&self, rest: &[Weight]) -> Vec<f64> {
        let mut onward = vec![Weight::ZERO; self.ways.len()];
        onward[self.last().weights()].copy_from_slice(rest);
        let mut chances = vec![0.0; self.layers.len()];
        for (chance, (cells, edges)) in chances.iter_mut().zip(&self.layers).rev() {
            let (mut mined, mut free) = (Weight::ZERO, Weight::ZERO);
            for &edge in &self.edges[edges.clone()] {
                let (from, to) = self.ends(edge);
                let choices = choose(*cells, edge.mines);
                let through = dot(&self.ways[from.clone()], &onward[to.clone()]) * choices;
                mined += through * Weight::new(edge.mines.into());
                free += through * Weight::new((cells - edge.mines).into());
                for (from, to) in from.zip(to) {
                    let ways = onward[to] * choices;
                    onward[from] += ways;
                }
            }
            *chance = mined.against(free);
        }
        chances
    }

    fn add_node(
        &mut self,
        cells: u8,
        merging: &[(Wants, usize, u8)],
        effort: &mut Effort<'_>,
    ) -> Result<(), Exhausted> {
        let (mut fewest, mut beyond) = (usize::MAX, 0);
        for &(_, from, mines) in merging {
            let least = self.nodes[from].fewest + usize::from(mines);
            fewest = fewest.min(least);
            beyond = beyond.max(least + self.nodes[from].length);
        }
        let node = Node {
            fewest,
            start: self.ways.len(),
            length: beyond - fewest,
        };
        effort.spend(node.length * (STORAGE_STEPS + 3 * merging.len()))?;
        self.ways.resize(node.weights().end, Weight::ZERO);
        self.nodes.push(node);

        for &(_, from, mines) in merging {
            let edge = Edge {
                from,
                to: self.nodes.len() - 1,
                mines,
            };
            let (from, to) = self.ends(edge);
            for (from, to) in from.zip(to) {
                let ways = self.ways[from] * choose(cells, mines);
                self.ways[to] += ways;
            }
            self.edges.push(edge);
        }
        Ok(())
    }

    /// The weights at an edge's start, and those at its end that they lead to.
    fn ends(&self, edge: Edge) -> (Range<usize>, Range<usize>) {
        let (from, to) = (self.nodes[edge.from], self.nodes[edge.to]);
        let start = to.start + from.fewest + usize::from(edge.mines) - to.fewest;
        (from.weights(), start..start + from.length)
    }

    /// The one node in which every clue is met.
    fn last(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }
}

/// How one group's mines change what the clues want.
struct Rule {
    cells: u8,
    /// The wants of the clues that this group is the first to touch.
    fresh: Wants,
    /// A one in the slot of each clue that it touches.
    ones: Wants,
    /// The bit offset of each of those clues, and its room in later groups.
    limits: smallvec::SmallVec<[(usize, u8); 8]>,
}

impl Rule {
    /// Fails when more clues are half-met than there are slots, which no budget would cover.
    fn of(group: &Group, logic: &Logic, slots: &mut Slots) -> Result<Self, Exhausted> {
        let cells = group.cells.len() as u8;
        let mut rule = Self {
            cells,
            fresh: 0,
            ones: 0,
            limits: smallvec::SmallVec::new(),
        };
        for touch in &group.touches {
            let holding = |clue| slots.iter().position(|&slot| slot == clue);
            let slot = holding(Some(touch.clue))
                .or_else(|| holding(None))
                .ok_or(Exhausted)?;
            if slots[slot].replace(touch.clue).is_none() {
                rule.fresh |= Wants::from(logic.missing(touch.clue).cast_unsigned()) << (4 * slot);
            }
            rule.ones |= 1 << (4 * slot);
            rule.limits.push((4 * slot, touch.room));
        }
        for &(offset, _) in rule.limits.iter().filter(|&&(_, room)| room == 0) {
            slots[offset / 4] = None;
        }
        Ok(rule)
    }

    /// Each number of mines that the group can take, with what the clues want afterwards.
    fn choices(&self, wants: Wants) -> impl Iterator<Item = (Wants, u8)> {
        let wants = wants | self.fresh;
        let (mut least, mut most) = (0, self.cells);
        for &(offset, room) in &self.limits {
            let wanted = (wants >> offset) as u8 & 0xF;
            least = least.max(wanted.saturating_sub(room));
            most = most.min(wanted);
        }
        (least..=most).map(move |mines| (wants - self.ones * Wants::from(mines), mines))
    }
}

/// The ways to put `mines` in a group of at most eight cells.
fn choose(cells: u8, mines: u8) -> Weight {
    const FACTORIALS: [f64; 9] = [1.0, 1.0, 2.0, 6.0, 24.0, 120.0, 720.0, 5_040.0, 40_320.0];
    let factorial = |n| FACTORIALS[usize::from(n)];
    Weight::new(factorial(cells) / (factorial(mines) * factorial(cells - mines)))
}
