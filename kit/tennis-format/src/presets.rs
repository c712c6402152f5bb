//! The formats that have a name.

/// A format with a name.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// What users type.
    pub name: &'static str,
    /// The ITF TODS code, or `game` for a single game.
    pub code: &'static str,
    /// The format in words.
    pub description: &'static str,
}

/// Every preset, in the order of a menu.
pub const PRESETS: [Preset; 10] = [
    Preset {
        name: "game",
        code: "game",
        description: "A single game",
    },
    Preset {
        name: "best-of-3",
        code: "SET3-S:6/TB7",
        description: "Best of three tiebreak sets",
    },
    Preset {
        name: "best-of-5",
        code: "SET5-S:6/TB7",
        description: "Best of five tiebreak sets",
    },
    Preset {
        name: "grand-slam",
        code: "SET5-S:6/TB7-F:6/TB10",
        description: "Best of five, with a 10-point tiebreak in the fifth",
    },
    Preset {
        name: "doubles",
        code: "SET3-S:6NOAD/TB7-F:TB10",
        description: "Two no-ad sets, then a match tiebreak",
    },
    Preset {
        name: "pro-set",
        code: "SET1-S:8/TB7",
        description: "One set to eight games",
    },
    Preset {
        name: "fast4",
        code: "SET3-S:4NOAD/TB5NOAD@3",
        description: "Fast4: best of three no-ad sets to four",
    },
    Preset {
        name: "next-gen",
        code: "SET5-S:4NOAD/TB7@3",
        description: "Next Gen: best of five no-ad sets to four",
    },
    Preset {
        name: "padel-golden-point",
        code: "SET3-S:6NOAD/TB7",
        description: "Padel with a golden point at deuce",
    },
    Preset {
        name: "padel-star-point",
        code: "SET3-S:6/TB7-G:TN3D",
        description: "Padel with a star point at the third deuce",
    },
];

/// Other names that people give to presets.
const ALIASES: [(&str, &str); 6] = [
    ("bo3", "best-of-3"),
    ("best of three", "best-of-3"),
    ("best of 3 sets", "best-of-3"),
    ("bo5", "best-of-5"),
    ("best of five", "best-of-5"),
    ("best of 5 sets", "best-of-5"),
];

impl Preset {
    /// The preset that has `text` as its name, an alias or its description.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let alias = ALIASES.iter().find(|(alias, _)| reads_as(alias, text));
        let text = alias.map_or(text, |(_, name)| name);
        (PRESETS.into_iter()).find(|it| reads_as(it.name, text) || reads_as(it.description, text))
    }
}

/// Whether two texts differ only in case, spacing and punctuation.
pub(crate) fn reads_as(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let letters = text.chars().filter(|it| it.is_alphanumeric());
        letters.map(|it| it.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
