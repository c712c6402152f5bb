//! Logs, metrics and traces.
//!
//! A call's span holds its method and its outcome. No metadata and no message is ever recorded,
//! which is what keeps tokens and hidden cards out of all three.

mod export;
mod traces;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use metrics_exporter_prometheus::{Matcher, PrometheusBuilder, PrometheusHandle};
use opentelemetry_sdk::trace::SdkTracerProvider;
pub use tracing_subscriber::filter::Targets as LogFilter;
use tracing_subscriber::{Layer, fmt, layer::SubscriberExt, util::SubscriberInitExt};

pub(crate) use self::traces::{close_span, inject};

const SECONDS_BUCKETS: [f64; 12] = [
    0.000_1, 0.000_25, 0.001, 0.002_5, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0,
];

/// Histograms keep each sample until the next upkeep folds it into the buckets.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(1);

/// How log lines are written to standard error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    /// For people.
    Text,
    /// One JSON object a line.
    Json,
}

/// Why telemetry could not be set up.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The process already has a subscriber.
    #[error("cannot set up logging")]
    Logs(#[from] tracing_subscriber::util::TryInitError),
    /// The process already has a recorder.
    #[error("cannot set up metrics")]
    Metrics(#[from] metrics_exporter_prometheus::BuildError),
    /// The `OTEL_*` variables are wrong.
    #[error("cannot export traces: check the OTEL_EXPORTER_OTLP_* variables")]
    Traces(#[from] opentelemetry_otlp::ExporterBuildError),
}

/// The telemetry of a process.
pub struct Telemetry {
    metrics: PrometheusHandle,
    exporter: Option<SdkTracerProvider>,
}

/// What a server needs of the process's [`Telemetry`]. The default has no metrics to show.
#[derive(Clone, Default)]
pub struct Monitor {
    metrics: Option<PrometheusHandle>,
    exports_traces: bool,
}

impl Telemetry {
    /// Sets up the process's telemetry, once, within a tokio runtime.
    ///
    /// Traces are exported under the name `service` if the standard `OTEL_*` variables ask for it.
    pub fn install(service: &str, filter: LogFilter, format: LogFormat) -> Result<Self, Error> {
        let lines = fmt::layer().with_writer(io::stderr);
        let lines = match format {
            LogFormat::Text => lines.with_ansi(wants_colour()).with_target(false).boxed(),
            LogFormat::Json => lines
                .json()
                .flatten_event(true)
                .with_span_list(false)
                .boxed(),
        };
        let exporter = export::provider(service)?;
        tracing_subscriber::registry()
            .with(lines.with_filter(filter))
            .with(traces::layer(exporter.as_ref()))
            .try_init()?;

        let metrics = PrometheusBuilder::new()
            .set_buckets_for_metric(Matcher::Suffix("_seconds".into()), &SECONDS_BUCKETS)?
            .install_recorder()?;
        let upkept = metrics.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(UPKEEP_INTERVAL).await;
                upkept.run_upkeep();
            }
        });
        Ok(Self { metrics, exporter })
    }

    /// The handle to give to a server.
    pub fn monitor(&self) -> Monitor {
        Monitor {
            metrics: Some(self.metrics.clone()),
            exports_traces: self.exporter.is_some(),
        }
    }

    /// Sends the spans that are still waiting.
    pub async fn finish(self) {
        let Some(exporter) = self.exporter else {
            return;
        };
        let flush = move || exporter.shutdown_with_timeout(Duration::from_secs(1));
        if let Ok(Err(error)) = tokio::task::spawn_blocking(flush).await {
            tracing::warn!(%error, "the last traces were not exported");
        }
    }
}

impl Monitor {
    /// The metrics in Prometheus's text format.
    pub(crate) fn render_metrics(&self) -> String {
        let tasks = tokio::runtime::Handle::current()
            .metrics()
            .num_alive_tasks();
        metrics::gauge!("umpire_tasks").set(tasks as f64);
        self.metrics
            .as_ref()
            .map(PrometheusHandle::render)
            .unwrap_or_default()
    }
}

/// The older console of Windows would print the escape codes.
fn wants_colour() -> bool {
    cfg!(unix)
        && io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
}
