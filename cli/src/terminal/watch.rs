//! A watch that resumes by itself, after the last version that it gave out.

use tonic::{Code, Status, Streaming};

use super::{Client, client::Outage, rpc::Message};

pub(crate) struct Watch<Q, R> {
    client: Client,
    /// What to send to go on from here.
    request: Q,
    stream: Option<Streaming<R>>,
    outage: Outage,
}

impl<Q: Message, R: Message> Watch<Q, R> {
    pub(super) fn new(client: Client, request: Q) -> Self {
        Self {
            client,
            request,
            stream: None,
            outage: Outage::default(),
        }
    }

    /// The next message, or `None` once the server has ended the watch. Safe to cancel.
    pub(crate) async fn next(&mut self) -> Result<Option<R>, Status> {
        loop {
            match self.receive().await {
                Err(status) if status.code() == Code::Unavailable => {
                    self.stream = None;
                    self.outage.wait(&status).await;
                }
                Ok(Some(message)) => {
                    if let Some(version) = message.field("version") {
                        self.request = self.request.clone().with_field("after_version", version);
                    }
                    return Ok(Some(message));
                }
                end => return end,
            }
        }
    }

    async fn receive(&mut self) -> Result<Option<R>, Status> {
        let stream = match &mut self.stream {
            Some(stream) => stream,
            None => {
                let stream = self.client.stream(self.request.clone()).await?;
                self.outage.end();
                self.stream.insert(stream)
            }
        };
        stream
            .message()
            .await
            .map_err(|status| self.client.explain(status))
    }
}
