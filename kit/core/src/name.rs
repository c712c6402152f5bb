//! The names of players, entrants and courts.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// A trimmed name of 1 to 200 bytes with no control character. Cheap to clone.
///
/// Names are equal when they differ only in letter case or Unicode normal form.
#[derive(Clone, Debug)]
pub struct Name(Arc<str>);

/// Why a text is not a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// Nothing is left after trimming.
    #[error("a name cannot be empty")]
    Empty,
    /// It has this many bytes.
    #[error("a name takes up to {max} bytes of UTF-8, not {0}", max = Name::MAX_BYTES)]
    TooLong(usize),
    /// It holds this character.
    #[error("a name cannot hold the control character {0:?}")]
    Control(char),
}

impl Name {
    /// The length of the longest name.
    pub const MAX_BYTES: usize = 200;

    /// Trims `text` and checks it.
    pub fn new(text: &str) -> Result<Self, NameError> {
        let text = text.trim();
        if text.is_empty() {
            Err(NameError::Empty)
        } else if text.len() > Self::MAX_BYTES {
            Err(NameError::TooLong(text.len()))
        } else if let Some(control) = text.chars().find(|c| c.is_control()) {
            Err(NameError::Control(control))
        } else {
            Ok(Self(text.into()))
        }
    }

    /// The name as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form that Unicode's canonical caseless matching compares.
    fn folded(&self) -> impl Iterator<Item = char> {
        self.0.nfd().default_case_fold().nfd()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        if self.0.is_ascii() && other.0.is_ascii() {
            self.0.eq_ignore_ascii_case(&other.0)
        } else {
            self.folded().eq(other.folded())
        }
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded().collect::<String>().hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn case_and_normal_form_do_not_matter() {
        for (a, b, same) in [
            ("Alice", " aLICE\t", true),
            ("Zoë", "ZOE\u{308}", true),
            ("Straße", "STRASSE", true),
            ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ", true),
            ("Zoë", "Zoe", false),
        ] {
            let (a, b) = (Name::new(a).unwrap(), Name::new(b).unwrap());
            assert_eq!(a == b, same, "{a} and {b}");
            assert_eq!(HashSet::from([a, b]).len() == 1, same);
        }
    }

    #[test]
    fn bad_names_are_refused() {
        assert_eq!(Name::new(" \n"), Err(NameError::Empty));
        assert_eq!(Name::new("a\u{1b}b"), Err(NameError::Control('\u{1b}')));
        assert_eq!(Name::new(&"é".repeat(101)), Err(NameError::TooLong(202)));
        assert!(Name::new(&"é".repeat(100)).is_ok());
    }
}
