//! A watch that resumes by itself, after the last version that it gave out.

use futures::{StreamExt, stream::LocalBoxStream};
use tonic::{Code, Status, Streaming};

use super::{
    Client, note,
    outage::Outage,
    rpc::{self, Message, Method, Service},
};

/// The messages of a watch. It ends when the server ends it, or refuses it.
pub(crate) type Watch<R> = LocalBoxStream<'static, Result<R, Status>>;

impl Client {
    /// Follows a `Watch…` RPC, or a board of snapshots, through any number of outages. If the
    /// server is restored from a backup, the watch starts again, so versions can go down.
    pub(crate) fn watch<S: Service, Q: Message + PartialEq, R: Message>(
        &self,
        _: impl Method<S, Q, Streaming<R>>,
        first: Q,
    ) -> Watch<R> {
        let client = self.clone();
        let messages = async_stream::stream! {
            let (mut request, mut outage) = (first.clone(), Outage::default());
            loop {
                let failure = match client.open(request.reflect()).await {
                    Ok(mut stream) => {
                        outage.end();
                        loop {
                            match stream.next().await.map(|reply| rpc::decode::<R>(reply?)) {
                                Some(Ok(message)) => {
                                    request = resuming(request, &message);
                                    yield Ok(message);
                                }
                                None => return,
                                Some(Err(status)) => break status,
                            }
                        }
                    }
                    Err(status) => status,
                };
                match failure.code() {
                    Code::Unavailable => outage.wait(&failure).await,
                    // The version that this watch had reached no longer exists.
                    Code::OutOfRange if request != first => {
                        note("the server has gone back to an earlier state; starting again from there");
                        request = first.clone();
                    }
                    _ => {
                        yield Err(failure);
                        return;
                    }
                }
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
