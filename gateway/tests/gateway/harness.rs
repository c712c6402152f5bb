//! Servers on free loopback ports, and clients for them.

use std::{net::SocketAddr, time::Duration};

use bytes::Bytes;
use http::{HeaderMap, Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper_util::{client::legacy::Client, rt::TokioExecutor};
use serde_json::Value;
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};
use tonic::{
    Streaming,
    transport::{Channel, Endpoint},
};
use umpire_gateway::{Config, Gateway};
use umpire_kit::{
    Context, Service, Storage,
    net::{self, ClientLimits, Handler, Limits, Server, Standalone, Upstream},
    telemetry::Monitor,
    testing::{INTERNAL_KEY, authorized},
};
use umpire_proto::tennis::v1::{tennis_service_client::TennisServiceClient, *};

pub(crate) const TENNIS: &str = "/umpire.tennis.v1.TennisService";

/// Far longer than anything takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) type Tennis = TennisServiceClient<Channel>;

/// A server that shuts down when it is dropped.
pub(crate) struct Running {
    pub(crate) address: SocketAddr,
    task: JoinHandle<()>,
    shutdown: DropGuard,
}

impl Running {
    pub(crate) fn gateway(config: &Config, upstream: Upstream) -> Self {
        Self::with_client_limits(config, ClientLimits::default(), upstream)
    }

    pub(crate) fn with_client_limits(
        config: &Config,
        limits: ClientLimits,
        upstream: Upstream,
    ) -> Self {
        Self::start(config.limits, limits, |stop| {
            Gateway::new(config, &[upstream], stop).unwrap()
        })
    }

    /// A gateway with the real tennis service in its own process.
    pub(crate) async fn with_tennis(config: &Config) -> Self {
        Self::gateway(config, Upstream::started("tennis", tennis().await))
    }

    /// A gateway before replicas of tennis.
    pub(crate) fn before(replicas: &[SocketAddr]) -> Self {
        let addresses = replicas.iter().map(|&address| address.into()).collect();
        Self::gateway(&Config::default(), Upstream::remote("tennis", addresses))
    }

    pub(crate) fn alone(service: Service) -> Self {
        Self::alone_with(service, ClientLimits::default())
    }

    pub(crate) fn alone_with(service: Service, limits: ClientLimits) -> Self {
        let alone = |stop| Standalone::new("tennis", service, vec![], Monitor::default(), stop);
        Self::start(Limits::default(), limits, alone)
    }

    fn start<H: Handler>(
        limits: Limits,
        client_limits: ClientLimits,
        handler: impl FnOnce(CancellationToken) -> H,
    ) -> Self {
        let shutdown = CancellationToken::new();
        let listener = net::listen(([127, 0, 0, 1], 0).into()).unwrap();
        let address = listener.local_addr().unwrap();
        let server = Server::new(listener, shutdown.clone())
            .with_limits(limits)
            .with_client_limits(client_limits);
        Self {
            address,
            task: tokio::spawn(server.serve(handler(shutdown.clone()))),
            shutdown: shutdown.drop_guard(),
        }
    }

    /// Begins the shutdown, and gives a future of its end.
    pub(crate) fn stop(self) -> impl Future<Output = ()> {
        drop(self.shutdown);
        async { soon(self.task).await.unwrap() }
    }

    /// A new connection.
    pub(crate) fn channel(&self) -> Channel {
        self.endpoint().connect_lazy()
    }

    pub(crate) fn endpoint(&self) -> Endpoint {
        Endpoint::from_shared(format!("http://{}", self.address)).unwrap()
    }

    pub(crate) fn tennis(&self) -> Tennis {
        Tennis::new(self.channel())
    }

    /// An HTTP/1.1 request, such as `GET /healthz`, whose body is left to read.
    pub(crate) async fn open(
        &self,
        line: &str,
        headers: &[(&str, &str)],
        body: impl Into<Bytes>,
    ) -> Response<Incoming> {
        let (method, path) = line.split_once(' ').unwrap();
        let request = Request::builder()
            .method(method)
            .uri(format!("http://{}{path}", self.address));
        let request = headers
            .iter()
            .fold(request, |it, (name, value)| it.header(*name, *value));
        let client = Client::builder(TokioExecutor::new()).build_http();
        soon(client.request(request.body(Full::new(body.into())).unwrap()))
            .await
            .unwrap()
    }

    pub(crate) async fn http(
        &self,
        line: &str,
        headers: &[(&str, &str)],
        body: impl Into<Bytes>,
    ) -> Answer {
        let (head, body) = self.open(line, headers, body).await.into_parts();
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            body: soon(body.collect()).await.unwrap().to_bytes(),
        }
    }

    /// A unary call to tennis as Connect JSON.
    pub(crate) async fn json(&self, method: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let headers = [headers, &[("content-type", "application/json")]].concat();
        self.http(
            &format!("POST {TENNIS}/{method}"),
            &headers,
            body.to_owned(),
        )
        .await
    }
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Bytes,
}

impl Answer {
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Asserts a Connect error, and a part of its message.
    #[track_caller]
    pub(crate) fn assert_refused(&self, status: u16, code: &str, says: &str) {
        assert_eq!(
            (self.status, self.json()["code"].as_str()),
            (status, Some(code)),
            "{self:?}"
        );
        assert!(
            self.json()["message"].as_str().unwrap().contains(says),
            "{self:?}"
        );
    }
}

pub(crate) async fn tennis() -> Service {
    let context = Context::new(Storage::memory(), CancellationToken::new());
    umpire_tennis::service(&context.with_internal_key(INTERNAL_KEY))
        .await
        .unwrap()
}

/// A single game between Bob and Alice.
pub(crate) struct Match {
    pub(crate) id: String,
    pub(crate) token: String,
    client: Tennis,
}

impl Match {
    pub(crate) async fn on(server: &Running) -> Self {
        let mut client = server.tennis();
        let request = CreateMatchRequest {
            players: vec!["Bob".into(), "Alice".into()],
            ..Default::default()
        };
        let created = client.create_match(request).await.unwrap().into_inner();
        Self {
            id: created.scoreboard.unwrap().match_id,
            token: created.token,
            client,
        }
    }

    pub(crate) async fn score(&self, sides: impl IntoIterator<Item = u32>) {
        for side in sides {
            let point = ScorePointRequest {
                match_id: self.id.clone(),
                side,
                ..Default::default()
            };
            self.client
                .clone()
                .score_point(authorized(point, &self.token))
                .await
                .unwrap();
        }
    }
}

pub(crate) fn watch_of(id: &str, after_version: Option<u32>) -> WatchScoreboardRequest {
    WatchScoreboardRequest {
        match_id: id.into(),
        after_version,
        ..Default::default()
    }
}

pub(crate) async fn open(
    client: &Tennis,
    request: impl tonic::IntoRequest<WatchScoreboardRequest>,
) -> Streaming<WatchScoreboardResponse> {
    soon(client.clone().watch_scoreboard(request))
        .await
        .unwrap()
        .into_inner()
}

pub(crate) async fn next_version(watch: &mut Streaming<WatchScoreboardResponse>) -> u32 {
    soon(watch.message()).await.unwrap().unwrap().version
}

pub(crate) async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, work)
        .await
        .expect("it does not hang")
}

pub(crate) async fn eventually(mut check: impl AsyncFnMut() -> bool) {
    soon(async {
        while !check().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    })
    .await;
}
