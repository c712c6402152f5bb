//! `umpire draw export`: a draw as CSV, a workbook or JSON, with no tokens in it.

use std::io::{self, IsTerminal, Write};

use umpire_draw::export;

use super::{fetch, mistake, names};
use crate::{
    exit::Stop,
    terminal::{Client, Screen, loosely},
};

/// Write a draw's matches or standings to stdout, as CSV, xlsx or JSON
#[derive(clap::Args)]
pub(super) struct Args {
    /// The draw's id
    id: String,

    /// What to write; --json also chooses JSON
    #[arg(long, value_enum, value_parser = loosely::<Format>(), default_value_t = Format::Csv)]
    format: Format,

    /// A row for each entrant, not for each match (xlsx and JSON always have both)
    #[arg(long)]
    standings: bool,

    /// Only this event, by its number or the start of its name
    #[arg(long)]
    event: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Comma-separated UTF-8
    Csv,
    /// The same with a byte order mark, without which Excel garbles accents
    Excel,
    /// A workbook
    Xlsx,
    /// The whole draw as one object
    Json,
}

impl Args {
    pub(super) async fn run(self, client: &Client, screen: Screen) -> anyhow::Result<()> {
        let mut draw = fetch(client, &self.id).await?;
        names::narrow(&mut draw, self.event.as_deref())?;
        let csv = if self.standings {
            export::standings_csv
        } else {
            export::matches_csv
        };
        let file = match if screen.is_json() {
            Format::Json
        } else {
            self.format
        } {
            Format::Json => return Screen::new(true).json(&draw),
            Format::Csv => csv(&draw),
            Format::Excel => [export::BYTE_ORDER_MARK, &csv(&draw)].concat(),
            Format::Xlsx if io::stdout().is_terminal() => {
                return Err(mistake("a workbook cannot be shown: add > results.xlsx").into());
            }
            Format::Xlsx => export::workbook(&draw)?,
        };
        let mut stdout = io::stdout();
        stdout
            .write_all(&file)
            .and_then(|()| stdout.flush())
            .map_err(Stop::writing)
    }
}
