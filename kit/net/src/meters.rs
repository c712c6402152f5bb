//! What is recorded of each call.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use metrics::{Counter, Gauge, Histogram, counter, gauge, histogram};
use tonic::{Code, Status};
use tracing::Span;

use crate::{Method, telemetry};

const CODES: usize = Code::Unauthenticated as usize + 1;

/// Each method's metrics, looked up once and not on every call.
pub(crate) struct Meters {
    rows: Vec<Row>,
    streams: Gauge,
}

#[derive(Default)]
struct Row {
    latency: OnceLock<Histogram>,
    calls: [OnceLock<Counter>; CODES],
}

impl Meters {
    pub(crate) fn new() -> Self {
        Self {
            rows: Method::all().iter().map(|_| Row::default()).collect(),
            streams: gauge!("umpire_streams"),
        }
    }

    /// Records the time to a reply, or to the start of a stream.
    pub(crate) fn answered(&self, method: &'static Method, after: Duration) {
        self.rows[method.index()]
            .latency
            .get_or_init(|| histogram!("umpire_call_seconds", "method" => method.path()))
            .record(after);
    }

    fn ended(&self, method: &'static Method, code: Code) {
        self.rows[method.index()].calls[code as usize]
            .get_or_init(|| {
                let code = format!("{code:?}");
                counter!("umpire_calls_total", "method" => method.path(), "code" => code)
            })
            .increment(1);
    }
}

/// Counts a call when it is dropped, which covers the caller who leaves.
pub(crate) struct Record {
    method: &'static Method,
    code: Code,
    is_stream: bool,
    span: Span,
    meters: Arc<Meters>,
}

impl Record {
    pub(crate) fn new(method: &'static Method, span: Span, meters: Arc<Meters>) -> Self {
        Self {
            method,
            code: Code::Cancelled,
            is_stream: false,
            span,
            meters,
        }
    }

    pub(crate) fn count_as_stream(&mut self) {
        self.is_stream = true;
        self.meters.streams.increment(1);
    }

    pub(crate) fn in_span<T>(&self, work: impl FnOnce() -> T) -> T {
        self.span.in_scope(work)
    }

    pub(crate) fn succeed(&mut self) {
        self.code = Code::Ok;
    }

    pub(crate) fn fail(&mut self, status: &Status) {
        self.code = status.code();
        if matches!(self.code, Code::Internal | Code::DataLoss | Code::Unknown) {
            tracing::error!(parent: &self.span, reason = ?status.message(), "call failed");
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        if self.is_stream {
            self.meters.streams.decrement(1);
        }
        self.meters.ended(self.method, self.code);
        telemetry::close_span(&self.span, self.code);
    }
}
