//! Keeps tennis draws and their tennis matches in step.
//!
//! Whenever either service says that something changed, a [`pass`] compares what the draw wants
//! with what the tennis service has, and mends the difference. Every step is safe to repeat and
//! carries the version that it rests on. So the reconciler stores nothing, may be killed at any
//! moment, and may run twice.

mod cache;
mod compare;
mod orphans;
mod pass;
mod queue;
mod state;
mod tennis;

use std::{
    collections::HashSet,
    convert::Infallible,
    time::{Duration, SystemTime},
};

use backon::BackoffBuilder;
use futures::{
    StreamExt, TryStreamExt,
    stream::{self, FuturesUnordered},
};
use tokio::{
    task::JoinSet,
    time::{self, MissedTickBehavior},
};
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status, Streaming};
use umpire_kit::net::{Upstream, backoff};
use umpire_proto::{
    draw::{
        internal::v1::{
            ReportTennisProgressRequest, WatchTennisDrawsRequest,
            tennis_draw_service_client::TennisDrawServiceClient,
        },
        v1::draw_service_client::DrawServiceClient,
    },
    tennis::internal::v1::{
        DeleteDrawMatchRequest, WatchDrawMatchesRequest, WatchDrawMatchesResponse,
        draw_match_service_client::DrawMatchServiceClient,
    },
};

use self::{pass::Outcome, queue::Queue};

/// How many calls to the tennis service one draw has going.
const CALLS_AT_ONCE: usize = 32;
const PASSES_AT_ONCE: usize = 16;
/// A pass that runs out of time keeps the steps that it made, and the next does the rest.
const PASS_DEADLINE: Duration = Duration::from_secs(30);
/// The longest pause before trying a lost service again.
const LONGEST_RECONNECT_PAUSE: Duration = Duration::from_millis(500);
/// How often draws in play are read afresh after the tennis service has said that its stream may
/// have missed a change. On PostgreSQL it says so every second.
const REREAD_PERIOD: Duration = Duration::from_secs(5);
/// How often the reconciler starts from nothing, which makes it look at finished draws too.
const RESTART_PERIOD: Duration = Duration::from_secs(3600);

#[derive(Clone)]
pub(crate) struct Reconciler {
    draws: TennisDrawServiceClient<Upstream>,
    public_draws: DrawServiceClient<Upstream>,
    tennis: DrawMatchServiceClient<Upstream>,
}

impl Reconciler {
    pub(crate) fn new(draw: Upstream, tennis: Upstream) -> Self {
        Self {
            draws: TennisDrawServiceClient::new(draw.clone()),
            public_draws: DrawServiceClient::new(draw),
            tennis: DrawMatchServiceClient::new(tennis),
        }
    }

    pub(crate) async fn run_until(self, shutdown: CancellationToken) {
        tokio::select! {
            // Services in this process end their streams at shutdown, which deserves no warning.
            biased;
            () = shutdown.cancelled() => {}
            never = orphans::run(self.clone()) => match never {},
            never = self.run() => match never {},
        }
    }

    async fn run(mut self) -> Infallible {
        let mut last_cause = String::new();
        let mut pauses = backoff(LONGEST_RECONNECT_PAUSE).build();
        loop {
            if let Ok(Err(status)) =
                time::timeout(RESTART_PERIOD, self.follow(&mut last_cause)).await
            {
                if status.message() != last_cause {
                    last_cause = status.message().into();
                    tracing::warn!(cause = last_cause, "tennis draws wait for a service");
                }
                time::sleep(pauses.next().unwrap_or_default()).await;
            }
        }
    }

    /// Follows both services until one of them is lost.
    async fn follow(&mut self, last_cause: &mut String) -> Result<Infallible, Status> {
        // Listening before reading anything means that no change falls in between.
        let matches = self.tennis.watch_draw_matches(WatchDrawMatchesRequest {});
        let mut matches = matches.await?.into_inner();
        next(&mut matches).await?;
        let draws = self.draws.watch_tennis_draws(WatchTennisDrawsRequest {});
        let mut draws = draws.await?.into_inner();
        last_cause.clear();

        let mut queue = Queue::default();
        let mut passes = JoinSet::new();
        let mut retries = FuturesUnordered::new();
        let (mut expiries, mut expiring) = (FuturesUnordered::new(), HashSet::new());
        let mut reports = JoinSet::new();
        let mut may_have_missed = false;
        let mut reread = time::interval(REREAD_PERIOD);
        reread.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            while passes.len() < PASSES_AT_ONCE
                && let Some(turn) = queue.begin()
            {
                let (draw_id, pass) = (turn.draw_id.clone(), pass::run(self.clone(), turn));
                passes.spawn(async move {
                    let outcome = time::timeout(PASS_DEADLINE, pass).await;
                    let late = |_| Err(Status::deadline_exceeded("the services are slow"));
                    (draw_id, outcome.unwrap_or_else(late))
                });
            }
            tokio::select! {
                notice = next(&mut draws) => match notice? {
                    notice if notice.at_rest => queue.push_background(notice.draw_id),
                    notice => queue.push_urgent(notice.draw_id),
                },
                notice = next(&mut matches) => match notice? {
                    WatchDrawMatchesResponse { scoreboard: Some(scoreboard), record } => {
                        if let Some(progress) = queue.note(scoreboard, record.unwrap_or_default()) {
                            reports.spawn(self.clone().report_progress(progress));
                        }
                    }
                    _ => may_have_missed = true,
                },
                // A report that fails costs only an estimate, and the next one makes up for it.
                Some(_) = reports.join_next() => {}
                Some(ended) = passes.join_next() => {
                    let (draw_id, outcome) = ended.map_err(|panic| Status::from_error(panic.into()))?;
                    match outcome {
                        Ok(Outcome { activity, expire_time }) => {
                            queue.end(&draw_id, activity);
                            // A draw's time only moves later, so one timer for it is enough.
                            if let Some(pause) = expire_time.map(until).filter(|&it| it < RESTART_PERIOD)
                                && expiring.insert(draw_id.clone())
                            {
                                expiries.push(after(pause, draw_id));
                            }
                        }
                        Err(status) => {
                            if status.code() != Code::Aborted {
                                tracing::warn!(draw_id, cause = status.message(), "a tennis draw is behind");
                            }
                            if let Some(pause) = queue.fail(&draw_id) {
                                retries.push(after(pause, draw_id));
                            }
                        }
                    }
                },
                Some(draw_id) = retries.next() => queue.retry(draw_id),
                Some(draw_id) = expiries.next() => {
                    expiring.remove(&draw_id);
                    queue.push_urgent(draw_id);
                },
                _ = reread.tick(), if may_have_missed => {
                    may_have_missed = false;
                    queue.reread_everything();
                },
            }
        }
    }

    async fn report_progress(
        mut self,
        progress: ReportTennisProgressRequest,
    ) -> Result<(), Status> {
        self.draws.report_tennis_progress(progress).await.map(drop)
    }

    async fn delete_matches(&self, match_ids: Vec<String>) -> Result<(), Status> {
        let delete = |match_id| {
            let mut tennis = self.tennis.clone();
            async move {
                let request = DeleteDrawMatchRequest { match_id };
                tennis.delete_draw_match(request).await.map(drop)
            }
        };
        let match_ids = stream::iter(match_ids).map(Ok);
        match_ids
            .try_for_each_concurrent(CALLS_AT_ONCE, delete)
            .await
    }
}

fn until(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::now()).unwrap_or_default()
}

async fn next<M>(stream: &mut Streaming<M>) -> Result<M, Status> {
    let ended = || Status::unavailable("a service ended its stream of changes");
    stream.message().await?.ok_or_else(ended)
}

async fn after<T>(pause: Duration, value: T) -> T {
    time::sleep(pause).await;
    value
}
