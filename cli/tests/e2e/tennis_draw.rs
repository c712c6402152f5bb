//! An evening of tennis, point by point, while the processes behind it are killed.

mod restore;

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tokio::time::{sleep, timeout};
use tonic::{Code, Response, Status, transport::Channel};
use umpire_kit::testing::{INTERNAL_KEY, authorized};
use umpire_proto::{
    draw::v1::{
        CreateDrawRequest, Draw, GetDrawRequest, MatchState, draw_service_client::DrawServiceClient,
    },
    tennis::v1::{
        ListMatchesRequest, ScorePointRequest, Scoreboard,
        tennis_service_client::TennisServiceClient,
    },
};

use crate::harness::{Server, block_on};

const TENNIS: usize = 0;
const DRAW: usize = 1;
const COORDINATOR: usize = 2;
const SECOND_COORDINATOR: usize = 3;

#[test]
fn eleven_entrants_finish_on_three_courts_while_each_process_is_killed() {
    evening(1, &[COORDINATOR, DRAW, COORDINATOR, TENNIS]);
}

#[test]
fn two_coordinators_double_no_match_and_lose_no_result() {
    evening(2, &[DRAW, SECOND_COORDINATOR, TENNIS, COORDINATOR]);
}

/// Kills the next of `victims` just after each match point, when its result is on the way.
fn evening(coordinators: usize, victims: &[usize]) {
    let serve = |args: &[&str]| Server::start(&[args, &["--internal-key", INTERNAL_KEY]].concat());
    let mut servers = vec![serve(&["tennis"]), serve(&["draw"])];
    let tennis = format!("--upstream=tennis={}", servers[TENNIS].url());
    let draw = format!("--upstream=draw={}", servers[DRAW].url());
    servers.extend((0..coordinators).map(|_| serve(&["coordinator", &tennis, &draw])));

    let play = async {
        let mut club = Club::open(&servers).await;
        let mut rng = StdRng::seed_from_u64(coordinators as u64);
        let mut victims = victims.iter().cycle();
        while !club.draw().await.finished {
            if club.play_a_point(&mut rng).await {
                sleep(Duration::from_millis(rng.random_range(0..10))).await;
                let victim = *victims.next().unwrap();
                servers[victim].process.kill();
                // Scorers need no coordinator, so other matches go on, and end, without one.
                for _ in 0..if victim >= COORDINATOR { 10 } else { 0 } {
                    club.play_a_point(&mut rng).await;
                }
                servers[victim].restart();
            }
        }
        club.check_the_books().await;
    };
    let limit = Duration::from_secs(600);
    block_on(async { timeout(limit, play).await }).expect("the draw finishes");
}

struct Club {
    draws: DrawServiceClient<Channel>,
    tennis: TennisServiceClient<Channel>,
    id: String,
    token: String,
    court_tokens: Vec<String>,
    /// The last scoreboard that was acknowledged to each match's scorer, by the match's number.
    scored: HashMap<u32, Scoreboard>,
}

impl Club {
    async fn open(servers: &[Server]) -> Self {
        let mut draws = DrawServiceClient::new(servers[DRAW].channel());
        let request = CreateDrawRequest {
            entrants: (1..=11).map(|seed| format!("Player {seed}")).collect(),
            courts: (1..=3).map(|court| format!("Court {court}")).collect(),
            tennis_format: "SET1-S:TB7".into(),
            ..Default::default()
        };
        let created = draws.create_draw(request).await.unwrap().into_inner();
        let draw = created.draw.unwrap();
        Self {
            draws,
            tennis: TennisServiceClient::new(servers[TENNIS].channel()),
            id: draw.draw_id,
            token: created.token,
            court_tokens: draw.courts.into_iter().map(|court| court.token).collect(),
            scored: HashMap::new(),
        }
    }

    async fn draw(&self) -> Draw {
        let draw = self.draw_as(&self.token).await;
        let playing = (draw.matches.iter()).filter(|it| it.state() == MatchState::Playing);
        let (mut seeds, mut courts) = (HashSet::new(), HashSet::new());
        for playing in playing {
            assert!(playing.slots.iter().all(|slot| seeds.insert(slot.seed)));
            assert!(courts.insert(&playing.court));
        }
        draw
    }

    async fn draw_as(&self, token: &str) -> Draw {
        let read = async || {
            let draw_id = self.id.clone();
            let request = authorized(GetDrawRequest { draw_id }, token);
            self.draws.clone().get_draw(request).await
        };
        persist(read).await.draw.unwrap()
    }

    /// A scorer with only a court's token scores a point, if there is one to score on that court.
    /// Says whether it was match point.
    async fn play_a_point(&mut self, rng: &mut StdRng) -> bool {
        let draw = self.draw_as(self.court_tokens.choose(rng).unwrap()).await;
        let open = draw.matches.iter().find(|it| {
            let is_over = self
                .scored
                .get(&it.number)
                .is_some_and(|it| it.winner() > 0);
            !it.scorer_token.is_empty() && !is_over
        });
        let Some(open) = open else {
            sleep(Duration::from_millis(25)).await;
            return false;
        };
        let version = self.scored.get(&open.number).map_or(1, |it| it.version);
        let point = ScorePointRequest {
            match_id: open.tennis_match_id.clone(),
            side: rng.random_range(1..=2),
            request_id: version.to_string(),
            expected_version: Some(version),
            ..Default::default()
        };
        let score = async || {
            let request = authorized(point.clone(), &open.scorer_token);
            self.tennis.clone().score_point(request).await
        };
        let scoreboard = persist(score).await.scoreboard.unwrap();
        let is_over = scoreboard.winner() > 0;
        self.scored.insert(open.number, scoreboard);
        is_over
    }

    async fn check_the_books(&self) {
        let draw = self.draw().await;
        assert_eq!(self.scored.len(), 10);
        for (&number, board) in &self.scored {
            let entered = &draw.matches[number as usize - 1];
            assert!(
                entered
                    .slots
                    .iter()
                    .map(|slot| &slot.name)
                    .eq(&board.players)
            );
            assert_eq!(
                entered.winner_seed,
                entered.slots[board.winner() as usize - 1].seed
            );
            assert_eq!(entered.score, board.score());
            assert_eq!(entered.tennis_match_id, board.match_id);
        }
        let last = &self.scored[&15];
        assert_eq!(draw.champion, last.players[last.winner() as usize - 1]);

        let list = async || {
            self.tennis
                .clone()
                .list_matches(ListMatchesRequest::default())
                .await
        };
        assert_eq!(
            persist(list).await.matches.len(),
            10,
            "a tennis match was doubled"
        );
    }
}

/// Repeats a call until its connection, which a kill has broken, is back.
async fn persist<T>(call: impl AsyncFn() -> Result<Response<T>, Status>) -> T {
    loop {
        match call().await.map_err(|status| (status.code(), status)) {
            Ok(reply) => return reply.into_inner(),
            Err((Code::Unavailable | Code::Unknown | Code::Cancelled, _)) => {
                sleep(Duration::from_millis(10)).await;
            }
            Err((_, refusal)) => panic!("{refusal:?}"),
        }
    }
}
