//! Gathers the entries into events: each entrant once, in seeded order.

use std::collections::{HashMap, HashSet};

use umpire_core::Name;

use super::{
    entries::{Entry, Order},
    notes::{Notes, Place},
    similar, words,
};

/// As many as a draw takes.
const MOST_EVENTS: usize = 64;

#[derive(Debug)]
pub(crate) struct Event {
    /// Empty only if it is the file's one event.
    pub(crate) name: String,
    /// Those with a seed first, by seed, then the rest in the file's order.
    pub(crate) entrants: Vec<Entrant>,
    /// How many of them had a seed.
    pub(crate) seeded: u32,
}

#[derive(Debug)]
pub(crate) struct Entrant {
    /// What the file calls the entrant, or else the players' names joined by " / ".
    pub(crate) name: String,
    /// None for a team whose players are not named.
    pub(crate) players: Vec<Name>,
    pub(super) place: Place,
    order: Option<Order>,
}

/// The events in the order that the file first names them, and the rows that gave an entrant.
pub(super) fn gather(entries: Vec<Entry>, notes: &mut Notes) -> (Vec<Event>, HashSet<Place>) {
    let mut groups: Vec<(Vec<String>, Vec<Entry>)> = Vec::new();
    for entry in entries {
        let key = event_key(&entry.event);
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.push(entry),
            None => groups.push((key, vec![entry])),
        }
        if groups.len() > MOST_EVENTS {
            notes.problem(0, format_args!("the file names over {MOST_EVENTS} events: see that the right column is read as the events"));
            return Default::default();
        }
    }
    let (several, mut taken) = (groups.len() > 1, HashSet::new());
    let mut events = Vec::new();
    for (_, group) in groups {
        let name = match &*group[0].event {
            "" if several => "Other entries".to_owned(),
            name => name.to_owned(),
        };
        let mut entrants = entrants(&name, group, &mut taken, notes);
        let seeded = sort(&mut entrants, notes);
        if !entrants.is_empty() {
            events.push(Event {
                name,
                entrants,
                seeded,
            });
        }
    }
    if several {
        let counted: Vec<_> = events
            .iter()
            .map(|it| format!("{} ({})", it.name, it.entrants.len()))
            .collect();
        notes.turn_to("");
        notes.note(
            0,
            format_args!(
                "the events, with how many are in each, are {}",
                counted.join(", ")
            ),
        );
    }
    similar::query(&events, notes);
    (events, taken)
}

/// The same for "Men's Singles", "mens singles" and "MS".
fn event_key(name: &str) -> Vec<String> {
    let spelt_out = |word: String| {
        Some(words::event_words(&word))
            .filter(|it| !it.is_empty())
            .unwrap_or(vec![word])
    };
    let mut key: Vec<_> = words::words(name).into_iter().flat_map(spelt_out).collect();
    key.dedup();
    key
}

fn entrants(
    event: &str,
    entries: Vec<Entry>,
    taken: &mut HashSet<Place>,
    notes: &mut Notes,
) -> Vec<Entrant> {
    // A few names with an ampersand are more likely firms or clubs than pairs.
    let pairs = entries
        .iter()
        .filter(|it| it.partner.is_some() || it.who.as_ref().and_then(pair).is_some())
        .count();
    let is_doubles = words::is_doubles(event) == Some(true);
    let splits = pairs * 2 > entries.len() || is_doubles;
    let players = |entry: &Entry| -> Vec<Name> {
        match entry
            .who
            .as_ref()
            .filter(|_| splits && entry.partner.is_none())
            .and_then(pair)
        {
            Some(pair) => pair.into(),
            None => entry.who.iter().chain(&entry.partner).cloned().collect(),
        }
    };
    let paired: HashSet<Name> = entries
        .iter()
        .map(players)
        .filter(|it| it.len() > 1)
        .flatten()
        .collect();

    let (mut entrants, mut known) = (Vec::<Entrant>::new(), HashMap::<Name, usize>::new());
    let within = if event.is_empty() {
        String::new()
    } else {
        format!(" in {event:?}")
    };
    for entry in entries {
        let (players, row) = (players(&entry), entry.place.row);
        notes.turn_to(&entry.place.sheet);
        if let [alone] = &players[..]
            && !paired.is_empty()
        {
            let alone = alone.as_str();
            if paired.contains(&players[0]) {
                notes.note(row, format_args!("row {row} ({alone:?}) names no partner{within}, but another row names them as one"));
                taken.insert(entry.place);
                continue;
            } else if is_doubles && !entry.is_chosen {
                notes.note(
                    row,
                    format_args!(
                        "row {row} ({alone:?}) was left out of {event:?}: it names no partner"
                    ),
                );
                continue;
            }
            notes.note(
                row,
                format_args!(
                    "row {row} ({alone:?}) names no partner{within}, and was entered alone"
                ),
            );
        }
        let name = match (&entry.team, &entry.who, &entry.partner) {
            (Some(name), ..) | (None, Some(name), None) => name.to_string(),
            _ => players
                .iter()
                .map(Name::as_str)
                .collect::<Vec<_>>()
                .join(" / "),
        };
        let mut names = players.iter().chain(&entry.team);
        let Some((repeated, &index)) = names.find_map(|name| Some((name, known.get(name)?))) else {
            if let [a, b] = &players[..]
                && a == b
            {
                notes.problem(
                    row,
                    format_args!("row {row} names {:?} as their own partner", a.as_str()),
                );
                continue;
            }
            known.extend(
                players
                    .iter()
                    .chain(&entry.team)
                    .map(|name| (name.clone(), entrants.len())),
            );
            taken.insert(entry.place.clone());
            entrants.push(Entrant {
                name,
                players,
                place: entry.place,
                order: entry.order,
            });
            continue;
        };
        let (first, repeated) = (&mut entrants[index], repeated.as_str());
        let rows = format!("rows {} and {row}", first.place.row);
        if first.place == entry.place {
            // The row names this event twice.
        } else if players.len() == 2 && players.iter().all(|it| first.players.contains(it)) {
            notes.note(
                row,
                format_args!(
                    "{rows} name the same pair{within}, {:?}, which was entered once",
                    first.name
                ),
            );
            first.order = first
                .order
                .into_iter()
                .chain(entry.order)
                .min_by(|a, b| a.key.total_cmp(&b.key));
            taken.insert(entry.place);
        } else if players.len() > 1 {
            notes.problem(row, format_args!("{repeated:?} is on {rows}{within}, in {:?} and in {name:?}: correct a name, or leave a row out", first.name));
        } else {
            notes.problem(
                row,
                format_args!(
                    "{repeated:?} is on {rows}{within}: leave one out, or make the names differ"
                ),
            );
        }
    }
    entrants
}

/// The two people in "Ann Lee / Bo Ng".
fn pair(name: &Name) -> Option<[Name; 2]> {
    ["/", " & ", " + ", " and ", " und ", " et "]
        .into_iter()
        .find_map(|joint| {
            let (a, b) = name
                .as_str()
                .split_once(joint)
                .filter(|(_, b)| !b.contains(joint))?;
            // "Ann & Bo Lee" share a surname.
            let surname = b
                .trim()
                .split_once(' ')
                .filter(|_| joint != "/" && !a.trim().contains(' '));
            let a = surname.map_or(a.to_owned(), |(_, surname)| {
                format!("{} {surname}", a.trim())
            });
            Some([Name::new(&a).ok()?, Name::new(b).ok()?]).filter(|[a, b]| a != b)
        })
}

/// Puts the seeded first, and says how many they are.
fn sort(entrants: &mut [Entrant], notes: &mut Notes) -> u32 {
    let key = |entrant: &Entrant| entrant.order.map_or(f64::INFINITY, |order| order.key);
    entrants.sort_by(|a, b| key(a).total_cmp(&key(b)));
    for [a, b] in entrants.array_windows() {
        let Some(Order { key: seed, .. }) =
            a.order.filter(|order| order.is_seed && order.key == key(b))
        else {
            continue;
        };
        let (row, rows) = (
            b.place.row,
            format!("rows {} and {}", a.place.row, b.place.row),
        );
        notes.turn_to(&b.place.sheet);
        // Seeds 3 and 4, and 5 to 8, often share a number. The first two never do.
        if seed < 3.0 {
            notes.problem(
                row,
                format_args!("seed {seed} is on {rows}: give one of them another"),
            );
        } else {
            notes.note(
                row,
                format_args!("{rows} share seed {seed}, and were seeded in that order"),
            );
        }
    }
    entrants
        .iter()
        .filter(|entrant| entrant.order.is_some())
        .count() as u32
}
