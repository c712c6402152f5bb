//! Files of entrants. The server reads each one, so the page and the terminal agree on it, and the
//! flags here overrule how it does.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use tonic::Status;
use umpire_proto::draw::v1::{
    CellChoice, ColumnChoice, ColumnMeaning, ParseEntrantsRequest, ParseEntrantsResponse,
    RowChoice, Sheet, draw_service_client::DrawServiceClient,
};

use super::mistake;
use crate::terminal::{Client, letters, note, safe};

/// The most that the page can send too: as base64, little more would fit in a request.
const MOST_BYTES: u64 = 5 << 19;

#[derive(clap::Args, Clone, Default, PartialEq)]
pub(super) struct Choices {
    /// A sheet of the workbook to read; repeat it for each
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    sheet: Vec<String>,

    /// A text file's encoding, such as windows-1250
    #[arg(long, help_heading = HEADING)]
    encoding: Option<String>,

    /// What a column holds, by its heading, letter or number: Child=name, C=partner or 4=ignored
    #[arg(long, value_name = "COLUMN=MEANING", value_parser = column, help_heading = HEADING)]
    column: Vec<(String, ColumnMeaning)>,

    /// Rows to take for entrants, whatever they look like
    #[arg(long, value_name = "ROWS", value_delimiter = ',', help_heading = HEADING)]
    take_row: Vec<u32>,

    /// Rows to leave out
    #[arg(long, value_name = "ROWS", value_delimiter = ',', help_heading = HEADING)]
    skip_row: Vec<u32>,

    /// Read a cell as other text, such as "B7=Ann Lee". The file is not changed
    #[arg(long, value_name = "CELL=TEXT", value_parser = cell, help_heading = HEADING)]
    set_cell: Vec<CellChoice>,
}

const HEADING: &str = "Reading the file";

impl Choices {
    /// Reads a file, and tells the organiser of all that was skipped, chosen or guessed.
    pub(super) async fn read(
        &self,
        client: &Client,
        path: &Path,
        preview: bool,
    ) -> anyhow::Result<ParseEntrantsResponse> {
        let parsed = self.parse(client, path, preview).await;
        let parsed = parsed.with_context(|| path.display().to_string())?;
        for remark in &parsed.notes {
            note(safe(&format!("{}: {}", path.display(), remark.text)));
        }
        Ok(parsed)
    }

    async fn parse(
        &self,
        client: &Client,
        path: &Path,
        preview: bool,
    ) -> anyhow::Result<ParseEntrantsResponse> {
        let choice = |taken| {
            move |&row: &u32| RowChoice {
                sheet: String::new(),
                row,
                taken,
            }
        };
        let (taken, skipped) = (
            self.take_row.iter().map(choice(true)),
            self.skip_row.iter().map(choice(false)),
        );
        let mut request = ParseEntrantsRequest {
            file: bytes(path)?,
            sheets: self.sheet.clone(),
            encoding: self.encoding.clone().unwrap_or_default(),
            columns: Vec::new(),
            rows: taken.chain(skipped).collect(),
            cells: self.set_cell.clone(),
            preview: true,
        };
        if !self.column.is_empty() {
            // Only the server knows where the headings are.
            let seen = client
                .call(DrawServiceClient::parse_entrants, request.clone())
                .await?;
            for (typed, meaning) in &self.column {
                request
                    .columns
                    .extend(columns_called(&seen.sheets, typed, *meaning)?);
            }
        }
        request.preview = preview;
        Ok(client
            .call(DrawServiceClient::parse_entrants, request)
            .await?)
    }
}

/// `COLUMN_MEANING_GIVEN_NAME` is `given-name`.
pub(super) fn meaning_in_words(meaning: ColumnMeaning) -> String {
    let name = meaning.as_str_name().trim_start_matches("COLUMN_MEANING_");
    name.to_lowercase().replace('_', "-")
}

/// A column's letters in a spreadsheet: 1 is A, and 27 is AA.
pub(super) fn column_letters(number: u32) -> String {
    match number.checked_sub(1) {
        Some(index) => format!(
            "{}{}",
            column_letters(index / 26),
            char::from(b'A' + (index % 26) as u8)
        ),
        None => String::new(),
    }
}

fn column_number(letters: &str) -> Option<u32> {
    let is_letters =
        (1..=2).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
    let digits = letters
        .bytes()
        .map(|byte| u32::from(byte.to_ascii_uppercase() - b'A' + 1));
    is_letters.then(|| digits.fold(0, |number, digit| number * 26 + digit))
}

/// The columns with this heading, or else the one with this number or these letters.
fn columns_called(
    sheets: &[Sheet],
    typed: &str,
    meaning: ColumnMeaning,
) -> Result<Vec<ColumnChoice>, Status> {
    let choice = |sheet: &str, column| ColumnChoice {
        sheet: sheet.to_owned(),
        column,
        meaning: meaning.into(),
    };
    let all = sheets
        .iter()
        .flat_map(|sheet| sheet.columns.iter().map(move |column| (sheet, column)));
    let headed = all.filter(|(_, column)| {
        !column.heading.is_empty() && letters(&column.heading) == letters(typed)
    });
    let headed: Vec<_> = headed
        .map(|(sheet, column)| choice(&sheet.name, column.column))
        .collect();
    match typed.parse().ok().or_else(|| column_number(typed)) {
        _ if !headed.is_empty() => Ok(headed),
        Some(number) => Ok(vec![choice("", number)]),
        None => Err(mistake(format_args!(
            "no column is headed {typed:?}: give its letter or its number"
        ))),
    }
}

fn column(text: &str) -> Result<(String, ColumnMeaning), String> {
    let (column, typed) = text
        .rsplit_once('=')
        .ok_or("give one such as Child=name or C=partner")?;
    let all = || (1..).map_while(|number| ColumnMeaning::try_from(number).ok());
    let meaning = all().find(|&meaning| letters(&meaning_in_words(meaning)) == letters(typed));
    let problem = || {
        format!(
            "a column may be {}",
            all().map(meaning_in_words).collect::<Vec<_>>().join(", ")
        )
    };
    Ok((column.trim().to_owned(), meaning.ok_or_else(problem)?))
}

fn cell(text: &str) -> Result<CellChoice, &'static str> {
    let read = || {
        let (place, text) = text.split_once('=')?;
        let (column, row) = place.split_at(place.find(|c: char| c.is_ascii_digit())?);
        Some(CellChoice {
            sheet: String::new(),
            row: row.trim().parse().ok()?,
            column: column_number(column)?,
            text: text.to_owned(),
        })
    };
    read().ok_or("give one such as \"B7=Ann Lee\"")
}

fn bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut file = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut file)?;
    ensure!(
        file.len() as u64 <= MOST_BYTES,
        "the file is over 2.5 MiB: save just the entrants"
    );
    Ok(file)
}
