//! `umpire draw create`. The server reads the file, so the page and the terminal agree on it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use umpire_proto::draw::v1::{
    CreateDrawRequest, Draw, DrawFormat, ParseEntrantsRequest,
    draw_service_client::DrawServiceClient,
};

use super::{GAME, text};
use crate::terminal::{Client, Screen, safe, save_token};

/// The most that the page can send too: as base64, little more would fit in a request.
const MOST_BYTES: u64 = 5 << 19;

/// Make a draw from a file of entrants
#[derive(clap::Args)]
pub(super) struct Args {
    /// A name a line, or a table (CSV or .xlsx) with a Name column and perhaps Seed; - reads stdin
    #[arg(long, value_name = "FILE")]
    entrants: PathBuf,

    /// The draw's name
    #[arg(long)]
    name: Option<String>,

    /// How entrants meet
    #[arg(long, value_enum, default_value_t = Format::Single)]
    format: Format,

    /// Add a match for third place to a single elimination
    #[arg(long)]
    third_place: bool,

    /// This many courts, named Court 1, Court 2 and so on
    #[arg(long, value_name = "COUNT", conflicts_with = "court")]
    courts: Option<u8>,

    /// A court by name; repeat it for each
    #[arg(long, value_name = "NAME")]
    court: Vec<String>,

    /// Score each match live, in this tennis preset or TODS code
    #[arg(long, value_name = "FORMAT")]
    tennis_format: Option<String>,

    /// Draw the entrants who have no seed at random, not in the file's order
    #[arg(long, group = "random")]
    shuffle: bool,

    /// Seed only the first COUNT entrants, and draw the rest at random
    #[arg(long, value_name = "COUNT", group = "random")]
    seeded: Option<u32>,

    /// Reproduce a random draw
    #[arg(long, value_name = "NUMBER", requires = "random")]
    random_seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Single elimination
    #[value(alias = "single-elimination")]
    Single,
    /// Double elimination
    #[value(alias = "double-elimination")]
    Double,
    /// Everyone plays everyone
    RoundRobin,
}

pub(super) async fn run(args: Args, client: &Client, screen: Screen) -> anyhow::Result<()> {
    let about_file = || args.entrants.display().to_string();
    let file = read(&args.entrants).with_context(about_file)?;
    let parsed = client
        .call(
            DrawServiceClient::parse_entrants,
            ParseEntrantsRequest { file },
        )
        .await
        .with_context(about_file)?;

    let format = match args.format {
        Format::Single => DrawFormat::SingleElimination,
        Format::Double => DrawFormat::DoubleElimination,
        Format::RoundRobin => DrawFormat::RoundRobin,
    };
    let numbered = (1..=args.courts.unwrap_or(0)).map(|number| format!("Court {number}"));
    let request = CreateDrawRequest {
        name: args.name.unwrap_or_default(),
        seeded: if args.shuffle {
            parsed.seeded
        } else {
            args.seeded
        },
        entrants: parsed.entrants,
        format: format.into(),
        third_place: args.third_place,
        courts: numbered.chain(args.court).collect(),
        tennis_format: args.tennis_format.unwrap_or_default(),
        random_seed: args.random_seed,
        ..Default::default()
    };
    let reply = client.call(DrawServiceClient::create_draw, request).await?;
    let draw = reply.draw.clone().unwrap_or_default();
    save_token(client, GAME, &draw.draw_id, &reply.token);

    screen.json(&reply)?;
    screen.line(text::matches(&draw))?;
    if let Some(url) = client.site() {
        screen.line(links(&url, &draw, &reply.token))?;
    }
    Ok(())
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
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

fn links(url: &str, draw: &Draw, token: &str) -> String {
    let id = &draw.draw_id;
    let lines = [
        format!("Organiser's page (keep it secret): {url}/draw/organise#id={id}&token={token}"),
        format!("Public page: {url}/d/{id}"),
        format!("Venue board: {url}/v/{id}"),
    ];
    lines
        .iter()
        .map(|line| format!("\n{}", safe(line)))
        .collect()
}
