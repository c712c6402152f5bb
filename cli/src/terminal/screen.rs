//! Printing, for a person or as JSON lines.
//!
//! For colour use `console::style`, which leaves it out under `NO_COLOR` and in a pipe.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use super::rpc::Message;
use crate::exit::Stop;

/// Stdout. A command prints each result in both forms, and the one that was not asked for is dropped.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    json: bool,
}

impl Screen {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    /// Whether a person is looking at a terminal that can redraw what it showed.
    pub(crate) fn is_live(self) -> bool {
        !self.json && io::stdout().is_terminal() && !console::is_dumb()
    }

    /// Prints text and a newline, unless `--json`. Pass users' text through [`safe`].
    pub(crate) fn line(self, text: impl Display) -> anyhow::Result<()> {
        if self.json { Ok(()) } else { print(text) }
    }

    /// Under `--json`, prints a message as protobuf JSON on one line.
    pub(crate) fn json(self, message: &impl Message) -> anyhow::Result<()> {
        if self.json {
            print_json(&serde_json::to_string(&message.reflect())?)
        } else {
            Ok(())
        }
    }

    /// Under `--json`, prints an object that no RPC returns.
    pub(crate) fn json_value(self, value: &serde_json::Value) -> anyhow::Result<()> {
        if self.json {
            print_json(&value.to_string())
        } else {
            Ok(())
        }
    }
}

/// A remark on stderr. Pass users' text through [`safe`].
pub(crate) fn note(text: impl Display) {
    // A remark that cannot be made is no reason to stop a game.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Text that a terminal shows and does not obey: control characters become visible escapes.
pub(crate) fn safe(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if commands_a_terminal(character) {
            shown.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Controls, line separators, and the marks that turn the rest of a line around.
fn commands_a_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The escapes that [`safe`] writes are JSON's own, so a parser reads back the same text.
fn print_json(json: &str) -> anyhow::Result<()> {
    print(safe(json))
}

fn print(text: impl Display) -> anyhow::Result<()> {
    // One write, so that a picture of many lines does not flicker.
    io::stdout()
        .write_all(format!("{text}\n").as_bytes())
        .map_err(Stop::writing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_terminal_would_obey_is_escaped() {
        for (text, shown) in [
            ("Zoë 李娜 نور 👩‍🚀", "Zoë 李娜 نور 👩‍🚀"),
            ("\u{1b}[2J", r"\u001b[2J"),
            ("a\r\nb", r"a\u000d\u000ab"),
            ("\u{9b}31m\u{7f}", r"\u009b31m\u007f"),
            ("Bob\u{202e}6-0", r"Bob\u202e6-0"),
        ] {
            assert_eq!(safe(text), shown);
            let json = safe(&serde_json::to_string(text).unwrap());
            assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
        }
    }
}
