//! Flags, cards, cells and JSON as people type them, and commands as Umpire prints them.

use std::{env, fs, path::Path};

use serde_json::Value;

use crate::harness::{Server, User};

/// Checks that what is typed in one place gives the same game as its plain form does.
fn reads_as(user: &User, server: &Server, place: &str, typed: &str, plain: &str) {
    let outcome = |text: &str| {
        let (args, input, pointer): (&[&str], _, _) = match place {
            "umpire draw create --format" => (
                &["draw", "create", "--entrants", "-", "--format", text],
                "Ann\nBo\nCy\n",
                "/draw/format",
            ),
            "umpire minesweeper --preset" => (&["minesweeper", "--preset", text], "", "/mines"),
            "umpire poker equity hand" => (
                &["poker", "equity", text, "2c2d", "--board", "3s4s5d"],
                "",
                "/equities",
            ),
            "GetEquity card" => (
                &[
                    "poker",
                    "equity",
                    &format!("{text} 9s"),
                    "2c2d",
                    "--board",
                    "3s4s5d",
                ],
                "",
                "/equities",
            ),
            "minesweeper prompt" => (
                &["minesweeper", "--preset", "beginner", "--seed", "1"],
                text,
                "/rows",
            ),
            _ => panic!("{place}"),
        };
        let lines = user
            .run(server, &[args, &["--json"]].concat(), input)
            .succeeded()
            .json_lines();
        let found = lines.last().and_then(|last| last.pointer(pointer));
        found.unwrap_or_else(|| panic!("{lines:?}")).clone()
    };
    assert_eq!(outcome(typed), outcome(plain), "{place}: {typed}");
}

#[test]
fn words_cards_and_cells_are_read_however_they_are_written() {
    let (user, server) = (User::new(), Server::start(&[]));
    for (place, typed, plain) in [
        (
            "umpire draw create --format",
            "Double_Elimination",
            "double",
        ),
        (
            "umpire minesweeper --preset",
            "INTERMEDIATE",
            "intermediate",
        ),
        ("umpire poker equity hand", "(Q♡ / 10♣)", "QhTc"),
        ("minesweeper prompt", "Open (8,0)", "8 0"),
    ] {
        reads_as(&user, &server, place, typed, plain);
    }
}

#[test]
#[ignore = "needs the folder of known answers, in UMPIRE_CORPUS"]
fn corpus_of_typed_flags_cards_and_cells_is_read() {
    let folder = env::var("UMPIRE_CORPUS").expect("UMPIRE_CORPUS names the folder");
    let cases = fs::read_to_string(Path::new(&folder).join("typed.jsonl")).unwrap();
    let (user, server, mut checked) = (User::new(), Server::start(&[]), 0);
    for case in cases
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let place = case["where"].as_str().unwrap();
        if ["--format", "minesweeper", "quity"]
            .iter()
            .any(|part| place.contains(part))
        {
            let right = case["right"].as_str().unwrap().trim_start_matches("opens ");
            let plain = right.split(" (").next().unwrap();
            reads_as(
                &user,
                &server,
                place,
                case["input"].as_str().unwrap(),
                plain,
            );
            checked += 1;
        }
    }
    assert_eq!(checked, 13);
}

#[test]
fn a_printed_command_names_its_server() {
    let (user, server) = (User::new(), Server::start(&[]));
    for (args, input, times) in [
        (&["tennis", "-p", "Ann", "-p", "Bo"][..], "", 1),
        (&["minesweeper", "--preset", "beginner"], "", 1),
        (&["poker", "host"], "close\n", 2),
    ] {
        let output = user.run(&server, args, input).succeeded();
        let printed = output.stdout + &output.stderr;
        let flag = format!(" --server {}", server.url());
        assert_eq!(printed.matches(&flag).count(), times, "{printed}");
    }
}

#[test]
fn a_wrong_enum_in_json_lists_the_right_ones() {
    let server = Server::start(&[]);
    let body = r#"{"events": [{"tieBreaks": ["sets"]}]}"#;
    let mut socket = std::net::TcpStream::connect(&server.address).unwrap();
    let head = "POST /umpire.draw.v1.DrawService/CreateDraw HTTP/1.0\r\nhost: localhost\r\ncontent-type: application/json";
    let request = format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    std::io::Write::write_all(&mut socket, request.as_bytes()).unwrap();
    let reply = std::io::read_to_string(socket).unwrap();
    assert!(
        reply.contains("TIE_BREAK_HEAD_TO_HEAD, TIE_BREAK_SET_DIFFERENCE"),
        "{reply}"
    );
}
