//! Lists and tables in the shapes that people give them.

use super::{CLEAN, check, check_noted};

#[test]
fn what_is_not_an_entrant_is_left_out_with_a_note() {
    for (file, note) in [
        (
            "Ann Lee\nbye\nZoë Müller\nBYE 2\nBo Ng\nTBC",
            r#"row 4 ("BYE 2") was left out: it names nobody"#,
        ),
        (
            "1) Ann Lee\n2) Zoë Müller\n3) Bo Ng\n4)\n5)",
            r#"row 5 ("5)") was left out"#,
        ),
        ("Ann Lee\nZoë Müller\nBo Ng\n3 players", "row 4 ("),
        (
            "Ann Lee\nZoë Müller\nBo Ng\n\nPlease pay on the night",
            "row 5 (",
        ),
        (
            "Ann Lee\nCy - injured\nZoë Müller\nDi [WD]\nBo Ng\n~Eva~",
            r#"it is marked "injured""#,
        ),
        (
            "Ann Lee\nZoë Müller\nBo Ng\n*Wait list:*\nCy\nDi",
            r#"it is under "Wait list""#,
        ),
        (
            "Withdrawn:\nCy\nConfirmed:\nAnn Lee\nZoë Müller\nBo Ng",
            r#"row 2 ("Cy")"#,
        ),
        (
            "Padel night\n1. Ann Lee\n2. Zoë Müller\n3. Bo Ng\nReserves\n1. Cy",
            r#"row 6 ("Cy")"#,
        ),
        (
            "Name,Withdrawn?\nAnn Lee,\nCy,yes\nZoë Müller,no\nBo Ng,",
            r#""Withdrawn?" says "yes""#,
        ),
        (
            "Name,Are you playing?\nAnn Lee,Yes\nCy,No\nZoë Müller,\nBo Ng,Y",
            "row 3 (",
        ),
        (
            "Name,Notes\nAnn Lee,\nCy,Cancelled\nZoë Müller,\nBo Ng,",
            r#""Notes" says "Cancelled""#,
        ),
        (
            "No,Name,Club\n1,Ann Lee,Hill\n2,Zoë Müller,Bay\n3,Bo Ng,Hill\nFrom the club's site,,",
            "row 5 (",
        ),
    ] {
        check_noted(file, &CLEAN, 0, note);
    }
}

#[test]
fn what_is_kept_in_spite_of_a_doubt_has_a_note() {
    for (file, names, note) in [
        (
            "Monday Adams\nAnn\nBo",
            ["Monday Adams", "Ann", "Bo"],
            "could be a title",
        ),
        (
            "Ann\nBo (maybe)\nCy",
            ["Ann", "Bo (maybe)", "Cy"],
            "with its remark",
        ),
        (
            "Name,Notes\nAnn,\nBo,may withdraw\nCy,",
            ["Ann", "Bo", "Cy"],
            r#"though it says "may withdraw""#,
        ),
        (
            "Name,Name\nAnn,X\nBo,Y\nCy,Z",
            ["Ann", "Bo", "Cy"],
            r#"and not from "Name""#,
        ),
        ("Ann; Bo; Cy", ["Ann", "Bo", "Cy"], "one line"),
        ("Ann, Bo and Cy\n", ["Ann", "Bo", "Cy"], "one line"),
    ] {
        check_noted(file, &names, 0, note);
    }
}

#[test]
fn names_that_look_like_something_else_stay() {
    for names in [
        &["Ann Smith", "Ann Smith (2)", "Li Na", "Na"][..],
        &["1. FC Köln", "1. FC Nürnberg", "1860 München"],
        &["Total Eclipse", "Net Gains", "No Name"],
        &["Nick", "Junior", "Tag", "Bo Li (Sr)"],
        &["Player 1", "Player 2", "Player 3"],
        &["Team 1", "Team 2", "Team A", "Team B"],
        &["Marks & Spencer", "Hill", "Bay"],
        &[
            "U12 Hawks",
            "Class of 2025",
            "Class of 2026",
            "Class of 2027",
        ],
    ] {
        check(names.join("\n"), names, 0);
        check(format!("Name\n{}", names.join("\n")), names, 0);
    }
}

#[test]
fn the_names_are_found_under_any_heading_or_none() {
    for file in [
        "Nickname\nAnn Lee\nZoë Müller\nBo Ng",
        "Swimmer name\nAnn Lee\nZoë Müller\nBo Ng",
        "Time,Please enter your full name\n1,Ann Lee\n2,Zoë Müller\n3,Bo Ng",
        "Name,Email,Your name\n,a@b.c,Ann Lee\n,d@e.f,Zoë Müller\n,g@h.i,Bo Ng",
        "Parent name,Name of child\nEva,Ann Lee\nEva,Zoë Müller\nFinn,Bo Ng",
        "Name,Child's first name,Child's surname\nEva,Ann,Lee\nEva,Zoë,Müller\nFinn,Bo,Ng",
        "Name,Emergency contact name\nAnn Lee,Eva\nZoë Müller,Eva\nBo Ng,Finn",
        "Wer;Alter\nAnn Lee;31\nZoë Müller;28\nBo Ng;40",
        "Bowler\tClub\nAnn Lee\tHill\nZoë Müller\tHill\nBo Ng\tBay",
        "a@b.c,Ann Lee,Hill\nd@e.f,Zoë Müller,Hill\ng@h.i,Bo Ng,Bay",
        "Ann\tLee\nZoë\tMüller\nBo\tNg",
        "1 - Ann Lee\n2 - Zoë Müller\n5 - Bo Ng",
        "1 Ann Lee\n2 Zoë Müller\n3 Bo Ng",
        "•Ann Lee\n•Zoë Müller\n•Bo Ng",
    ] {
        check(file, &CLEAN, 0);
    }
    check(
        "First name,Middle name,Last name\nAnn,May,Lee\nBo,,Ng",
        &["Ann May Lee", "Bo Ng"],
        0,
    );
}

#[test]
fn seeds_ranks_and_ratings_order_the_entrants() {
    for (file, seeded, note) in [
        (
            "Bo Ng\n[2] Zoë Müller\nAnn Lee (seed 1)",
            2,
            r#"was read as "Ann Lee", seed 1"#,
        ),
        (
            "Bo Ng (WC)\nZoë Müller (2)\nAnn Lee (1)",
            2,
            r#""Bo Ng", not seeded"#,
        ),
        (
            "Seeded players:\nAnn Lee\nZoë Müller\nUnseeded\nBo Ng",
            2,
            "seeded in their order",
        ),
        (
            "Name,Seed\nBo Ng,LL\nZoë Müller,2nd\nAnn Lee,1st",
            2,
            r#"row 2 has "LL""#,
        ),
        (
            "Name,Seed\nZoë Müller,5-8\nBo Ng,5\nAnn Lee,1",
            3,
            "rows 2 and 3 share seed 5",
        ),
        (
            "Name,Club ranking\nBo Ng,NR\nZoë Müller,\"1,204\"\nAnn Lee,87",
            2,
            "the lowest number first",
        ),
        (
            "Name;UTR\nBo Ng;\nAnn Lee;10,25\nZoë Müller;9,5",
            2,
            "the highest number first",
        ),
        (
            "Name,Rank,Seed\nBo Ng,1,\nZoë Müller,2,2\nAnn Lee,3,1",
            2,
            r#"ignored: "Rank""#,
        ),
        (
            "Name        Club   Seed\nBo Ng       Hill\nZoë Müller            2\nAnn Lee     Bay       1",
            2,
            "lined up",
        ),
        (
            "Bo Ng\nZoë Müller, 2\nAnn Lee, 1",
            2,
            "column 2 as the seeds",
        ),
    ] {
        check_noted(file, &CLEAN, seeded, note);
    }
}
