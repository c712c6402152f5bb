//! `umpire knockout`, and through it what all the terminal clients share.

use std::process::Stdio;

use crate::harness::{Output, Process, Server, User};

const EIGHT: [&str; 5] = ["knockout", "--teams", "8", "--per-match", "2"];

fn with<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&EIGHT, more].concat()
}

fn alone(args: &[&str], input: &str) -> Output {
    let user = User::new();
    let mut process = Process::spawn(&mut user.command(args));
    process.type_in(input);
    process.finish()
}

#[test]
fn with_no_server_it_plays_in_memory_and_says_so() {
    let output = alone(&with(&["--seed", "0"]), "").succeeded();
    assert!(output.stderr.contains("in memory"), "{output:?}");
    assert_eq!(output.stdout.lines().count(), 8);
    assert_eq!(
        output.stdout.lines().last(),
        Some("Ironhurst Partridges is the Winner.")
    );
}

#[test]
fn a_server_where_serve_would_listen_is_used() {
    let (server, user) = (Server::start(&["--store", "memory"]), User::new());
    for id in 0..2 {
        let mut command = user.command(&with(&["--json"]));
        let output = Process::spawn(command.env("UMPIRE_LISTEN", &server.address))
            .finish()
            .succeeded();
        assert_eq!(output.stderr, "");
        let lines = output.json_lines();
        assert_eq!(
            (lines.len(), &lines[0]["started"]["totalMatches"]),
            (10, &7.into())
        );
        assert_eq!(lines[9]["finished"]["tournamentId"], id);
    }
}

#[test]
fn it_asks_for_what_is_missing_and_again_after_a_bad_answer() {
    let output = alone(&["knockout"], "three\n1\n3\n10\n\n9\n").succeeded();
    for advice in [
        "give a whole number",
        "2 to 1,024 teams, not 1",
        "try 9 or 27",
    ] {
        assert!(output.stderr.contains(advice), "{output:?}");
    }
    assert_eq!(output.stdout.lines().count(), 5);

    let output = alone(&["knockout", "--teams", "9"], "2\n9").succeeded();
    assert_eq!(output.stdout.lines().count(), 2);
}

#[test]
fn the_end_of_input_ends_it_cleanly() {
    let output = alone(&["knockout"], "2\n").succeeded();
    assert_eq!(
        (output.stdout.as_str(), output.stderr.as_str()),
        ("", "Teams per match: 2\nNumber of teams: \n")
    );
}

#[test]
fn a_bad_value_is_a_usage_error() {
    for (args, text) in [
        (
            vec!["knockout", "--teams", "6", "--per-match", "2"],
            "try 4 or 8",
        ),
        (vec!["knockout", "--teams", "1"], "the fewest is 2"),
        (vec!["knockout", "--per-match", "-2"], "2 to 1,024"),
        (with(&["--max-delay-ms", "5001"]), "0 to 5,000"),
        (with(&["--max-in-flight", "0"]), "--max-in-flight"),
        (with(&["--server", "ftp://127.0.0.1"]), "give http://"),
    ] {
        let output = alone(&args, "");
        assert!(
            output.code == Some(2) && output.stderr.contains(text),
            "{output:?}"
        );
    }
}

#[test]
fn a_named_server_that_is_down_is_an_error() {
    let nobody = User::new();
    let address = nobody.vacant_address();
    for flag in ["--server", "--http"] {
        let output = alone(&with(&[flag, &address]), "");
        assert!(
            output.code == Some(1) && output.stderr.contains(&address),
            "{output:?}"
        );
    }
}

#[test]
fn the_api_key_is_sent_over_grpc_and_the_classic_routes() {
    let server = Server::start(&["--store", "memory", "--api-key", "open-sesame"]);
    for flag in ["--server", "--http"] {
        let refused = alone(&with(&[flag, &server.url()]), "");
        assert!(
            refused.code == Some(1) && refused.stderr.contains("key"),
            "{refused:?}"
        );
        let played = alone(
            &with(&[flag, &server.url(), "--api-key", "open-sesame"]),
            "",
        )
        .succeeded();
        assert!(played.stdout.ends_with(" is the Winner.\n"));
    }
}

#[test]
fn a_closed_output_ends_it_quietly() {
    let (user, (reader, writer)) = (User::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = user
        .command(&EIGHT)
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !stderr.contains("error"),
        "{stderr}"
    );
}

#[test]
fn https_needs_a_trusted_certificate() {
    let user = User::new();
    let issued = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let [cert, key] = [
        ("cert", issued.cert.pem()),
        ("key", issued.signing_key.serialize_pem()),
    ]
    .map(|(name, pem)| {
        let path = user.home().join(name);
        std::fs::write(&path, pem).unwrap();
        path.display().to_string()
    });
    let server = Server::start(&["--store", "memory", "--tls-cert", &cert, "--tls-key", &key]);
    let url = format!("https://{}", server.address);
    for flag in ["--server", "--http"] {
        let args = with(&[flag, &url]);
        assert_eq!(alone(&args, "").code, Some(1));
        Process::spawn(user.command(&args).env("SSL_CERT_FILE", &cert))
            .finish()
            .succeeded();
    }
    let plain = alone(&with(&["--server", &server.url()]), "");
    assert!(plain.stderr.contains("whether it wants https"), "{plain:?}");
}
