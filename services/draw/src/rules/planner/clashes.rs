//! What a job would run into if the organiser put it somewhere by hand.

use std::{collections::BTreeSet, ops::Range};

use super::{
    Booking, Plan, Problem, Window,
    calendar::{self, Time},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clash {
    /// Another job is too close for this person, who could be in both. With no person, the other
    /// job has the court.
    Job {
        job: usize,
        person: Option<usize>,
    },
    /// This feeder has no booking, or ends too late to leave the rest.
    Feeder(usize),
    /// This person cannot play then.
    Unavailable(usize),
    CourtClosed,
    OutsideHours,
    NotBefore,
}

/// All that is wrong with playing a job `at` a place, if the other jobs stay where `plan` has them.
pub(crate) fn clashes(problem: &Problem, plan: &Plan, job: usize, at: Booking) -> Vec<Clash> {
    let span =
        |job: usize, at: Booking| at.start.into()..Time::from(at.start) + problem.jobs[job].time();
    let (moved, wanted, rest) = (&problem.jobs[job], span(job, at), Time::from(problem.rest));
    let overlaps = |other: Range<Time>| other.start.max(wanted.start) < other.end.min(wanted.end);
    let any_overlaps = |windows: &[Window]| windows.iter().map(Window::span).any(overlaps);
    let people: BTreeSet<_> = moved.people.iter().copied().collect();

    let mut clashes = Vec::new();
    for (index, other) in problem
        .jobs
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != job)
    {
        let booked = plan.bookings[index]
            .ok()
            .map(|at| (at.court, span(index, at)));
        let is_feeder = moved.feeders.contains(&index);
        if is_feeder
            && booked
                .as_ref()
                .is_none_or(|(_, span)| span.end + rest > wanted.start)
        {
            clashes.push(Clash::Feeder(index));
        }
        let Some((court, span)) = booked else {
            continue;
        };
        let apart = is_feeder || (moved.bracket.is_some() && moved.bracket == other.bracket);
        if !apart
            && overlaps(span.start - rest..span.end + rest)
            && let Some(&person) = other.people.iter().find(|person| people.contains(person))
        {
            clashes.push(Clash::Job {
                job: index,
                person: Some(person),
            });
        }
        if court == at.court && overlaps(span) {
            clashes.push(Clash::Job {
                job: index,
                person: None,
            });
        }
    }
    let away = people
        .into_iter()
        .filter(|&person| any_overlaps(&problem.people[person]));
    clashes.extend(away.map(Clash::Unavailable));
    if problem
        .courts
        .get(at.court)
        .is_some_and(|court| any_overlaps(&court.closed))
    {
        clashes.push(Clash::CourtClosed);
    }
    if calendar::outside(&problem.hours).into_iter().any(overlaps) {
        clashes.push(Clash::OutsideHours);
    }
    if at.start < moved.not_before {
        clashes.push(Clash::NotBefore);
    }
    clashes
}
