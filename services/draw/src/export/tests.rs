//! Exports, read back by readers that had no part in writing them.

use std::{
    io::Cursor,
    time::{Duration, SystemTime},
};

use calamine::{Data, Reader, Xlsx};
use umpire_proto::draw::v1::*;

use super::*;

const NAMES: [&str; 2] = ["=HYPERLINK(\"x\")", "Zoë <b>, 007"];

/// One match of a league, in the summer in London.
fn league() -> Draw {
    let entrants = || (1..).zip(NAMES.map(str::to_owned));
    let standings: Vec<_> = entrants()
        .map(|(seed, name)| Standing {
            place: seed,
            seed,
            name,
            games_won: 8 - 2 * seed,
            ..Default::default()
        })
        .collect();
    let tie = Match {
        number: 7,
        event: 2,
        round_name: "Round 1".into(),
        slots: entrants()
            .map(|(seed, name)| Slot {
                seed,
                name,
                ..Default::default()
            })
            .collect(),
        state: MatchState::Done.into(),
        winner_seed: 1,
        score: "6/4\u{1b}".into(),
        standard_score: "6-4".into(),
        planned_time: Some((SystemTime::UNIX_EPOCH + Duration::from_secs(1_812_789_000)).into()),
        scorer_token: "a secret".into(),
        ..Default::default()
    };
    let event = Event {
        number: 2,
        name: "+40s".into(),
        format: DrawFormat::RoundRobin.into(),
        standings: standings.clone(),
        ..Default::default()
    };
    Draw {
        time_zone: "Europe/London".into(),
        matches: vec![tie],
        standings,
        events: vec![event],
        ..Default::default()
    }
}

fn lines(file: Vec<u8>) -> Vec<String> {
    String::from_utf8(file)
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn csv_guards_formulas_and_adds_columns_only_for_a_draw_with_events() {
    let first = r#"7,Round 1,1,"'=HYPERLINK(""x"")",2,"Zoë <b>, 007",done,"'=HYPERLINK(""x"")",,6/4\u001b,"#;
    let mut draw = league();
    assert_eq!(
        lines(matches_csv(&draw))[1],
        format!("{first},'+40s,6-4,,2027-06-12 09:30,")
    );
    assert_eq!(
        lines(standings_csv(&draw))[2],
        r#"2,2,"Zoë <b>, 007",0,0,false,'+40s,0,0,0,4,0,,false"#
    );

    draw.events[0].standings.clear();
    let released = "match,round,seed_1,name_1,seed_2,name_2,state,winner,decision,score,court";
    assert_eq!(lines(matches_csv(&draw)), [released, first]);
    assert_eq!(
        lines(standings_csv(&draw))[0],
        "place,seed,name,wins,losses,withdrawn"
    );
}

#[test]
fn a_workbook_holds_text_as_text_and_numbers_and_times_as_themselves() {
    let mut read = Xlsx::new(Cursor::new(workbook(&league()).unwrap())).unwrap();
    assert_eq!(read.sheet_names(), ["Matches", "Standings"]);
    assert!(read.worksheet_formula("Matches").unwrap().is_empty());
    let sheet = read.worksheet_range("Matches").unwrap();
    let cell = |heading| &sheet[(1, sheet[0].iter().position(|cell| cell == heading).unwrap())];
    assert_eq!(cell("match"), &Data::Float(7.0));
    for (heading, text) in [
        ("name_1", NAMES[0]),
        ("name_2", NAMES[1]),
        ("event", "+40s"),
        ("standard_score", "6-4"),
    ] {
        assert_eq!(cell(heading), &Data::String(text.into()));
    }
    let Data::DateTime(time) = cell("planned_time") else {
        panic!("{sheet:?}")
    };
    assert_eq!(time.to_ymd_hms_milli(), (2027, 6, 12, 9, 30, 0, 0));
}

#[test]
fn one_events_standings_read_back_as_its_entrants() {
    for file in [standings_csv(&league()), workbook(&league()).unwrap()] {
        let reading = crate::entrants::read(&file, &Default::default()).unwrap();
        assert_eq!(
            (reading.events[0].entrants.iter().map(|it| it.name.as_str())).collect::<Vec<_>>(),
            NAMES
        );
    }
}

#[test]
fn a_file_is_named_after_its_draw() {
    for (name, file_name) in [
        ("", "results.csv"),
        ("Zoë's Cup", "Zoë's Cup results.csv"),
        ("../2026/27: \"Open\"\r\n", "2026 27 Open results.csv"),
    ] {
        let reply = file(
            &Draw {
                name: name.into(),
                ..league()
            },
            FileFormat::Csv,
        )
        .unwrap();
        assert_eq!(reply.file_name, file_name);
        assert!(reply.file.starts_with(BYTE_ORDER_MARK));
    }
}

#[test]
fn a_file_that_no_reply_can_hold_is_refused() {
    let mut draw = league();
    draw.matches[0].slots[0].name = "x".repeat(2000);
    draw.matches = vec![draw.matches[0].clone(); 1100];
    assert_eq!(
        file(&draw, FileFormat::Csv).unwrap_err().code(),
        tonic::Code::ResourceExhausted
    );
    assert!(file(&draw, FileFormat::Xlsx).is_ok());
}
