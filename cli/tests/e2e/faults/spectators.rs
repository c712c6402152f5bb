//! Watchers who follow a game to its end, resuming after each failure and now and then by choice.

use std::time::Duration;

use futures::{StreamExt, future::join_all};
use rand::prelude::*;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};
use tonic::{Code, Result, Status};

use super::{
    game::{Game, Watch},
    play::Play,
    record::{Session, Span, Told, Watcher},
};
use crate::harness::PATIENCE;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Returns when the players have stopped, and every watcher shows the game as a read does.
pub(super) async fn watch<G: Game>(play: &Play<'_, G>, mut rng: StdRng) {
    let goal = watch::Sender::new(None);
    // The gateway shares a stream among watchers with no token, and not with the others.
    let kinds = [
        (Some(0), None),
        (None, None),
        (Some(0), Some(&*play.tokens.owner)),
    ];
    let spectators = kinds.map(|(after, token)| {
        let spectator = Spectator {
            play,
            watch: Watch {
                id: &play.id,
                after,
                token,
            },
            shown: None,
            goal: goal.subscribe(),
        };
        spectator.run(rng.fork())
    });
    let keep_reading = async {
        while !play.players_have_stopped() {
            sleep(POLL_INTERVAL / 5).await;
        }
        // More than once, because the coordinator or a restore may still change the game.
        let deadline = Instant::now() + PATIENCE;
        while let Ok(game) = play.read().await {
            goal.send_replace(Some(game));
            if Instant::now() > deadline {
                return play.record.borrow_mut().fail(&"a watcher never caught up");
            }
            sleep(POLL_INTERVAL).await;
        }
    };
    tokio::select! {
        _ = join_all(spectators) => {}
        () = keep_reading => {}
    }
}

struct Spectator<'a, G> {
    play: &'a Play<'a, G>,
    /// What it asks for next.
    watch: Watch<'a>,
    shown: Option<G>,
    /// The game as it stands, once the players have stopped.
    goal: watch::Receiver<Option<G>>,
}

impl<G: Game> Spectator<'_, G> {
    async fn run(mut self, mut rng: StdRng) {
        let mut watcher = Watcher::new();
        while !self.has_caught_up() {
            let mut session = Session {
                after: self.watch.after,
                seen: Vec::new(),
            };
            let outcome = self.follow(&mut session, rng.random_range(1..100)).await;
            watcher.sessions.push(session);
            if let Err(status) = outcome
                && let Err(status) = self.play.clients.bear(status).await
            {
                // Only a restore excuses this, and then a watcher starts again from the present.
                watcher.cut_short = true;
                let mut record = self.play.record.borrow_mut();
                record.surprise(&status, self.play.began);
                record
                    .watchers
                    .push(std::mem::replace(&mut watcher, Watcher::new()));
                if status.code() != Code::OutOfRange {
                    return;
                }
                (self.watch.after, self.shown) = (None, None);
            }
        }
        self.play.record.borrow_mut().watchers.push(watcher);
    }

    async fn follow(&mut self, session: &mut Session<G>, most: usize) -> Result<()> {
        let (opened, watch) = (Instant::now(), self.watch);
        let mut versions = self
            .play
            .clients
            .insist(async |it| G::watch(it, watch).await)
            .await?;
        while session.seen.len() < most && !self.has_caught_up() {
            tokio::select! {
                game = versions.next() => {
                    let game = game.ok_or_else(|| Status::ok("the watch ended by itself"))??;
                    (self.watch.after, self.shown) = (Some(game.version()), Some(game.clone()));
                    session.seen.push(Told { game, span: Span::since(opened) });
                }
                _ = self.goal.changed() => {
                    // A version is all that a watcher can resume from. If a restore while it was
                    // away gave that version another meaning, the server has nothing to tell it.
                    let goal = self.goal.borrow().as_ref().map(G::version);
                    if session.seen.is_empty() && goal == watch.after && !self.has_caught_up() {
                        return Err(Status::out_of_range("the version now stands for another state"));
                    }
                }
            }
        }
        Ok(())
    }

    fn has_caught_up(&self) -> bool {
        self.shown.is_some() && *self.goal.borrow() == self.shown
    }
}
