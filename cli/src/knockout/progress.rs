//! Shows how far a knockout has come.

use std::time::Duration;

use console::{Term, style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use umpire_kit::knockout::Shape;
use umpire_proto::coordinator::v1::MatchCompleted;

use crate::terminal::{Screen, safe};

const FRAMES_A_SECOND: u8 = 20;

pub(super) struct Progress {
    screen: Screen,
    view: View,
}

enum View {
    Squares(Squares, ProgressBar),
    /// When the squares would not fit.
    Bar(ProgressBar),
    /// A line a match, where nothing can be redrawn.
    Lines,
}

impl Progress {
    pub(super) fn new(screen: Screen, shape: Shape) -> Self {
        if !screen.is_live() {
            return Self {
                screen,
                view: View::Lines,
            };
        }
        let (rows, columns) = Term::stdout().size();
        let view = match Squares::fitting(shape, columns.into(), rows.into()) {
            Some(squares) => {
                let area = live_area(shape, "{msg}");
                area.set_message(squares.picture());
                View::Squares(squares, area)
            }
            None => View::Bar(live_area(
                shape,
                "{wide_bar:.green} {human_pos}/{human_len} matches",
            )),
        };
        Self { screen, view }
    }

    pub(super) fn record(&mut self, result: &MatchCompleted) -> anyhow::Result<()> {
        let (round, number) = (result.round(), result.r#match());
        match &mut self.view {
            View::Squares(squares, area) => {
                squares.fill(round, number);
                area.set_message(squares.picture());
            }
            View::Bar(bar) => bar.inc(1),
            View::Lines => {
                let name = result.winner.as_ref().map_or("", |winner| &winner.name);
                self.screen.line(format_args!(
                    "Round {round}, match {number}: {}",
                    safe(name)
                ))?;
            }
        }
        Ok(())
    }

    /// Replaces what was being redrawn with plain lines that stay.
    pub(super) fn finish(self) -> anyhow::Result<()> {
        let (area, last_picture) = match self.view {
            View::Squares(squares, area) => (area, squares.picture()),
            View::Bar(bar) => (
                bar.clone(),
                format!("{} matches played.", indicatif::HumanCount(bar.position())),
            ),
            View::Lines => return Ok(()),
        };
        area.finish_and_clear();
        self.screen.line(last_picture)
    }
}

fn live_area(shape: Shape, template: &str) -> ProgressBar {
    // Not `ProgressDrawTarget::stdout`, which takes NO_COLOR to mean no drawing at all.
    let target =
        ProgressDrawTarget::term_like_with_hz(Box::new(Term::buffered_stdout()), FRAMES_A_SECOND);
    let area = ProgressBar::with_draw_target(Some(shape.matches() as u64), target);
    area.set_style(ProgressStyle::with_template(template).expect("the templates are well formed"));
    // Redraw on a timer too, or a result that comes just after a frame stays unseen until the next.
    area.enable_steady_tick(Duration::from_secs(1) / u32::from(FRAMES_A_SECOND));
    area
}

/// A square a match. Each round starts a new line.
struct Squares {
    rounds: Vec<Vec<bool>>,
    per_line: usize,
}

impl Squares {
    fn fitting(shape: Shape, columns: usize, rows: usize) -> Option<Self> {
        let per_line = (columns / 2).max(1);
        let widths = (0..shape.rounds()).map(|round| shape.round(round).len());
        let lines: usize = widths.clone().map(|width| width.div_ceil(per_line)).sum();
        // The winner needs a line too.
        (lines < rows).then(|| Self {
            rounds: widths.map(|width| vec![false; width]).collect(),
            per_line,
        })
    }

    fn fill(&mut self, round: i32, number: i32) {
        let round = self.rounds.get_mut(round as usize);
        if let Some(ended) = round.and_then(|round| round.get_mut(number as usize)) {
            *ended = true;
        }
    }

    fn picture(&self) -> String {
        let lines = self
            .rounds
            .iter()
            .flat_map(|round| round.chunks(self.per_line))
            .map(|line| {
                let squares: Vec<_> = line
                    .iter()
                    .map(|&ended| if ended { "■" } else { "□" })
                    .collect();
                style(squares.join(" ")).green().to_string()
            });
        lines.collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_wrap_within_their_round_while_they_fit() {
        let shape = Shape::new(8, 2).unwrap();
        let mut squares = Squares::fitting(shape, 6, 5).unwrap();
        for (round, number) in [(0, 0), (0, 1), (1, 0), (9, 0), (0, -1)] {
            squares.fill(round, number);
        }
        assert_eq!(
            console::strip_ansi_codes(&squares.picture()),
            "■ ■ □\n□\n■ □\n□"
        );
        assert!(Squares::fitting(shape, 6, 4).is_none());
    }
}
