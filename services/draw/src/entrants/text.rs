//! Cuts a text file into rows and cells.
//!
//! The `csv` crate would let a stray quote swallow the rows after it without a word, and takes no
//! space before a quote. Files that people type have both.

use super::FileError;
use super::header::Header;
use super::row::{MOST_COLUMNS, MOST_ROWS, Row};

/// Whether a separator stands at the start of some text.
type Separator = fn(&str) -> bool;

const TABLE: [Separator; 4] = [
    |text| text.starts_with('|'),
    |text| text.starts_with(','),
    |text| text.starts_with(';'),
    |text| text.starts_with('\t'),
];

/// In a plain list, anything that would make it a table. "Lee, Ann" is a name; "Lee, 1" is not.
const LIST: Separator = |text| text.starts_with([',', ';', '\t']) && !continues_a_name(text);

fn continues_a_name(text: &str) -> bool {
    text.strip_prefix(", ")
        .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// The separator is the one that gives the best header. If none gives columns, it is a plain list.
pub(super) fn rows(text: &str) -> Result<Vec<Row>, FileError> {
    let tables = TABLE.into_iter().filter_map(|separator| {
        let start: Vec<_> = Rows::new(text, separator)
            .flatten()
            .take(Header::SEARCHED_ROWS)
            .collect();
        let header = Header::find(&start).filter(|header| header.row.width() > 1)?;
        Some((header.merit(), separator))
    });
    let separator = tables
        .max_by_key(|&(merit, _)| merit)
        .map_or(LIST, |(_, separator)| separator);

    let rows: Vec<_> = Rows::new(text, separator)
        .take(MOST_ROWS + 1)
        .collect::<Result<_, _>>()?;
    if rows.len() > MOST_ROWS {
        return Err(FileError::TooLarge);
    }
    if let Some(header) = Header::find(&rows) {
        let overflows = |row: &&Row| row.filled().any(|(column, _)| column >= header.row.width());
        if let Some(row) = header.body.iter().find(overflows) {
            return Err(FileError::TooWide(row.number));
        }
        if separator(",") {
            refuse_split_names(&header)?;
        }
    }
    Ok(rows)
}

/// An unquoted `Lee, Ann` fits a row whose last cell is empty or left off. What gives it away is a
/// space after the comma, or one comma more, where the rest of the file has none.
fn refuse_split_names(header: &Header<'_>) -> Result<(), FileError> {
    let columns = header.columns()?;
    // A given name in the seed's column is refused as a seed.
    let name = match columns.name[..] {
        [name] if columns.seed != Some(name + 1) => name,
        _ => return Ok(()),
    };
    let runs_on = |row: &Row| row.running_on.contains(&name);
    let too_wide = |row: &Row| row.width() > header.row.width();
    let suspects =
        || (header.body.iter()).filter(|row| row.cell(name + 1).starts_with(char::is_alphabetic));
    let all_run_on = suspects().all(runs_on);
    let all_too_wide = header.body.iter().all(too_wide);
    let is_split = |row: &&Row| {
        let one_word = !row.cell(name).contains(' ');
        let odd_space = runs_on(row) && !runs_on(header.row) && (one_word || !all_run_on);
        odd_space || (one_word && too_wide(row) && !all_too_wide)
    };
    suspects().find(is_split).map_or(Ok(()), |row| {
        let [surname, given] = [name, name + 1].map(|column| row.cell(column).to_owned());
        Err(FileError::SplitName(row.number, surname, given))
    })
}

/// The rows that are not blank.
struct Rows<'a> {
    unread: &'a str,
    line: usize,
    separator: Separator,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, separator: Separator) -> Self {
        Self {
            unread: text,
            line: 1,
            separator,
        }
    }

    fn row(&mut self) -> Result<Row, FileError> {
        let mut row = Row::new(self.line);
        for column in 0.. {
            let quoted = self.unread.trim_start_matches(' ').starts_with('"');
            let Some(cell) = self.cell() else {
                self.unread = "";
                return Err(FileError::OpenQuote(self.line));
            };
            row.set(column, &cell);
            if !quoted && column < MOST_COLUMNS && continues_a_name(self.unread) {
                row.running_on.push(column);
            }
            let row_ends = self.unread.is_empty() || self.unread.starts_with('\n');
            self.unread = self.unread.get(1..).unwrap_or_default();
            if row_ends {
                break;
            }
        }
        self.line += 1;
        Ok(row)
    }

    /// Reads up to the next separator or line end. `None` if a quote is left open.
    fn cell(&mut self) -> Option<String> {
        let text = self.unread.trim_start_matches(' ');
        if let Some(opened) = text.strip_prefix('"') {
            let (quoted, rest) = opened.split_at(closing_quote(opened)?);
            let rest = rest[1..].trim_start_matches(' ');
            if self.ends_cell(rest) {
                self.unread = rest;
                self.line += quoted.matches('\n').count();
                return Some(quoted.replace("\"\"", "\""));
            }
            if quoted.contains('\n') {
                return None;
            }
            // Otherwise the quotes belong to the name: "Big" Bill.
        }
        let mut starts = text.char_indices().map(|(index, _)| index);
        let end = starts
            .find(|&index| self.ends_cell(&text[index..]))
            .unwrap_or(text.len());
        self.unread = &text[end..];
        Some(text[..end].to_owned())
    }

    fn ends_cell(&self, text: &str) -> bool {
        text.is_empty() || text.starts_with('\n') || (self.separator)(text)
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.unread.is_empty() {
            // Excel's note of the separator, and the fence and the rule of a table from a chat.
            let is_markup = ["sep=", "```", "|--", "| --", "|:-", "| :-"]
                .iter()
                .any(|mark| self.unread.starts_with(mark));
            match self.row() {
                Ok(row) if is_markup || row.is_blank() => {}
                row => return Some(row),
            }
        }
        None
    }
}

/// The first quote that is not one of a doubled pair.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        if !text[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
