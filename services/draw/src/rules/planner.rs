//! Plans an order of play: a court and a time for each match, which hold whoever wins.
//!
//! The planner knows nothing of draws or clocks. Time is whole minutes from any origin, a match is a
//! [`Job`], and jobs, people and courts are known by their indices.
//!
//! `model` restates a [`Problem`] as calendars. `pass` takes the jobs in some order, and puts each
//! at the first time that is free. `search` looks for the order that ends soonest, and `courts`
//! then names a court for each job.

mod calendar;
mod clashes;
mod courts;
mod model;
mod pass;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use self::clashes::{Clash, clashes};
use self::{
    model::{Courts, Model},
    pass::Pass,
};

/// The steps that a plan is usually given: about a second of one core, whatever its size.
pub(crate) const EFFORT: u64 = 300_000_000;

pub(crate) type Minutes = u32;

/// From `start` up to, but not including, `end`. The windows of a list may overlap, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) start: Minutes,
    pub(crate) end: Minutes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Booking {
    pub(crate) court: usize,
    pub(crate) start: Minutes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Problem {
    /// Only a job that is already in play starts before this.
    pub(crate) now: Minutes,
    /// The least time between two jobs of one person, and between a job and its feeders.
    pub(crate) rest: Minutes,
    /// The hours of play. With none, time runs on without a break.
    pub(crate) hours: Vec<Window>,
    pub(crate) courts: Vec<Court>,
    /// For each person, when they cannot play.
    pub(crate) people: Vec<Vec<Window>>,
    pub(crate) jobs: Vec<Job>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Court {
    pub(crate) closed: Vec<Window>,
}

/// A match that is in play, or still to be played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Job {
    /// For a job in play, this is an estimate of its whole length, not of what is left.
    pub(crate) length: Minutes,
    /// The jobs whose results decide who is in this one.
    pub(crate) feeders: Vec<usize>,
    /// Everyone who could be in it.
    pub(crate) people: Vec<usize>,
    /// Jobs of one bracket are kept apart only by their feeders. A final and a match for third
    /// place list the same four people, yet nobody can be in both, so they may be played together.
    pub(crate) bracket: Option<usize>,
    pub(crate) not_before: Minutes,
    pub(crate) state: State,
    /// Its place in the plan so far.
    pub(crate) planned: Option<Booking>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    #[default]
    Free,
    /// It stays here, even over a clash, and the other jobs go round it. If its time has passed, or
    /// its feeders or the job in play on its court end too late, it keeps only its court.
    Pinned(Booking),
    Playing(Booking),
}

/// Why a job has no booking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unplaced {
    /// No court is free for long enough while all of its people can play.
    NoRoom,
    /// One of its feeders has no booking.
    Feeder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// In the order of the problem's jobs.
    pub(crate) bookings: Vec<Result<Booking, Unplaced>>,
    /// When the last booked job ends, or now if that is later.
    pub(crate) end: Minutes,
}

/// Searches for the plan that books the most jobs, keeps its pins, and then ends soonest.
///
/// The same problem and `steps` always give the same plan. Once `stop` returns true, the search
/// ends with the best plan that it has found.
pub(crate) fn plan(problem: &Problem, steps: u64, stop: &dyn Fn() -> bool) -> Plan {
    let model = Model::new(problem, Courts::Pooled, &[]);
    let order = search::best_order(&model, planned_order(problem), steps, stop);
    book(problem, Courts::Pooled, &order)
}

/// Keeps the order of the `planned` starts, and moves each job to the first time that is now free.
/// Jobs that were not planned come last, or fill gaps. There is no search.
///
/// A job changes its court only if it would be late there, and another is free well before it.
pub(crate) fn retime(problem: &Problem) -> Plan {
    book(problem, Courts::Kept, &planned_order(problem))
}

fn planned_order(problem: &Problem) -> Vec<usize> {
    let mut order: Vec<_> = (0..problem.jobs.len()).collect();
    order.sort_by_key(|&index| match &problem.jobs[index] {
        Job {
            state: State::Pinned(at) | State::Playing(at),
            ..
        } => at.start,
        job => job.planned.map_or(Minutes::MAX, |at| at.start),
    });
    order
}

/// Books the jobs in this order. A pin that its feeders make late gives up its time, which frees
/// that time for others, so the jobs are then booked again.
fn book(problem: &Problem, courts: Courts, order: &[usize]) -> Plan {
    let mut late_pins = Vec::new();
    loop {
        let model = Model::new(problem, courts, &late_pins);
        let mut pass = Pass::new(&model);
        pass.forward(order);
        if pass.late_pins.is_empty() {
            return courts::assign(problem, &model, &pass);
        }
        late_pins.extend(pass.late_pins);
    }
}
