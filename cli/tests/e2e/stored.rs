//! Games that a release stored open, whole, in this one. `tests/stored/write.py` makes the stores.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;
use tokio::time::sleep;
use umpire_kit::testing::{postgres_execute, postgres_url};

use self::replies::KnownFields;
use crate::{
    harness::{Output, PATIENCE, Process, Server, User},
    reflective,
};

mod migration;
mod mishaps;
mod replies;

const RELEASES: [&str; 2] = ["format-1", "format-2"];

fn stored(release: &str) -> PathBuf {
    (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")).join(release)
}

/// A scratch copy, since serving a store writes to it.
fn copy_of(release: &str) -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in fs::read_dir(stored(release)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

/// The URL of a scratch database that holds a release's games.
async fn database_of(release: &str) -> String {
    let url = postgres_url().await;
    let dump = fs::read_to_string(stored(release).join("postgres.sql")).unwrap();
    postgres_execute(&url, &dump).await;
    url
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn store(args: &[&str]) -> Output {
    Process::spawn(User::new().command(&["store"]).args(args)).finish()
}

fn calls(release: &str) -> Vec<Value> {
    let calls = fs::read_to_string(stored(release).join("calls.jsonl")).unwrap();
    let parse = |line| serde_json::from_str(line).unwrap();
    calls.lines().map(parse).collect()
}

/// A point that the match in progress takes as often as it is sent.
fn a_new_point() -> Value {
    (calls(RELEASES[0]).into_iter())
        .find(|call| call["rpc"] == "tennis/ScorePoint" && call["request"]["requestId"].is_null())
        .unwrap()
}

async fn make(server: &Server, call: &Value, token: &str) -> Result<Value, tonic::Status> {
    let method = call["rpc"].as_str().unwrap();
    reflective::call(&server.channel(), method, token, call["request"].clone()).await
}

/// Repeats each command, which replays its game to that version; reads each game; and plays on.
/// A call marked `eventually` is a read that waits for an overdue alarm, or for the coordinator.
async fn check(server: &Server, release: &str) {
    let calls = calls(release);
    assert!(calls.len() > 50);
    let known = KnownFields::of(&calls);
    for call in &calls {
        let start = Instant::now();
        loop {
            let reply = make(server, call, call["token"].as_str().unwrap()).await;
            let reply = reply.unwrap_or_else(|status| panic!("{call}: {status}"));
            let Err(difference) = known.compare(&reply, call) else {
                break;
            };
            assert!(
                call["eventually"] == true && start.elapsed() < PATIENCE,
                "{release}: {} {}: {difference}",
                call["rpc"],
                call["request"]
            );
            sleep(Duration::from_millis(50)).await;
        }
    }
}

#[tokio::test]
async fn released_sqlite_stores_open() {
    for release in RELEASES {
        let folder = copy_of(release);
        store(&["check", text(folder.path())]).succeeded();
        let server = Server::start(&["--data-dir", text(folder.path())]);
        check(&server, release).await;
    }
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn released_postgres_stores_open() {
    for release in RELEASES {
        let url = database_of(release).await;
        store(&["check", &url]).succeeded();
        check(&Server::start(&["--store", &url]), release).await;
    }
}

#[tokio::test]
async fn a_backup_of_a_running_server_is_whole() {
    let (live, backup) = (copy_of(RELEASES[0]), TempDir::new().unwrap());
    let (live, backup) = (text(live.path()), text(backup.path()));
    let _running = Server::start(&["--data-dir", live]);
    let copied = store(&["copy", live, backup]).succeeded();
    assert!(copied.stdout.contains("tennis: 3 copied"), "{copied:?}");

    let again = store(&["copy", live, backup]);
    assert!(again.code == Some(1) && again.stderr.contains("already holds"));
    check(&Server::start(&["--data-dir", backup]), RELEASES[0]).await;
}

#[tokio::test]
async fn the_operator_replaces_a_lost_token() {
    let folder = copy_of(RELEASES[0]);
    let folder = text(folder.path());
    let server = Server::start(&["--data-dir", folder]);
    let point = a_new_point();
    let lost = point["token"].as_str().unwrap();
    make(&server, &point, lost).await.unwrap();

    let id = point["request"]["matchId"].as_str().unwrap();
    let new = store(&["token", folder, id]).succeeded().stdout;
    let refusal = make(&server, &point, lost).await.unwrap_err();
    assert_eq!(refusal.code(), tonic::Code::PermissionDenied);
    make(&server, &point, new.trim()).await.unwrap();
}
