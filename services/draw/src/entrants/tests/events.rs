//! Pairs, and the several events of one sign-up sheet.

use super::{Choices, check, check_noted, check_refused, names, parse, said, workbook};

/// Each event as "name: entrant, entrant", and then the notes.
#[track_caller]
fn check_events(file: impl AsRef<[u8]>, expected: &[&str]) -> String {
    let reading = parse(file.as_ref(), &Choices::default()).unwrap();
    let events = reading
        .events
        .iter()
        .map(|it| format!("{}: {}", it.name, names(it).join(", ")));
    assert_eq!(
        events.collect::<Vec<_>>(),
        expected,
        "{}",
        said(&reading.notes)
    );
    said(&reading.notes)
}

const WEEKEND: [&str; 3] = [
    "Men's singles: Bo, Cy",
    "Mixed doubles: Bo / Ann",
    "Ladies' singles: Ann, Di",
];

#[test]
fn every_form_of_a_sign_up_sheet_gives_the_same_events() {
    for file in [
        "Name,Which events?,Partner\nBo,\"Men's singles, Mixed doubles\",Ann\nAnn,\"Ladies' singles, Mixed doubles\",Bo\nCy,mens singles,\nDi,Women's Singles,",
        "Name,Category,Mixed partner\nBo,\"Men's singles (£8);Mixed doubles (£5, each);\",Ann\nAnn,Ladies' singles & XD,\nCy,MS,\nDi,WS,n/a",
        "Name,Event,Partner\nBo,Men's singles,\nBo,Mixed doubles,Ann\nAnn,Ladies' singles,\nCy,Men's singles,\nDi,Ladies' singles,",
        "Name,Men's singles,Mixed doubles,Ladies' singles,Partner\nBo,x,✓,,Ann\nAnn,no,yes,TRUE,Bo\nCy,1,0,0,\nDi,-,,Y,",
        "Name,Events [Men's singles],Events [Mixed doubles],Events [Ladies' singles]\nBo,Yes,Ann,\nAnn,,Bo,Yes\nCy,Yes,,\nDi,,,Yes",
        "Men's singles,Mixed doubles,Ladies' singles\nBo,Bo / Ann,Ann\nCy,,Di",
        "Club weekend 2026\n\nMen's singles\nBo\nCy\n\nMixed doubles:\nBo / Ann\n\n*Ladies' singles*\nAnn\nDi",
    ] {
        check_events(file, &WEEKEND);
    }
    let sheets = [
        ("Men's singles", "Name|Seed\nCy\nBo|1"),
        ("Notes", "Bring balls"),
        ("Mixed doubles", "Player 1|Player 2\nBo|Ann"),
        ("Ladies' singles", "Ann\nDi"),
    ];
    assert!(check_events(workbook(&sheets), &WEEKEND).contains(r#"and not from "Notes""#));
}

#[test]
fn each_event_takes_the_partner_and_the_seed_that_are_meant_for_it() {
    let file = "Name,Events,Doubles partner,Mixed partner,Singles seed,Mixed seed\n\
        Bo,MS;MD;XD,Cy,Ann,2,\nCy,MS;XD,,Di,1,1\nEd,MD,Flo,,,";
    check_events(
        file,
        &[
            "MS: Cy, Bo",
            "MD: Bo / Cy, Ed / Flo",
            "XD: Cy / Di, Bo / Ann",
        ],
    );
    check_events(
        "Name,MS,MD\nBo,2,\nCy,1,\nEd,x,Bo",
        &["MS: Cy, Bo, Ed", "MD: Ed / Bo"],
    );
}

#[test]
fn a_pair_is_two_people_and_one_entrant() {
    for (file, name) in [
        (
            "Name,Partner's name\nAnn Lee,Bo Lee\nBO LEE,ann lee",
            "Ann Lee / Bo Lee",
        ),
        (
            "First name,Surname,Partner first name,Partner surname\nAnn,Lee,Bo,Lee",
            "Ann Lee / Bo Lee",
        ),
        ("Player A,Player B\nAnn Lee,Bo Lee", "Ann Lee / Bo Lee"),
        ("Name 1,Name 2\nAnn Lee,Bo Lee", "Ann Lee / Bo Lee"),
        (
            "Name,Partner\nBo Lee,need one\nAnn Lee,Bo Lee",
            "Ann Lee / Bo Lee",
        ),
        ("Team name,Player 1,Player 2\nAces,Ann Lee,Bo Lee", "Aces"),
        ("Pairs\nAnn Lee/Bo Lee", "Ann Lee/Bo Lee"),
        ("Pairs\nAnn & Bo Lee", "Ann & Bo Lee"),
    ] {
        check(file, &[name], 0);
        let reading = parse(file.as_bytes(), &Choices::default()).unwrap();
        let players = reading.events[0].entrants[0]
            .players
            .iter()
            .map(ToString::to_string);
        assert_eq!(
            players.collect::<Vec<_>>(),
            ["Ann Lee", "Bo Lee"],
            "{file:?}"
        );
    }
}

#[test]
fn what_is_odd_about_a_pair_or_an_event_is_told() {
    let alone = "Name,Event,Partner\nAnn,Mixed,Bo\nCy,Mixed,TBC\nDi,,";
    check_noted(
        alone,
        &["Ann / Bo"],
        0,
        r#"row 3 ("Cy") was left out of "Mixed": it names no partner"#,
    );
    check_noted(
        alone,
        &["Ann / Bo"],
        0,
        r#"row 4 ("Di") was left out: it enters no event"#,
    );
    check_refused(
        "Name,Partner\nAnn,Bo\nCy,Bo",
        r#""Bo" is on rows 2 and 3, in "Ann / Bo" and in "Cy / Bo""#,
    );
    check_refused("Name,Partner\nAnn,ann", "as their own partner");
    let many: String = (0..65).map(|n| format!("P{n},Flight {n}\n")).collect();
    check_refused(format!("Name,Event\n{many}"), "over 64 events");
}

#[test]
fn names_that_nearly_match_across_events_are_queried() {
    for (other, is_queried) in [
        ("Daniel Okafro", true),
        ("Danial Okafor", true),
        ("Dániel Okafor", true),
        ("Okafor, Daniel", true),
        ("Dan Okafor", true),
        ("D. Okafor", true),
        ("DANIEL OKAFOR", false),
        ("David Okafor", false),
        ("Daniel Okafor 2", false),
    ] {
        let file = format!("Name;Event\nDaniel Okafor;Singles\n{other};Veterans");
        let notes = said(&parse(file.as_bytes(), &Choices::default()).unwrap().notes);
        let query =
            format!(r#"is "{other}" on row 3 the same person as "Daniel Okafor" on row 2?"#);
        assert_eq!(
            (notes.contains(&query), notes.contains("same person")),
            (is_queried, is_queried),
            "{notes}"
        );
    }
}
