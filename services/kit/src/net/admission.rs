//! What every call goes through: the limits, its deadline, its span and its metrics.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{StreamExt, stream};
use http_body_util::BodyExt;
use metrics::{Gauge, gauge};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, timeout},
};
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};
use tracing::{Instrument, Span};

use super::{
    Call, Content, Messages, Method, Reply, deadline,
    frame::{self, Joined},
    messages,
    meters::Meters,
};
use crate::{
    error,
    telemetry::{self, Monitor},
};

/// The size of the largest request message.
pub const MAX_REQUEST_BYTES: usize = 4 * 1024 * 1024;

/// A body longer than this needs one of [`Limits::large_requests`].
const LARGE_REQUEST_BYTES: usize = 16 * 1024;

/// How long a refused body is still read, so that its sender gets to see the refusal.
const LINGER: Duration = Duration::from_secs(2);

/// How much one process takes on. Past a limit it refuses at once; nothing queues.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Open connections.
    pub connections: usize,
    /// Unary calls in progress.
    pub calls: usize,
    /// Open streams.
    pub streams: usize,
    /// Bodies over 16 KiB that are arriving.
    pub large_requests: usize,
    /// The time to send a request's headers, or to set up a connection.
    pub head_timeout: Duration,
    /// The time to send a request's body.
    pub body_timeout: Duration,
    /// The time that calls get to finish at shutdown.
    pub drain: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 50_000,
            calls: 32_768,
            streams: 65_536,
            large_requests: 64,
            head_timeout: Duration::from_secs(10),
            body_timeout: Duration::from_secs(20),
            // Docker kills a container ten seconds after asking it to stop.
            drain: Duration::from_secs(8),
        }
    }
}

/// Lets calls in while there is room, and sees each to its end.
pub struct Admission {
    calls: Arc<Semaphore>,
    streams: Arc<Semaphore>,
    large_requests: Semaphore,
    body_timeout: Duration,
    meters: Arc<Meters>,
    open_streams: Gauge,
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
            body_timeout: limits.body_timeout,
            meters: Arc::new(Meters::new()),
            open_streams: gauge!("umpire_streams"),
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
        let mut record = Record {
            method,
            code: Code::Cancelled,
            span: self.monitor.span(method.path(), &call.metadata),
            meters: self.meters.clone(),
        };
        let place = self.place_for(method).inspect_err(|it| record.fail(it))?;
        let outcome = deadline::enforce(call.deadline, work(call))
            .instrument(record.span.clone())
            .await;
        self.meters.answered(method, started.elapsed());
        let reply = outcome.inspect_err(|status| record.fail(status))?;
        if let Content::One(_) = reply.content {
            record.code = Code::Ok;
        }
        Ok(reply.map_stream(|stream| self.follow(stream, record, place)))
    }

    /// Reads a whole request body, within the limits on its size and slowness.
    pub async fn read_body<B>(&self, mut body: B) -> Result<Bytes, Status>
    where
        B: http_body::Body<Data = Bytes> + Send + Unpin + 'static,
    {
        let read = timeout(self.body_timeout, self.gather(&mut body)).await;
        let read = read.map_err(|_| {
            let seconds = self.body_timeout.as_secs_f32();
            Status::deadline_exceeded(format!("the request must arrive within {seconds} s"))
        })?;
        if read.is_err() {
            tokio::spawn(timeout(LINGER, async move {
                while body.frame().await.is_some_and(|frame| frame.is_ok()) {}
            }));
        }
        read
    }

    async fn gather<B>(&self, body: &mut B) -> Result<Bytes, Status>
    where
        B: http_body::Body<Data = Bytes> + Unpin,
    {
        let mut read = Joined::default();
        let mut large = None;
        loop {
            let promised = read.len() as u64 + body.size_hint().lower().min(u32::MAX.into());
            if promised > (MAX_REQUEST_BYTES + frame::PREFIX) as u64 {
                return Err(error::invalid("request", "may be 4 MiB at most"));
            }
            if read.len() > LARGE_REQUEST_BYTES && large.is_none() {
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

    fn place_for(&self, method: &Method) -> Result<OwnedSemaphorePermit, Status> {
        let (places, kind) = if method.streams() {
            (&self.streams, "streams")
        } else {
            (&self.calls, "calls")
        };
        places.clone().try_acquire_owned().map_err(|_| full(kind))
    }

    fn follow(&self, stream: Messages, record: Record, place: OwnedSemaphorePermit) -> Messages {
        let shutdown = self.shutdown.clone();
        let mut stream = messages::until(stream, async move {
            shutdown.cancelled().await;
            error::unavailable("the server is shutting down; resume when it is back")
        });
        let mut open = OpenStream::new(record, place, self.open_streams.clone());
        Box::pin(stream::poll_fn(move |cx| {
            let record = open.record();
            let next = record.span.in_scope(|| stream.poll_next_unpin(cx));
            next.map(|next| {
                match &next {
                    Some(Ok(_)) => {}
                    Some(Err(status)) => record.fail(status),
                    None => record.code = Code::Ok,
                }
                next
            })
        }))
    }
}

fn full(what: &str) -> Status {
    error::exhausted(format!(
        "the server has as many {what} as it can take; try again shortly"
    ))
}

/// Counts a call when dropped, which covers the caller who leaves.
struct Record {
    method: &'static Method,
    code: Code,
    span: Span,
    meters: Arc<Meters>,
}

impl Record {
    fn fail(&mut self, status: &Status) {
        self.code = status.code();
        if matches!(self.code, Code::Internal | Code::DataLoss | Code::Unknown) {
            tracing::error!(parent: &self.span, reason = ?status.message(), "call failed");
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        self.meters.ended(self.method, self.code);
        telemetry::close_span(&self.span, self.code);
    }
}

struct OpenStream {
    record: Record,
    gauge: Gauge,
    _place: OwnedSemaphorePermit,
}

impl OpenStream {
    fn new(record: Record, place: OwnedSemaphorePermit, gauge: Gauge) -> Self {
        gauge.increment(1);
        Self {
            record,
            gauge,
            _place: place,
        }
    }

    fn record(&mut self) -> &mut Record {
        &mut self.record
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.gauge.decrement(1);
    }
}
