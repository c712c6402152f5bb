use stored::change::Part;
use umpire_kit::Name;

use super::*;
use crate::rules::{Attempt, CourtId};

/// Two entrants, one match and one court.
fn first_event() -> stored::Event {
    let names = |names: &[&str]| names.iter().map(|it| Name::new(it).unwrap()).collect();
    let blank = Draw::blank(Format::RoundRobin, false);
    let opening = blank
        .open(names(&["Ann", "Bea"]), names(&["Centre"]), false)
        .unwrap();
    StoredDraw::creation(String::new(), Format::RoundRobin, String::new(), opening)
}

/// Stored draws and printed links depend on these. The values come from Python's hmac.
#[test]
fn derived_tokens_never_change() {
    let mut draw = StoredDraw::start(first_event(), SystemTime::UNIX_EPOCH).unwrap();
    draw.draw.secret = b"secret".into();
    assert_eq!(
        draw.first_token(Attempt(7)).reveal(),
        "O8BZmlKGYlh6Gyb6-yCD6A"
    );
    assert_eq!(
        draw.court_token(CourtId(1)).reveal(),
        "LAuDXyefaz624LsCKLTfRA"
    );
}

#[test]
fn an_event_that_makes_no_sense_is_damage_and_no_panic() {
    let state = |first, court| {
        Some(Part::Match(stored::Match {
            first: Some(first),
            playing: true,
            court,
            ..Default::default()
        }))
    };
    let court = stored::Court {
        name: "Two".into(),
        ..Default::default()
    };
    for (number, part, sound) in [
        (1, state(2, 1), true),
        (0, state(2, 1), false),
        (2, state(2, 1), false),
        (1, state(3, 1), false),
        (1, state(2, 2), false),
        (2, Some(Part::Court(court.clone())), true),
        (3, Some(Part::Court(court)), false),
        (0, Some(Part::Lineup(Default::default())), false),
        (0, None, false),
    ] {
        let mut event = first_event();
        event.changes.push(stored::Change { number, part });
        let started = StoredDraw::start(event.clone(), SystemTime::UNIX_EPOCH);
        assert_eq!(started.is_ok(), sound, "{:?}", event.changes.last());
    }
}
