//! `umpire store`: what an operator does to stored games.

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use umpire_kit::{
    Storage,
    operator::{self, Progress, Report},
};

use crate::{serve, terminal::safe};

const EXAMPLES: &str = "\
A store is a data folder or a postgres:// URL.

Examples:
  umpire store copy ~/.local/share/umpire backup      Back up, while the server runs
  umpire store copy backup postgres://db/umpire       Move to PostgreSQL
  umpire store check backup                           See that every game in it is whole
  umpire store token ~/.local/share/umpire 7k2m9x4qab Replace a lost token";

/// Back up, move or check stored games, or replace a lost token.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Copy every game to a store that has none. The source may be in use.
    ///
    /// Damaged games are named and left out, and the command then fails. A copy that was
    /// interrupted cannot be served: run it again.
    #[command(after_help = EXAMPLES)]
    Copy {
        /// The data folder or postgres:// URL to read.
        from: String,
        /// The data folder or postgres:// URL to write.
        to: String,
    },
    /// Read and replay every game, name the damaged ones, and fail if there are any.
    #[command(after_help = EXAMPLES)]
    Check {
        /// The data folder or postgres:// URL to read. It may be in use.
        store: String,
    },
    /// Delete a damaged game, for good. One that is whole is left alone.
    #[command(after_help = EXAMPLES)]
    Delete {
        /// The data folder or postgres:// URL that holds the game.
        store: String,
        /// The game's id, as `check` names it.
        id: String,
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
            let report = operator::copy_with_report(&from, &to, progress_bar()).await;
            let report = report.with_context(|| format!("cannot copy {from} to {to}"))?;
            if !print(&report, "copied") {
                bail!("{from} is damaged: {to} has all of it but what is named above");
            }
        }
        Task::Check { store } => {
            let (store, rules) = (storage(&store)?, serve::rules().await?);
            let report = operator::check(&store, &rules, progress_bar()).await;
            if !print(
                &report.with_context(|| format!("cannot check {store}"))?,
                "whole",
            ) {
                bail!(
                    "{store} is damaged: restore a backup, or keep all that is whole with \
                     `umpire store copy`, or drop a game with `umpire store delete`"
                );
            }
        }
        Task::Delete { store, id } => {
            let rules = serve::rules().await?;
            let kind = operator::delete_damaged(&storage(&store)?, &rules, &id).await?;
            println!("{kind} {}: deleted", safe(&id));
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

/// Draws on standard error if that is a terminal, and is cleared when it is dropped.
fn progress_bar() -> impl FnMut(Progress) {
    let style = ProgressStyle::with_template(
        "{wide_bar:.green} {human_pos}/{human_len} games, {msg} events",
    );
    let bar = ProgressBar::no_length()
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    move |progress| {
        bar.set_length(progress.total_games);
        bar.set_message(HumanCount(progress.entries).to_string());
        bar.set_position(progress.games);
    }
}

/// Prints how many games of each kind were `done`, then each problem. Says whether there was none.
fn print(report: &Report, done: &str) -> bool {
    for (kind, games) in &report.whole {
        println!("{}: {games} {done}", safe(kind));
    }
    for problem in &report.problems {
        eprintln!("{}", safe(&problem.to_string()));
    }
    report.problems.is_empty()
}
