//! Any server of the classic HTTP routes, as a source for the coordinator.

use std::num::NonZeroUsize;

use anyhow::Context;
use http::{HeaderValue, Request, StatusCode, Uri, header::CONTENT_TYPE, request};
use http_body_util::{BodyExt, Limited};
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::TokioExecutor,
};
use rustls::{ClientConfig, RootCertStore};
use serde::{Deserialize, de::DeserializeOwned};
use tonic::{Code, Status};
use umpire_coordinator::knockout::{Source, Team, Tournament};
use umpire_kit::knockout::Shape;

use crate::terminal::note;

/// Room for the largest first round, written with indentation.
const LARGEST_REPLY: usize = 32 << 20;
/// Open files that are not connections: the standard streams, the runtime's and the resolver's.
const OTHER_FILES: u64 = 32;

pub(super) struct ClassicServer {
    client: Client<HttpsConnector<HttpConnector>, String>,
    base: String,
    api_key: Option<HeaderValue>,
    shape: Shape,
}

/// Over HTTP/1.1 each call in flight holds a connection. Raises the open-file limit as far as allowed.
pub(super) fn within_open_file_limit(wanted: NonZeroUsize) -> NonZeroUsize {
    let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
    let room = usize::try_from(files.saturating_sub(OTHER_FILES)).unwrap_or(usize::MAX);
    let room = NonZeroUsize::new(room).unwrap_or(NonZeroUsize::MIN);
    if room < wanted {
        note(format_args!(
            "the open-file limit allows {room} calls in flight, not {wanted}"
        ));
    }
    wanted.min(room)
}

impl ClassicServer {
    pub(super) fn new(url: &Uri, api_key: Option<&[u8]>, shape: Shape) -> anyhow::Result<Self> {
        #[expect(deprecated, reason = "ring builds with nothing but a C compiler")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = ClientConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()?;
        let tls = match url.scheme_str() {
            Some("https") => tls
                .with_native_roots()
                .context("cannot load the system's certificates")?,
            // Plain http must work on a machine that has no certificates.
            _ => tls.with_root_certificates(RootCertStore::empty()),
        };
        let tls = HttpsConnectorBuilder::new().with_tls_config(tls.with_no_client_auth());
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        Ok(Self {
            client: Client::builder(TokioExecutor::new())
                .build(tls.https_or_http().enable_http1().wrap_connector(tcp)),
            base: url.to_string().trim_end_matches('/').to_owned(),
            api_key: api_key.map(HeaderValue::from_bytes).transpose()?,
            shape,
        })
    }

    async fn get<T: DeserializeOwned>(&self, route: String) -> Result<T, Status> {
        self.send(Request::get(format!("{}{route}", self.base)), String::new())
            .await
    }

    async fn send<T: DeserializeOwned>(
        &self,
        request: request::Builder,
        body: String,
    ) -> Result<T, Status> {
        let base = &self.base;
        let lost = |error: anyhow::Error| {
            Status::unavailable(format!("no reply from {base}: {}", error.root_cause()))
        };
        let request = request
            .body(body)
            .map_err(|error| Status::invalid_argument(error.to_string()))?;
        let (head, body) = self
            .client
            .request(request)
            .await
            .map_err(|error| lost(error.into()))?
            .into_parts();
        let body = Limited::new(body, LARGEST_REPLY)
            .collect()
            .await
            .map_err(|error| lost(anyhow::Error::from_boxed(error)))?
            .to_bytes();

        if head.status.is_success() {
            return serde_json::from_slice(&body).map_err(|error| {
                Status::unknown(format!("{base} does not speak the classic routes: {error}"))
            });
        }
        let reason = serde_json::from_slice(&body).map_or_else(
            |_| String::new(),
            |Failure { message }| format!(": {message}"),
        );
        Err(Status::new(
            code(head.status),
            format!("{base} answered {}{reason}", head.status),
        ))
    }
}

fn code(status: StatusCode) -> Code {
    match status.as_u16() {
        400 => Code::InvalidArgument,
        408 | 429 | 500 | 502..=504 => Code::Unavailable,
        _ => Code::Unknown,
    }
}

impl Source for ClassicServer {
    async fn create(&self) -> Result<Tournament, Status> {
        let mut request = Request::post(format!("{}/tournament", self.base))
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded");
        if let Some(key) = &self.api_key {
            request = request.header("x-api-key", key);
        }
        let form = format!(
            "numberOfTeams={}&teamsPerMatch={}",
            self.shape.teams(),
            self.shape.teams_per_match()
        );
        let Created {
            tournament_id,
            mut match_ups,
        } = self.send(request, form).await?;
        match_ups.sort_by_key(|match_up| match_up.r#match);
        Ok(Tournament {
            id: tournament_id,
            first_round: match_ups
                .into_iter()
                .map(|match_up| match_up.team_ids)
                .collect(),
        })
    }

    async fn team(&self, tournament: i32, id: i32) -> Result<Team, Status> {
        let NameAndScore { name, score } = self
            .get(format!("/team?tournamentId={tournament}&teamId={id}"))
            .await?;
        Ok(Team { name, score })
    }

    async fn match_score(&self, tournament: i32, round: i32, number: i32) -> Result<i32, Status> {
        let route = format!("/match?tournamentId={tournament}&round={round}&match={number}");
        self.get(route).await.map(|Score { score }| score)
    }

    async fn winner(
        &self,
        tournament: i32,
        team_scores: &[i32],
        match_score: i32,
    ) -> Result<i32, Status> {
        let scores: String = team_scores
            .iter()
            .map(|score| format!("&teamScores={score}"))
            .collect();
        let route = format!("/winner?tournamentId={tournament}{scores}&matchScore={match_score}");
        self.get(route).await.map(|Score { score }| score)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Created {
    tournament_id: i32,
    match_ups: Vec<MatchUp>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MatchUp {
    r#match: i32,
    team_ids: Vec<i32>,
}

#[derive(Deserialize)]
struct NameAndScore {
    name: String,
    score: i32,
}

#[derive(Deserialize)]
struct Score {
    score: i32,
}

#[derive(Deserialize)]
struct Failure {
    message: String,
}
