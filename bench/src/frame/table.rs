//! The table of results, in Markdown.

use std::fmt;

use super::figure::{Figure, rounded};

/// One figure of Umpire's, perhaps beside a peer's and against goals.
pub(crate) struct Line {
    work: String,
    unit: String,
    ours: Figure,
    peer: Option<(String, Figure)>,
    must: Option<Goal>,
    aim: Option<Goal>,
}

/// A bound on Umpire's figure divided by the peer's or, with no peer, on the figure itself.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

/// Lines that display as one Markdown table.
pub(crate) struct Table<'a>(pub(crate) &'a [Line]);

impl Line {
    pub(crate) fn new(work: impl Into<String>, unit: &str, ours: impl Into<Figure>) -> Self {
        Self {
            work: work.into(),
            unit: unit.to_owned(),
            ours: ours.into(),
            peer: None,
            must: None,
            aim: None,
        }
    }

    /// Adds a peer's figure for the same work, in the same unit.
    pub(crate) fn beside(mut self, peer: impl Into<String>, figure: impl Into<Figure>) -> Self {
        self.peer = Some((peer.into(), figure.into()));
        self
    }

    /// Sets the goal that Umpire has to reach.
    pub(crate) fn must(mut self, goal: Goal) -> Self {
        self.must = Some(goal);
        self
    }

    /// Sets the goal that Umpire hopes to reach.
    pub(crate) fn aim(mut self, goal: Goal) -> Self {
        self.aim = Some(goal);
        self
    }

    fn ratio(&self) -> Option<f64> {
        let (_, theirs) = self.peer.as_ref()?;
        Some(self.ours.median / theirs.median)
    }

    fn verdict(&self, goal: Goal) -> String {
        let value = self.ratio().unwrap_or(self.ours.median);
        let (sign, bound, met) = match goal {
            Goal::AtLeast(bound) => ('≥', bound, value >= bound),
            Goal::AtMost(bound) => ('≤', bound, value <= bound),
        };
        let times = if self.peer.is_some() { "x" } else { "" };
        let verdict = if met { "met" } else { "missed" };
        format!("{sign} {}{times}: {verdict}", rounded(bound))
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "| Work | Unit | Umpire | Beside | Ratio | Must | Aim |")?;
        writeln!(f, "| --- | --- | --- | --- | --- | --- | --- |")?;
        for line in self.0 {
            let Line {
                work,
                unit,
                ours,
                peer,
                must,
                aim,
            } = line;
            let peer = peer
                .as_ref()
                .map(|(name, figure)| format!("{name}: {figure}"));
            let ratio = line.ratio().map(|ratio| rounded(ratio) + "x");
            let [must, aim] = [must, aim].map(|goal| goal.map(|goal| line.verdict(goal)));
            let rest = [peer, ratio, must, aim].map(Option::unwrap_or_default);
            writeln!(f, "| {work} | {unit} | {ours} | {} |", rest.join(" | "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn goals_bound_the_ratio_or_else_the_figure() {
        let lines = [
            Line::new("Calls", "calls/s", 800.0)
                .beside("peer", 1000.0)
                .must(Goal::AtLeast(0.7))
                .aim(Goal::AtLeast(0.95)),
            Line::new("Memory", "KiB", 70.0).must(Goal::AtMost(64.0)),
        ];
        let table = Table(&lines).to_string();
        assert_eq!(
            table.lines().skip(2).collect::<Vec<_>>(),
            [
                "| Calls | calls/s | 800 | peer: 1,000 | 0.800x | ≥ 0.700x: met | ≥ 0.950x: missed |",
                "| Memory | KiB | 70.0 |  |  | ≤ 64.0: missed |  |",
            ]
        );
    }
}
