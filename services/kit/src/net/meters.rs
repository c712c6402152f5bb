//! Each method's metrics, looked up once and not on every call.

use std::{sync::OnceLock, time::Duration};

use metrics::{Counter, Histogram, counter, histogram};
use tonic::Code;

use super::Method;

const CODES: usize = Code::Unauthenticated as usize + 1;

pub(super) struct Meters(Vec<Row>);

#[derive(Default)]
struct Row {
    latency: OnceLock<Histogram>,
    calls: [OnceLock<Counter>; CODES],
}

impl Meters {
    pub(super) fn new() -> Self {
        Self(Method::all().iter().map(|_| Row::default()).collect())
    }

    /// Records the time to a reply, or to the start of a stream.
    pub(super) fn answered(&self, method: &'static Method, after: Duration) {
        self.0[method.index()]
            .latency
            .get_or_init(|| histogram!("umpire_call_seconds", "method" => method.path()))
            .record(after);
    }

    pub(super) fn ended(&self, method: &'static Method, code: Code) {
        self.0[method.index()].calls[code as usize]
            .get_or_init(|| {
                let code = format!("{code:?}");
                counter!("umpire_calls_total", "method" => method.path(), "code" => code)
            })
            .increment(1);
    }
}
