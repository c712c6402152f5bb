//! As much of a NATS client as one subject needs.

use std::net::SocketAddr;

use anyhow::{Result, bail};
use bytes::Bytes;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

pub(super) struct Nats(BufReader<TcpStream>);

impl Nats {
    pub(super) async fn publisher(address: SocketAddr) -> Result<Self> {
        Self::connect(address, "").await
    }

    pub(super) async fn subscriber(address: SocketAddr) -> Result<Self> {
        Self::connect(address, "SUB match 1\r\n").await
    }

    pub(super) async fn publish(&mut self, message: &[u8]) -> Result<()> {
        let head = format!("PUB match {}\r\n", message.len());
        Ok(self
            .0
            .write_all(&[head.as_bytes(), message, b"\r\n"].concat())
            .await?)
    }

    /// Connects, and waits until the server has taken `commands` in.
    async fn connect(address: SocketAddr, commands: &str) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let mut nats = Self(BufReader::new(socket));
        let greeting = format!("CONNECT {{\"verbose\":false}}\r\n{commands}PING\r\n");
        nats.0.write_all(greeting.as_bytes()).await?;
        nats.next().await?;
        Ok(nats)
    }

    /// The next message, or `None` for the answer to a ping.
    pub(super) async fn next(&mut self) -> Result<Option<Bytes>> {
        loop {
            let mut line = String::new();
            self.0.read_line(&mut line).await?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["INFO", ..] => {}
                ["PING"] => self.0.write_all(b"PONG\r\n").await?,
                ["PONG"] => return Ok(None),
                ["MSG", .., length] => {
                    let length = length.parse()?;
                    let mut message = vec![0; length + "\r\n".len()];
                    self.0.read_exact(&mut message).await?;
                    message.truncate(length);
                    return Ok(Some(message.into()));
                }
                _ => bail!("nats-server said {line:?}"),
            }
        }
    }
}
