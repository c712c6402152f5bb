//! Arbitrary HTTP requests, written straight to a socket so that no client tidies them.

use std::time::Duration;

use prost::Message;
use prost_reflect::MethodDescriptor;
use rand::prelude::*;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use super::{
    requests::{self, spoil},
    scene::Scene,
};
use crate::reflective::{method, path};

const FORM: &str = "application/x-www-form-urlencoded";

/// Good requests for the routes that the descriptors do not give.
const FIXED_ROUTES: [&str; 13] = [
    "/team?tournamentId=0&teamId=1",
    "/match?tournamentId=0&round=1&match=0",
    "/winner?tournamentId=0&teamScores=8&teamScores[]=9&matchScore=67",
    "/winner?tournamentId=0&teamScores[1]=8&teamScores[0]=9&matchScore=67",
    "/",
    "/tennis/score",
    "/v/abc",
    "/client/home/main.js",
    "/shared/../index.html",
    "/qr.svg?text=hello",
    "/healthz",
    "/readyz",
    "/metrics",
];

#[derive(Debug)]
pub(super) struct Request {
    verb: &'static str,
    target: String,
    headers: Vec<(&'static str, String)>,
    body: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Reply(String);

/// A request for any route, of which up to two parts are then spoilt.
pub(super) fn request(methods: &[MethodDescriptor], scene: &Scene, rng: &mut StdRng) -> Request {
    let route = rng.random_range(0..8);
    let rpc = match route {
        0 => methods
            .iter()
            .filter(|method| method.name().starts_with("Watch"))
            .choose(rng)
            .cloned(),
        1 => Some(method("ScorePoint")),
        _ => methods.choose(rng).cloned(),
    }
    .unwrap();
    // A timestamp past the year 9999 has no JSON form.
    let (fields, message) = std::iter::repeat_with(|| requests::request(&rpc, scene, rng))
        .find_map(|message| Some((serde_json::to_value(&message).ok()?, message)))
        .unwrap();
    let text = fields.to_string();

    let mut request = match route {
        0 => Request::get(format!("/events{}?{}", path(&rpc), query(&fields))),
        1 => {
            let target = format!(
                "/tennis/matches/{}/points",
                fields["matchId"].as_str().unwrap_or_default()
            );
            Request::post(
                target,
                "application/json",
                json!({"player": fields["player"]}).to_string(),
            )
        }
        2 => Request::post(
            "/tournament".into(),
            FORM,
            "numberOfTeams=4&teamsPerMatch=2",
        ),
        3 | 4 => Request::get((*FIXED_ROUTES.choose(rng).unwrap()).into()),
        5 => Request::post(
            path(&rpc),
            "application/grpc-web",
            envelope(&message.encode_to_vec()),
        ),
        _ if rpc.is_server_streaming() => Request::post(
            path(&rpc),
            "application/connect+json",
            envelope(text.as_bytes()),
        ),
        _ => Request::post(path(&rpc), "application/json", text),
    };
    let token = scene.token(&message, rng);
    request
        .headers
        .extend(token.map(|token| ("authorization", format!("Bearer {token}"))));
    for _ in 0..rng.random_range(0..=2) {
        request.spoil(rng);
    }
    request
}

impl Request {
    fn get(target: String) -> Self {
        Self {
            verb: "GET",
            target,
            headers: Vec::new(),
            body: Vec::new(),
        }
    }

    fn post(target: String, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            verb: "POST",
            target,
            headers: vec![("content-type", content_type.into())],
            body: body.into(),
        }
    }

    fn spoil(&mut self, rng: &mut StdRng) {
        let headers = [
            ("last-event-id", "1"),
            ("connect-timeout-ms", "5000"),
            ("grpc-timeout", "5S"),
            ("authorization", "Bearer a"),
            ("origin", "http://localhost"),
            ("x-forwarded-for", "127.0.0.1"),
            (
                "traceparent",
                "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01",
            ),
            ("content-encoding", "gzip"),
        ];
        match rng.random_range(0..8) {
            0 => {
                self.verb = ["GET", "POST", "PUT", "HEAD", "OPTIONS", "DELETE"]
                    .choose(rng)
                    .unwrap()
            }
            1 | 2 => {
                let (name, value) = *headers.choose(rng).unwrap();
                self.headers.push((name, spoil(value, rng)));
            }
            3..6 if !self.body.is_empty() => {
                self.body = spoil(&String::from_utf8_lossy(&self.body), rng).into()
            }
            _ => self.target = spoil(&self.target, rng),
        }
    }

    /// Returns as much as comes soon, since an event stream never ends.
    pub(super) async fn send(&self, address: &str) -> Reply {
        let mut head = format!(
            "{} {} HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\n",
            self.verb, self.target
        );
        for (name, value) in &self.headers {
            head += &format!("{name}: {value}\r\n");
        }
        head += &format!("content-length: {}\r\n\r\n", self.body.len());

        let mut socket = TcpStream::connect(address).await.unwrap();
        // The server may refuse and hang up before it has read everything.
        let _ = socket
            .write_all(&[head.as_bytes(), &self.body].concat())
            .await;
        let mut reply = Vec::new();
        let mut patience = Duration::from_secs(2);
        while let Ok(Ok(1..)) = timeout(patience, socket.read_buf(&mut reply)).await {
            patience = Duration::from_millis(20);
        }
        Reply(String::from_utf8_lossy(&reply).into_owned())
    }
}

impl Reply {
    pub(super) fn status(&self) -> Option<u16> {
        self.0.split(' ').nth(1)?.parse().ok()
    }

    /// Streams put their error in the body, under a status of 200.
    pub(super) fn is_internal_error(&self) -> bool {
        let marks = [
            r#""code":"internal""#,
            r#""code":"unknown""#,
            "grpc-status:13",
            "grpc-status: 13",
        ];
        self.status() == Some(500) || marks.iter().any(|mark| self.0.contains(mark))
    }
}

fn envelope(message: &[u8]) -> Vec<u8> {
    [&[0][..], &(message.len() as u32).to_be_bytes(), message].concat()
}

fn query(fields: &Value) -> String {
    let pairs = fields
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| match value {
            Value::String(text) => format!("{name}={text}"),
            _ => format!("{name}={value}"),
        });
    pairs.collect::<Vec<_>>().join("&")
}
