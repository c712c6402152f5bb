//! Finds the event, match, entrant or court that the organiser means. It never picks one of several.

use tonic::Status;
use umpire_kit::Name;
use umpire_proto::draw::v1::{Draw, Event, Match, Standing};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::mistake;

/// How many of the things that a name fits are listed.
const MOST_LISTED: usize = 8;

/// A draw that was made without events lists its entrants only as its own.
pub(super) fn standings<'a>(draw: &'a Draw, event: &'a Event) -> &'a [Standing] {
    if event.standings.is_empty() {
        &draw.standings
    } else {
        &event.standings
    }
}

pub(super) fn numbered(draw: &Draw, number: u32) -> Result<&Match, Status> {
    let found = draw.matches.iter().find(|tie| tie.number == number);
    found.ok_or_else(|| {
        Status::not_found(format!(
            "there is no match {number}: they run from 1 to {}",
            draw.match_count
        ))
    })
}

/// The event with this name, or number, or whose name starts like this.
pub(super) fn event<'a>(draw: &'a Draw, typed: &str) -> Result<&'a Event, Status> {
    let found = first_that_finds(
        &draw.events,
        &[
            &|event| same(&event.name, typed),
            &|event| typed.parse() == Ok(event.number),
            &|event| plain(&event.name).starts_with(&plain(typed)),
        ],
    );
    match found[..] {
        [event] => Ok(event),
        _ => Err(mistake(format_args!(
            "{typed:?} does not name one event: {}",
            list_events(draw)
        ))),
    }
}

/// The event that `--event` names, or else all of them.
pub(super) fn events<'a>(draw: &'a Draw, typed: Option<&str>) -> Result<Vec<&'a Event>, Status> {
    match typed {
        Some(typed) => Ok(vec![event(draw, typed)?]),
        None => Ok(draw.events.iter().collect()),
    }
}

/// The event that `--event` names, which may be left out if there is no other.
pub(super) fn one_event<'a>(draw: &'a Draw, typed: Option<&str>) -> Result<&'a Event, Status> {
    match events(draw, typed)?[..] {
        [event] => Ok(event),
        _ => Err(mistake(format_args!(
            "say which event with --event: {}",
            list_events(draw)
        ))),
    }
}

/// Leaves only the event that `--event` names, if it names one.
pub(super) fn narrow(draw: &mut Draw, typed: Option<&str>) -> Result<(), Status> {
    if let Some(typed) = typed {
        let number = event(draw, typed)?.number;
        draw.events.retain(|event| event.number == number);
        draw.matches.retain(|tie| tie.event == number);
    }
    Ok(())
}

/// The entrant of these events who is meant, with their event.
pub(super) fn entrant<'a>(
    draw: &'a Draw,
    events: &[&'a Event],
    typed: &str,
) -> Result<(&'a Event, &'a Standing), Status> {
    let of_event = |&event: &&'a Event| standings(draw, event).iter().map(move |one| (event, one));
    let all: Vec<_> = events.iter().flat_map(of_event).collect();
    let found = meant(&all, typed, |(_, one)| (&one.name, one.seed));
    let label = |(event, one): &&(&Event, &Standing)| match events.len() {
        1 => one.name.clone(),
        _ => format!("{} in {}", one.name, event.name),
    };
    match found[..] {
        [&one] => Ok(one),
        [] => Err(mistake(format_args!("no entrant is called {typed:?}"))),
        _ => {
            let listed: Vec<_> = found.iter().take(MOST_LISTED).map(label).collect();
            let remedy = if events.len() > 1 {
                "--event or the whole name"
            } else {
                "the whole name"
            };
            Err(mistake(format_args!(
                "{typed:?} could be {}: give {remedy}",
                listed.join(", or ")
            )))
        }
    }
}

/// The whole name of the person who is meant.
pub(super) fn person(draw: &Draw, typed: &str) -> Result<String, Status> {
    let entrants = draw.events.iter().flat_map(|event| standings(draw, event));
    let people = entrants.flat_map(|one| match one.players.is_empty() {
        true => std::slice::from_ref(&one.name),
        false => &one.players,
    });
    let mut people: Vec<_> = people.map(String::as_str).collect();
    people.sort_unstable();
    people.dedup();
    let found: Vec<_> = meant(&people, typed, |name| (name, 0))
        .into_iter()
        .copied()
        .take(MOST_LISTED)
        .collect();
    match found[..] {
        [name] => Ok(name.to_owned()),
        [] => Err(mistake(format_args!(
            "nobody in the draw is called {typed:?}"
        ))),
        _ => Err(mistake(format_args!(
            "{typed:?} could be {}: give the whole name",
            found.join(", or ")
        ))),
    }
}

/// Those with this name; or else with this seed; or else with all of these words in their name.
/// A name comes before a seed, for entrants who go by their bib numbers.
pub(super) fn meant<'a, T>(
    all: &'a [T],
    typed: &str,
    describe: impl Fn(&T) -> (&str, u32),
) -> Vec<&'a T> {
    let wanted = plain(typed);
    let has_the_words = |name: &str| {
        let name = plain(name);
        let has = |word| name.split(' ').any(|theirs| theirs == word);
        !wanted.is_empty() && wanted.split(' ').all(has)
    };
    first_that_finds(
        all,
        &[
            &|one| same(describe(one).0, typed),
            &|one| {
                typed
                    .parse()
                    .is_ok_and(|seed: u32| seed > 0 && seed == describe(one).1)
            },
            &|one| has_the_words(describe(one).0),
        ],
    )
}

/// A court's name, from that or from a word of it, as in `--court 3`.
pub(super) fn court(draw: &Draw, typed: &str) -> Result<String, Status> {
    let found = first_that_finds(
        &draw.courts,
        &[&|court| same(&court.name, typed), &|court| {
            plain(&court.name)
                .split(' ')
                .any(|word| word == plain(typed))
        }],
    );
    let all: Vec<_> = draw
        .courts
        .iter()
        .map(|court| court.name.as_str())
        .collect();
    match found[..] {
        [court] => Ok(court.name.clone()),
        _ if all.is_empty() => Err(mistake(
            "the draw has no courts: add one with `umpire draw court`",
        )),
        _ => Err(mistake(format_args!(
            "{typed:?} does not name one court: there are {}",
            all.join(", ")
        ))),
    }
}

/// Whether the server would take two names for one.
pub(super) fn same(one: &str, other: &str) -> bool {
    Name::new(one).is_ok_and(|one| Name::new(other).is_ok_and(|other| one == other))
}

/// What the first test that passes anything passes.
fn first_that_finds<'a, T>(all: &'a [T], tests: &[&dyn Fn(&T) -> bool]) -> Vec<&'a T> {
    let mut found = tests
        .iter()
        .map(|test| all.iter().filter(|one| test(one)).collect::<Vec<_>>());
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

/// In lower case, with no accents or apostrophes, and one space for any other run of punctuation.
fn plain(text: &str) -> String {
    let letters = text
        .nfd()
        .filter(|&c| !is_combining_mark(c) && !['\'', '’'].contains(&c));
    let text = letters.collect::<String>().to_lowercase();
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

fn list_events(draw: &Draw) -> String {
    let events = draw
        .events
        .iter()
        .map(|event| format!("{} {}", event.number, event.name));
    format!(
        "the draw has {}",
        events.collect::<Vec<_>>().join(", ").trim_end()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_name_comes_before_a_seed_and_a_seed_before_a_word() {
        let all = [
            ("Ann Lee", 1),
            ("Ann Lee / Bo O'Neil", 2),
            ("1", 3),
            ("Zoë 2", 4),
        ];
        for (typed, seeds) in [
            ("ANN LEE", &[1][..]),
            ("lee", &[1, 2]),
            ("Lee/O’Neil", &[2]),
            ("1", &[3]),
            ("zoe", &[4]),
            ("2", &[2]),
            ("Le", &[]),
            ("/", &[]),
        ] {
            let found: Vec<_> = meant(&all, typed, |&one| one)
                .iter()
                .map(|one| one.1)
                .collect();
            assert_eq!(found, seeds, "{typed}");
        }
    }
}
