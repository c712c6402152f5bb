//! `umpire store`: what an operator does to stored games.

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use umpire_kit::{Storage, operator};

const EXAMPLES: &str = "\
A store is a data folder or a postgres:// URL.

Examples:
  umpire store copy ~/.local/share/umpire backup      Back up, while the server runs
  umpire store copy backup postgres://db/umpire       Move to PostgreSQL
  umpire store token ~/.local/share/umpire 7k2m9x4qab Replace a lost token";

/// Back up or move stored games, or replace a lost token.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Copy every game to a store that has none. The source may be in use.
    #[command(after_help = EXAMPLES)]
    Copy {
        /// The data folder or postgres:// URL to read.
        from: String,
        /// The data folder or postgres:// URL to write.
        to: String,
    },
    /// Give a game a new token, and print it. The old one stops working at once.
    #[command(after_help = EXAMPLES)]
    Token {
        /// The data folder or postgres:// URL that holds the game.
        store: String,
        /// The id of a match, channel, draw, table or session.
        id: String,
    },
}

pub(crate) async fn run(args: Args) -> Result<()> {
    match args.task {
        Task::Copy { from, to } => {
            let (from, to) = (storage(&from)?, storage(&to)?);
            let copied = operator::copy(&from, &to).await;
            for (kind, games) in copied.with_context(|| format!("cannot copy {from} to {to}"))? {
                println!("{kind}: {games} copied");
            }
        }
        Task::Token { store, id } => {
            let (kind, token) = operator::replace_token(&storage(&store)?, &id).await?;
            eprintln!("The new token of {id} ({kind}):");
            println!("{}", token.reveal());
        }
    }
    Ok(())
}

fn storage(place: &str) -> Result<Storage> {
    match place {
        // Words that `--store` takes, and that would quietly become folders here.
        "" | "memory" | "sqlite" => bail!("{place:?} is not a data folder or a postgres:// URL"),
        url if url.contains("://") => Ok(Storage::new(url, "")?),
        folder => Ok(Storage::sqlite(
            folder.strip_prefix("sqlite:").unwrap_or(folder),
        )),
    }
}
