//! An operator backs up both stores in the middle of a draw, and later restores one of them alone.

use std::time::Duration;

use tempfile::TempDir;
use tokio::time::{sleep, timeout};
use umpire_kit::testing::{INTERNAL_KEY, authorized, postgres_url};
use umpire_proto::{
    draw::v1::{
        Conflict, CreateDrawRequest, GetDrawRequest, Match, ReportResultRequest,
        draw_service_client::DrawServiceClient,
    },
    tennis::v1::{ScorePointRequest, tennis_service_client::TennisServiceClient},
};

use crate::harness::{PATIENCE, Process, Server, User};

const TOKEN: &str = "the-token-of-the-organiser";

#[tokio::test]
async fn a_store_restored_alone_is_a_conflict_on_sqlite() {
    let folders = [(); 4].map(|()| TempDir::new().unwrap());
    restore_each_alone(folders.each_ref().map(|it| it.path().display().to_string())).await;
}

#[tokio::test]
#[ignore = "needs UMPIRE_TEST_POSTGRES"]
async fn a_store_restored_alone_is_a_conflict_on_postgres() {
    let mut urls = [const { String::new() }; 4];
    for url in &mut urls {
        *url = postgres_url().await;
    }
    restore_each_alone(urls).await;
}

async fn restore_each_alone([draws, tennis, old_draws, old_tennis]: [String; 4]) {
    let club = Club::start(&draws, &tennis);
    let request = CreateDrawRequest {
        entrants: (1..=8).map(|seed| format!("Player {seed}")).collect(),
        courts: vec!["Centre".into()],
        tennis_format: "game".into(),
        token: TOKEN.into(),
        ..Default::default()
    };
    let mut client = DrawServiceClient::new(club.draws.channel());
    client.create_draw(request).await.unwrap();
    club.live(1).await;
    for (store, backup) in [(&draws, &old_draws), (&tennis, &old_tennis)] {
        let operator = User::new();
        let mut copy = Process::spawn(&mut operator.command(&["store", "copy", store, backup]));
        copy.finish().succeeded();
    }
    club.walkover(2).await;
    club.play(1, 1).await;
    club.play(3, 2).await;
    club.live(4).await;
    drop(club);

    let club = Club::start(&old_draws, &tennis);
    let is_ahead = |it: &Match| it.conflict() == Conflict::TennisAhead;
    club.match_when(3, is_ahead).await;
    assert_eq!(club.live(2).await.winner_side, 0);
    club.play(2, 1).await;
    club.match_when(3, |it| it.winner_side == 2 && !is_ahead(it))
        .await;
    drop(club);

    let club = Club::start(&draws, &old_tennis);
    for (number, winner) in [(1, 1), (3, 2)] {
        let lost = club.match_when(number, |it| it.conflict() == Conflict::TennisBehind);
        assert_eq!(lost.await.winner_side, winner);
    }
}

struct Club {
    draws: Server,
    tennis: Server,
    _coordinator: Server,
}

impl Club {
    fn start(draws: &str, tennis: &str) -> Self {
        let serve =
            |args: &[&str]| Server::start(&[args, &["--internal-key", INTERNAL_KEY]].concat());
        let flag = |store: &str| {
            if store.contains("://") {
                "--store"
            } else {
                "--data-dir"
            }
        };
        let draws = serve(&["draw", flag(draws), draws]);
        let tennis = serve(&["tennis", flag(tennis), tennis]);
        let to_draws = format!("--upstream=draw={}", draws.url());
        let to_tennis = format!("--upstream=tennis={}", tennis.url());
        Self {
            draws,
            tennis,
            _coordinator: serve(&["coordinator", &to_draws, &to_tennis]),
        }
    }

    async fn match_when(&self, number: usize, ready: impl Fn(&Match) -> bool) -> Match {
        let mut client = DrawServiceClient::new(self.draws.channel());
        let poll = async {
            loop {
                let request = authorized(GetDrawRequest { draw_id: draw_id() }, TOKEN);
                let draw = client.get_draw(request).await.unwrap().into_inner().draw;
                match draw.unwrap().matches.swap_remove(number - 1) {
                    found if ready(&found) => return found,
                    _ => sleep(Duration::from_millis(20)).await,
                }
            }
        };
        timeout(PATIENCE, poll).await.expect("it happens")
    }

    async fn live(&self, number: usize) -> Match {
        self.match_when(number, |it| !it.scorer_token.is_empty())
            .await
    }

    async fn play(&self, number: usize, side: u32) {
        let live = self.live(number).await;
        let mut client = TennisServiceClient::new(self.tennis.channel());
        for _ in 0..4 {
            let point = ScorePointRequest {
                match_id: live.tennis_match_id.clone(),
                side,
                ..Default::default()
            };
            let point = authorized(point, &live.scorer_token);
            client.score_point(point).await.unwrap();
        }
    }

    async fn walkover(&self, number: u32) {
        let request = ReportResultRequest {
            draw_id: draw_id(),
            r#match: number,
            winner_side: 1,
            walkover: true,
            ..Default::default()
        };
        let mut client = DrawServiceClient::new(self.draws.channel());
        client
            .report_result(authorized(request, TOKEN))
            .await
            .unwrap();
    }
}

fn draw_id() -> String {
    umpire_kit::TokenHash::of(TOKEN.as_bytes()).game_id()
}
