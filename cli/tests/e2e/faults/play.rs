//! One game after another, with players who record all that they are told.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use futures::future::{join, join_all};
use rand::prelude::*;
use tokio::time::{Instant, sleep};
use tonic::{Code, Result, Status};

use super::{
    clients::Clients,
    game::{Command, Game, Tokens},
    history::Audit,
    record::{Move, Record, Span, Told},
    spectators,
    workload::Lane,
};

/// They share a game and its token, so their moves race.
pub(super) const PLAYERS: usize = 2;

/// One game in play.
pub(super) struct Play<'a, G> {
    pub(super) clients: &'a Clients,
    pub(super) id: String,
    pub(super) tokens: Tokens,
    pub(super) record: RefCell<Record<G>>,
    /// When the game's creation was asked for.
    pub(super) began: Instant,
    pub(super) lane: &'a Lane,
    /// The latest that any player has heard, from which they choose their moves.
    known: RefCell<Told<G>>,
    /// The moves that were accepted, each with the time of the version that it was chosen for.
    accepted: RefCell<Vec<(Command<G>, Instant)>>,
    players_left: Cell<usize>,
}

/// Plays until the workload stops.
pub(super) async fn run<G: Game>(
    clients: &Clients,
    lane: &Lane,
    mut rng: StdRng,
) -> Vec<Box<dyn Audit>> {
    let mut records = Vec::new();
    while lane.may_play().await {
        let (token, began) = (format!("{:032x}", rng.random::<u128>()), Instant::now());
        let create = clients.insist(async |channel| G::create(channel, &token).await);
        let (game, tokens) = create.await.unwrap();
        let created = Told {
            game,
            span: Span::since(began),
        };
        let play = Play {
            clients,
            id: created.game.id().to_owned(),
            tokens,
            record: RefCell::new(Record {
                created: Some(created.clone()),
                ..Record::of(created.game.id())
            }),
            began,
            lane,
            known: RefCell::new(created),
            accepted: RefCell::default(),
            players_left: Cell::new(PLAYERS),
        };
        let players = join_all((0..PLAYERS).map(|_| play.take_part(rng.fork())));
        let others = join(
            G::play_side_games(&play),
            spectators::watch(&play, rng.fork()),
        );
        let (_, (side_games, ())) = join(players, others).await;
        records.extend(side_games);
        records.push(Box::new(play.record.into_inner()));
    }
    records
}

impl<G: Game> Play<'_, G> {
    pub(super) fn players_have_stopped(&self) -> bool {
        self.players_left.get() == 0
    }

    /// Reads the game, and records the answer.
    pub(super) async fn read(&self) -> Result<G> {
        let asked = Instant::now();
        let read = self
            .clients
            .insist(async |it| G::read(it, &self.id).await)
            .await;
        let game = read.inspect_err(|it| self.record.borrow_mut().surprise(it, self.began))?;
        let told = Told {
            game: game.clone(),
            span: Span::since(asked),
        };
        self.record.borrow_mut().reads.push(told.clone());
        self.known.replace(told);
        Ok(game)
    }

    async fn take_part(&self, mut rng: StdRng) {
        while self.lane.may_play().await {
            sleep(rng.random_range(Duration::ZERO..G::THINKING_TIME)).await;
            let known = self.known.borrow().clone();
            let Some(fresh) = known.game.choose(&self.tokens, &mut rng) else {
                break;
            };
            let earlier = self.accepted.borrow().choose(&mut rng).cloned();
            let goes_on = match (rng.random_range(0..10), earlier) {
                (0, _) => self.intrude(&fresh).await,
                (1, _) => self.read().await.is_ok(),
                (2, Some((earlier, chosen))) => self.repeat(&earlier, chosen).await,
                _ => self.make_move(fresh, &known).await,
            };
            if !goes_on {
                break;
            }
        }
        self.players_left.update(|left| left - 1);
    }

    /// Each of the three kinds of turn says whether there is any point in another.
    async fn make_move(&self, command: Command<G>, known: &Told<G>) -> bool {
        let status = match self.send(&command).await {
            Ok(told) => {
                self.lane.count_move();
                self.accepted.borrow_mut().push((command, known.span.start));
                self.known.replace(told);
                return true;
            }
            Err(status) => status,
        };
        let may_be_over = command.expected_version.is_none() || known.game.is_over();
        match status.code() {
            Code::Aborted => {}
            Code::FailedPrecondition if may_be_over => {
                self.record
                    .borrow_mut()
                    .refused_as_over
                    .push(Span::since(known.span.start));
                return false;
            }
            Code::FailedPrecondition | Code::InvalidArgument | Code::NotFound
                if command.is_speculative => {}
            Code::NotFound => self.record.borrow_mut().surprise(&status, self.began),
            _ => self.record.borrow_mut().surprise(&status, known.span.start),
        }
        self.read().await.is_ok()
    }

    async fn repeat(&self, command: &Command<G>, chosen: Instant) -> bool {
        match self.send(command).await {
            Ok(_) => return true,
            // Its version is stale, which matters only if the game has forgotten the command.
            Err(status) if status.code() == Code::Aborted => {
                let forgotten = Status::failed_precondition("a repeat was taken for a new move");
                self.record.borrow_mut().surprise(&forgotten, chosen);
            }
            Err(status) if status.code() == Code::NotFound => {}
            Err(status) => self.record.borrow_mut().surprise(&status, chosen),
        }
        self.read().await.is_ok()
    }

    async fn intrude(&self, command: &Command<G>) -> bool {
        let send = async |channel| (command.send)(channel, "a-guess-at-the-game's-token").await;
        let answer = self.clients.insist(send).await;
        match answer.map_or_else(|status| status.code(), |_| Code::Ok) {
            Code::NotFound => self.read().await.is_ok(),
            code => {
                self.record.borrow_mut().intrusions.push(code);
                true
            }
        }
    }

    /// Sends a command until it is answered, and records it if it made a version.
    async fn send(&self, command: &Command<G>) -> Result<Told<G>> {
        let sent = Instant::now();
        let send = async |channel| (command.send)(channel, &command.token).await;
        let (game, span) = (self.clients.insist(send).await?, Span::since(sent));
        if Some(game.version()) == command.expected_version {
            return Err(Status::failed_precondition("the move changed nothing"));
        }
        self.record.borrow_mut().moves.push(Move {
            request_id: command.request_id.clone(),
            effect: command.effect,
            reply: game.clone(),
            span,
        });
        Ok(Told { game, span })
    }
}
