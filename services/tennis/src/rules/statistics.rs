//! Counts over the points that stand.

use super::{Match, PointKind, Sides};

/// One side's figures. It has none for returning, since those follow from the other side's serving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// Points won.
    pub points_won: u32,
    /// Points served.
    pub service_points: u32,
    /// Points won on serve.
    pub service_points_won: u32,
    /// Break points against its serve.
    pub break_points_faced: u32,
    /// Those of them that it won.
    pub break_points_saved: u32,
    /// Aces served.
    pub aces: u32,
    /// Double faults served.
    pub double_faults: u32,
    /// Winners hit.
    pub winners: u32,
    /// Errors made.
    pub errors: u32,
    /// The most points won in a row.
    pub longest_run: u32,
}

impl Match {
    /// Each side's figures.
    pub fn statistics(&self) -> Sides<Statistics> {
        let mut sides = Sides::<Statistics>::default();
        let mut runs = Sides([0, 0]);
        for point in self.points() {
            let (winner, loser) = (point.winner, point.winner.other());
            sides[winner].points_won += 1;
            (runs[winner], runs[loser]) = (runs[winner] + 1, 0);
            sides[winner].longest_run = sides[winner].longest_run.max(runs[winner]);

            let server = point.before.server(self.format()).side;
            let held = u32::from(winner == server);
            sides[server].service_points += 1;
            sides[server].service_points_won += held;
            if point.before.is_break_point(self.format()) {
                sides[server].break_points_faced += 1;
                sides[server].break_points_saved += held;
            }

            match point.kind {
                Some(PointKind::Ace) => sides[winner].aces += 1,
                Some(PointKind::Winner) => sides[winner].winners += 1,
                Some(PointKind::DoubleFault) => sides[loser].double_faults += 1,
                Some(PointKind::Error) => sides[loser].errors += 1,
                None => {}
            }
        }
        sides
    }
}
