//! Stored hours, absences and timings.

use umpire_proto::draw::stored::v1 as stored;

use super::given;
use crate::rules::{
    Anchor, Availability, Booking, CourtId, Period, Schedule, Suspension, Time, Timing,
};

pub(super) fn schedule(schedule: stored::Schedule) -> Schedule {
    Schedule {
        start: schedule.start.map(Time),
        days: periods(schedule.days),
        time_zone: schedule.time_zone,
        rest_minutes: schedule.rest_minutes,
    }
}

pub(super) fn availability(availability: Option<stored::Availability>) -> Availability {
    let availability = availability.unwrap_or_default();
    Availability {
        not_before: availability.not_before.map(Time),
        unavailable: periods(availability.unavailable),
    }
}

pub(super) fn timing(timing: stored::Timing) -> Timing {
    Timing {
        planned: timing.planned.map(Time),
        booking: given(timing.court).map(|court| Booking {
            court: CourtId(court),
            start: Time(timing.start),
            end: Time(timing.start) + timing.length,
        }),
        anchor: match timing.anchor() {
            stored::Anchor::Unspecified => Anchor::Free,
            stored::Anchor::Moved => Anchor::Moved,
            stored::Anchor::Pinned => Anchor::Pinned,
            stored::Anchor::Forced => Anchor::Forced,
        },
        not_before: timing.not_before.map(Time),
        held: timing.held,
        percent_left: timing.percent_left,
    }
}

pub(super) fn suspension(suspension: stored::Suspension) -> Suspension {
    Suspension {
        since: Time(suspension.since),
        until: suspension.until.map(Time),
        reason: suspension.reason,
        allowed_for: Time(suspension.allowed_for),
    }
}

fn periods(periods: Vec<stored::Period>) -> Vec<Period> {
    let period = |it: stored::Period| Period {
        start: Time(it.start),
        end: Time(it.end),
    };
    periods.into_iter().map(period).collect()
}
