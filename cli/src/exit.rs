//! How a command ends: its last message and its exit status.

use std::{error::Error, io, process::ExitCode};

use tonic::{Code, Status};

use crate::terminal::{note, safe};

/// The status that clap gives a bad flag.
const USAGE: u8 = 2;

/// A reason to leave a command early that is no failure. It travels as an error so that `?` works.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Stop {
    #[error("the output was closed")]
    OutputClosed,
    #[error("the input ended")]
    EndOfInput,
}

impl Stop {
    /// A reader that has seen enough, as `head` has, is no failure; a full disk is.
    pub(crate) fn writing(error: io::Error) -> anyhow::Error {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed.into(),
            _ => anyhow::Error::new(error).context("cannot write the output"),
        }
    }
}

/// Says on stderr what went wrong, if anything did, and picks the exit status.
pub(crate) fn report(outcome: anyhow::Result<()>) -> ExitCode {
    let Some(error) = outcome.err().filter(|error| !error.is::<Stop>()) else {
        return ExitCode::SUCCESS;
    };
    let causes: Vec<_> = error.chain().map(describe).collect();
    note(format_args!("error: {}", safe(&causes.join(": "))));
    match error.downcast_ref::<Status>().map(Status::code) {
        Some(Code::InvalidArgument) => ExitCode::from(USAGE),
        _ => ExitCode::FAILURE,
    }
}

/// A status prints its code, details and metadata too, which say nothing to a player.
fn describe(error: &(dyn Error + 'static)) -> String {
    match error.downcast_ref::<Status>() {
        Some(status) if !status.message().is_empty() => status.message().to_owned(),
        Some(status) => status.code().description().to_owned(),
        None => error.to_string(),
    }
}
