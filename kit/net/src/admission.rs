//! What every call goes through: the limits, its deadline, its span and its metrics.

use std::{
    sync::Arc,
    task::{Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use futures::{StreamExt, stream};
use http_body_util::BodyExt;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, timeout},
};
use tokio_util::sync::CancellationToken;
use tonic::Status;
use tracing::Instrument;
use umpire_core::error;

use crate::{
    Call, Content, Limits, MAX_REQUEST_BYTES, Messages, Method, Reply,
    call_metrics::{CallMetrics, CallRecord},
    deadline,
    frame::{self, Chunks},
    messages,
    telemetry::Monitor,
};

/// A request longer than this counts against [`Limits::large_requests`], and a reply against
/// [`Limits::unsent_reply_bytes`].
const LARGE_BYTES: usize = 16 * 1024;

/// How long a refused body is still read and discarded. Closing the connection at once could lose
/// the refusal on its way to the sender.
const DISCARD_TIME: Duration = Duration::from_secs(2);

/// Lets calls in while there is room, enforces their deadlines and records how they end.
pub struct Admission {
    calls: Arc<Semaphore>,
    streams: Arc<Semaphore>,
    large_requests: Semaphore,
    unsent_bytes: Arc<Semaphore>,
    body_timeout: Duration,
    metrics: Arc<CallMetrics>,
    monitor: Monitor,
    shutdown: CancellationToken,
}

impl Admission {
    /// Streams end with `UNAVAILABLE` when `shutdown` is cancelled.
    pub fn new(limits: Limits, monitor: Monitor, shutdown: CancellationToken) -> Self {
        Self {
            calls: Arc::new(Semaphore::new(limits.calls)),
            streams: Arc::new(Semaphore::new(limits.streams)),
            large_requests: Semaphore::new(limits.large_requests),
            unsent_bytes: Arc::new(Semaphore::new(limits.unsent_reply_bytes)),
            body_timeout: limits.body_timeout,
            metrics: Arc::new(CallMetrics::new()),
            monitor,
            shutdown,
        }
    }

    /// Answers a call with `work`, unless the process is full.
    pub async fn run<F>(&self, call: Call, work: impl FnOnce(Call) -> F) -> Result<Reply, Status>
    where
        F: Future<Output = Result<Reply, Status>>,
    {
        let started = Instant::now();
        let method = call.method;
        let span = self.monitor.span(method.path(), &call.metadata);
        let mut record = CallRecord::new(method, span.clone(), self.metrics.clone());
        let permit = self.permit_for(method).inspect_err(|it| record.fail(it))?;
        let outcome = deadline::enforce(call.deadline, work(call))
            .instrument(span)
            .await;
        self.metrics.answered(method, started.elapsed());
        let outcome = outcome.and_then(|mut reply| {
            if let Content::One(message) = reply.content {
                reply.content = Content::One(self.until_sent(message)?);
            }
            Ok(reply)
        });
        let reply = outcome.inspect_err(|status| record.fail(status))?;
        if let Content::One(_) = reply.content {
            record.succeed();
        }
        Ok(reply.map_stream(|stream| self.track_stream(stream, record, permit)))
    }

    /// Counts a large reply against the limit until its bytes are dropped, which is when the last
    /// of them has been sent.
    pub fn until_sent(&self, reply: Bytes) -> Result<Bytes, Status> {
        if reply.len() <= LARGE_BYTES {
            return Ok(reply);
        }
        let size = reply.len().try_into().unwrap_or(u32::MAX);
        // The call has already taken effect, so `RESOURCE_EXHAUSTED` would be wrong: it tells the
        // caller that nothing changed.
        let permit = (self.unsent_bytes.clone().try_acquire_many_owned(size)).map_err(|_| {
            error::unavailable("too many large replies are waiting to be read; try again shortly")
        })?;
        Ok(Bytes::from_owner(Unsent {
            reply,
            _permit: permit,
        }))
    }

    /// Reads a whole request body, within the limits on its size and time.
    pub async fn read_body<B>(&self, mut body: B) -> Result<Bytes, Status>
    where
        B: http_body::Body<Data = Bytes> + Send + Unpin + 'static,
    {
        let read = timeout(self.body_timeout, self.collect(&mut body)).await;
        let read = read.map_err(|_| {
            let seconds = self.body_timeout.as_secs_f32();
            Status::deadline_exceeded(format!("the request must arrive within {seconds} s"))
        })?;
        if read.is_err() {
            tokio::spawn(timeout(DISCARD_TIME, async move {
                while body.frame().await.is_some_and(|frame| frame.is_ok()) {}
            }));
        }
        read
    }

    async fn collect<B>(&self, body: &mut B) -> Result<Bytes, Status>
    where
        B: http_body::Body<Data = Bytes> + Unpin,
    {
        let mut read = Chunks::default();
        let mut large = None;
        loop {
            let promised = read.len() as u64 + body.size_hint().lower().min(u32::MAX.into());
            if promised > (MAX_REQUEST_BYTES + frame::PREFIX) as u64 {
                return Err(error::invalid("request", "may be 4 MiB at most"));
            }
            if read.len() > LARGE_BYTES && large.is_none() {
                let permit = self.large_requests.try_acquire();
                large = Some(permit.map_err(|_| full("large requests"))?);
            }
            match body.frame().await {
                Some(Ok(frame)) => read.push(frame.into_data().unwrap_or_default()),
                Some(Err(_)) => return Err(Status::cancelled("the request was cut short")),
                None => return Ok(read.into_bytes()),
            }
        }
    }

    fn permit_for(&self, method: &Method) -> Result<OwnedSemaphorePermit, Status> {
        let (permits, kind) = if method.streams() {
            (&self.streams, "streams")
        } else {
            (&self.calls, "calls")
        };
        permits.clone().try_acquire_owned().map_err(|_| full(kind))
    }

    fn track_stream(
        &self,
        stream: Messages,
        mut record: CallRecord,
        permit: OwnedSemaphorePermit,
    ) -> Messages {
        let shutdown = self.shutdown.clone();
        let mut stream = messages::until(stream, async move {
            shutdown.cancelled().await;
            error::unavailable("the server is shutting down; resume when it is back")
        });
        record.count_as_stream();
        Box::pin(stream::poll_fn(move |cx| {
            let _held = &permit;
            let next = ready!(record.in_span(|| stream.poll_next_unpin(cx)));
            match &next {
                Some(Ok(_)) => {}
                Some(Err(status)) => record.fail(status),
                None => record.succeed(),
            }
            Poll::Ready(next)
        }))
    }
}

struct Unsent {
    reply: Bytes,
    _permit: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.reply
    }
}

fn full(what: &str) -> Status {
    error::exhausted(format!(
        "the server has as many {what} as it can take; try again shortly"
    ))
}
