//! `umpire draw export`: a draw as CSV or JSON, with no tokens in it.

use std::io::{self, Write};

use umpire_proto::draw::v1::{Draw, Match};

use super::fetch;
use crate::exit::Stop;
use crate::terminal::{Client, Screen, safe};

/// Write a draw's matches or standings to stdout, as CSV or JSON
#[derive(clap::Args)]
pub(super) struct Args {
    /// The draw's id
    id: String,

    /// What to write; --json also chooses JSON
    #[arg(long, value_enum, default_value_t = Format::Csv)]
    format: Format,

    /// A row for each entrant, not for each match (JSON always has both)
    #[arg(long)]
    standings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Comma-separated UTF-8
    Csv,
    /// The same with a byte order mark, without which Excel garbles accents
    Excel,
    /// The whole draw as one object
    Json,
}

pub(super) async fn run(args: Args, client: &Client, screen: Screen) -> anyhow::Result<()> {
    let draw = fetch(client, &args.id).await?;
    if screen.is_json() || args.format == Format::Json {
        return Screen::new(true).json(&draw);
    }
    let mark = if args.format == Format::Excel {
        "\u{feff}"
    } else {
        ""
    };
    let mut table = csv::Writer::from_writer(mark.as_bytes().to_vec());
    for row in if args.standings {
        standings(&draw)
    } else {
        matches(&draw)
    } {
        table.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    io::stdout()
        .write_all(&table.into_inner()?)
        .map_err(Stop::writing)
}

fn matches(draw: &Draw) -> Vec<Vec<String>> {
    let header = "match,round,seed_1,name_1,seed_2,name_2,state,winner,decision,score,court";
    let row = |tie: &Match| {
        let winner = tie
            .slots
            .iter()
            .find(|slot| slot.seed != 0 && slot.seed == tie.winner_seed);
        let mut row = vec![tie.number.to_string(), tie.round_name.clone()];
        row.extend(
            tie.slots
                .iter()
                .flat_map(|slot| [unless_zero(slot.seed), slot.name.clone()]),
        );
        row.extend([
            word(tie.state().as_str_name(), "MATCH_STATE_"),
            winner.map(|slot| slot.name.clone()).unwrap_or_default(),
            word(tie.decision().as_str_name(), "DECISION_"),
            tie.score.clone(),
            tie.court.clone(),
        ]);
        row
    };
    under(header, draw.matches.iter().map(row))
}

fn standings(draw: &Draw) -> Vec<Vec<String>> {
    let rows = draw.standings.iter().map(|standing| {
        vec![
            unless_zero(standing.place),
            standing.seed.to_string(),
            standing.name.clone(),
            standing.wins().to_string(),
            standing.losses().to_string(),
            standing.withdrawn.to_string(),
        ]
    });
    under("place,seed,name,wins,losses,withdrawn", rows)
}

fn under(header: &str, rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    let header = header.split(',').map(str::to_owned).collect();
    [header].into_iter().chain(rows).collect()
}

fn unless_zero(number: u32) -> String {
    if number == 0 {
        String::new()
    } else {
        number.to_string()
    }
}

/// `DECISION_BOTH_ABSENT` is `both_absent`, and an unspecified value is blank.
fn word(value: &str, prefix: &str) -> String {
    value
        .trim_start_matches(prefix)
        .replace("UNSPECIFIED", "")
        .to_lowercase()
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes. An apostrophe stops that.
fn as_text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{}", safe(cell))
}
