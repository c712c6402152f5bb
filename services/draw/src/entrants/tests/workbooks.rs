//! Real workbooks of each kind, and ones that are made to cost too much.

use proptest::prelude::*;

use super::{Choices, check_noted, check_refused, read, workbook, xlsx, zipped};

/// One workbook, as LibreOffice saves it in each format. Its first sheet is hidden. On its second,
/// row 4 is hidden, row 5 is struck out, row 6 has a part of its name struck out, one name and one
/// seed come from formulas, and long remarks make the strings of the .xls run over several records.
const SAVED: [&[u8]; 3] = [
    include_bytes!("entries.xlsx"),
    include_bytes!("entries.xls"),
    include_bytes!("entries.ods"),
];

#[test]
fn every_kind_of_workbook_is_read_alike() {
    let names = ["Дарья Ли", "Zoë Müller", "Ann O'Lee", "Bo Ng Wu"];
    for file in SAVED {
        for note in [
            r#"read from "Entries & fees", and not from "Players""#,
            r#"row 4 ("Cy Young") was left out: the row is hidden"#,
            r#"row 5 ("Di Park") was left out: it is struck out"#,
        ] {
            check_noted(file, &names, 3, note);
        }
    }
}

fn ods(rows: &str) -> Vec<u8> {
    zipped([(
        "content.xml".into(),
        format!("<spreadsheet><table>{rows}</table></spreadsheet>"),
    )])
}

#[test]
fn a_file_cannot_cost_more_than_its_limits() {
    check_refused("Ann\n".repeat(5000), "too large");
    check_refused(workbook(&[("Packed", &"x".repeat(17 << 20))]), "too large");

    let far_cell = |row| format!(r#"<row r="{row}"><c r="IV{row}"><v>1</v></c></row>"#);
    let far_cells: String = (1..4096).map(far_cell).collect();
    check_refused(
        xlsx([("Far", far_cells)].into_iter().cycle().take(32)),
        "too large",
    );
    check_refused(
        xlsx([("Empty", "<row/>".repeat(2_700_000))].into_iter()),
        "too large",
    );

    let cell = r#"<table-cell number-columns-repeated="16000"><p>Ann</p></table-cell>"#;
    check_refused(
        ods(&format!(
            r#"<table-row number-rows-repeated="1000000">{cell}</table-row>"#
        )),
        "too large",
    );
    check_refused(
        ods(&format!(r#"<table-row number-rows-repeated="0">{cell}</table-row>"#).repeat(5000)),
        "too large",
    );
}

#[test]
fn a_far_cell_costs_no_more_than_a_near_one() {
    let empty = r#"<table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="16000"/></table-row>"#;
    let row = |name| format!("<table-row><table-cell><p>{name}</p></table-cell></table-row>");
    check_noted(
        ods(&[row("Ann"), row("Bo"), empty.into(), row("Bye")].concat()),
        &["Ann", "Bo"],
        0,
        "row 1000003 (",
    );
}

proptest! {
    #[test]
    fn no_damaged_workbook_panics(
        file in prop::sample::select(&SAVED[..]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..20),
    ) {
        let mut file = file.to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut file) = byte;
        }
        if let Err(refusal) = read(&file, &Choices::default()) {
            prop_assert!(refusal.to_string().len() < 400);
        }
    }
}
