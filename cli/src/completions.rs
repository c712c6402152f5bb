//! `umpire completions`.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::exit::Stop;

const EXAMPLES: &str = "\
Examples:
  source <(umpire completions bash)
  umpire completions fish > ~/.config/fish/completions/umpire.fish";

/// Print a shell's completion script.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell to complete for.
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<()> {
    // Through a buffer, because `generate` panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "umpire", &mut script);
    io::stdout().write_all(&script).map_err(Stop::writing)
}
