//! Why a command was refused.

use umpire_core::Name;

use super::{MAX_COURTS, Number, Seed};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("a draw of this format takes 2 to {most} entrants, not {count}")]
    EntrantCount { count: usize, most: usize },
    #[error("{seeded} entrants cannot be seeded when there are {count}")]
    TooManySeeded { seeded: usize, count: usize },
    #[error("a draw takes up to {MAX_COURTS} courts")]
    TooManyCourts,
    #[error("\"{name}\" would be in the draw twice: names must differ by more than letter case")]
    NameTaken { field: &'static str, name: Name },
    #[error("there is no match {number}: this draw has matches 1 to {count}")]
    NoSuchMatch { number: Number, count: usize },
    #[error("there is no seed {seed}: this draw has seeds 1 to {count}")]
    NoSuchEntrant { seed: Seed, count: usize },
    #[error("this draw has no court called \"{0}\"")]
    NoSuchCourt(Name),
    #[error("seed {seed} is not in match {number}, which is between seeds {}", list(.between))]
    NotInMatch {
        seed: Seed,
        number: Number,
        between: Vec<Seed>,
    },
    #[error("match {0} is still waiting for its entrants: report the matches that feed it first")]
    Waiting(Number),
    #[error("match {0} is a bye, and has no result to report or clear")]
    Bye(Number),
    #[error("match {0} was given away by a withdrawal: reinstate the entrant to have it played")]
    GivenAway(Number),
    #[error("match {0} is done, so it needs no court")]
    Done(Number),
    #[error(
        "played matches depend on this result ({}): set cascade to clear them too",
        list(.0)
    )]
    PlayedSince(Vec<Number>),
    #[error(
        "the list of entrants is fixed by the first result or point: withdraw or rename instead"
    )]
    EntrantsFixed,
    #[error("the draw is paused, so no match starts: let it go on first")]
    Paused,
    #[error("\"{0}\" is closed: open it first")]
    CourtClosed(Name),
    #[error("an entrant of match {number} is playing match {other}: wait for that to end")]
    EntrantBusy { number: Number, other: Number },
}

/// "3", "3 and 5", "3, 5 and 8".
fn list(items: &[impl ToString]) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
