//! A tennis client straight on `h2`. The load competes with the server for the same cores, and the
//! peers' own generators are lean C programs, so tonic's client would weigh on Umpire's side alone.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
use bytes::{Buf, BufMut, Bytes, BytesMut};
use h2::{RecvStream, client::SendRequest};
use http::HeaderMap;
use prost::Message;
use tokio::net::TcpStream;
use umpire_proto::tennis::v1::*;

pub(super) const SERVICE: &str = "umpire.tennis.v1.TennisService";

/// A flag for compression, then a 32-bit length.
const PREFIX: usize = 5;

/// One connection, which its clones share.
#[derive(Clone)]
pub(super) struct Client {
    address: SocketAddr,
    sender: SendRequest<Bytes>,
}

/// The messages of one reply.
pub(super) struct Replies {
    headers: HeaderMap,
    body: RecvStream,
    buffer: BytesMut,
}

/// A match that this client scores.
pub(super) struct Match {
    pub(super) scoreboard: Scoreboard,
    token: String,
}

impl Client {
    pub(super) async fn connect(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let mut settings = h2::client::Builder::new();
        settings.initial_connection_window_size(1 << 24);
        let (sender, connection) = settings.handshake(socket).await?;
        tokio::spawn(connection);
        Ok(Self { address, sender })
    }

    /// Starts a match that is a set and a few games old, so that its scoreboard has a usual size.
    pub(super) async fn create_match(&self) -> Result<Match> {
        let request = CreateMatchRequest {
            players: vec!["Alice".into(), "Bob".into()],
            format: "SET3-S:6/TB7".into(),
            points: "111122221111".repeat(4),
            ..Default::default()
        };
        let reply: CreateMatchResponse = self.call("CreateMatch", "", &request).await?;
        let scoreboard = reply.scoreboard.context("no scoreboard")?;
        Ok(Match {
            scoreboard,
            token: reply.token,
        })
    }

    /// Gives a point to each side in turn, so that the match never ends.
    pub(super) async fn score_point(&self, game: &mut Match) -> Result<()> {
        let before = &game.scoreboard;
        let request = ScorePointRequest {
            match_id: before.match_id.clone(),
            side: 1 + before.version % 2,
            request_id: format!("{:022}", before.version),
            ..Default::default()
        };
        let reply: ScorePointResponse = self.call("ScorePoint", &game.token, &request).await?;
        let after = reply.scoreboard.context("no scoreboard")?;
        if (after.version, after.points_played())
            != (before.version + 1, before.points_played() + 1)
        {
            bail!("a point turned {before:?} into {after:?}");
        }
        game.scoreboard = after;
        Ok(())
    }

    /// Reads a match, and fails unless it stands as `expected`.
    pub(super) async fn check(&self, expected: &Scoreboard) -> Result<()> {
        let request = GetScoreboardRequest {
            match_id: expected.match_id.clone(),
        };
        let reply: GetScoreboardResponse = self.call("GetScoreboard", "", &request).await?;
        if reply.scoreboard.as_ref() != Some(expected) {
            bail!("expected {expected:?}, and read {reply:?}");
        }
        Ok(())
    }

    pub(super) async fn call<R: Message + Default>(
        &self,
        method: &str,
        token: &str,
        request: &impl Message,
    ) -> Result<R> {
        let mut replies = self.open(method, token, request).await?;
        let reply = replies.next().await?.context("no reply")?;
        replies.next().await?;
        Ok(R::decode(reply)?)
    }

    pub(super) async fn open(
        &self,
        method: &str,
        token: &str,
        request: &impl Message,
    ) -> Result<Replies> {
        let mut head = http::Request::post(format!("http://{}/{SERVICE}/{method}", self.address))
            .header("content-type", "application/grpc")
            .header("te", "trailers");
        if !token.is_empty() {
            head = head.header("authorization", format!("Bearer {token}"));
        }
        let mut sender = self.sender.clone().ready().await?;
        let (response, mut body) = sender.send_request(head.body(())?, false)?;
        body.send_data(framed(request), true)?;
        let (head, body) = response.await?.into_parts();
        Ok(Replies {
            headers: head.headers,
            body,
            buffer: BytesMut::new(),
        })
    }
}

impl Replies {
    /// The next message, still encoded, or `None` once the call has ended with OK.
    pub(super) async fn next(&mut self) -> Result<Option<Bytes>> {
        loop {
            if let Some(mut length) = self.buffer.get(1..PREFIX) {
                let end = PREFIX + length.get_u32() as usize;
                if self.buffer.len() >= end {
                    return Ok(Some(self.buffer.split_to(end).freeze().slice(PREFIX..)));
                }
            }
            let Some(data) = self.body.data().await.transpose()? else {
                break;
            };
            self.body.flow_control().release_capacity(data.len())?;
            self.buffer.put(data);
        }
        let trailers = self.body.trailers().await?;
        let status = trailers.as_ref().unwrap_or(&self.headers);
        match status.get("grpc-status") {
            Some(code) if code == "0" => Ok(None),
            _ => bail!("the call ended with {status:?}"),
        }
    }
}

/// A message as gRPC sends it.
pub(super) fn framed(message: &impl Message) -> Bytes {
    let message = message.encode_to_vec();
    [&[0][..], &(message.len() as u32).to_be_bytes(), &message]
        .concat()
        .into()
}
