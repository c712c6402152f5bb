//! What a player may type at each turn.

use std::str::FromStr;

pub(super) const HELP: &str = "\
Moves, where X is the column and Y the row, both from 0:
  X Y     Open a cell           c X Y   Chord: open around a number that has its flags
  f X Y   Flag or unflag        h       Hint          q   Leave";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    /// A move at a column and a row. If the row was left out, the player is asked for it.
    Move(Action, u32, Option<u32>),
    Hint,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Reveal,
    Chord,
    ToggleFlag,
}

impl FromStr for Order {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        const WANTED: &str =
            "give X Y to open a cell, f X Y to flag, c X Y to chord, h for a hint, or q";
        let line = line.to_lowercase();
        let (word, numbers) = line.split_at(
            line.find(|c: char| !c.is_alphabetic())
                .unwrap_or(line.len()),
        );
        let numbers = numbers
            .split([' ', '\t', ',', '(', ')'])
            .filter(|number| !number.is_empty());
        let numbers: Vec<u32> = numbers
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map_err(|_| WANTED)?;
        let action = match (word, numbers.as_slice()) {
            ("h" | "hint", []) => return Ok(Self::Hint),
            ("q" | "quit", []) => return Ok(Self::Quit),
            ("" | "r" | "reveal" | "o" | "open", _) => Action::Reveal,
            ("c" | "chord", _) => Action::Chord,
            ("f" | "flag", _) => Action::ToggleFlag,
            _ => return Err(WANTED),
        };
        match numbers[..] {
            [x] => Ok(Self::Move(action, x, None)),
            [x, y] => Ok(Self::Move(action, x, Some(y))),
            _ => Err(WANTED),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_read_as_people_type_them() {
        for (line, order) in [
            ("3 4", Some(Order::Move(Action::Reveal, 3, Some(4)))),
            ("3, 4", Some(Order::Move(Action::Reveal, 3, Some(4)))),
            ("(3, 4)", Some(Order::Move(Action::Reveal, 3, Some(4)))),
            ("Open (3,4)", Some(Order::Move(Action::Reveal, 3, Some(4)))),
            ("3", Some(Order::Move(Action::Reveal, 3, None))),
            ("F3,4", Some(Order::Move(Action::ToggleFlag, 3, Some(4)))),
            ("chord 0  0", Some(Order::Move(Action::Chord, 0, Some(0)))),
            ("Hint", Some(Order::Hint)),
            ("q", Some(Order::Quit)),
            ("", None),
            ("f", None),
            ("-1 2", None),
            ("1.5", None),
            ("1 2 3", None),
            ("é 1 2", None),
            ("h 1", None),
            ("1 99999999999", None),
        ] {
            assert_eq!(line.parse().ok(), order, "{line}");
        }
    }
}
