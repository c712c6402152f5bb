//! Cuts a text file into rows and cells.
//!
//! The `csv` crate would let a stray quote swallow the rows after it without a word, and takes no
//! space before a quote. Files that people type have both.

use super::{
    FileError, Meaning, aligned, columns,
    header::Header,
    notes::Notes,
    sheet::{Allowance, MOST_ROWS, Row, Sheet},
};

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
pub(super) fn sheet(text: &str, notes: &mut Notes) -> Result<Sheet, FileError> {
    let tables = TABLE.into_iter().filter_map(|separator| {
        let start: Vec<_> = Rows::new(text, separator)
            .flatten()
            .take(Header::SEARCHED_ROWS)
            .collect();
        let header = Header::find(&start).filter(|header| header.row.width > 1)?;
        Some((header.merit(), separator))
    });
    let separator = tables
        .max_by_key(|&(merit, _)| merit)
        .map(|(_, separator)| separator);

    let mut rows: Box<dyn Iterator<Item = _>> =
        Box::new(Rows::new(text, separator.unwrap_or(LIST)));
    if separator.is_none() {
        if let Some(aligned) = aligned::rows(text) {
            notes.note(
                0,
                "the text was cut into columns where it is lined up with spaces",
            );
            rows = Box::new(aligned.map(Ok));
        } else if let Some(names) = on_one_line(text) {
            notes.note(
                0,
                "the file is one line, which was cut into names: each counts as a row",
            );
            rows = Box::new(names.into_iter().map(Ok));
        }
    }
    let (mut sheet, mut allowance) = (Sheet::default(), Allowance::new());
    for row in rows {
        allowance.add(&mut sheet, row?)?;
    }
    doubt_cuts(
        &mut sheet,
        separator.is_some_and(|separator| separator(",")),
        notes,
    );
    Ok(sheet)
}

/// "Ann, Bo, Cy and Di", as a row each.
fn on_one_line(text: &str) -> Option<Vec<Row>> {
    let line = Some(text.trim()).filter(|line| !line.contains('\n'))?;
    let separator = [';', '\t', ',']
        .into_iter()
        .find(|&separator| line.contains(separator))?;
    let mut is_quoted = false;
    let parts = line.split(|c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    let mut names: Vec<_> = parts
        .take(MOST_ROWS + 1)
        .map(|name| name.trim().trim_matches('"'))
        .collect();
    let last = names.pop()?;
    match last
        .split_once("and ")
        .filter(|(a, _)| a.is_empty() || a.ends_with(' '))
    {
        Some((a, b)) if !names.iter().any(|name| name.contains(" and ")) => names.extend([a, b]),
        _ => names.push(last),
    }
    names.retain(|name| !name.is_empty());
    let row = |(number, name)| {
        let mut row = Row::new(number);
        row.set(0, name);
        row
    };
    (names.len() > 1).then(|| (1..).zip(names).map(row).collect())
}

/// Marks the rows that a separator within a cell may have cut in the wrong place.
fn doubt_cuts(sheet: &mut Sheet, has_commas: bool, notes: &mut Notes) {
    let layout = columns::layout(sheet, &mut Notes::default());
    let Some(header) = layout.header else { return };
    let advice = "correct it, or put quotes around a name with a comma";
    let overflows = |row: &&Row| row.filled().any(|(column, _)| column >= header.width);
    let overflow = |row: &Row| {
        (
            row.number,
            format!(
                "row {} has more columns than the header: {advice}",
                row.number
            ),
        )
    };
    let mut doubts: Vec<_> = layout.body.iter().filter(overflows).map(overflow).collect();

    // An unquoted `Lee, Ann` fits a row whose last cell is empty or left off. What gives it away is
    // a space after the comma, or one comma more, where the rest of the file has none. In the
    // seed's column, a given name is found out as a bad seed.
    let is_seed = |index| {
        layout
            .with(|it| it == Meaning::Seed)
            .any(|seed| seed.index == index)
    };
    let name = layout
        .with(|it| it == Meaning::Name)
        .next()
        .map(|column| column.index);
    if let Some(name) = name.filter(|name| has_commas && !is_seed(name + 1)) {
        let runs_on = |row: &Row| {
            row.running_on
                .iter()
                .any(|&column| usize::from(column) == name)
        };
        let too_wide = |row: &Row| row.width > header.width;
        let suspects = || {
            (layout.body.iter()).filter(|row| {
                !overflows(row) && row.cell(name + 1).starts_with(char::is_alphabetic)
            })
        };
        let (all_run_on, all_too_wide) =
            (suspects().all(runs_on), layout.body.iter().all(too_wide));
        for row in suspects() {
            let (number, surname, given) = (row.number, row.cell(name), row.cell(name + 1));
            let (odd_space, whole) = (
                runs_on(row) && !runs_on(header),
                format!("{surname}, {given}"),
            );
            if !surname.contains(' ') && (odd_space || (too_wide(row) && !all_too_wide)) {
                doubts.push((
                    number,
                    format!("row {number} could name {surname:?} or {whole:?}: {advice}"),
                ));
            } else if odd_space && !all_run_on {
                notes.note(
                    number,
                    format_args!(
                        "row {number} was read as {surname:?}, though it could name {whole:?}"
                    ),
                );
            }
        }
    }
    for (number, doubt) in doubts {
        if let Some(row) = sheet.row_mut(number) {
            row.doubt = Some(doubt);
        }
    }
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
            if !quoted && continues_a_name(self.unread) {
                row.running_on.extend(u8::try_from(column));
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
            let rest = self.unread.trim_start_matches('\n');
            self.line += self.unread.len() - rest.len();
            self.unread = rest;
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
