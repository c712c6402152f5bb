//! What the terminal clients do about lost servers and saved tokens, shown on tennis.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::harness::{Process, Server, User};

const NEW_GAME: [&str; 6] = ["tennis", "-p", "Alice", "-p", "Bob", "--json"];

#[test]
fn a_move_made_while_the_server_is_down_counts_once_when_it_returns() {
    let (user, mut server) = (User::new(), Server::start(&[]));
    let mut scorer = user.spawn(&server, &NEW_GAME);
    scorer.wait_for("Love-All");
    server.process.kill();
    scorer.type_in("1\n2\n");
    scorer.wait_for("trying again");
    server.restart();
    let boards = scorer.finish().succeeded().json_lines();
    let calls: Vec<_> = boards.iter().map(|board| &board["call"]).collect();
    assert_eq!(calls, ["Love-All", "Fifteen-Love", "Fifteen-All"]);
}

#[test]
fn a_saved_token_is_private_and_can_be_taken_elsewhere() {
    let (user, server) = (User::new(), Server::start(&["--store", "memory"]));
    let boards = user.run(&server, &NEW_GAME, "").succeeded().json_lines();
    let id = boards[0]["matchId"].as_str().unwrap();
    let state = if cfg!(target_os = "macos") {
        "Library/Application Support"
    } else {
        ".local/state"
    };
    let file = user
        .home()
        .join(state)
        .join("umpire/tokens/tennis")
        .join(id);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let resume =
        |more: &[&str]| User::new().run(&server, &[&["tennis", "--resume"], more].concat(), "1\n");
    let token = fs::read_to_string(file).unwrap();
    assert!(
        resume(&[id, "--token", token.trim()])
            .succeeded()
            .stdout
            .contains("Fifteen-Love")
    );
    for (id, reason) in [(id, "give --token"), ("../../key", "not the id of a game")] {
        let refused = resume(&[id]);
        assert!(
            refused.code == Some(1) && refused.stderr.contains(reason),
            "{refused:?}"
        );
    }
}

#[test]
fn a_token_that_cannot_be_saved_is_shown_and_the_game_goes_on() {
    let (user, server) = (User::new(), Server::start(&["--store", "memory"]));
    let not_a_folder = user.home().join("file");
    fs::write(&not_a_folder, "").unwrap();
    let mut command = user.command(&NEW_GAME);
    let mut scorer = Process::spawn(
        command
            .env("HOME", not_a_folder)
            .env("UMPIRE_SERVER", server.url()),
    );
    scorer.type_in("1\n");
    let output = scorer.finish().succeeded();
    assert!(output.stderr.contains("add --token "), "{output:?}");
    assert_eq!(output.json_lines()[1]["call"], "Fifteen-Love");
}

#[test]
fn a_watch_starts_again_when_its_server_is_restored() {
    let user = User::new();
    let (data, backup) = (user.home().join("data"), user.home().join("backup"));
    let mut server = Server::start(&["--data-dir", data.to_str().unwrap()]);
    let boards = user.run(&server, &NEW_GAME, "1\n").succeeded().json_lines();
    let id = boards[0]["matchId"].as_str().unwrap();
    server.process.kill();
    fs::create_dir(&backup).unwrap();
    for file in fs::read_dir(&data).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), backup.join(file.file_name())).unwrap();
    }
    server.restart();
    let score = |server: &Server, points| {
        user.run(server, &["tennis", "--resume", id], points)
            .succeeded()
    };
    score(&server, "1\n1\n");
    let mut watcher = user.spawn(&server, &["tennis", "watch", id]);
    watcher.wait_for("Forty-Love");

    server.process.kill();
    fs::remove_dir_all(&data).unwrap();
    fs::rename(&backup, &data).unwrap();
    server.restart();
    watcher.wait_for("Fifteen-Love");
    assert!(watcher.stderr().contains("gone back to an earlier state"));
    score(&server, "2\n");
    watcher.wait_for("Fifteen-All");
}
