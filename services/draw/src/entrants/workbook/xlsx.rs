//! Office Open XML workbooks.

use std::mem;

use super::{
    Archive, MOST_SHEETS, add_sheet, number,
    xml::{Attributes, CellText, Node, walk},
};
use crate::entrants::{
    FileError,
    sheet::{Allowance, Row, Sheet, tidy},
};

const MOST_STRINGS: usize = 250_000;

/// One part's link to another.
struct Link {
    id: String,
    kind: String,
    path: String,
}

/// What a workbook's sheets share.
struct Shared {
    /// Each with whether all of it is struck through.
    strings: Vec<(Box<str>, bool)>,
    /// For each style of a cell, whether it strikes through.
    striking: Vec<bool>,
}

pub(super) fn sheets(archive: &mut Archive<'_>) -> Result<Vec<Sheet>, FileError> {
    let root = links(archive, "")?
        .into_iter()
        .find(|link| link.kind == "officeDocument");
    let path = root.map_or("xl/workbook.xml".into(), |link| link.path);
    let workbook = archive
        .part(&path)?
        .ok_or(FileError::Kind("a zip file, but no spreadsheet"))?;
    let links = links(archive, &path)?;
    let mut linked = |kind: &str| match links.iter().find(|link| link.kind == kind) {
        Some(link) => archive.part(&link.path),
        None => archive.part(&format!("xl/{kind}.xml")),
    };
    let shared = Shared {
        strings: strings(&linked("sharedStrings")?.unwrap_or_default())?,
        striking: striking(&linked("styles")?.unwrap_or_default())?,
    };

    let (mut sheets, mut allowance, mut listed) = (Vec::new(), Allowance::new(), 0);
    walk(&workbook, |node| {
        let Node::Open("sheet", about) = node else {
            return Ok(());
        };
        listed += 1;
        let id = about
            .get("id")
            .filter(|_| listed <= MOST_SHEETS)
            .ok_or(FileError::TooLarge)?;
        let Some(link) = links
            .iter()
            .find(|link| link.id == id && link.kind == "worksheet")
        else {
            return Ok(());
        };
        let xml = archive
            .part(&link.path)?
            .ok_or_else(|| FileError::workbook("a sheet is missing"))?;
        let mut sheet = Sheet::new(
            &about.get("name").unwrap_or_default(),
            about.is("state", &["hidden", "veryHidden"]),
        );
        read_sheet(&xml, &shared, |row| allowance.add(&mut sheet, row))?;
        add_sheet(&mut sheets, sheet)
    })?;
    if listed == 0 {
        return Err(FileError::Kind("a document, but no spreadsheet"));
    }
    Ok(sheets)
}

/// The links of the part at `path`, or with no path those of the whole file.
fn links(archive: &mut Archive<'_>, path: &str) -> Result<Vec<Link>, FileError> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let xml = archive.part(&format!("{folder}_rels/{name}.rels"))?;
    let mut links = Vec::new();
    walk(&xml.unwrap_or_default(), |node| {
        if let Node::Open("Relationship", link) = node
            && links.len() < 16 * MOST_SHEETS
        {
            let [id, kind, target] =
                ["Id", "Type", "Target"].map(|name| link.get(name).unwrap_or_default());
            links.push(Link {
                id,
                kind: kind.rsplit('/').next().unwrap_or_default().to_owned(),
                path: target
                    .strip_prefix('/')
                    .map_or_else(|| format!("{folder}{target}"), str::to_owned),
            });
        }
        Ok(())
    })?;
    Ok(links)
}

fn is_on(strike: Attributes<'_>) -> bool {
    !strike.is("val", &["0", "false"])
}

/// Gathers a string from its runs, but for the readings that Japanese text carries beside it.
#[derive(Default)]
struct Runs {
    gathered: CellText,
    in_text: bool,
    in_reading: bool,
    is_struck: bool,
}

impl Runs {
    fn visit(&mut self, node: &Node<'_>) {
        match *node {
            Node::Open("t" | "v", _) => self.in_text = true,
            Node::Close("t" | "v") => self.in_text = false,
            Node::Open("rPh", _) => self.in_reading = true,
            Node::Close("rPh") => self.in_reading = false,
            Node::Open("strike", strike) => self.is_struck = is_on(strike),
            Node::Close("r") => self.is_struck = false,
            Node::Text(text) if self.in_text && !self.in_reading => {
                self.gathered.push(text, self.is_struck)
            }
            _ => {}
        }
    }

    /// The tidy text, and whether all of it is struck through.
    fn take(&mut self) -> (String, bool) {
        let CellText { text, has_plain } = mem::take(self).gathered;
        if text.is_empty() {
            return (text, false);
        }
        (tidy(&text.replace("_x000D_", "")), !has_plain)
    }
}

fn strings(xml: &str) -> Result<Vec<(Box<str>, bool)>, FileError> {
    let (mut strings, mut runs) = (Vec::new(), Runs::default());
    walk(xml, |node| {
        runs.visit(&node);
        if let Node::Close("si") = node {
            let (text, is_struck) = runs.take();
            strings.push((text.into(), is_struck));
        }
        (strings.len() <= MOST_STRINGS)
            .then_some(())
            .ok_or(FileError::TooLarge)
    })?;
    Ok(strings)
}

fn striking(xml: &str) -> Result<Vec<bool>, FileError> {
    let (mut fonts, mut styles, mut in_fonts, mut in_styles) =
        (Vec::new(), Vec::new(), false, false);
    walk(xml, |node| {
        match node {
            Node::Open("fonts", _) | Node::Close("fonts") => in_fonts = !in_fonts,
            Node::Open("cellXfs", _) | Node::Close("cellXfs") => in_styles = !in_styles,
            Node::Open("font", _) if in_fonts => fonts.push(false),
            Node::Open("strike", strike) if in_fonts => fonts
                .last_mut()
                .into_iter()
                .for_each(|font| *font = is_on(strike)),
            Node::Open("xf", style) if in_styles => {
                styles.push(style.number("fontId").and_then(|font| fonts.get(font)) == Some(&true))
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(styles)
}

fn read_sheet(
    xml: &str,
    shared: &Shared,
    mut add: impl FnMut(Row) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let (mut row, mut runs) = (Row::default(), Runs::default());
    let (mut column, mut kind, mut style_strikes) = (0, String::new(), false);
    walk(xml, |node| {
        runs.visit(&node);
        match node {
            Node::Open("row", about) => {
                (row, column) = (
                    Row::new(about.number("r").unwrap_or(row.number + 1).max(1)),
                    0,
                );
                row.hidden = about.is("hidden", &["1", "true"]);
            }
            Node::Close("row") => {
                let next = Row::new(row.number);
                add(mem::replace(&mut row, next))?;
            }
            Node::Open("c", about) => {
                column = about
                    .get("r")
                    .and_then(|name| column_of(&name))
                    .unwrap_or(column);
                kind = about.get("t").unwrap_or_default();
                style_strikes = about
                    .number("s")
                    .and_then(|style| shared.striking.get(style))
                    == Some(&true);
            }
            Node::Close("c") => {
                let (text, is_struck) = runs.take();
                match &*kind {
                    _ if text.is_empty() => {}
                    "s" => {
                        let found = text
                            .parse()
                            .ok()
                            .and_then(|index: usize| shared.strings.get(index));
                        let (text, is_struck) =
                            found.ok_or_else(|| FileError::workbook("a cell's text is missing"))?;
                        row.set_tidy(column, text, *is_struck || style_strikes);
                    }
                    "b" => row.set(column, if text == "0" { "FALSE" } else { "TRUE" }),
                    "" | "n" => row.set_tidy(column, &number(&text), style_strikes),
                    _ => row.set_tidy(column, &text, is_struck || style_strikes),
                }
                column += 1;
            }
            _ => {}
        }
        Ok(())
    })
}

/// 0 for "A1", and 27 for "AB3".
fn column_of(cell: &str) -> Option<usize> {
    let letters = cell.bytes().take(4).take_while(u8::is_ascii_uppercase);
    letters
        .fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1)
        .checked_sub(1)
}
