//! A game is woken at its time, once, whichever server is running; and it can refuse to expire.

use std::time::{Duration, SystemTime};

use futures::StreamExt;
use tokio_util::sync::CancellationToken;
use umpire_kit::{
    Caller, Command, Context, Damage, Game, Journal, Snapshot, Storage, Token, Watch, operator,
    testing::postgres_url,
};

/// An egg timer. An event sets it for that many milliseconds, and 0 is its ring.
#[derive(Default)]
struct Timer {
    due: Option<SystemTime>,
    rings: u32,
    rang_early: bool,
}

impl Game for Timer {
    const KIND: &'static str = "timer";
    const NOUN: &'static str = "timer";
    const MAX_EVENTS: u32 = 100;

    type Event = u32;
    type Update = u32;

    fn start(event: u32, at: SystemTime) -> Result<Self, Damage> {
        let mut timer = Self::default();
        timer.apply(event, at).map(|()| timer)
    }

    fn apply(&mut self, milliseconds: u32, at: SystemTime) -> Result<(), Damage> {
        if milliseconds == 0 {
            self.rings += 1;
            self.rang_early |= self.due.take().is_none_or(|due| at < due);
        } else {
            self.due = Some(at + Duration::from_millis(milliseconds.into()));
        }
        Ok(())
    }

    fn update(timer: &Snapshot<Self>) -> u32 {
        timer.rings
    }

    fn is_finished(&self) -> bool {
        self.due.is_none()
    }

    fn expires(&self) -> bool {
        self.is_finished()
    }

    fn alarm(&self) -> Option<SystemTime> {
        self.due
    }

    fn wake(&self, _: SystemTime) -> Option<u32> {
        Some(0)
    }
}

const AN_HOUR: u32 = 3_600_000;

async fn open(storage: &Storage) -> Journal<Timer> {
    let context = Context::new(storage.clone(), CancellationToken::new());
    context.journal().await.unwrap()
}

async fn set(journal: &Journal<Timer>, milliseconds: u32) -> String {
    let token = Token::random();
    let id = journal.create(&token, &0_u32, milliseconds, |timer| timer.id().to_owned());
    id.await.unwrap()
}

/// Waits for the ring, and checks that it was the only one and not early.
async fn hear(journal: &Journal<Timer>, id: &str) {
    let watch = Watch {
        id: id.to_owned(),
        after_version: None,
        until_finished: true,
    };
    let updates = journal.watch(watch, Timer::update, |rings| *rings).await;
    updates.unwrap().count().await;
    let heard = journal.read(id, |timer| (timer.rings, timer.rang_early));
    assert_eq!(heard.await.unwrap(), (1, false));
}

#[tokio::test]
async fn a_command_moves_an_alarm() {
    let journal = open(&Storage::memory()).await;
    let (moved, left) = (set(&journal, AN_HOUR).await, set(&journal, AN_HOUR).await);
    let command = Command::new(Caller::Internal, moved.clone(), String::new(), None, &0_u32);
    let sooner = journal.command(command, |_| Ok(Some(20)), |_, _| ());
    sooner.await.unwrap();
    hear(&journal, &moved).await;
    assert_eq!(journal.read(&left, Timer::update).await.unwrap(), 0);
}

#[tokio::test]
async fn an_alarm_outlasts_a_restart_and_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let [storage, copy] = ["live", "copy"].map(|name| Storage::sqlite(folder.path().join(name)));
    let id = set(&open(&storage).await, 500).await;
    operator::copy(&storage, &copy).await.unwrap();
    for storage in [storage, copy] {
        let journal = open(&storage).await;
        // A list loads no game, so only the stored alarm can have woken it.
        while journal.list(Some(1), 1, "").await.unwrap().games.is_empty() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        hear(&journal, &id).await;
    }
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn an_alarm_fires_once_among_postgres_replicas() {
    let url = postgres_url().await;
    let replica = async || open(&Storage::postgres(&url).unwrap()).await;
    let replicas = [replica().await, replica().await, replica().await];
    let mut ids = Vec::new();
    for journal in replicas.iter().cycle().take(30) {
        ids.push(set(journal, 300).await);
    }
    // This one's server is gone before it is due.
    ids.push(set(&replica().await, 300).await);
    for journal in &replicas {
        for id in &ids {
            hear(journal, id).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn retention_passes_over_any_number_of_games_that_do_not_expire() {
    let context = Context::new(Storage::memory(), CancellationToken::new());
    let journal = context
        .with_retention(Duration::from_nanos(1))
        .journal()
        .await
        .unwrap();
    for milliseconds in [AN_HOUR, 0].into_iter().cycle().take(2400) {
        set(&journal, milliseconds).await;
    }
    tokio::time::sleep(Duration::from_secs(5)).await;
    let left = async |status| {
        journal
            .list(Some(status), 9999, "")
            .await
            .unwrap()
            .games
            .len()
    };
    assert_eq!((left(0).await, left(1).await), (1200, 0));
}
