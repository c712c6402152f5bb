//! Finds a table's header below any title, and the columns that it names.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::FileError;
use super::row::Row;

/// What a column's heading says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Name,
    Player,
    Team,
    Given,
    Surname,
    Seed,
}

impl Heading {
    /// Blind to letter case, accents, spaces, punctuation and a note in brackets.
    pub(super) fn read(cell: &str) -> Option<Self> {
        let letters = cell
            .nfkd()
            .take_while(|&c| c != '(')
            .filter(|c| c.is_alphanumeric());
        let word = letters.collect::<String>().to_lowercase();
        Self::of(&word).or_else(|| {
            let whose = [
                "players",
                "player",
                "entrant",
                "participant",
                "member",
                "your",
                "whatisyour",
            ];
            match whose
                .iter()
                .find_map(|whose| Self::of(word.strip_prefix(whose)?))?
            {
                Self::Name if !word.contains("your") => Some(Self::Player),
                heading => Some(heading),
            }
        })
    }

    fn of(word: &str) -> Option<Self> {
        Some(match word {
            "name" | "names" | "fullname" | "nom" | "naam" | "nombre" | "nome" => Self::Name,
            "player" | "players" | "entrant" | "entrants" | "participant" | "participants"
            | "competitor" | "member" | "nameofplayer" | "nameofentrant" | "spieler" | "joueur"
            | "jugador" => Self::Player,
            "team" | "teams" | "teamname" | "pair" | "pairs" => Self::Team,
            "first" | "firstname" | "firstnames" | "given" | "givenname" | "givennames"
            | "forename" | "forenames" | "christianname" | "vorname" | "prenom" | "voornaam" => {
                Self::Given
            }
            "last" | "lastname" | "surname" | "familyname" | "nachname" | "achternaam"
            | "secondname" | "nomdefamille" | "apellido" | "apellidos" | "cognome" => Self::Surname,
            "seed" | "seeds" | "seeded" | "seeding" | "seedno" | "seednumber" | "setzung"
            | "tetedeserie" => Self::Seed,
            _ => return None,
        })
    }

    /// Whether a cell is a heading even with none beside it. "First" and "Last" may be entrants.
    pub(super) fn stands_alone(cell: &str) -> bool {
        let is_a_word_too = ["first", "last", "given"].contains(&cell.to_lowercase().as_str());
        Self::read(cell).is_some() && !is_a_word_too
    }
}

pub(super) struct Header<'a> {
    pub(super) row: &'a Row,
    /// The rows below it.
    pub(super) body: &'a [Row],
    headings: Vec<(usize, Heading)>,
}

/// Where an entrant's facts are.
pub(super) struct Columns {
    /// The parts of the name, in order.
    pub(super) name: Vec<usize>,
    pub(super) seed: Option<usize>,
}

impl<'a> Header<'a> {
    pub(super) const SEARCHED_ROWS: usize = 20;
    /// Rows above a header are dropped, so a lone word far down a plain list must not count as one.
    const SEARCHED_ROWS_OF_A_LIST: usize = 5;

    /// The best header near the top, or the first of equals: a title may well be "Players".
    pub(super) fn find(rows: &'a [Row]) -> Option<Self> {
        let candidates = rows
            .iter()
            .take(Self::SEARCHED_ROWS)
            .enumerate()
            .filter_map(|(index, row)| {
                let read = |(column, cell)| Some((column, Heading::read(cell)?));
                let headings: Vec<_> = row.filled().filter_map(read).collect();
                let has_name = headings
                    .iter()
                    .any(|&(_, heading)| heading != Heading::Seed);
                let alone = index < Self::SEARCHED_ROWS_OF_A_LIST
                    && row.filled().all(|(_, cell)| Heading::stands_alone(cell));
                (has_name && (alone || row.filled().count() > 1)).then(|| Self {
                    row,
                    body: &rows[index + 1..],
                    headings,
                })
            });
        candidates.min_by_key(|header| Reverse(header.merit()))
    }

    /// Larger for a row that is more surely a header.
    pub(super) fn merit(&self) -> (usize, bool, bool) {
        let says_name = self
            .headings
            .iter()
            .any(|&(_, heading)| heading == Heading::Name);
        (
            self.headings.len(),
            self.row.filled().count() > 1,
            says_name,
        )
    }

    pub(super) fn columns(&self) -> Result<Columns, FileError> {
        let whole = self.column(Heading::Name)?;
        let name = match (
            self.column(Heading::Given)?,
            whole,
            self.column(Heading::Surname)?,
        ) {
            // Beside one half of a name, "Name" is the other half: "Vorname;Name", "Name,Surname".
            (Some(given), _, Some(surname))
            | (Some(given), Some(surname), None)
            | (None, Some(given), Some(surname)) => {
                vec![given, surname]
            }
            (given, whole, surname) => {
                let mut found = whole;
                for heading in [Heading::Player, Heading::Team] {
                    if found.is_none() {
                        found = self.column(heading)?;
                    }
                }
                found.or(surname).or(given).into_iter().collect()
            }
        };
        Ok(Columns {
            name,
            seed: match self.column(Heading::Seed)? {
                None => self.only(self.row.filled().filter(|(_, cell)| speaks_of_seeds(cell)))?,
                exact => exact,
            },
        })
    }

    fn column(&self, wanted: Heading) -> Result<Option<usize>, FileError> {
        let matching = self
            .headings
            .iter()
            .filter(|&&(_, heading)| heading == wanted);
        self.only(matching.copied())
    }

    fn only<T>(&self, found: impl Iterator<Item = (usize, T)>) -> Result<Option<usize>, FileError> {
        let mut columns = found.map(|(column, _)| column);
        match (columns.next(), columns.next()) {
            (Some(first), Some(second)) => {
                let [first, second] =
                    [first, second].map(|column| self.row.cell(column).to_owned());
                Err(FileError::WhichColumn(self.row.number, first, second))
            }
            (only, _) => Ok(only),
        }
    }
}

/// "Club seeding" and "Seed / rank" do.
fn speaks_of_seeds(cell: &str) -> bool {
    let mut words = cell.split(|c: char| !c.is_alphabetic());
    words.any(|word| Heading::of(&word.to_lowercase()) == Some(Heading::Seed))
}
