//! What keeps a ready match from starting on a court at some time.

use std::collections::BTreeMap;

use super::{Anchor, Booking, CourtId, Draw, Number, Period, Time, people::PersonId};

/// What does not depend on the match is worked out once, since a command asks about many.
pub(super) struct Obstacles<'a> {
    draw: &'a Draw,
    /// The people who are still resting, and until when.
    resting: BTreeMap<PersonId, Time>,
    /// The pinned matches that are still to start on time.
    pins: Vec<(Number, Booking)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Obstacle {
    pub cause: Cause,
    /// When it is out of the way.
    pub until: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    NotStarted,
    Suspended,
    OutsideHours,
    Promised,
    Resting(PersonId),
    Unavailable(PersonId),
    CourtUnavailable(CourtId),
    /// It would not be over before this pinned match needs its court or one of its players.
    Pin(Number),
}

impl<'a> Obstacles<'a> {
    pub(super) fn new(draw: &'a Draw, now: Time) -> Self {
        let mut resting = BTreeMap::new();
        let rest = draw.schedule.rest_minutes;
        for number in draw.numbers().take_while(|_| rest > 0) {
            let rested = draw[number].ended.map(|ended| ended.plus_minutes(rest));
            if let Some(rested) = rested.filter(|&rested| rested > now) {
                for person in draw.people_in(number) {
                    let latest = resting.entry(person).or_insert(rested);
                    *latest = rested.max(*latest);
                }
            }
        }
        let pins = (draw.timings())
            .filter(|&(number, it)| it.is_pinned() && !it.held && !draw[number].is_playing())
            .filter_map(|(number, it)| {
                let on_time = |at: &Booking| Some(at.start) == it.planned && at.start > now;
                Some((number, it.booking.filter(on_time)?))
            })
            .collect();
        Self {
            draw,
            resting,
            pins,
        }
    }

    pub(super) fn rested_at(&self, person: PersonId) -> Option<Time> {
        self.resting.get(&person).copied()
    }

    /// All that is in the way of a match that would start at `time`, on `court` if one is given.
    pub(super) fn to(&self, number: Number, court: Option<CourtId>, time: Time) -> Vec<Obstacle> {
        let (draw, span) = (self.draw, self.span(number, time));
        let mut found = Vec::new();
        let mut note = |cause, until: Option<Time>| {
            found.extend(
                until
                    .filter(|&it| it > time)
                    .map(|until| Obstacle { cause, until }),
            );
        };
        note(Cause::NotStarted, draw.schedule.start);
        let suspension = draw.suspension();
        note(
            Cause::Suspended,
            suspension.map(|it| it.until.unwrap_or(Time::NEVER)),
        );
        note(Cause::OutsideHours, self.next_opening(span));
        note(Cause::Promised, draw.timing(number).not_before);
        for person in draw.people_in(number) {
            note(Cause::Resting(person), self.rested_at(person));
            for absence in draw.people.availability(person).absences() {
                note(
                    Cause::Unavailable(person),
                    absence.overlaps(span).then_some(absence.end),
                );
            }
        }
        if let Some(court) = court {
            for absence in draw.court(court).availability.absences() {
                note(
                    Cause::CourtUnavailable(court),
                    absence.overlaps(span).then_some(absence.end),
                );
            }
        }
        for &(
            pinned,
            Booking {
                court: its,
                start,
                end,
            },
        ) in &self.pins
        {
            let rested = Period {
                end: span.end.plus_minutes(draw.schedule.rest_minutes),
                ..span
            };
            let taken = Period { start, end };
            let clashes = (court == Some(its) && span.overlaps(taken))
                || (rested.overlaps(taken) && draw.share_a_person(number, pinned));
            note(
                Cause::Pin(pinned),
                (clashes && pinned != number).then_some(end),
            );
        }
        found
    }

    /// The first time from `time` on at which a match can be called without the organiser's say.
    pub(super) fn first_call(&self, number: Number, court: Option<CourtId>, time: Time) -> Time {
        let timing = self.draw.timing(number);
        let pinned_to = timing
            .booking
            .filter(|_| timing.is_pinned())
            .map(|it| it.court);
        if pinned_to
            .zip(court)
            .is_some_and(|(own, court)| own != court)
        {
            return Time::NEVER;
        }
        let is_waived = |cause| match cause {
            Cause::Suspended | Cause::Resting(_) | Cause::Promised => false,
            _ => timing.anchor == Anchor::Forced,
        };
        let mut time = self
            .draw
            .earliest_call(number)
            .map_or(time, |it| it.max(time));
        while time < Time::NEVER {
            let obstacles = self.to(number, court, time).into_iter();
            match obstacles
                .filter(|it| !is_waived(it.cause))
                .map(|it| it.until)
                .max()
            {
                Some(until) => time = until,
                None => return time,
            }
        }
        Time::NEVER
    }

    /// An obstacle as part of a sentence.
    pub(super) fn in_words(&self, Obstacle { cause, until }: Obstacle) -> String {
        let (draw, when) = (self.draw, self.draw.schedule.in_words(until));
        match cause {
            Cause::NotStarted => format!("play does not start until {when}"),
            Cause::Suspended => format!("play is suspended until {when}"),
            Cause::OutsideHours => "it would be played outside the hours of play".into(),
            Cause::Promised => format!("its players were told \"not before {when}\""),
            Cause::Resting(who) => format!("{} is resting until {when}", draw.people.name(who)),
            Cause::Unavailable(who) => {
                format!("{} cannot play until {when}", draw.people.name(who))
            }
            Cause::CourtUnavailable(court) => {
                format!("\"{}\" is unavailable until {when}", draw.court(court).name)
            }
            Cause::Pin(other) => format!("it would hold up match {other}, which is pinned"),
        }
    }

    /// The time that a match would take. Its end is rounded down as a plan's is, so a match that
    /// just fits is not put off because it is called some seconds late.
    fn span(&self, number: Number, start: Time) -> Period {
        let end = (self.draw.schedule.round_down(start)).plus_minutes(self.draw.minutes(number));
        Period { start, end }
    }

    /// When play can next start, if `span` is not in the hours. On the last day a match only has to
    /// start in them, since there is no other day to put it off to.
    fn next_opening(&self, span: Period) -> Option<Time> {
        let days = &self.draw.schedule.days;
        let last = days.last()?;
        let fits = |day: &Period| span.end <= day.end || (day == last && span.start < day.end);
        if days.iter().any(|day| day.start <= span.start && fits(day)) {
            return None;
        }
        let next = days.iter().find(|day| day.start > span.start);
        Some(next.map_or(Time::NEVER, |day| day.start))
    }
}
