//! Pins that were possible when they were made, and no longer are.
//!
//! The planner keeps a pin whatever it clashes with. But hours, lengths, absences and entrants can
//! all change afterwards, and the organiser has been told of no such clash.

use crate::rules::planner::{Booking, Job, Minutes, Problem, State, Window};

/// Frees the pinned jobs that clash and `can_give_way`. Of two pins that clash, the later goes.
pub(super) fn release_impossible(problem: &mut Problem, can_give_way: impl Fn(usize) -> bool) {
    let (mut firm, mut pins) = (Vec::new(), Vec::new());
    for (index, job) in problem.jobs.iter().enumerate() {
        match job.state {
            // The planner itself finds a new time for a pin that has passed.
            State::Pinned(at) if at.start < problem.now => {}
            State::Pinned(at) if can_give_way(index) => pins.push((index, at)),
            State::Pinned(at) | State::Playing(at) => firm.push((index, at)),
            _ => {}
        }
    }
    pins.sort_by_key(|(_, at)| at.start);
    for (index, at) in pins {
        let job = &problem.jobs[index];
        let is_clear = |&(other, its): &(usize, Booking)| {
            !clash(problem.rest, (job, at), (&problem.jobs[other], its))
        };
        if is_available(problem, job, at) && firm.iter().all(is_clear) {
            firm.push((index, at));
        } else {
            problem.jobs[index].state = State::Free;
        }
    }
}

/// Whether it is in the hours, and the court and everyone who could be in it are available.
fn is_available(problem: &Problem, job: &Job, at: Booking) -> bool {
    let end = at.start + job.length;
    let holds = |hours: &Window| hours.start <= at.start && end <= hours.end;
    let people = job
        .people
        .iter()
        .flat_map(|&person| &problem.people[person]);
    let mut absences = people.chain(&problem.courts[at.court].closed);
    (problem.hours.is_empty() || problem.hours.iter().any(holds))
        && absences.all(|away| away.end <= at.start || end <= away.start)
}

fn clash(rest: Minutes, (one, here): (&Job, Booking), (other, there): (&Job, Booking)) -> bool {
    let are_within = |gap: Minutes| {
        here.start < there.start + other.length + gap && there.start < here.start + one.length + gap
    };
    let may_share = || {
        (one.bracket.is_none() || one.bracket != other.bracket)
            && one
                .people
                .iter()
                .any(|it| other.people.binary_search(it).is_ok())
    };
    (here.court == there.court && are_within(0)) || (are_within(rest) && may_share())
}
