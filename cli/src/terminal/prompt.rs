//! Questions, answered from a keyboard or a pipe.

use std::{
    fmt::Display,
    io::{self, BufRead, IsTerminal, Read, Write},
    thread,
};

use anyhow::Context;
use tokio::sync::mpsc;
use tonic::{Code, Status};

use super::{note, safe};
use crate::exit::Stop;

const LONGEST_ANSWER: usize = 4096;

/// A line of input, or why it is no answer.
type Line = Result<String, &'static str>;

/// Stdin. Make one for the whole command, since it reads ahead.
#[derive(Default)]
pub(crate) struct Prompt {
    /// Started by the first question, so that a command with none leaves stdin alone.
    lines: Option<mpsc::Receiver<io::Result<Line>>>,
}

impl Prompt {
    /// Asks until `parse` accepts the trimmed answer. At the end of input it returns
    /// [`Stop::EndOfInput`], with which the command ends cleanly. Safe to cancel.
    pub(crate) async fn ask<T, E: Display>(
        &mut self,
        question: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<T> {
        loop {
            let _ = write!(io::stderr(), "{}: ", safe(question));
            let Some(line) = self.lines.get_or_insert_with(read_stdin).recv().await else {
                note("");
                return Err(Stop::EndOfInput.into());
            };
            let line = line.context("cannot read the input")?;
            if !io::stdin().is_terminal() {
                // Piped input is not echoed, so end the question's line here.
                note(safe(line.as_deref().unwrap_or_default()));
            }
            match line.as_deref().map(&parse) {
                Ok(Ok(answer)) => return Ok(answer),
                Ok(Err(reason)) => note(safe(&reason.to_string())),
                Err(reason) => note(reason),
            }
        }
    }

    /// The value of a flag, or else the answer to a question.
    pub(crate) async fn given_or_ask<T, E: Display>(
        &mut self,
        given: Option<T>,
        question: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<T> {
        match given {
            Some(value) => Ok(value),
            None => self.ask(question, parse).await,
        }
    }
}

/// For a call made from an answer: if the server refuses what was asked, shows its reason and gives
/// `None`, so that the caller asks again. Any other failure stays one.
pub(crate) fn unless_refused<T>(reply: Result<T, Status>) -> Result<Option<T>, Status> {
    match reply {
        Err(status)
            if matches!(
                status.code(),
                Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange | Code::Aborted
            ) =>
        {
            note(safe(status.message()));
            Ok(None)
        }
        reply => reply.map(Some),
    }
}

/// On a thread of its own, because a read through tokio would hold up the exit until Enter is pressed.
fn read_stdin() -> mpsc::Receiver<io::Result<Line>> {
    let (sender, receiver) = mpsc::channel(1);
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Some(line) = read_line(&mut stdin).transpose() {
            if sender.blocking_send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    if input
        .take(LONGEST_ANSWER as u64)
        .read_until(b'\n', &mut bytes)?
        == 0
    {
        return Ok(None);
    }
    if bytes.len() == LONGEST_ANSWER && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("that line is too long")));
    }
    let text = str::from_utf8(&bytes).map_err(|_| "that line is not UTF-8");
    Ok(Some(text.map(|text| {
        text.trim_start_matches('\u{feff}').trim().to_owned()
    })))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_costs_only_itself() {
        let input = [
            b"\xef\xbb\xbf Alice \r\n".as_slice(),
            &[b'x'; 10_000],
            b"\nZo\xeb\n\nBob",
        ]
        .concat();
        let mut input = input.as_slice();
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut input).unwrap()).collect();
        let expected = [
            Ok("Alice"),
            Err("that line is too long"),
            Err("that line is not UTF-8"),
            Ok(""),
            Ok("Bob"),
        ];
        assert_eq!(lines, expected.map(|line| line.map(str::to_owned)));
    }
}
