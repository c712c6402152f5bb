//! Times, and the hours in which a draw is played.

use std::ops::{Add, Sub};

use jiff::{Timestamp, tz::TimeZone};

/// Milliseconds since 1970 began in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub i64);

impl Time {
    pub(crate) const MINUTE: i64 = 60_000;
    /// The end of what has no end. It is in the year 2200, and no later time is accepted.
    pub(crate) const NEVER: Self = Self(7_258_118_400_000);

    pub(crate) fn plus_minutes(self, minutes: u32) -> Self {
        self + i64::from(minutes) * Self::MINUTE
    }
}

impl Add<i64> for Time {
    type Output = Self;

    fn add(self, milliseconds: i64) -> Self {
        Self(self.0.saturating_add(milliseconds))
    }
}

impl Sub for Time {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }
}

/// From `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Period {
    pub start: Time,
    pub end: Time,
}

impl Period {
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// When a person or a court is unavailable.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Availability {
    pub not_before: Option<Time>,
    pub unavailable: Vec<Period>,
}

impl Availability {
    pub(crate) fn absences(&self) -> impl Iterator<Item = Period> {
        let start = Time::default();
        let early = self.not_before.map(|end| Period { start, end });
        early.into_iter().chain(self.unavailable.iter().copied())
    }

    pub(super) fn is_always(&self) -> bool {
        self.absences().next().is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Schedule {
    /// With none there is no order of play, and matches are called at once.
    pub start: Option<Time>,
    /// In order, and apart. With none, time runs on without a break.
    pub days: Vec<Period>,
    /// An IANA name; empty if none was given.
    pub time_zone: String,
    pub rest_minutes: u32,
}

impl Schedule {
    /// When the last day's play has to be over.
    pub(crate) fn close(&self) -> Option<Time> {
        self.days.last().map(|day| day.end)
    }

    /// When the day that `time` belongs to opens.
    pub(super) fn opening_before(&self, time: Time) -> Option<Time> {
        let opened = self.days.iter().rfind(|day| day.start <= time);
        opened.map(|day| day.start)
    }

    /// Plans count whole minutes from the start. This is the last of those at or before `time`.
    pub(super) fn round_down(&self, time: Time) -> Time {
        time + -(time - self.start.unwrap_or_default()).rem_euclid(Time::MINUTE)
    }

    pub(super) fn round_up(&self, time: Time) -> Time {
        self.round_down(time + (Time::MINUTE - 1))
    }

    /// `time` as the venue's clock shows it, in a `strftime` format.
    pub(crate) fn written(&self, time: Time, format: &str) -> String {
        let zone = TimeZone::get(&self.time_zone).unwrap_or(TimeZone::UTC);
        let instant = Timestamp::from_millisecond(time.0).unwrap_or_default();
        zone.to_datetime(instant).strftime(format).to_string()
    }

    /// `time` for a sentence, such as "Saturday 14:30".
    pub(crate) fn in_words(&self, time: Time) -> String {
        match self.time_zone.as_str() {
            _ if time >= Time::NEVER => "further notice".into(),
            "" => self.written(time, "%A %H:%M UTC"),
            _ => self.written(time, "%A %H:%M"),
        }
    }
}
