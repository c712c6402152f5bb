//! OpenDocument spreadsheets.

use std::{collections::HashSet, mem};

use super::{
    add_sheet, number,
    xml::{Attributes, CellText, Node, walk},
};
use crate::entrants::{
    FileError,
    sheet::{Allowance, MOST_COLUMNS, Row, Sheet, tidy},
};

const MOST_STYLES: usize = 10_000;
/// A cell can ask to be repeated, so the work on a file is not bounded by its tags alone.
const MOST_CELLS: usize = 1_000_000;

#[derive(Default)]
struct Reader {
    /// The style that is being defined.
    style: String,
    /// The styles that strike text through, or hide a sheet.
    marking: HashSet<String>,
    is_spreadsheet: bool,
    sheet: Sheet,
    row: Row,
    rows: usize,
    column: usize,
    cells: usize,
    cell: Option<Cell>,
}

#[derive(Default)]
struct Cell {
    repeats: usize,
    value: Option<String>,
    text: CellText,
    is_struck: bool,
    span_is_struck: bool,
    in_paragraph: bool,
    in_comment: bool,
}

pub(super) fn sheets(content: &str) -> Result<Vec<Sheet>, FileError> {
    let (mut reader, mut sheets, mut allowance) = (Reader::default(), Vec::new(), Allowance::new());
    walk(content, |node| match node {
        Node::Close("table") => add_sheet(&mut sheets, mem::take(&mut reader.sheet)),
        Node::Close("table-row") => reader.end_row(&mut allowance),
        Node::Close("table-cell" | "covered-table-cell") => reader.end_cell(),
        node => {
            reader.visit(&node);
            Ok(())
        }
    })?;
    (reader.is_spreadsheet.then_some(sheets))
        .ok_or(FileError::Kind("a document, but no spreadsheet"))
}

impl Reader {
    fn visit(&mut self, node: &Node<'_>) {
        let is_marked = |about: Attributes<'_>| {
            about
                .get("style-name")
                .is_some_and(|style| self.marking.contains(&style))
        };
        match (node, &mut self.cell) {
            (Node::Open("spreadsheet", _), _) => self.is_spreadsheet = true,
            (Node::Open("style", about), _) => {
                self.style = tidy(&about.get("name").unwrap_or_default())
            }
            (Node::Open("text-properties" | "table-properties", about), _) => {
                let strikes = about
                    .get("text-line-through-style")
                    .is_some_and(|style| style != "none");
                if (strikes || about.is("display", &["false"])) && self.marking.len() < MOST_STYLES
                {
                    self.marking.insert(self.style.clone());
                }
            }
            (Node::Open("table", about), _) => {
                self.sheet = Sheet::new(&about.get("name").unwrap_or_default(), is_marked(*about));
                self.row = Row::new(1);
            }
            (Node::Open("table-row", about), _) => {
                (self.column, self.rows) = (0, about.number("number-rows-repeated").unwrap_or(1));
                self.row.hidden = about.is("visibility", &["collapse", "filter"]);
            }
            (Node::Open("table-cell" | "covered-table-cell", about), cell) => {
                *cell = Some(Cell {
                    repeats: about.number("number-columns-repeated").unwrap_or(1),
                    value: about.get("value").map(|value| number(&value)),
                    is_struck: is_marked(*about),
                    ..Cell::default()
                });
            }
            (Node::Open("annotation", _) | Node::Close("annotation"), Some(cell)) => {
                cell.in_comment = !cell.in_comment
            }
            (
                _,
                Some(Cell {
                    in_comment: true, ..
                }),
            ) => {}
            (Node::Open("p", _), Some(cell)) => cell.in_paragraph = true,
            (Node::Close("p"), Some(cell)) => {
                cell.in_paragraph = false;
                cell.text.push("\n", false);
            }
            (Node::Open("line-break", _), Some(cell)) => cell.text.push("\n", false),
            (Node::Open("s" | "tab", _), Some(cell)) => cell.text.push(" ", false),
            (Node::Open("span", about), Some(cell)) => cell.span_is_struck = is_marked(*about),
            (Node::Close("span"), Some(cell)) => cell.span_is_struck = false,
            (Node::Text(text), Some(cell)) if cell.in_paragraph => {
                cell.text.push(text, cell.is_struck || cell.span_is_struck)
            }
            _ => {}
        }
    }

    fn end_cell(&mut self) -> Result<(), FileError> {
        let cell = self.cell.take().unwrap_or_default();
        let is_struck = !cell.text.has_plain && !cell.text.text.is_empty();
        let text = tidy(&cell.value.unwrap_or(cell.text.text));
        let end = self.column.saturating_add(cell.repeats);
        for column in (self.column..end.min(MOST_COLUMNS)).take_while(|_| !text.is_empty()) {
            self.row.set_tidy(column, &text, is_struck);
            self.cells += 1;
        }
        self.column = end;
        (self.cells <= MOST_CELLS)
            .then_some(())
            .ok_or(FileError::TooLarge)
    }

    fn end_row(&mut self, allowance: &mut Allowance) -> Result<(), FileError> {
        let next = Row::new(
            self.row
                .number
                .saturating_add(self.rows)
                .min(u32::MAX as usize),
        );
        let row = mem::replace(&mut self.row, next);
        for number in (row.number..self.row.number).take_while(|_| !row.is_blank()) {
            let mut repeated = row.clone();
            repeated.number = number;
            allowance.add(&mut self.sheet, repeated)?;
        }
        Ok(())
    }
}
