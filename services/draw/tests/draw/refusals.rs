//! Bad input gets its code and a message that names the cause, and changes nothing.

use tonic::{Code, Code::*, Status};
use umpire_proto::draw::v1::*;

use crate::organiser::{Organiser, entrants, knockout, send};

#[track_caller]
pub(crate) fn check<T>(reply: Result<T, Status>, code: Code, words: &str) {
    let status = reply.err().unwrap();
    assert!(
        status.code() == code && status.message().contains(words),
        "{status:?}"
    );
}

#[tokio::test]
async fn a_bad_create_names_its_field() {
    type Spoil = fn(&mut CreateDrawRequest);
    let cases: [(Spoil, &str); 13] = [
        (
            |it| it.entrants.truncate(1),
            "entrants: a draw of this format takes 2 to 2048",
        ),
        (|it| it.entrants = entrants(2049), "not 2049"),
        (
            |it| (it.entrants, it.format) = (entrants(65), 3),
            "2 to 64 entrants",
        ),
        (
            |it| it.entrants[2] = " ".into(),
            "entrants[2]: a name cannot be empty",
        ),
        (
            |it| it.entrants[2] = "PLAYER 1".into(),
            "\"Player 1\" would be in the draw twice",
        ),
        (|it| it.courts.push("centre".into()), "courts: \"Centre\""),
        (
            |it| it.courts = entrants(65),
            "courts: a draw takes up to 64",
        ),
        (
            |it| it.name = "x".repeat(201),
            "name: a name takes up to 200 bytes",
        ),
        (|it| it.format = 9, "format: must be"),
        (
            |it| (it.format, it.third_place) = (2, true),
            "third_place: ",
        ),
        (|it| it.tennis_format = "SET4".into(), "tennis_format: "),
        (
            |it| it.seeded = Some(5),
            "seeded: 5 entrants cannot be seeded when there are 4",
        ),
        (|it| it.random_seed = Some(1), "random_seed: needs `seeded`"),
    ];
    let organiser = Organiser::create(knockout(4)).await;
    for (spoil, words) in cases {
        let mut request = knockout(4);
        spoil(&mut request);
        check(
            organiser.client().create_draw(request).await,
            InvalidArgument,
            words,
        );
    }
}

#[tokio::test]
async fn a_refused_command_changes_nothing() {
    let o = Organiser::create(knockout(6)).await;
    o.report(2, 4).await.unwrap();
    let before = o.report(5, 1).await.unwrap();

    for (number, seed, code, words) in [
        (0, 1, InvalidArgument, "match: is missing"),
        (4, 0, InvalidArgument, "winner_seed: give either"),
        (4, 1, InvalidArgument, "between seeds 3 and 6"),
        (8, 1, NotFound, "matches 1 to 7"),
        (u32::MAX, u32::MAX, NotFound, "matches 1 to 7"),
        (1, 1, FailedPrecondition, "is a bye"),
        (7, 1, FailedPrecondition, "still waiting"),
        (2, 5, FailedPrecondition, "depend on this result (5)"),
    ] {
        check(o.report(number, seed).await, code, words);
    }
    for score in ["x".repeat(101), "6-4\n6-4".into()] {
        let reply = send!(
            o,
            report_result,
            ReportResultRequest {
                r#match: 4,
                winner_seed: 3,
                score: score
            }
        );
        check(reply.await, InvalidArgument, "score: ");
    }
    let reply = send!(
        o,
        report_result,
        ReportResultRequest {
            r#match: 4,
            winner_seed: 3,
            both_absent: true
        }
    );
    check(reply.await, InvalidArgument, "give either");
    let reply = send!(
        o,
        set_paused,
        SetPausedRequest {
            paused: true,
            expected_version: Some(1)
        }
    );
    check(reply.await, Aborted, "version 3");
    let reply = send!(
        o,
        set_entrants,
        SetEntrantsRequest {
            entrants: entrants(7)
        }
    );
    check(reply.await, FailedPrecondition, "fixed by the first result");
    let reply = send!(o, withdraw_entrant, WithdrawEntrantRequest { seed: 7 });
    check(reply.await, NotFound, "seeds 1 to 6");
    let reply = send!(
        o,
        move_match,
        MoveMatchRequest {
            r#match: 4,
            court: "Nine".into()
        }
    );
    check(reply.await, NotFound, "no court called \"Nine\"");
    let reply = send!(
        o,
        move_match,
        MoveMatchRequest {
            r#match: 2,
            court: "Two".into()
        }
    );
    check(reply.await, FailedPrecondition, "is done");
    let reply = send!(
        o,
        add_court,
        AddCourtRequest {
            court: "TWO".into()
        }
    );
    check(reply.await, InvalidArgument, "twice");
    assert_eq!(o.draw().await, before);
}

#[tokio::test]
async fn an_entrants_file_is_read_or_refused() {
    let organiser = Organiser::create(knockout(2)).await;
    let parse = async |file: &str| {
        let request = ParseEntrantsRequest {
            file: file.into(),
            ..Default::default()
        };
        organiser.client().parse_entrants(request).await
    };
    let parsed = parse("Name,Seed\nAl,\nBo,1\n").await.unwrap().into_inner();
    assert_eq!(
        (parsed.entrants, parsed.seeded),
        (vec!["Bo".into(), "Al".into()], Some(1))
    );
    check(parse("%PDF-1.7").await, InvalidArgument, "PDF");
}

#[tokio::test]
async fn a_sign_up_sheet_is_previewed_put_right_and_made_into_a_draw() {
    let organiser = Organiser::create(knockout(2)).await;
    let file =
        "Name,Events,Partner,Seed\nAl,Singles;Mixed,Bea,top\nCy,Singles;Mixed,Di,\nEd,Singles,,\n";
    let mut request = ParseEntrantsRequest {
        file: file.into(),
        ..Default::default()
    };
    check(
        organiser.client().parse_entrants(request.clone()).await,
        InvalidArgument,
        "row 2 has the seed",
    );

    request.preview = true;
    let preview = organiser
        .client()
        .parse_entrants(request.clone())
        .await
        .unwrap()
        .into_inner();
    let sheet = &preview.sheets[0];
    assert_eq!((preview.problems[0].row, sheet.header_row), (2, 1));
    assert_eq!(sheet.columns[2].meaning(), ColumnMeaning::Partner);
    let rows: Vec<_> = sheet
        .rows
        .iter()
        .map(|row| (&*row.cells[0], row.taken))
        .collect();
    assert_eq!(
        rows,
        [("Name", false), ("Al", false), ("Cy", true), ("Ed", true)]
    );

    request.cells.push(CellChoice {
        row: 2,
        column: 4,
        text: "1".into(),
        ..Default::default()
    });
    request.rows.push(RowChoice {
        row: 4,
        ..Default::default()
    });
    let parsed = organiser
        .client()
        .parse_entrants(request.clone())
        .await
        .unwrap()
        .into_inner();
    assert_eq!(
        (parsed.problems.len(), &*parsed.entrants.join(",")),
        (0, "Al,Cy")
    );
    let create = CreateDrawRequest {
        events: parsed.events,
        ..Default::default()
    };
    let draw = organiser
        .client()
        .create_draw(create)
        .await
        .unwrap()
        .into_inner()
        .draw
        .unwrap();
    assert_eq!(draw.matches[1].slots[0].players, ["Al", "Bea"]);

    request.columns.push(ColumnChoice {
        column: 1,
        ..Default::default()
    });
    check(
        organiser.client().parse_entrants(request).await,
        InvalidArgument,
        "columns: each needs a meaning",
    );
}
