//! Hours, absences and timings as they are stored.

use umpire_proto::draw::stored::v1 as stored;

use crate::rules::{Anchor, Availability, Period, Schedule, Suspension, Timing};

pub(super) fn schedule(schedule: Schedule) -> stored::Schedule {
    stored::Schedule {
        start: schedule.start.map(|it| it.0),
        days: periods(&schedule.days),
        time_zone: schedule.time_zone,
        rest_minutes: schedule.rest_minutes,
    }
}

pub(super) fn availability(availability: &Availability) -> Option<stored::Availability> {
    (*availability != Availability::default()).then(|| stored::Availability {
        not_before: availability.not_before.map(|it| it.0),
        unavailable: periods(&availability.unavailable),
    })
}

pub(super) fn timing(timing: Timing) -> stored::Timing {
    let anchor = match timing.anchor {
        Anchor::Free => stored::Anchor::Unspecified,
        Anchor::Moved => stored::Anchor::Moved,
        Anchor::Pinned => stored::Anchor::Pinned,
        Anchor::Forced => stored::Anchor::Forced,
    };
    stored::Timing {
        planned: timing.planned.map(|it| it.0),
        court: timing.booking.map_or(0, |it| it.court.0),
        start: timing.booking.map_or(0, |it| it.start.0),
        length: timing.booking.map_or(0, |it| it.end - it.start),
        anchor: anchor.into(),
        not_before: timing.not_before.map(|it| it.0),
        held: timing.held,
        percent_left: timing.percent_left,
    }
}

pub(super) fn suspension(suspension: Suspension) -> stored::Suspension {
    stored::Suspension {
        since: suspension.since.0,
        until: suspension.until.map(|it| it.0),
        reason: suspension.reason,
        allowed_for: suspension.allowed_for.0,
    }
}

fn periods(periods: &[Period]) -> Vec<stored::Period> {
    let period = |it: &Period| stored::Period {
        start: it.start.0,
        end: it.end.0,
    };
    periods.iter().map(period).collect()
}
