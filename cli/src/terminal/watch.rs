//! A watch that resumes by itself, after the last version that it gave out.

use futures::{StreamExt, stream::LocalBoxStream};
use tonic::{Code, Status, Streaming};

use super::{
    Client,
    outage::Outage,
    rpc::{Message, Method, Service},
};

/// The messages of a watch. It ends when the server ends it, or refuses it.
pub(crate) type Watch<R> = LocalBoxStream<'static, Result<R, Status>>;

impl Client {
    /// Follows a `Watch…` RPC, or a board of snapshots, through any number of outages.
    pub(crate) fn watch<S: Service + 'static, Q: Message, R: Message>(
        &self,
        method: impl Method<S, Q, Streaming<R>> + 'static,
        mut request: Q,
    ) -> Watch<R> {
        let client = self.clone();
        let messages = async_stream::stream! {
            let mut outage = Outage::default();
            loop {
                let failure = match client.call_once(&method, request.clone()).await {
                    Ok(mut stream) => {
                        outage.end();
                        loop {
                            match stream.message().await {
                                Ok(Some(message)) => {
                                    request = resuming(request, &message);
                                    yield Ok(message);
                                }
                                Ok(None) => return,
                                Err(status) => break client.explain(status),
                            }
                        }
                    }
                    Err(status) => status,
                };
                if failure.code() != Code::Unavailable {
                    yield Err(failure);
                    return;
                }
                outage.wait(&failure).await;
            }
        };
        messages.boxed_local()
    }
}

/// The request that goes on from a message.
fn resuming<Q: Message>(request: Q, last: &impl Message) -> Q {
    match last.field("version") {
        Some(version) => request.with_field("after_version", version),
        None => request,
    }
}
