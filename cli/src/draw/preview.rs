//! `umpire draw read`: how a file of entrants is read, shown before any draw is made of it.

use std::path::PathBuf;

use console::{Alignment, measure_text_width, pad_str, style};
use umpire_proto::draw::v1::{NewEvent, Sheet, SheetColumn};

use super::{
    entries::{Choices, column_letters, meaning_in_words},
    mistake,
};
use crate::terminal::{Client, Screen, note, safe};

const WIDEST_CELL: usize = 24;

/// Show how a file of entrants is read, and make nothing
#[derive(clap::Args)]
pub(super) struct Args {
    /// The file; - reads stdin
    file: PathBuf,

    #[command(flatten)]
    choices: Choices,
}

impl Args {
    pub(super) async fn run(self, client: &Client, screen: Screen) -> anyhow::Result<()> {
        let parsed = self.choices.read(client, &self.file, true).await?;
        screen.json(&parsed)?;
        for sheet in &parsed.sheets {
            screen.line(table(sheet).join("\n"))?;
        }
        if parsed.problems.is_empty() {
            return parsed
                .events
                .iter()
                .try_for_each(|event| screen.line(entrants(event)));
        }
        parsed
            .problems
            .iter()
            .for_each(|problem| note(safe(&problem.text)));
        Err(mistake("settle that with --column, --take-row, --skip-row or --set-cell").into())
    }
}

/// The sheet under its columns' letters and meanings, with a tick beside each row that is taken.
fn table(sheet: &Sheet) -> Vec<String> {
    if !sheet.read {
        return vec![format!("Sheet {} is not read.", safe(&sheet.name))];
    }
    let heading = |column: &SheetColumn| {
        format!(
            "{}: {}",
            column_letters(column.column),
            meaning_in_words(column.meaning())
        )
    };
    let mut rows: Vec<(String, Vec<_>)> =
        vec![(String::new(), sheet.columns.iter().map(heading).collect())];
    rows.extend(sheet.rows.iter().map(|row| {
        let tick = if row.taken { '✓' } else { ' ' };
        (
            format!("{} {tick}", row.row),
            row.cells.iter().map(|cell| safe(cell)).collect(),
        )
    }));
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|(_, cells)| cells.get(column));
        cells
            .map(|cell| measure_text_width(cell))
            .max()
            .unwrap_or(0)
            .min(WIDEST_CELL)
    };
    let widths: Vec<_> = (0..sheet.columns.len()).map(width).collect();
    let lines = rows.iter().map(|(margin, cells)| {
        let cells = cells
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad_str(cell, width, Alignment::Left, Some("…")));
        format!("{margin:>6}  {}", cells.collect::<Vec<_>>().join("  "))
            .trim_end()
            .to_owned()
    });
    let title = (!sheet.name.is_empty()).then(|| {
        style(format!("Sheet {}", safe(&sheet.name)))
            .bold()
            .to_string()
    });
    title.into_iter().chain(lines).collect()
}

fn entrants(event: &NewEvent) -> String {
    let names = event
        .entrants
        .iter()
        .map(|entry| match entry.name.as_str() {
            "" => safe(&entry.players.join(" / ")),
            name => safe(name),
        });
    let name = if event.name.is_empty() {
        "Entrants"
    } else {
        &event.name
    };
    let heading = format!(
        "{} ({}, {} seeded)",
        safe(name),
        event.entrants.len(),
        event.seeded()
    );
    format!(
        "\n{}\n  {}",
        style(heading).bold(),
        names.collect::<Vec<_>>().join("\n  ")
    )
}
