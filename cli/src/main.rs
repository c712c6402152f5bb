//! A self-hosted game server, and its terminal clients.

mod browser;
mod completions;
mod demo;
mod draw;
mod exit;
mod knockout;
mod man;
mod minesweeper;
mod poker;
mod serve;
mod store;
mod tennis;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  umpire serve                               Serve every game on 127.0.0.1:8765
  umpire demo --open                         See a tournament play itself
  umpire tennis                              Score a match; asks for the players
  umpire knockout --teams 64 --per-match 2   Watch a simulated knockout

Exit status: 0 when done (also at the end of input), 1 on failure, 2 for a bad flag or value.";

/// A self-hosted game server, and its terminal clients.
#[derive(Parser)]
#[command(name = "umpire", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each command's help is the comment on its `Args`.
#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one, made once")]
enum Command {
    Serve(serve::Args),
    Demo(demo::Args),
    Tennis(tennis::Args),
    Knockout(knockout::Args),
    Draw(draw::Args),
    Poker(poker::Args),
    Minesweeper(minesweeper::Args),
    Store(store::Args),
    Probe(serve::ProbeArgs),
    Completions(completions::Args),
    Man(man::Args),
}

#[tokio::main]
async fn main() -> ExitCode {
    exit::report(match Cli::parse().command {
        Command::Serve(args) => serve::run(args).await,
        Command::Demo(args) => demo::run(args).await,
        Command::Tennis(args) => tennis::run(args).await,
        Command::Knockout(args) => knockout::run(args).await,
        Command::Draw(args) => draw::run(args).await,
        Command::Poker(args) => poker::run(args).await,
        Command::Minesweeper(args) => minesweeper::run(args).await,
        Command::Store(args) => store::run(args).await,
        Command::Probe(args) => serve::probe(args).await,
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Man(args) => man::run(&args, Cli::command()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_do_not_clash() {
        Cli::command().debug_assert();
    }
}
