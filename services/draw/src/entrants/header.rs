//! Finds a table's header below any title.

use std::cmp::Reverse;

use super::{
    heading::{Heading, Part, Whose},
    sheet::Row,
    words,
};

pub(super) struct Header<'a> {
    pub(super) row: &'a Row,
    /// The rows below it.
    pub(super) body: &'a [Row],
    pub(super) headings: Vec<(usize, Heading)>,
}

impl<'a> Header<'a> {
    pub(super) const SEARCHED_ROWS: usize = 20;
    const SEARCHED_COLUMNS: usize = 100;
    /// Rows above a header are left out, so a lone word far down a plain list must not count as one.
    const SEARCHED_ROWS_OF_A_LIST: usize = 5;

    /// The best header near the top, or the first of equals: a title may well be "Players".
    pub(super) fn find(rows: &'a [Row]) -> Option<Self> {
        let cells_above = |index| {
            rows[..index]
                .iter()
                .map(|row| row.filled().len())
                .sum::<usize>()
        };
        let is_near = |&index: &usize| cells_above(index) < Self::SEARCHED_COLUMNS;
        let candidates = (0..rows.len().min(Self::SEARCHED_ROWS))
            .take_while(is_near)
            .filter_map(|index| {
                let (row, above) = (&rows[index], &rows[..index]);
                if let Some(text) = row.lone() {
                    // Under "Seeds", a line such as "Players" only begins the next part of the list.
                    let has_seeds = above.iter().filter_map(Row::lone).any(is_seeds_heading);
                    if index >= Self::SEARCHED_ROWS_OF_A_LIST
                        || has_seeds
                        || !Heading::stands_alone(text)
                    {
                        return None;
                    }
                }
                let header = Self::at(rows, index);
                let events = header
                    .headings
                    .iter()
                    .filter(|(_, it)| *it == Heading::Event);
                let has_name = header.headings.iter().any(|(_, heading)| heading.is_name());
                let lists_events = above.iter().all(|row| row.lone().is_some())
                    && events.count() == row.filled().len()
                    && row.lone().is_none();
                ((has_name || lists_events) && row.chosen != Some(true)).then_some(header)
            });
        candidates.min_by_key(|header| Reverse(header.merit()))
    }

    pub(super) fn at(rows: &'a [Row], index: usize) -> Self {
        let read = |(column, cell)| Some((column, Heading::read(cell)?));
        Self {
            row: &rows[index],
            body: &rows[index + 1..],
            headings: rows[index]
                .filled()
                .take(Self::SEARCHED_COLUMNS)
                .filter_map(read)
                .collect(),
        }
    }

    /// Larger for a row that is more surely a header. Only names and seeds count, since a form's
    /// answers, such as "Need a partner" and "Men's singles", read as headings too.
    pub(super) fn merit(&self) -> (usize, bool, bool) {
        let headings = || self.headings.iter().map(|&(_, heading)| heading);
        let is_telling = |it: &Heading| match it {
            Heading::Name(whose, _) => *whose != Whose::Partner,
            other => matches!(other, Heading::Team | Heading::Seed),
        };
        (
            headings().filter(is_telling).count(),
            self.row.lone().is_none(),
            headings().any(|heading| heading == Heading::Name(Whose::Unsaid, Part::Whole)),
        )
    }
}

/// "Seeds", "Seeded players:".
pub(super) fn is_seeds_heading(line: &str) -> bool {
    let phrases = "seeds seeded seededplayers seededentrants seededpairs topseeds seedings";
    line.len() < 32 && words::is_in(phrases, &words::words(line).concat())
}
