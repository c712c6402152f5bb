//! The tournament service, through real gRPC connections.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::time::{Duration, Instant};

use futures::future::join_all;
use tonic::{Code, Status, transport::Channel};
use umpire_kit::{Storage, testing::TestServer};
use umpire_proto::tournament::v1::{tournament_service_client::TournamentServiceClient, *};

struct Tournaments(TestServer);

impl Tournaments {
    async fn start(storage: Storage) -> Self {
        Self(TestServer::start(storage, umpire_tournament::service).await)
    }

    fn client(&self) -> TournamentServiceClient<Channel> {
        TournamentServiceClient::new(self.0.channel())
    }

    async fn create(
        &self,
        number_of_teams: i32,
        teams_per_match: i32,
        seed: Option<u64>,
        max_delay_ms: i32,
    ) -> Result<CreateTournamentResponse, Status> {
        let request = CreateTournamentRequest {
            number_of_teams,
            teams_per_match,
            seed,
            max_delay_ms,
        };
        Ok(self.client().create_tournament(request).await?.into_inner())
    }

    async fn team(&self, tournament: i32, team_id: Option<i32>) -> Result<(String, i32), Status> {
        let request = GetTeamRequest {
            tournament_id: Some(tournament),
            team_id,
        };
        let team = self.client().get_team(request).await?.into_inner();
        assert_eq!(team.team_id, team_id);
        Ok((team.name, team.score.unwrap()))
    }

    async fn match_score(
        &self,
        tournament_id: Option<i32>,
        round: i32,
        number: i32,
    ) -> Result<i32, Status> {
        let request = GetMatchRequest {
            tournament_id,
            round: Some(round),
            r#match: Some(number),
        };
        Ok(self
            .client()
            .get_match(request)
            .await?
            .get_ref()
            .score
            .unwrap())
    }

    async fn winner(&self, team_scores: &[i32], match_score: Option<i32>) -> Result<i32, Status> {
        let request = GetWinnerRequest {
            tournament_id: Some(0),
            team_scores: team_scores.into(),
            match_score,
        };
        Ok(self
            .client()
            .get_winner(request)
            .await?
            .get_ref()
            .score
            .unwrap())
    }
}

#[tokio::test]
async fn tournaments_are_numbered_and_pair_consecutive_teams() {
    let server = Tournaments::start(Storage::memory()).await;
    let first = server.create(9, 3, None, 0).await.unwrap();
    let match_ups: Vec<_> = first
        .match_ups
        .into_iter()
        .map(|up| (up.r#match.unwrap(), up.team_ids))
        .collect();
    assert_eq!(first.tournament_id, Some(0));
    assert_eq!(
        match_ups,
        [(0, vec![0, 1, 2]), (1, vec![3, 4, 5]), (2, vec![6, 7, 8])]
    );
    assert_eq!(server.winner(&[90, 60, 40], Some(50)).await.unwrap(), 60);

    let more = join_all((0..20).map(|_| server.create(2, 2, None, 0))).await;
    let mut ids: Vec<_> = more
        .into_iter()
        .map(|made| made.unwrap().tournament_id())
        .collect();
    ids.sort_unstable();
    assert_eq!(ids, Vec::from_iter(1..=20));
}

#[tokio::test]
async fn one_seed_gives_one_tournament_in_every_release() {
    let server = Tournaments::start(Storage::memory()).await;
    server.create(8, 2, Some(0), 0).await.unwrap();
    assert_eq!(
        server.team(0, Some(0)).await.unwrap(),
        ("Applevale Hamsters".into(), 14)
    );
    assert_eq!(
        server.team(0, Some(7)).await.unwrap(),
        ("Claymere Stoats".into(), 90)
    );
    let scores = join_all(
        [(0, 0), (0, 3), (1, 0), (2, 0)]
            .map(|(round, number)| server.match_score(Some(0), round, number)),
    );
    assert_eq!(
        scores.await.into_iter().flatten().collect::<Vec<_>>(),
        [59, 98, 46, 76]
    );
}

#[tokio::test]
async fn the_largest_tournament_fits_a_reply_takes_no_room_and_outlasts_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let storage = || Storage::sqlite(folder.path());
    let server = Tournaments::start(storage()).await;
    assert_eq!(
        server
            .create(262_144, 2, None, 0)
            .await
            .unwrap()
            .match_ups
            .len(),
        131_072
    );
    let facts = async |server: &Tournaments| {
        (
            server.team(0, Some(262_143)).await.unwrap(),
            server.match_score(Some(0), 17, 0).await.unwrap(),
        )
    };
    let before = facts(&server).await;
    server.0.stop().await;

    let files = std::fs::read_dir(folder.path()).unwrap();
    let bytes: u64 = files
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum();
    assert!(bytes < 200_000, "{bytes} bytes is most of a byte a team");

    let server = Tournaments::start(storage()).await;
    assert_eq!(facts(&server).await, before);
    assert_eq!(
        server.create(2, 2, None, 0).await.unwrap().tournament_id,
        Some(1)
    );
}

#[tokio::test]
async fn a_delay_holds_answers_back() {
    let server = Tournaments::start(Storage::memory()).await;
    server.create(64, 2, None, 200).await.unwrap();
    let began = Instant::now();
    let teams = join_all((0..64).map(|team| server.team(0, Some(team)))).await;
    assert!(teams.iter().all(Result::is_ok));
    // A floor that 64 random delays miss once in 2^64 runs, however fast the machine is.
    assert!(began.elapsed() >= Duration::from_millis(100));
}

#[tokio::test]
async fn refusals_say_what_would_be_right_and_change_nothing() {
    use Code::{InvalidArgument, NotFound};
    let server = Tournaments::start(Storage::memory()).await;
    server.create(8, 2, None, 0).await.unwrap();
    for (refusal, code, text) in [
        (
            server.create(6, 2, None, 0).await.err(),
            InvalidArgument,
            "number_of_teams: 6 teams cannot play 2 to a match: try 4 or 8",
        ),
        (
            server.create(0, 0, None, 0).await.err(),
            InvalidArgument,
            "teams_per_match: a match has 2 to 1,024",
        ),
        (
            server.create(4, 2, None, 5001).await.err(),
            InvalidArgument,
            "max_delay_ms: the delay is 0 to 5,000",
        ),
        (
            server.create(4, 2, None, -1).await.err(),
            InvalidArgument,
            "max_delay_ms",
        ),
        (
            server.team(0, None).await.err(),
            InvalidArgument,
            "team_id: is missing",
        ),
        (
            server.team(0, Some(8)).await.err(),
            NotFound,
            "team ids run from 0 to 7",
        ),
        (server.team(0, Some(-1)).await.err(), NotFound, "no team -1"),
        (
            server.team(1, Some(0)).await.err(),
            NotFound,
            "no tournament",
        ),
        (
            server.team(256, Some(0)).await.err(),
            NotFound,
            "no tournament",
        ),
        (
            server.team(-1, Some(0)).await.err(),
            NotFound,
            "no tournament",
        ),
        (
            server.match_score(None, 0, 0).await.err(),
            InvalidArgument,
            "tournament_id: is missing",
        ),
        (
            server.match_score(Some(0), 3, 0).await.err(),
            NotFound,
            "rounds run from 0 to 2",
        ),
        (
            server.match_score(Some(0), i32::MAX, i32::MIN).await.err(),
            NotFound,
            "no round",
        ),
        (
            server.match_score(Some(0), 1, 2).await.err(),
            NotFound,
            "its matches run from 0 to 1",
        ),
        (
            server.winner(&[], Some(5)).await.err(),
            InvalidArgument,
            "send 2 scores, not 0",
        ),
        (
            server.winner(&[1, 2, 3], Some(5)).await.err(),
            InvalidArgument,
            "send 2 scores, not 3",
        ),
        (
            server.winner(&[1, 101], Some(5)).await.err(),
            InvalidArgument,
            "team_scores: scores run from 0 to 100",
        ),
        (
            server.winner(&[1, 2], Some(-1)).await.err(),
            InvalidArgument,
            "match_score: scores run from 0 to 100",
        ),
        (
            server.winner(&[1, 2], None).await.err(),
            InvalidArgument,
            "match_score: is missing",
        ),
    ] {
        let refusal = refusal.expect(text);
        assert!(
            refusal.code() == code && refusal.message().contains(text),
            "{refusal} lacks {text}"
        );
        assert!(!refusal.details().is_empty());
    }
    assert_eq!(
        server.create(2, 2, None, 0).await.unwrap().tournament_id,
        Some(1)
    );
}
