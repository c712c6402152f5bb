//! A round robin by the circle method.

use super::{Layout, Source, Stage};
use crate::rules::Seed;

/// The top seed stays put while the rest rotate, which saves the top two's match for the last round.
/// With an odd number, whoever faces the empty chair rests, and no match is listed.
pub(super) fn circle(entrants: usize) -> Layout {
    let chairs = entrants.next_multiple_of(2);
    let rounds = chairs as u32 - 1;
    let mut circle: Vec<usize> = (0..chairs).collect();
    let mut layout = Layout {
        main_rounds: rounds,
        ..Layout::default()
    };
    for round in 0..rounds {
        for chair in 0..chairs / 2 {
            let (a, b) = (circle[chair], circle[chairs - 1 - chair]);
            if a.max(b) < entrants {
                let sources = [a.min(b), a.max(b)].map(|index| Source::Entrant(Seed::at(index)));
                let number = layout.add(Stage::Main, round, sources);
                layout.fixtures[number.index()].chain = rounds - 1 - round;
            }
        }
        circle[1..].rotate_right(1);
    }
    layout
}
