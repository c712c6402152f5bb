//! The organiser overrules the reader.

use super::{Choice, Choices, Meaning, names, parse, workbook};

fn column(column: usize, meaning: Meaning) -> Choice {
    Choice::Column { column, meaning }
}

fn row(row: usize, taken: bool) -> Choice {
    Choice::Row { row, taken }
}

fn cell(row: usize, column: usize, text: &str) -> Choice {
    Choice::Cell {
        row,
        column,
        text: text.into(),
    }
}

fn changing(changes: Vec<Choice>) -> Choices {
    Choices {
        changes: changes
            .into_iter()
            .map(|choice| (String::new(), choice))
            .collect(),
        ..Choices::default()
    }
}

/// The events as "name: entrant, entrant", with "; " between them; or else the refusal.
fn outcome(file: impl AsRef<[u8]>, choices: &Choices) -> String {
    parse(file.as_ref(), choices).map_or_else(
        |refusal| refusal,
        |reading| {
            let events = reading
                .events
                .iter()
                .map(|it| format!("{}: {}", it.name, names(it).join(", ")));
            events.collect::<Vec<_>>().join("; ")
        },
    )
}

#[test]
fn a_column_a_row_or_a_cell_can_be_overruled() {
    for (file, changes, expected) in [
        (
            "Your name,Team name\nAnn,Aces\nBo,Lobs",
            vec![column(0, Meaning::Name)],
            ": Ann, Bo",
        ),
        (
            "Name,Partner\nAnn,Bo",
            vec![column(1, Meaning::Ignored)],
            ": Ann",
        ),
        (
            "Name,Rating\nAnn,9\nBo,3",
            vec![column(1, Meaning::Rank)],
            ": Bo, Ann",
        ),
        (
            "Name,Rank,Points\nAnn,1,5\nBo,2,9",
            vec![column(2, Meaning::Rating)],
            ": Bo, Ann",
        ),
        (
            "Name,Box\nAnn,Red\nBo,Blue",
            vec![column(1, Meaning::Events)],
            "Red: Ann; Blue: Bo",
        ),
        (
            "Name,Plate\nAnn,y\nBo,",
            vec![column(1, Meaning::Event)],
            "Plate: Ann",
        ),
        (
            "Name,Paid\nAnn,yes\nBo,no",
            vec![column(1, Meaning::Status)],
            ": Ann",
        ),
        (
            "Ann Lee,Bo Ng\nCy Wu,Di Li",
            vec![column(1, Meaning::Partner)],
            ": Ann Lee / Bo Ng, Cy Wu / Di Li",
        ),
        (
            "Ann\nBye\nReserves\nCy",
            vec![row(1, false), row(2, true), row(4, true)],
            ": Bye, Cy",
        ),
        (
            "Ann\nReserves\nCy",
            vec![row(2, true)],
            ": Ann, Reserves, Cy",
        ),
        ("Player\nAnn", vec![row(1, true)], ": Player, Ann"),
        ("Summer Cup\nAnn", vec![row(1, true)], ": Summer Cup, Ann"),
        ("Wer,Wo\nAnn,Hill\nBo,Bay", vec![row(1, false)], ": Ann, Bo"),
        ("Ann\nann", vec![row(2, false)], ": Ann"),
        ("Ann\nann", vec![cell(2, 0, "Ann B")], ": Ann, Ann B"),
        (
            "Name,Seed\nAnn,\nBo,top",
            vec![cell(3, 1, "1")],
            ": Bo, Ann",
        ),
        (
            "Name,Club\nLee, Ann\nBo,Hill",
            vec![cell(2, 0, "Ann Lee")],
            ": Ann Lee, Bo",
        ),
        (
            "Name,Club\nLee, Ann\nBo,Hill",
            vec![row(2, true)],
            ": Lee, Bo",
        ),
        (
            "Ann\nBo",
            vec![row(3, true)],
            "what was read has nothing in row 3",
        ),
        (
            "Ann\nBo",
            vec![column(1, Meaning::Seed)],
            "what was read has nothing in column 2",
        ),
    ] {
        assert_eq!(outcome(file, &changing(changes)), expected, "{file:?}");
    }
}

#[test]
fn the_sheets_and_the_encoding_can_be_chosen() {
    let file = workbook(&[
        ("Entries", "Ann\nBo"),
        ("Red", "Cy\nDi"),
        ("Blue", "Ed\nFlo"),
    ]);
    let from = |sheets: &[&str], changes| Choices {
        sheets: sheets.iter().map(ToString::to_string).collect(),
        changes,
        encoding: None,
    };
    assert_eq!(outcome(&file, &from(&["red"], vec![])), ": Cy, Di");
    let without_ed = vec![("Blue".into(), row(1, false))];
    assert_eq!(
        outcome(&file, &from(&["Red", "Blue"], without_ed)),
        "Red: Cy, Di; Blue: Flo"
    );
    assert!(
        outcome(&file, &from(&["Green"], vec![])).ends_with(r#"has "Entries", "Red" and "Blue""#)
    );

    let encoded = |encoding: &str| Choices {
        encoding: Some(encoding.into()),
        ..Choices::default()
    };
    assert_eq!(outcome(b"Pe\xf1a", &encoded("latin1")), ": Peña");
    assert_eq!(outcome(b"Pe\xf1a", &encoded("Windows-1250")), ": Peńa");
    assert!(outcome(b"Pe\xf1a", &encoded("utf-8")).starts_with("row 1 is not in the UTF-8"));
    assert!(outcome(b"Ann", &encoded("klingon")).contains("try utf-8"));
}
