//! The commands that shape the whole order of play: hours, rest, absences, courts and replanning.

use jiff::tz::TimeZone;
use prost_types::Timestamp;
use tonic::Status;
use umpire_proto::draw::v1::{Day, Draw, Period};

use super::{
    clock::Clock,
    desk::{Desk, Target, send},
    mistake, names, show,
    text::Wording,
    timetable,
};
use crate::terminal::{Client, Screen, loosely, safe};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Set the days and hours of play, or the rest, and plan afresh
    #[command(group = clap::ArgGroup::new("any").args(["day", "start", "rest", "time_zone"]).required(true).multiple(true))]
    Schedule {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        hours: Hours,
    },
    /// Plan the matches to come afresh, keeping pins and promised times
    Replan {
        #[command(flatten)]
        target: Target,
    },
    /// Say when a person or a court is unavailable
    Unavailable {
        #[command(flatten)]
        target: Target,
        /// The person or the court
        name: String,
        /// Such as "until 12:00", "from sun 16:00", "sat 12:00-14:00" or sun
        #[arg(required_unless_present = "clear")]
        when: Vec<String>,
        /// Forget the times that were given before
        #[arg(long)]
        clear: bool,
    },
    /// Add, close or open a court
    Court {
        #[command(flatten)]
        target: Target,
        #[arg(value_enum, value_parser = loosely::<CourtAction>())]
        action: CourtAction,
        /// The court's name
        name: String,
    },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum CourtAction {
    Add,
    /// It finishes its match, and takes no other
    Close,
    Open,
}

#[derive(clap::Args)]
pub(super) struct Hours {
    /// A day and its hours, such as "sat 9:00-18:00" or "2027-06-12 9:00-18:00"; repeat it for each
    #[arg(long, value_name = "HOURS")]
    day: Vec<String>,

    /// When play starts, such as "sat 9:00". With no --day, it then runs on without a break
    #[arg(long, value_name = "TIME")]
    start: Option<String>,

    /// The least time between two matches of one person [default: 0]
    #[arg(long, value_name = "MINUTES")]
    rest: Option<u32>,

    /// The venue's time zone, such as Europe/London [default: this machine's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
}

/// The four settings as the server takes them, and the clock that goes with them.
pub(super) struct Schedule {
    pub(super) start_time: Option<Timestamp>,
    pub(super) days: Vec<Day>,
    pub(super) time_zone: String,
    pub(super) rest_minutes: u32,
    pub(super) clock: Clock,
}

impl Hours {
    pub(super) fn are_given(&self) -> bool {
        !self.day.is_empty()
            || self.start.is_some()
            || self.rest.is_some()
            || self.time_zone.is_some()
    }

    /// The draw's settings, with these in place of those that they give.
    pub(super) fn over(&self, draw: &Draw) -> Result<Schedule, Status> {
        let zone = match self
            .time_zone
            .as_ref()
            .or(Some(&draw.time_zone).filter(|name| !name.is_empty()))
        {
            Some(name) => TimeZone::get(name).map_err(|_| {
                mistake(format_args!(
                    "{name:?} is not a time zone: give one such as Europe/London"
                ))
            })?,
            None => TimeZone::system(),
        };
        let time_zone = zone.iana_name().unwrap_or_default().to_owned();
        let clock = Clock::new(zone).starting(draw.start_time);

        let mut days = Vec::<Day>::new();
        for typed in &self.day {
            // A weekday is the next one after the day before it, so "sat" and "sun" make one weekend.
            let since = days.last().map_or(draw.start_time, |day| day.start_time);
            days.push(clock.clone().starting(since).day(typed)?);
        }
        let first_day = days
            .iter()
            .filter_map(|day| day.start_time)
            .min_by_key(|start| start.seconds);
        let start_time = match (&self.start, first_day) {
            (Some(typed), _) => Some(
                clock
                    .clone()
                    .starting(first_day.or(draw.start_time))
                    .time(typed)?,
            ),
            (None, first_day) => first_day.or(draw.start_time),
        };
        if days.is_empty() {
            let kept = draw.days.iter().map(|day| match self.time_zone {
                // The days keep their hours on the clock, and move to the new zone.
                Some(_) => Day {
                    start_time: None,
                    end_time: None,
                    ..day.clone()
                },
                None => Day {
                    start_time: day.start_time,
                    end_time: day.end_time,
                    ..Day::default()
                },
            });
            days = kept.collect();
        }
        let follows_the_days = self.start.is_none() && self.time_zone.is_some() && !days.is_empty();
        Ok(Schedule {
            start_time: start_time.filter(|_| !follows_the_days),
            days,
            time_zone,
            rest_minutes: self.rest.unwrap_or(draw.rest_minutes),
            clock: clock.starting(start_time),
        })
    }
}

impl Command {
    pub(super) async fn run(self, client: &Client, screen: Screen) -> anyhow::Result<()> {
        match self {
            Self::Schedule { target, hours } => {
                let desk = target.open(client, screen).await?;
                let Schedule {
                    start_time,
                    days,
                    time_zone,
                    rest_minutes,
                    ..
                } = hours.over(&desk.draw)?;
                let after = send!(
                    desk,
                    set_schedule,
                    SetScheduleRequest {
                        start_time,
                        days,
                        time_zone,
                        rest_minutes
                    }
                );
                screen.line(show::plan(&after, false))
            }
            Self::Replan { target } => {
                let desk = target.open(client, screen).await?;
                screen.line(show::plan(&send!(desk, replan, ReplanRequest {}), false))
            }
            Self::Unavailable {
                target,
                name,
                when,
                clear,
            } => unavailable(&target.open(client, screen).await?, &name, &when, clear).await,
            Self::Court {
                target,
                action,
                name,
            } => {
                let desk = target.open(client, screen).await?;
                if action == CourtAction::Add {
                    let after = send!(
                        desk,
                        add_court,
                        AddCourtRequest {
                            court: name.clone()
                        }
                    );
                    return desk.confirm(format!("{} is open.", safe(&name)), &after);
                }
                let (court, open) = (
                    names::court(&desk.draw, &name)?,
                    action == CourtAction::Open,
                );
                let line = format!(
                    "{} is {}.",
                    safe(&court),
                    if open { "open" } else { "closed" }
                );
                desk.confirm(
                    line,
                    &send!(desk, set_court_open, SetCourtOpenRequest { court, open }),
                )
            }
        }
    }
}

/// The server replaces all that it knew of a person or a court, so the earlier times are sent again.
async fn unavailable(desk: &Desk, typed: &str, when: &[String], clear: bool) -> anyhow::Result<()> {
    let draw = &desk.draw;
    let court = draw
        .courts
        .iter()
        .find(|court| names::same(&court.name, typed));
    let (name, mut not_before, mut periods): (_, _, Vec<Period>) = match court {
        Some(court) => (court.name.clone(), None, court.unavailable.clone()),
        None => {
            let name = names::person(draw, typed)?;
            let known = draw
                .people
                .iter()
                .find(|person| names::same(&person.name, &name));
            let known = known.cloned().unwrap_or_default();
            (name, known.not_before, known.unavailable)
        }
    };
    if clear {
        (not_before, periods) = (None, Vec::new());
    }
    // The words are one stretch of time, so that it needs no quotes.
    if !when.is_empty() {
        let period = desk.clock.period(&when.join(" "))?;
        periods.retain(|known| *known != period);
        periods.push(period);
    }
    let (person, court) = if court.is_some() {
        (String::new(), name.clone())
    } else {
        (name.clone(), String::new())
    };
    let after = send!(
        desk,
        set_availability,
        SetAvailabilityRequest {
            person,
            court,
            not_before,
            unavailable: periods.clone(),
        }
    );
    let line = timetable::absence(&Wording::of(&after), &name, not_before, &periods);
    desk.confirm(
        line.unwrap_or_else(|| format!("{} is available at all times.", safe(&name))),
        &after,
    )
}
