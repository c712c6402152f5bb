//! Plays a knockout: keeps the allowed number of calls going, and reports each result.

use std::{fmt, num::NonZeroUsize, panic, sync::Arc, time::Duration};

use futures::{Stream, StreamExt, stream};
use tokio::{
    sync::mpsc,
    task::{JoinError, JoinSet},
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
    retry::with_backoff,
};

/// How long a call may keep failing: enough for the tournament service to be restarted.
const PATIENCE: Duration = Duration::from_secs(10);
/// Until there is a tournament nothing can be lost, and a quick answer is worth more.
const PATIENCE_TO_CREATE: Duration = Duration::from_secs(2);
/// Results that may wait for the reader. Beyond that no new call is made.
const UNREAD_EVENTS: usize = 1024;
/// How long a reader that has stopped may hold on to a knockout.
const READER_TIMEOUT: Duration = Duration::from_secs(60);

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
    let made = with_backoff(PATIENCE_TO_CREATE, "create the tournament", || {
        source.create()
    })
    .await?;
    let tournament_id = Some(made.id);
    report(&events, Event::Created(api::Created { tournament_id })).await?;

    let mut bracket = Bracket::new(shape, made.first_round)?;
    let caller = Arc::new(Caller {
        source,
        shape,
        tournament: made.id,
    });
    let mut calls = JoinSet::new();
    loop {
        while calls.len() < max_in_flight
            && let Some(call) = bracket.next_call()
        {
            calls.spawn(caller.clone().make(call).in_current_span());
        }
        let answer = calls
            .join_next()
            .await
            .expect("a call is always due until the final is decided");
        let Some(Decided { position, winner }) = bracket.record(joined(answer)?)? else {
            continue;
        };
        let (round, number) = shape.locate(position);
        let winner = Some(api::Team {
            team_id: Some(winner.id),
            name: winner.team.name,
        });
        let finished = shape.next_slot(position).is_none().then(|| api::Finished {
            tournament_id,
            winner: winner.clone(),
        });
        let completed = api::MatchCompleted {
            round: Some(round as i32),
            r#match: Some(number as i32),
            winner,
        };
        report(&events, Event::MatchCompleted(completed)).await?;
        if let Some(finished) = finished {
            return Ok(Event::Finished(finished));
        }
    }
}

async fn report(events: &mpsc::Sender<Event>, event: Event) -> Result<(), Status> {
    let sent = events.send_timeout(event, READER_TIMEOUT).await;
    sent.map_err(|_| {
        Status::unavailable(format!("the results were not read for {READER_TIMEOUT:?}"))
    })
}

fn joined<T>(outcome: Result<Result<T, Status>, JoinError>) -> Result<T, Status> {
    outcome.unwrap_or_else(|error| match error.try_into_panic() {
        Ok(cause) => panic::resume_unwind(cause),
        Err(_) => Err(Status::unavailable("the coordinator is shutting down")),
    })
}

/// Makes the bracket's calls for one tournament.
struct Caller<S> {
    source: S,
    shape: Shape,
    tournament: i32,
}

impl<S: Source> Caller<S> {
    async fn make(self: Arc<Self>, call: Call) -> Result<Answer, Status> {
        let what = fmt::from_fn(|f| self.describe(&call, f));
        with_backoff(PATIENCE, what, || self.attempt(&call)).await
    }

    async fn attempt(&self, call: &Call) -> Result<Answer, Status> {
        let Self {
            source,
            shape,
            tournament,
        } = self;
        Ok(match *call {
            Call::Team { slot, id } => {
                let team = source.team(*tournament, id).await?;
                Answer::Team {
                    slot,
                    entrant: Entrant { id, team },
                }
            }
            Call::MatchScore { position } => {
                let (round, number) = shape.locate(position);
                let score = source
                    .match_score(*tournament, round as i32, number as i32)
                    .await?;
                Answer::MatchScore { position, score }
            }
            Call::Winner {
                position,
                ref team_scores,
                match_score,
            } => {
                let score = source.winner(*tournament, team_scores, match_score).await?;
                Answer::Winner { position, score }
            }
        })
    }

    fn describe(&self, call: &Call, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wanted, position) = match *call {
            Call::Team { id, .. } => return write!(f, "get team {id}"),
            Call::MatchScore { position } => ("score", position),
            Call::Winner { position, .. } => ("winner", position),
        };
        let (round, number) = self.shape.locate(position);
        write!(f, "get the {wanted} of match {number} in round {round}")
    }
}
