//! `umpire draw`: makes a draw from a file of entrants, and runs it.

mod create;
mod export;
mod report;
mod text;
mod watch;

use umpire_proto::draw::v1::{
    Draw, GetDrawRequest, GetDrawResponse, draw_service_client::DrawServiceClient,
};

use crate::terminal::{self, Client};

/// Under this name the tokens of draws are saved.
const GAME: &str = "draw";

const EXAMPLES: &str = "\
Examples:
  umpire draw create --entrants entries.xlsx
  umpire draw create --entrants club.csv --format double --courts 3 --tennis-format fast4
  umpire draw report ID 5 \"Ann Lee\" --score \"6-4 6-2\"
  umpire draw watch ID
  umpire draw export ID > results.csv";

/// Run a tournament: make a draw, report its results and follow it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    terminal: terminal::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    Create(create::Args),
    /// Print a draw's matches and standings
    Show {
        /// The draw's id
        id: String,
    },
    Report(report::Args),
    Watch(watch::Args),
    Export(export::Args),
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let (client, screen) = (args.terminal.connect().await?, args.terminal.screen());
    match args.command {
        Command::Create(args) => create::run(args, &client, screen).await,
        Command::Show { id } => {
            let reply = get(&client, &id).await?;
            screen.json(&reply)?;
            screen.line(text::whole(&reply.draw.unwrap_or_default()))
        }
        Command::Report(args) => report::run(args, &client, screen).await,
        Command::Watch(args) => watch::run(args, &client, screen).await,
        Command::Export(args) => export::run(args, &client, screen).await,
    }
}

async fn get(client: &Client, id: &str) -> Result<GetDrawResponse, tonic::Status> {
    client
        .call(
            DrawServiceClient::get_draw,
            GetDrawRequest {
                draw_id: id.to_owned(),
            },
        )
        .await
}

async fn fetch(client: &Client, id: &str) -> Result<Draw, tonic::Status> {
    Ok(get(client, id).await?.draw.unwrap_or_default())
}
