//! Cuts text whose columns are lined up with spaces, as in an e-mail or a printed list.

use std::ops::Range;

use super::{
    header::Header,
    sheet::{MOST_COLUMNS, Row},
};

/// The rows of `text`, if it has a header of at least two known headings that are spaced out.
pub(super) fn rows(text: &str) -> Option<impl Iterator<Item = Row>> {
    let lines = || {
        (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
    };
    let in_order = |(number, line)| {
        let mut row = Row::new(number);
        (cells(line).into_iter().enumerate()).for_each(|(column, (_, text))| row.set(column, text));
        row
    };
    let start: Vec<_> = lines().take(Header::SEARCHED_ROWS).map(in_order).collect();
    let header =
        Header::find(&start).filter(|header| header.headings.len() > 1 || header.row.width > 2)?;
    let header_row = header.row.number;
    let columns = cells(text.lines().nth(header_row - 1)?);

    // A cell belongs to the heading that it stands under, so an empty one shifts nothing.
    Some(lines().map(move |(number, line)| {
        let (mut row, mut next) = (Row::new(number), 0);
        for (span, text) in cells(line) {
            let distance = |column: &usize| {
                let heading = &columns[*column].0;
                (
                    heading.start.saturating_sub(span.end) + span.start.saturating_sub(heading.end),
                    heading.start.abs_diff(span.start),
                )
            };
            let column = (next..columns.len()).min_by_key(distance).unwrap_or(next);
            row.set(column, text);
            next = column + 1;
        }
        row
    }))
}

/// The texts between runs of two spaces or more, each with the characters that it covers.
fn cells(line: &str) -> Vec<(Range<usize>, &str)> {
    let mut start = 0;
    let cell = |part| {
        let part: &str = part;
        let (from, text) = (start + usize::from(part.starts_with(' ')), part.trim());
        start += part.chars().count() + 2;
        (!text.is_empty()).then(|| (from..from + text.chars().count(), text))
    };
    line.split("  ")
        .filter_map(cell)
        .take(MOST_COLUMNS / 8)
        .collect()
}
