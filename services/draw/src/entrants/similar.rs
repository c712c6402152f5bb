//! Queries names that may be one person's. A draw knows a person by their name, so a slip of the
//! pen would let it call them to two courts at once.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
};

use umpire_core::Name;

use super::{
    Event,
    notes::{Notes, Place},
    words::words,
};

const MOST_QUERIES: usize = 50;
/// Shorter names differ by a letter too often to be worth a query, and longer ones are not people's.
const LETTERS: std::ops::RangeInclusive<usize> = 6..=40;

struct Person<'a> {
    name: &'a Name,
    place: &'a Place,
    /// A bit for each event that they are in.
    events: u64,
    words: Vec<String>,
}

pub(super) fn query(events: &[Event], notes: &mut Notes) {
    let people = people(events);
    let hasher = RandomState::new();
    let (mut sharing, mut asked) = (HashMap::<u64, Vec<usize>>::new(), HashSet::new());
    for (index, person) in people.iter().enumerate().filter(|_| events.len() > 1) {
        for key in person.keys() {
            let earlier = sharing.entry(hasher.hash_one(key)).or_default();
            // Two people in one event are surely two.
            let is_alike =
                |other: &Person<'_>| other.events & person.events == 0 && person.is_like(other);
            for &other in earlier
                .iter()
                .rev()
                .take(8)
                .filter(|&&other| is_alike(&people[other]))
            {
                if asked.len() < MOST_QUERIES && asked.insert((other, index)) {
                    let (row, other) = (person.place.row, &people[other]);
                    notes.turn_to(&person.place.sheet);
                    notes.note(row, format_args!(
                        "is {:?} on row {row} the same person as {:?} on row {}? If so, spell them alike, or they may be called to two courts at once",
                        person.name.as_str(), other.name.as_str(), other.place.row,
                    ));
                }
            }
            earlier.push(index);
        }
    }
}

fn people(events: &[Event]) -> Vec<Person<'_>> {
    let (mut people, mut known) = (Vec::new(), HashMap::new());
    for (number, event) in events.iter().enumerate() {
        for entrant in &event.entrants {
            for name in &entrant.players {
                let index = *known.entry(name).or_insert_with(|| {
                    let (place, words) = (&entrant.place, words(name.as_str()));
                    people.push(Person {
                        name,
                        place,
                        events: 0,
                        words,
                    });
                    people.len() - 1
                });
                people[index].events |= 1 << number;
            }
        }
    }
    people
}

impl Person<'_> {
    /// Names that are alike share at least one of these.
    fn keys(&self) -> Vec<String> {
        let mut keys = self.slips();
        keys.push(self.sorted());
        if let [given, .., surname] = &self.words[..] {
            keys.push(
                given
                    .chars()
                    .take(1)
                    .chain([' '])
                    .chain(surname.chars())
                    .collect(),
            );
        }
        keys
    }

    fn is_like(&self, other: &Self) -> bool {
        let digits = |person: &Self| {
            person
                .name
                .as_str()
                .matches(char::is_numeric)
                .collect::<String>()
        };
        let is_shortened = match (&self.words[..], &other.words[..]) {
            ([a, .., surname], [b, .., same]) => {
                surname == same && (a.starts_with(&**b) || b.starts_with(&**a))
            }
            _ => false,
        };
        let is_slip = || {
            let others = other.slips();
            self.slips().iter().any(|slip| others.contains(slip))
        };
        digits(self) == digits(other)
            && (is_shortened || self.sorted() == other.sorted() || is_slip())
    }

    /// The same for "Lee, Ann" and "Ann Lee".
    fn sorted(&self) -> String {
        let mut words = self.words.clone();
        words.sort();
        words.join(" ")
    }

    /// Its letters, and those with each one left out. Names that differ by one letter, or by two
    /// that changed places, have one of these in common.
    fn slips(&self) -> Vec<String> {
        let letters = self.words.concat();
        let without = |(at, letter): (usize, char)| {
            [&letters[..at], &letters[at + letter.len_utf8()..]].concat()
        };
        let is_usual = LETTERS.contains(&letters.chars().count());
        (letters.char_indices().filter(|_| is_usual).map(without))
            .chain([letters.clone()])
            .collect()
    }
}
