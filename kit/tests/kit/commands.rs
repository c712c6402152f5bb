//! Tokens, versions and repeats.

use futures::{FutureExt, StreamExt, future::join_all};
use tonic::Code;
use umpire_kit::{Caller, Command, Game, Storage, Token};

use crate::{
    code, open,
    tally::{Owner, Tally},
};

async fn tally() -> Owner {
    Owner::create(&open(Storage::memory()).await).await
}

#[tokio::test]
async fn the_token_is_checked_before_the_version_and_that_before_the_rules() {
    let owner = tally().await;
    owner.send(1000, "r", None).await.unwrap();
    let stranger = Caller::Bearer(Token::random().hash());
    for (caller, refusal) in [
        (Caller::Anyone, Code::Unauthenticated),
        (stranger, Code::PermissionDenied),
    ] {
        let repeat = Command::new(caller, owner.id.clone(), "r".into(), Some(1), &1000);
        let outcome = owner.journal.command(repeat, |_| Ok(Some(1)), |_, _| ());
        assert_eq!(code(outcome.await), refusal);
    }
    assert_eq!(code(owner.send(1, "", Some(1)).await), Code::Aborted);
    assert_eq!(
        code(owner.send(1, "", Some(2)).await),
        Code::FailedPrecondition
    );
    assert_eq!(owner.read().await.unwrap(), (2, 1000));
}

#[tokio::test]
async fn a_repeat_gets_the_first_reply_also_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let owner = Owner::create(&open(Storage::sqlite(folder.path())).await).await;
    assert_eq!(owner.send(5, "five", Some(1)).await.unwrap(), (2, 5));
    assert_eq!(owner.send(0, "nothing", None).await.unwrap(), (2, 5));
    assert_eq!(code(owner.send(7, "seven", Some(9)).await), Code::Aborted);
    owner.add(1).await.unwrap();

    let Owner { journal, id, token } = owner;
    drop(journal);
    let journal = open(Storage::sqlite(folder.path())).await;
    let owner = Owner { journal, id, token };
    assert_eq!(owner.send(5, "five", Some(99)).await.unwrap(), (2, 5));
    assert_eq!(owner.send(0, "nothing", None).await.unwrap(), (2, 5));
    assert_eq!(
        code(owner.send(6, "five", None).await),
        Code::InvalidArgument
    );
    // The refusal was not remembered.
    assert_eq!(owner.send(7, "seven", Some(3)).await.unwrap(), (4, 13));
}

#[tokio::test]
async fn a_request_id_belongs_to_its_token() {
    let owner = tally().await;
    for version in 2..4 {
        let guest = Caller::Bearer(Token::random().hash());
        let command = Command::new(guest, owner.id.clone(), "same".into(), None, &1);
        let reply = (owner.journal).command_as(
            command,
            |_, _| Some(()),
            |_, ()| Ok(Some(1)),
            |tally, (), _| tally.version(),
        );
        assert_eq!(reply.await.unwrap(), version);
    }
}

#[tokio::test]
async fn racing_commands_count_once_each() {
    let owner = tally().await;
    let ids: Vec<_> = (0..40).map(|n| (n / 2).to_string()).collect();
    let replies = join_all(ids.iter().map(|id| owner.send(1, id, None))).await;
    for pair in replies.chunks(2) {
        assert_eq!(pair[0].as_ref().unwrap(), pair[1].as_ref().unwrap());
    }
    assert_eq!(owner.read().await.unwrap(), (21, 20));
}

#[tokio::test]
async fn a_commit_outlives_its_caller() {
    let owner = tally().await;
    let mut watch = owner.watch(Some(1), false).await.unwrap();
    assert!(owner.add(3).now_or_never().is_none());
    assert_eq!(watch.next().await.unwrap().unwrap(), (2, 3));
}

#[tokio::test]
async fn a_create_that_brings_its_token_is_safe_to_repeat() {
    let owner = tally().await;
    owner.add(4).await.unwrap();
    let create = async |request: u32| {
        (owner
            .journal
            .create(&owner.token, &request, 9, Tally::update))
        .await
    };
    assert_eq!(create(0).await.unwrap(), (1, 0));
    assert_eq!(code(create(1).await), Code::AlreadyExists);
    assert_eq!(owner.read().await.unwrap(), (2, 4));
}

#[tokio::test]
async fn an_event_that_cannot_be_applied_is_not_stored() {
    let owner = tally().await;
    owner.add(1).await.unwrap();
    assert!(owner.add(u32::MAX).await.is_err());
    assert_eq!(owner.add(1).await.unwrap(), (3, 2));
}

#[tokio::test]
async fn a_game_and_its_receipts_are_bounded() {
    let owner = tally().await;
    for n in 1..Tally::MAX_EVENTS {
        owner.add(1).await.unwrap();
        owner.send(0, &n.to_string(), None).await.unwrap();
    }
    assert_eq!(code(owner.add(1).await), Code::ResourceExhausted);
    owner.send(0, "last", None).await.unwrap();
    assert_eq!(
        code(owner.send(0, "more", None).await),
        Code::ResourceExhausted
    );
    let long = "x".repeat(129);
    assert_eq!(
        code(owner.send(0, &long, None).await),
        Code::InvalidArgument
    );
}

#[tokio::test]
async fn bad_ids_are_refused() {
    let journal = open(Storage::memory()).await;
    assert_eq!(code(journal.read("", |_| ()).await), Code::InvalidArgument);
    for id in ["nosuchgame", "a\0b", &"x".repeat(99_999)] {
        assert_eq!(code(journal.read(id, |_| ()).await), Code::NotFound);
    }
}

#[tokio::test]
async fn lists_come_in_pages() {
    let journal = open(Storage::memory()).await;
    for first in [0, 1000, 0, 0] {
        journal.create_numbered(first).await.unwrap();
    }
    let first = journal.list(Some(0), 2, "").await.unwrap();
    let last = journal
        .list(Some(0), 2, &first.next_page_token)
        .await
        .unwrap();
    let ids = first.games.iter().chain(&last.games).map(|game| &*game.id);
    assert_eq!(ids.collect::<Vec<_>>(), ["3", "2", "0"]);
    assert_eq!(last.next_page_token, "");
    assert_eq!(
        code(journal.list(None, 2, "1-\0").await),
        Code::InvalidArgument
    );
}
