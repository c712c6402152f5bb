//! What a plan must satisfy, stated pair by pair and minute by minute, with none of the planner's code.

use super::{Booking, Job, Minutes, Plan, Problem, State, Unplaced, Window};

/// Everything that is wrong with a plan.
pub(super) fn faults(problem: &Problem, plan: &Plan) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, (job, booking)) in problem.jobs.iter().zip(&plan.bookings).enumerate() {
        let feeders_booked = job
            .feeders
            .iter()
            .all(|&feeder| plan.bookings[feeder].is_ok());
        let fault = match (job.state, *booking) {
            (State::Playing(at), booking) => (booking != Ok(at)).then_some("is in play"),
            (_, Err(Unplaced::Feeder)) => feeders_booked.then_some("has its feeders"),
            (_, Err(Unplaced::NoRoom)) => (!feeders_booked).then_some("lacks a feeder"),
            (State::Pinned(pin), Ok(at)) if at.court != pin.court || at.start < pin.start => {
                Some("left its pin")
            }
            (_, Ok(at)) if is_fixed(job, at) => too_early(problem, plan, job, at),
            (_, Ok(at)) => obstacle(problem, plan, index, at),
        };
        faults.extend(fault.map(|fault| format!("job {index} {fault}: {booking:?}")));
    }
    let ends = problem.jobs.iter().zip(&plan.bookings);
    let ends = ends.filter_map(|(job, booking)| Some(booking.ok()?.start + job.length));
    if plan.bookings.len() != problem.jobs.len() || plan.end != ends.fold(problem.now, Minutes::max)
    {
        faults.push("the plan does not match its jobs".to_owned());
    }
    faults
}

/// Why a job cannot be at a place, while the others are where the plan has them.
pub(super) fn obstacle(
    problem: &Problem,
    plan: &Plan,
    index: usize,
    at: Booking,
) -> Option<&'static str> {
    let job = &problem.jobs[index];
    for minute in at.start..at.start + job.length {
        let within = |windows: &[Window]| {
            windows
                .iter()
                .any(|window| (window.start..window.end).contains(&minute))
        };
        if !problem.hours.is_empty() && !within(&problem.hours) {
            return Some("is outside the hours");
        } else if within(&problem.courts[at.court].closed) {
            return Some("is on a closed court");
        } else if job
            .people
            .iter()
            .any(|&person| within(&problem.people[person]))
        {
            return Some("has someone who is away");
        }
    }
    for (number, (other, booking)) in problem.jobs.iter().zip(&plan.bookings).enumerate() {
        let Some(there) = booking.ok().filter(|_| number != index) else {
            continue;
        };
        let closer_than = |gap| {
            at.start < there.start + other.length + gap && there.start < at.start + job.length + gap
        };
        let may_share = job.bracket.is_none() || job.bracket != other.bracket;
        if there.court == at.court && closer_than(0) {
            return Some("shares a court");
        } else if may_share
            && closer_than(problem.rest)
            && job
                .people
                .iter()
                .any(|person| other.people.contains(person))
        {
            return Some("leaves someone no rest");
        }
    }
    (at.start < job.not_before)
        .then_some("breaks a promise")
        .or(too_early(problem, plan, job, at))
}

fn too_early(problem: &Problem, plan: &Plan, job: &Job, at: Booking) -> Option<&'static str> {
    let is_done = |&feeder: &usize| {
        plan.bookings[feeder].is_ok_and(|before| {
            before.start + problem.jobs[feeder].length + problem.rest <= at.start
        })
    };
    (at.start < problem.now || !job.feeders.iter().all(is_done)).then_some("starts too early")
}

fn is_fixed(job: &Job, at: Booking) -> bool {
    job.state == State::Pinned(at)
}
