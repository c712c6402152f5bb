//! Plays a knockout: keeps the allowed number of calls going, and reports each result.
//!
//! Each call in flight belongs to a worker, which records the answer and takes the next call. An
//! answer unblocks one call at most, and the worker that brought it is free to make that call. So
//! a worker that finds nothing to do is never needed again, and none has to wait for work.

use std::{num::NonZeroUsize, panic, sync::Arc, time::Duration};

use futures::{Stream, StreamExt, stream};
use parking_lot::Mutex;
use tokio::{
    sync::mpsc::{self, Permit},
    task::{self, JoinError, JoinSet},
    time::timeout,
};
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;
use tracing::Instrument;
use umpire_kit::knockout::Shape;
use umpire_proto::coordinator::v1::{self as api, run_knockout_response::Event};

use super::{
    Source,
    bracket::{Answer, Bracket, Call, Decided, Entrant},
    calls::Client,
    retry::with_backoff,
};

/// Short, because no work is lost if creating fails, and the user should hear of an outage soon.
const CREATE_RETRY_PERIOD: Duration = Duration::from_secs(2);
/// Results that may wait for the reader. Beyond that the workers wait too.
const UNREAD_EVENTS: usize = 1024;
/// How long a reader that has stopped may hold on to a knockout.
const READER_TIMEOUT: Duration = Duration::from_secs(60);
/// A source in this process answers without waiting, so workers must make way for other requests.
const CALLS_PER_TURN: usize = 8;

/// Makes a tournament of `shape` at `source` and plays it, with no barrier between rounds.
///
/// Dropping the stream cancels every call. The source is dropped as soon as the work ends.
pub fn run(
    source: impl Source,
    shape: Shape,
    max_in_flight: NonZeroUsize,
) -> impl Stream<Item = Result<Event, Status>> + Send + 'static {
    let started = Event::Started(api::Started {
        total_matches: shape.matches() as i32,
        rounds: shape.rounds() as i32,
    });
    let span = tracing::Span::current();
    // Inside a future, so that nothing is called until `started` has been taken.
    let played = async move {
        let (events, unread) = mpsc::channel(UNREAD_EVENTS);
        let work = play(source, shape, max_in_flight.get(), events);
        let work = AbortOnDropHandle::new(tokio::spawn(work.instrument(span)));
        ReceiverStream::new(unread)
            .map(Ok)
            .chain(stream::once(async { joined(work.await) }))
    };
    stream::iter([Ok(started)]).chain(stream::once(played).flatten())
}

/// Sends every event but the last, which it returns.
async fn play(
    source: impl Source,
    shape: Shape,
    max_in_flight: usize,
    events: mpsc::Sender<Event>,
) -> Result<Event, Status> {
    let made = with_backoff(CREATE_RETRY_PERIOD, "create the tournament", || {
        source.create()
    })
    .await?;
    let tournament_id = Some(made.id);
    reserve(&events)
        .await?
        .send(Event::Created(api::Created { tournament_id }));

    let knockout = Arc::new(Knockout {
        bracket: Mutex::new(Bracket::new(shape, made.first_round)?),
        client: Client {
            source,
            shape,
            tournament: made.id,
        },
        events,
    });
    let mut workers = JoinSet::new();
    for _ in 0..max_in_flight {
        let Some(first) = knockout.bracket.lock().next_call() else {
            break;
        };
        workers.spawn(knockout.clone().work(first).in_current_span());
    }
    while let Some(outcome) = workers.join_next().await {
        joined(outcome)?;
    }
    let winner = knockout.bracket.lock().champion().map(api::Team::from);
    Ok(Event::Finished(api::Finished {
        tournament_id,
        winner,
    }))
}

struct Knockout<S> {
    client: Client<S>,
    // Never held across an await, so a blocking mutex serves.
    bracket: Mutex<Bracket>,
    events: mpsc::Sender<Event>,
}

impl<S: Source> Knockout<S> {
    async fn work(self: Arc<Self>, mut call: Call) -> Result<(), Status> {
        loop {
            for _ in 0..CALLS_PER_TURN {
                let answer = self.client.make(call).await?;
                match self.record(answer).await? {
                    Some(next) => call = next,
                    None => return Ok(()),
                }
            }
            task::yield_now().await;
        }
    }

    /// Returns the next call to make.
    async fn record(&self, answer: Answer) -> Result<Option<Call>, Status> {
        let permit = match answer {
            Answer::Winner { .. } => Some(reserve(&self.events).await?),
            _ => None,
        };
        let mut bracket = self.bracket.lock();
        // Sent under the lock, so that no match can be reported before one that feeds it.
        if let Some((Decided { position, winner }, permit)) = bracket.record(answer)?.zip(permit) {
            let (round, number) = self.client.shape.locate(position);
            permit.send(Event::MatchCompleted(api::MatchCompleted {
                round: Some(round as i32),
                r#match: Some(number as i32),
                winner: Some(winner.into()),
            }));
        }
        Ok(bracket.next_call())
    }
}

impl From<Entrant> for api::Team {
    fn from(Entrant { id, team }: Entrant) -> Self {
        Self {
            team_id: Some(id),
            name: team.name,
        }
    }
}

async fn reserve(events: &mpsc::Sender<Event>) -> Result<Permit<'_, Event>, Status> {
    let permit = timeout(READER_TIMEOUT, events.reserve())
        .await
        .ok()
        .and_then(Result::ok);
    permit.ok_or_else(|| {
        Status::unavailable(format!("the results were not read for {READER_TIMEOUT:?}"))
    })
}

fn joined<T>(outcome: Result<Result<T, Status>, JoinError>) -> Result<T, Status> {
    outcome.unwrap_or_else(|error| match error.try_into_panic() {
        Ok(cause) => panic::resume_unwind(cause),
        Err(_) => Err(Status::unavailable("the coordinator is shutting down")),
    })
}
