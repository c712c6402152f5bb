mod choices;
mod corpus;
mod events;
mod shapes;
mod workbooks;

use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

const CLEAN: [&str; 3] = ["Ann Lee", "Zoë Müller", "Bo Ng"];

/// Reads a file as a caller does who cannot be asked to settle problems.
fn parse(file: &[u8], choices: &Choices) -> Result<Reading, String> {
    let reading = read(file, choices).map_err(|error| error.to_string())?;
    match &reading.problems[..] {
        [] => Ok(reading),
        problems => Err(said(problems)),
    }
}

fn said(notes: &[Note]) -> String {
    let texts: Vec<_> = notes.iter().map(|note| note.text.as_str()).collect();
    texts.join("; ")
}

fn names(event: &Event) -> Vec<&str> {
    event
        .entrants
        .iter()
        .map(|entrant| entrant.name.as_str())
        .collect()
}

/// Returns the notes.
#[track_caller]
fn check(file: impl AsRef<[u8]>, expected: &[&str], seeded: u32) -> String {
    let shown = String::from_utf8_lossy(file.as_ref());
    let reading = parse(file.as_ref(), &Choices::default());
    let reading = reading.unwrap_or_else(|error| panic!("{shown:?}: {error}"));
    let found: Vec<_> = reading
        .events
        .iter()
        .map(|it| (names(it), it.seeded))
        .collect();
    assert_eq!(
        found,
        [(expected.to_vec(), seeded)],
        "{shown:?}: {}",
        said(&reading.notes)
    );
    said(&reading.notes)
}

#[track_caller]
fn check_noted(file: impl AsRef<[u8]>, expected: &[&str], seeded: u32, note: &str) {
    let notes = check(file, expected, seeded);
    assert!(notes.contains(note), "{notes:?} lacks {note:?}");
}

#[track_caller]
fn check_refused(file: impl AsRef<[u8]>, cause: &str) {
    let message = parse(file.as_ref(), &Choices::default()).unwrap_err();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
}

fn zipped(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, xml) in parts {
        archive
            .start_file(path, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An .xlsx file whose sheets are each a name and lines of cells between bars.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |line: &str| {
        format!(
            "<row>{}</row>",
            line.split('|').map(cell).collect::<String>()
        )
    };
    xlsx(
        sheets
            .iter()
            .map(|(name, lines)| (*name, lines.lines().map(row).collect())),
    )
}

/// The least that makes an .xlsx file. Each sheet is a name and the XML of its rows.
fn xlsx<'a>(sheets: impl Iterator<Item = (&'a str, String)>) -> Vec<u8> {
    let mut parts = Vec::new();
    let mut add = |path: &str, xml: String| parts.push((path.to_owned(), xml));
    let relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut links) = (String::new(), String::new());
    for (id, (name, rows)) in sheets.enumerate() {
        add(
            &format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{id}" Type="{relations}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{relations}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    add(
        "_rels/.rels",
        format!("<Relationships>{root}</Relationships>"),
    );
    add(
        "xl/_rels/workbook.xml.rels",
        format!("<Relationships>{links}</Relationships>"),
    );
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{relations}"><sheets>{listed}</sheets></workbook>"#),
    );
    zipped(parts)
}

#[test]
fn every_form_of_a_list_gives_the_clean_one() {
    for file in [
        "Ann Lee\nZoë Müller\nBo Ng",
        "\r\n Ann  Lee \r\n\r\nZoe\u{308}\u{a0}Müller\r   \rBo Ng\u{200b}\n\n\u{1a}",
        "\"Ann Lee\",,\nZoë Müller,,\n,,\nBo Ng;",
        "1. Ann Lee\n2. Zoë Müller\n3) Bo Ng",
        "```\n- Ann Lee\n- Zoë Müller\n- Bo Ng\n```",
        "Summer Cup 2026\n\nPLAYERS:\nAnn Lee\nZoë Müller\nBo Ng\nTotal: 3",
        "Entrants\nName\nAnn Lee\nZoë Müller\nBo Ng",
        "No,Team,Player\n1,Hill,Ann Lee\n2,Hill,Zoë Müller\nNo,Team,Player\n3,Lake,Bo Ng\n4,,\n5,,",
        "Name;Vorname\nLee;Ann\nMüller;Zoë\nNg;Bo",
        "Player's first name,Player last name\nAnn,Lee\nZoë,Müller\nBo,Ng",
        "Prénom;Nom de famille\nAnn;Lee\nZoë;Müller\nBo;Ng",
        "Time,What is your name?\n9:00,Ann Lee\n9:01,Zoë Müller\n9:02,Bo Ng",
        "Name,Surname\nAnn,Lee\nZoë Müller,Müller\nBo Ng,",
    ] {
        check(file, &CLEAN, 0);
    }
}

#[test]
fn every_form_of_a_seeded_table_gives_the_clean_one() {
    for file in [
        "Name,Seed\nBo Ng,\nZoë Müller,2\nAnn Lee,1",
        "Name,Club seeding\nBo Ng,\nZoë Müller,2\nAnn Lee,1",
        "| Name | Seed |\n|---|---|\n| Bo Ng | |\n| Zoë Müller | 2 |\n| Ann Lee | 1 |",
        "sep=;\nSEED ; Full_Name\n-;Bo Ng\n2,0;Zoë Müller\n[1];Ann Lee\n;;",
        "Open, spring; 2026\n\nLast name\tFirst Name\tSeed (optional)\nNg\tBo\nMüller\tZoë\t５\nLee\tAnn\t#1",
        "Players,,\nName, Notes, Seed\nBo Ng, \"late,\nperhaps\", n/a\nZoë Müller,,2.0\nAnn Lee,,1\nTotal,,3",
    ] {
        check(file, &CLEAN, 2);
    }
}

#[test]
fn every_encoding_gives_the_same_names() {
    let text = CLEAN.join("\r\n");
    for text in [format!("\u{feff}{text}"), text.clone()] {
        check(&text, &CLEAN, 0);
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            check(
                text.encode_utf16().flat_map(bytes).collect::<Vec<_>>(),
                &CLEAN,
                0,
            );
        }
    }
    check(encoding_rs::WINDOWS_1252.encode(&text).0, &CLEAN, 0);
    for (encoding, names) in [
        (encoding_rs::WINDOWS_1251, &["Ann", "Дарья"][..]),
        (encoding_rs::WINDOWS_1250, &["Łukasz Żółty", "Jiří Dvořák"]),
        (
            encoding_rs::WINDOWS_1252,
            &["Søren Åberg", "João Peña", "Þóra O’Neil", "Élodie Noël"],
        ),
        (
            encoding_rs::WINDOWS_1253,
            &["Μαρία Σάκκαρη", "Νίκος Παππάς"],
        ),
        (encoding_rs::WINDOWS_1254, &["Çağla Şahin", "Ayşe Yılmaz"]),
        (encoding_rs::SHIFT_JIS, &["山田 太郎", "さとう はなこ"]),
        (encoding_rs::MACINTOSH, &CLEAN),
    ] {
        let file = encoding.encode(&names.join("\r")).0.into_owned();
        check_noted(
            file,
            names,
            0,
            &format!("not UTF-8, so it was read as {}", encoding.name()),
        );
    }
    check_noted(b"Ann Lee\nZo\x89 M\x81ller\nBo Ng", &CLEAN, 0, "IBM850");
    check_refused(b"Zo\xeb\nRen\xc3\xa9", "row 2 is not in");
}

#[test]
fn names_keep_their_commas_quotes_and_numbers() {
    check("First\nSecond\nLast", &["First", "Second", "Last"], 0);
    check(
        "\"Lee, Ann\"\nNg, Bo\n\"Big\" Bill",
        &["Lee, Ann", "Ng, Bo", "\"Big\" Bill"],
        0,
    );
    check(
        "Name,Seed\n\"Ng, \"\"Bo\"\"\",\n\"Lee, Ann\",1",
        &["Lee, Ann", "Ng, \"Bo\""],
        1,
    );
    check(
        "Name;Club\nLee, Ann;Hill\n'=Bo;Hill",
        &["Lee, Ann", "=Bo"],
        0,
    );
    check(
        "1. FC Köln\n\nPlayer 1\n李娜",
        &["1. FC Köln", "Player 1", "李娜"],
        0,
    );
}

#[test]
fn what_is_ambiguous_is_refused_with_its_row_and_cause() {
    for (file, cause) in [
        (" \n\n", "holds no entrants"),
        ("Name,Seed\n", "holds no entrants"),
        (
            "Ann\nBo\n\nann\nBO",
            r#""ann" is on rows 1 and 4: leave one out, or make the names differ; "BO" is on rows 2 and 5"#,
        ),
        ("Name,Seed\rAnn,1\rBo,1", "seed 1 is on rows 2 and 3"),
        ("Name,Seed\nAnn,1\nBo,top", r#"row 3 has the seed "top""#),
        ("Name,Seed\nAnn,1.5", r#"row 2 has the seed "1.5""#),
        ("Name,Seed\nAnn,NaN", r#"row 2 has the seed "NaN""#),
        ("Name,Seed\nAnn,1\n,2", "row 3 has no name"),
        (
            "Name,Club\nLee, Ann,Hill",
            "row 2 has more columns than the header",
        ),
        (
            "Name,Notes\nAnn,\"late\nBo,\nCy,",
            "row 2 opens a quotation mark",
        ),
        ("\"Lee, Ann\n\"Ng, Bo\"", "row 1 opens a quotation mark"),
        (
            "Name,Seed\n\"Ann\nBo\",1",
            r#"row 2 has the name "Ann\nBo""#,
        ),
        (
            "Name,Club\n,Hill\n,Bay",
            "no column was found that holds the names",
        ),
        (
            "Time,Event\n1,Men's singles",
            "no column was found that holds the names",
        ),
        ("Ann\n#REF!", "a spreadsheet's error"),
        ("%PDF-1.7", "this is a PDF"),
        ("PK\x03\x04 cut short", "no readable .xlsx"),
    ] {
        check_refused(file, cause);
    }
}

#[test]
fn a_name_that_a_comma_may_have_split_is_refused_until_it_has_quotes() {
    for file in [
        "Name,Club\nLee, Ann\nNg, Bo",
        "Name,Club,Phone\nLee, Ann,Hill\nBo Ng,Lake,123",
        "Seed,Name,Notes\n1,Lee, Ann,\n2,Bo Ng,",
        "Name,Club\nLee,Ann,\nBo Ng,Lake",
    ] {
        check_refused(file, r#"row 2 could name "Lee" or "Lee, Ann""#);
    }
    let could_name = r#"row 3 was read as "De Wit", though it could name "De Wit, Jo""#;
    check_noted(
        "Name,Club\nBo Ng,Lake\nDe Wit, Jo",
        &["Bo Ng", "De Wit"],
        0,
        could_name,
    );
    for file in [
        "Name, Club\nAnn, Hill\nBo, Lake",
        "Name,Club\n\"Ann\", Hill\nBo,Lake",
        "Name,Club\nAnn,Hill,\nBo,Lake,",
        "Name,Seed\nAnn, n/a\nBo,",
    ] {
        check(file, &["Ann", "Bo"], 0);
    }
    check(
        "Name,Club\nAnn Lee, Hill\nZoë Müller, Hill\nBo Ng, Lake",
        &CLEAN,
        0,
    );
}

#[test]
fn a_title_is_not_taken_for_an_entrant() {
    for title in [
        "Summer Cup",
        "Men's Singles",
        "12/06/2026",
        "Riverside LTC at home\n",
        "# Riverside",
    ] {
        let names = CLEAN.join("\n");
        check_noted(format!("{title}\n{names}"), &CLEAN, 0, "row 1 (");
        check(format!("{title}\nName\n{names}"), &CLEAN, 0);
    }
    for (file, seeded, note) in [
        (
            "Name,Seed\nAnn,1\nBo,\nReserves,\nCy,",
            1,
            r#"row 5 ("Cy") was left out: it is under "Reserves""#,
        ),
        (
            "Name,Seed\nAnn,1\nBo,\n\nUpdated 3 May by Sue",
            1,
            "row 5 (",
        ),
        ("Riverside\n1. Ann\n2. Bo", 0, "row 1 ("),
        ("Riverside\n=====\nAnn\nBo", 0, "row 2 ("),
        ("Ann\nBo\n\nReserves\nCy", 0, "row 4 ("),
        (
            "Summer Cup\n\nAnn\nBo",
            0,
            r#"row 1 ("Summer Cup") was left out: it reads like a title"#,
        ),
    ] {
        check_noted(file, &["Ann", "Bo"], seeded, note);
    }
    check_refused("Name Seed\nAnn 1\nBo 2", "row 1 (");
    check_noted(
        "A\nB\nC\nD\nE\nPlayers\nF",
        &["A", "B", "C", "D", "E", "F"],
        0,
        "row 6 (",
    );
    check("Ann Lee\n\nZoë Müller\nBo Ng\nTotal: 3", &CLEAN, 0);
    check(
        "Hill Club\nLake Club\nBay Club",
        &["Hill Club", "Lake Club", "Bay Club"],
        0,
    );
}

#[test]
fn a_workbook_is_read_from_its_one_sheet_of_entrants() {
    let table = "Summer Cup\n\n|Name|Seed\n|Bo Ng\n|Zoë Müller|2\n|Ann Lee|1";
    check(
        workbook(&[("Notes", "Bring balls"), ("Entries", table)]),
        &CLEAN,
        2,
    );
    check(
        workbook(&[("List", &CLEAN.join("\n")), ("Blank", "")]),
        &CLEAN,
        0,
    );
    let not_from = r#"read from "2026", and not from "Helpers" and "2025""#;
    let helpers = "Name|Job\nEva|Teas\nFinn|Balls";
    check_noted(
        workbook(&[("Helpers", helpers), ("2026", table), ("2025", table)]),
        &CLEAN,
        2,
        not_from,
    );
    check_refused(
        workbook(&[("Entries", "Name|Seed\n\nAnn|top")]),
        "row 3 has the seed",
    );
}

proptest! {
    /// Nor does any row go without a word.
    #[test]
    fn no_text_panics(file in "(Name|Seed|Vorname|Partner|Event|Mixed|Men's singles|Reserves|Bye|Total|[a-b12é ,;/.()\t\r\n\"']){0,40}") {
        if let Ok(Reading { sheets, tables, notes, problems, .. }) = read(file.as_bytes(), &Choices::default()) {
            for row in sheets[0].rows.iter().map(|row| row.number) {
                let is_told = notes.iter().chain(&problems).any(|note| note.place.row == row);
                prop_assert!(is_told || tables[0].taken.contains(&row) || tables[0].header == Some(row), "row {}", row);
            }
        }
    }

    #[test]
    fn any_names_survive_quoting(names in prop::collection::btree_set("x[a-c,;\"é]{0,6}", 1..8), separator in "[,;\t]") {
        let rows = names.iter().map(|name| format!("\"{}\"{separator}\n", name.replace('"', "\"\"")));
        let file = format!("Name{separator}Seed\n{}", rows.collect::<String>());
        check(file, &names.iter().map(String::as_str).collect::<Vec<_>>(), 0);
    }
}
