//! Who is playing, and where.

use std::borrow::Cow;

use umpire_core::Name;

use super::{Player, Side};

/// What a board says of a match beside its score.
#[derive(Clone, Debug)]
pub struct Labels {
    /// The players.
    pub lineup: Lineup,
    /// What the match is.
    pub title: Option<Name>,
    /// Where it is played.
    pub court: Option<Name>,
}

impl Labels {
    /// Each as it was written, or empty.
    pub fn title_and_court(&self) -> [String; 2] {
        [&self.title, &self.court].map(|label| label.as_ref().map_or("", Name::as_str).to_owned())
    }

    /// Whether both read the same to the letter, which equal names need not.
    pub(super) fn read_as(&self, other: &Self) -> bool {
        self.lineup.spellings() == other.lineup.spellings()
            && self.title_and_court() == other.title_and_court()
    }
}

/// Two different names; or four, side 1's pair first.
#[derive(Clone, Debug)]
pub struct Lineup(Vec<Name>);

/// Why some names are no lineup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLineup {
    /// There are neither two nor four.
    #[error("give two names for singles or four for doubles, not {0}")]
    Count(usize),
    /// Two are alike.
    #[error("two players would be called \"{0}\": names must differ by more than letter case")]
    Duplicate(Name),
}

impl Lineup {
    /// Checks the number of names, and that they differ.
    pub fn new(names: Vec<Name>) -> Result<Self, BadLineup> {
        if !matches!(names.len(), 2 | 4) {
            return Err(BadLineup::Count(names.len()));
        }
        match names
            .iter()
            .enumerate()
            .find(|(index, name)| names[..*index].contains(name))
        {
            Some((_, name)) => Err(BadLineup::Duplicate(name.clone())),
            None => Ok(Self(names)),
        }
    }

    /// Side 1's names, then side 2's, as they were written.
    pub fn spellings(&self) -> Vec<String> {
        self.0.iter().map(|name| name.as_str().to_owned()).collect()
    }

    /// One player's name.
    pub fn name(&self, player: Player) -> &Name {
        &self.0[self.index(player)]
    }

    /// `Alice`, or `Alice / Bea` for a pair.
    pub fn side_name(&self, side: Side) -> Cow<'_, str> {
        let [first, second] = [false, true].map(|second| self.name(Player { side, second }));
        if self.is_doubles() {
            format!("{first} / {second}").into()
        } else {
            first.as_str().into()
        }
    }

    pub(super) fn find(&self, name: &Name) -> Option<Player> {
        let pairs = Side::BOTH.map(|side| [false, true].map(|second| Player { side, second }));
        pairs
            .into_iter()
            .flatten()
            .find(|&player| self.name(player) == name)
    }

    pub(super) fn renamed(&self, player: Player, name: Name) -> Result<Self, BadLineup> {
        let mut names = self.0.clone();
        names[self.index(player)] = name;
        Self::new(names)
    }

    fn is_doubles(&self) -> bool {
        self.0.len() == 4
    }

    fn index(&self, player: Player) -> usize {
        let side = player.side as usize;
        if self.is_doubles() {
            2 * side + usize::from(player.second)
        } else {
            side
        }
    }
}
