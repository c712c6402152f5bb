//! Damage stays with the game that it hit, and a game from a later release is not taken for it.

use std::{fs, path::Path};

use futures::{StreamExt, future::join_all};
use prost::Message;
use tonic::Code;
use umpire_kit::{
    Caller, Storage, Token,
    operator::{self, Report, Rules},
};
use umpire_proto::kit::stored::v1::{Entry, entry::Change};
use umpire_store::Record;

use crate::{
    code, open,
    tally::{Owner, Tally},
    wait_until_closed,
};

#[tokio::test]
async fn a_damaged_game_fails_alone_and_names_itself() {
    let folder = tempfile::tempdir().unwrap();
    let journal = open(Storage::sqlite(folder.path())).await;
    let mut ids = Vec::new();
    for _ in 0..4 {
        let owner = Owner::create(&journal).await;
        owner.add(1).await.unwrap();
        owner.add(1).await.unwrap();
        ids.push(owner.id);
    }
    drop(journal);
    let file = rusqlite::Connection::open(folder.path().join("tally.sqlite3")).unwrap();
    for (id, damage) in ids.iter().zip([
        "UPDATE entries SET entry = x'2202080700000000' WHERE game = ?1 AND position = 1",
        "DELETE FROM entries WHERE game = ?1 AND position = 1",
        "DELETE FROM entries WHERE game = ?1",
    ]) {
        file.execute(damage, [id]).unwrap();
    }

    let journal = open(Storage::sqlite(folder.path())).await;
    for id in &ids[..3] {
        let refusal = journal.read(id, |_| ()).await.unwrap_err();
        assert_eq!(refusal.code(), Code::DataLoss);
        assert!(
            refusal
                .message()
                .starts_with(&format!("tally {id} is damaged"))
        );
    }
    assert_eq!(journal.read(&ids[3], |tally| tally.0).await.unwrap(), 2);
}

#[tokio::test]
async fn damage_ends_a_watch() {
    let folder = tempfile::tempdir().unwrap();
    let owner = Owner::create(&open(Storage::sqlite(folder.path())).await).await;
    let mut watch = owner.watch(Some(1), false).await.unwrap();
    let file = rusqlite::Connection::open(folder.path().join("tally.sqlite3")).unwrap();
    let damage = "INSERT INTO entries VALUES (?1, 1, 0, x'00')";
    file.execute(damage, [&owner.id]).unwrap();
    assert_eq!(code(owner.add(1).await), Code::DataLoss);
    assert_eq!(code(watch.next().await.unwrap()), Code::DataLoss);
}

/// Stores 200 tallies of one move and one of 600, and returns their ids and tokens, the long one last.
async fn stored_tallies(folder: &Path) -> Vec<(String, Token)> {
    let journal = open(Storage::sqlite(folder)).await;
    let mut owners = join_all((0..200).map(|_| Owner::create(&journal))).await;
    join_all(owners.iter().map(|owner| owner.add(1))).await;
    let long = Owner::create(&journal).await;
    for _ in 0..600 {
        long.add(1).await.unwrap();
    }
    owners.push(long);
    let tallies = owners
        .into_iter()
        .map(|owner| (owner.id, owner.token))
        .collect();
    drop(journal);
    wait_until_closed(folder).await;
    tallies
}

/// Zeroes the middle one of the leaf pages of `table` that hold `text` at least `times` times.
fn zero_a_page(folder: &Path, table: &str, text: &str, times: usize) {
    let path = folder.join("tally.sqlite3");
    let file = rusqlite::Connection::open(&path).unwrap();
    let sql = "SELECT pageno - 1 FROM dbstat WHERE name = ?1 AND pagetype = 'leaf' ORDER BY path";
    let mut pages: Vec<u32> = (file
        .prepare(sql)
        .unwrap()
        .query_map([table], |row| row.get(0)))
    .and_then(Iterator::collect)
    .unwrap();
    drop(file);
    let mut bytes = fs::read(&path).unwrap();
    let range = |page: u32| page as usize * 2048..(page as usize + 1) * 2048;
    pages.retain(|&page| {
        String::from_utf8_lossy(&bytes[range(page)])
            .matches(text)
            .count()
            >= times
    });
    bytes[range(pages[pages.len() / 2])].fill(0);
    fs::write(path, bytes).unwrap();
}

async fn check(storage: &Storage) -> Report {
    operator::check(storage, &[Rules::of::<Tally>()], |_| ())
        .await
        .unwrap()
}

fn named(report: &Report) -> Vec<&str> {
    report
        .problems
        .iter()
        .filter_map(|problem| problem.game.as_deref())
        .collect()
}

#[tokio::test]
async fn a_zeroed_page_costs_one_game_which_can_be_named_left_out_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::sqlite(folder.path());
    let mut tallies = stored_tallies(folder.path()).await;
    let (hit, token) = tallies.pop().unwrap();
    zero_a_page(folder.path(), "entries", &hit, 10);

    let journal = open(storage.clone()).await;
    let refusal = journal.read(&hit, |_| ()).await.unwrap_err();
    assert_eq!(refusal.code(), Code::DataLoss);
    assert!(
        refusal
            .message()
            .starts_with(&format!("tally {hit} is damaged"))
    );
    assert_eq!(journal.list(None, 999, "").await.unwrap().games.len(), 201);
    let moves = tallies.iter().map(async |(id, token)| {
        let (journal, id, token) = (journal.clone(), id.clone(), token.clone());
        Owner { journal, id, token }.add(1).await.unwrap()
    });
    assert_eq!(join_all(moves).await, [(3, 2); 200]);

    let report = check(&storage).await;
    assert_eq!((named(&report), report.whole[0].1), (vec![&*hit], 200));
    let copy = Storage::sqlite(folder.path().join("copy"));
    let failure = operator::copy(&storage, &copy).await.unwrap_err();
    assert!(failure.to_string().contains(&hit), "{failure}");
    let report = check(&copy).await;
    assert_eq!((report.problems.len(), report.whole[0].1), (0, 200));

    let rules = [Rules::of::<Tally>()];
    let whole = operator::delete_damaged(&storage, &rules, &tallies[0].0).await;
    assert!(whole.unwrap_err().to_string().contains("is not damaged"));
    let by_token = journal.delete(&hit, Caller::Bearer(token.hash()), |_| Ok(()));
    assert_eq!(code(by_token.await), Code::DataLoss);
    operator::delete_damaged(&storage, &rules, &hit)
        .await
        .unwrap();
    assert_eq!(code(journal.read(&hit, |_| ()).await), Code::NotFound);
    assert!(check(&storage).await.problems.is_empty());
}

#[tokio::test]
async fn a_copy_gets_past_a_zeroed_page_of_the_catalogue() {
    for (table, loses_games) in [("games", true), ("games_by_age", false)] {
        let folder = tempfile::tempdir().unwrap();
        stored_tallies(folder.path()).await;
        zero_a_page(folder.path(), table, "", 0);
        let [from, to] = ["", "copy"].map(|name| Storage::sqlite(folder.path().join(name)));
        let report = operator::copy_with_report(&from, &to, |_| ())
            .await
            .unwrap();
        let (copied, lost) = (report.whole[0].1, named(&report).len());
        assert_eq!((copied + lost, lost > 0), (201, loses_games), "{table}");
        assert!(
            copied > 100 && report.problems.len() == lost + 1,
            "{report:?}"
        );
        assert_eq!(check(&to).await.whole[0].1, copied);
    }
}

/// Makes a tally, and puts `entry` after its first, with a good checksum.
async fn followed_by(folder: &Path, entry: Vec<u8>) -> Owner {
    let owner = Owner::create(&open(Storage::sqlite(folder)).await).await;
    owner.add(1).await.unwrap();
    let file = rusqlite::Connection::open(folder.join("tally.sqlite3")).unwrap();
    let row = (&owner.id, Record::new(2, entry).bytes);
    (file.execute("INSERT INTO entries VALUES (?1, 2, 0, ?2)", row)).unwrap();
    owner
}

fn event(event: Vec<u8>, reader: u32) -> Vec<u8> {
    let change = Some(Change::Event(event));
    Entry {
        change,
        reader,
        ..Entry::default()
    }
    .encode_to_vec()
}

#[tokio::test]
async fn a_game_of_a_later_release_is_unavailable_and_left_untouched() {
    // Field 15, which holds the number 1.
    let unknown_field = vec![0x78, 1];
    for entry in [
        event(5_u32.encode_to_vec(), 1),
        event(unknown_field.clone(), 0),
        unknown_field,
    ] {
        let folder = tempfile::tempdir().unwrap();
        let owner = followed_by(folder.path(), entry).await;
        let refusal = owner.add(1).await.unwrap_err();
        assert_eq!(refusal.code(), Code::Unavailable);
        assert!(refusal.message().contains("later release"), "{refusal}");
        let deleted = owner
            .journal
            .delete(&owner.id, Caller::Internal, |_| Ok(()));
        assert_eq!(code(deleted.await), Code::Unavailable);
        let [from, to] = ["", "copy"].map(|name| Storage::sqlite(folder.path().join(name)));
        assert!(
            operator::delete_damaged(&from, &[Rules::of::<Tally>()], &owner.id)
                .await
                .is_err()
        );
        assert_eq!(operator::copy(&from, &to).await.unwrap()[0].1, 1);
    }
}

#[tokio::test]
async fn an_event_that_the_rules_refuse_fails_the_check_and_the_coordinator_can_delete_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let owner = followed_by(folder.path(), event(u32::MAX.encode_to_vec(), 0)).await;
    let report = check(&Storage::sqlite(folder.path())).await;
    assert_eq!(
        report.problems[0].to_string(),
        format!(
            "tally {}: entry 2 cannot be replayed: the total overflows",
            owner.id
        )
    );
    (owner
        .journal
        .delete(&owner.id, Caller::Internal, |_| Ok(()))
        .await)
        .unwrap();
    assert_eq!(code(owner.read().await), Code::NotFound);
}

#[tokio::test]
async fn an_emptied_or_unreadable_file_is_never_served_as_an_empty_store() {
    for contents in [&[][..], &[7; 5000], &[0; 5000]] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally.sqlite3");
        fs::write(&path, contents).unwrap();
        let storage = Storage::sqlite(folder.path());
        let journal = open(storage.clone()).await;
        assert!(!journal.ready().await);
        assert_eq!(code(journal.read("abc", |_| ()).await), Code::DataLoss);
        assert_eq!(code(journal.create_numbered(0).await), Code::DataLoss);
        assert_eq!(check(&storage).await.problems.len(), 1);
        assert_eq!(fs::read(path).unwrap(), contents);
    }
}

#[tokio::test]
async fn a_zeroed_counter_stops_only_the_numbering_of_games() {
    let folder = tempfile::tempdir().unwrap();
    let (id, token) = stored_tallies(folder.path()).await.remove(0);
    zero_a_page(folder.path(), "counter", "", 0);
    let journal = open(Storage::sqlite(folder.path())).await;
    assert_eq!(code(journal.create_numbered(0).await), Code::DataLoss);
    assert_eq!(Owner { journal, id, token }.add(1).await.unwrap(), (3, 2));
}
