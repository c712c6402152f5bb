//! The commands of the day: placing and calling single matches, stopping play, and notices.

use prost_types::Timestamp;
use tonic::Status;

use super::{
    desk::{Desk, Target, send},
    names,
};
use crate::terminal::{Client, Screen};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Call a ready match to a court now, also while the draw is paused
    Call {
        #[command(flatten)]
        which: Which,
        /// The court [default: its planned one if that is free, or else the first that is]
        #[arg(long)]
        court: Option<String>,
        /// Go ahead in spite of a clash
        #[arg(long)]
        force: bool,
    },
    /// Keep a match from being called
    Hold {
        #[command(flatten)]
        which: Which,
        /// Let it be called again
        #[arg(long)]
        release: bool,
    },
    /// Move a match to another court or time
    #[command(group = clap::ArgGroup::new("any").args(["court", "at"]).required(true).multiple(true))]
    Move {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        place: Place,
    },
    /// Keep a match on its court and time, and plan the others around it
    Pin {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        place: Place,
        /// Let it move again
        #[arg(long, conflicts_with_all = ["court", "at"])]
        release: bool,
    },
    /// Promise that a match is not called before a time
    NotBefore {
        #[command(flatten)]
        which: Which,
        /// Such as 14:00, which is on the match's own day, or "sun 14:00"
        #[arg(required_unless_present = "clear")]
        time: Vec<String>,
        /// Take the promise back
        #[arg(long, conflicts_with = "time")]
        clear: bool,
        /// Go ahead in spite of a clash
        #[arg(long)]
        force: bool,
    },
    /// Stop play on every court, and shift the order of play
    Suspend {
        #[command(flatten)]
        target: Target,
        /// When play goes on by itself [default: at `umpire draw resume`]
        #[arg(long, value_name = "TIME")]
        until: Option<String>,
        /// Why, such as Rain
        #[arg(long)]
        reason: Option<String>,
    },
    /// Call no more matches, but let those in play go on
    Pause {
        #[command(flatten)]
        target: Target,
    },
    /// End a suspension, or else a pause
    Resume {
        #[command(flatten)]
        target: Target,
    },
    /// Post a notice on every screen
    Notice {
        #[command(flatten)]
        target: Target,
        /// What it says
        #[arg(required_unless_present = "remove")]
        text: Vec<String>,
        /// Take down the notice with this number
        #[arg(long, value_name = "NUMBER", conflicts_with = "text")]
        remove: Option<u32>,
    },
}

#[derive(clap::Args)]
pub(super) struct Which {
    #[command(flatten)]
    target: Target,

    /// The match's number
    #[arg(value_name = "MATCH")]
    number: u32,
}

#[derive(clap::Args)]
pub(super) struct Place {
    /// The court, by its name or a word of it
    #[arg(long)]
    court: Option<String>,

    /// The time, such as 14:00, which is on the match's own day, or "sun 14:00"
    #[arg(long, value_name = "TIME")]
    at: Option<String>,

    /// Go ahead in spite of a clash
    #[arg(long)]
    force: bool,
}

impl Command {
    pub(super) async fn run(self, client: &Client, screen: Screen) -> anyhow::Result<()> {
        match self {
            Self::Call {
                which: Which { target, number },
                court,
                force,
            } => {
                let desk = target.open(client, screen).await?;
                let court = court_named(&desk, court)?;
                desk.tell_of(
                    number,
                    &send!(
                        desk,
                        call_match,
                        CallMatchRequest {
                            r#match: number,
                            court,
                            force
                        }
                    ),
                )
            }
            Self::Hold {
                which: Which { target, number },
                release,
            } => {
                let desk = target.open(client, screen).await?;
                desk.tell_of(
                    number,
                    &send!(
                        desk,
                        hold_match,
                        HoldMatchRequest {
                            r#match: number,
                            held: !release
                        }
                    ),
                )
            }
            Self::Move {
                which: Which { target, number },
                place,
            } => {
                place
                    .put(&target.open(client, screen).await?, number, None)
                    .await
            }
            Self::Pin {
                which: Which { target, number },
                place,
                release,
            } => {
                place
                    .put(&target.open(client, screen).await?, number, Some(!release))
                    .await
            }
            Self::NotBefore {
                which: Which { target, number },
                time,
                clear,
                force,
            } => {
                let desk = target.open(client, screen).await?;
                let after = send!(
                    desk,
                    schedule_match,
                    ScheduleMatchRequest {
                        r#match: number,
                        not_before: time_for(&desk, number, (!clear).then(|| time.join(" ")))?,
                        clear_not_before: clear,
                        force,
                    }
                );
                desk.tell_of(number, &after)
            }
            Self::Suspend {
                target,
                until,
                reason,
            } => {
                let desk = target.open(client, screen).await?;
                let until = until.map(|until| desk.clock.time(&until)).transpose()?;
                // A new end to the same rain keeps its reason.
                let reason = reason.or(desk
                    .draw
                    .suspension
                    .clone()
                    .map(|suspension| suspension.reason));
                desk.tell(&send!(
                    desk,
                    suspend_play,
                    SuspendPlayRequest {
                        until,
                        reason: reason.unwrap_or_default()
                    }
                ))
            }
            Self::Pause { target } => {
                let desk = target.open(client, screen).await?;
                desk.tell(&send!(desk, set_paused, SetPausedRequest { paused: true }))
            }
            Self::Resume { target } => {
                let desk = target.open(client, screen).await?;
                match (&desk.draw.suspension, desk.draw.paused) {
                    (None, _) => {
                        desk.tell(&send!(desk, set_paused, SetPausedRequest { paused: false }))
                    }
                    (Some(_), false) => desk.tell(&send!(desk, resume_play, ResumePlayRequest {})),
                    (Some(_), true) => {
                        let line = "The suspension is over, but the draw is still paused: resume again to call matches.";
                        desk.confirm(
                            line.to_owned(),
                            &send!(desk, resume_play, ResumePlayRequest {}),
                        )
                    }
                }
            }
            Self::Notice {
                target,
                text,
                remove,
            } => {
                let desk = target.open(client, screen).await?;
                match remove {
                    Some(notice) => {
                        let after = send!(desk, remove_notice, RemoveNoticeRequest { notice });
                        desk.confirm(format!("Notice {notice} is taken down."), &after)
                    }
                    None => desk.tell(&send!(
                        desk,
                        post_notice,
                        PostNoticeRequest {
                            text: text.join(" ")
                        }
                    )),
                }
            }
        }
    }
}

impl Place {
    async fn put(self, desk: &Desk, number: u32, pinned: Option<bool>) -> anyhow::Result<()> {
        let (court, time) = (
            court_named(desk, self.court)?,
            time_for(desk, number, self.at)?,
        );
        let tie = names::numbered(&desk.draw, number)?;
        // A match in play, or one with no place in an order of play, goes to its court at once.
        let is_planned = tie.planned_time.is_some() && tie.court.is_empty();
        let (r#match, force) = (number, self.force);
        let after = if is_planned || time.is_some() || pinned.is_some() {
            send!(
                desk,
                schedule_match,
                ScheduleMatchRequest {
                    r#match,
                    court,
                    time,
                    pinned,
                    force
                }
            )
        } else {
            send!(
                desk,
                move_match,
                MoveMatchRequest {
                    r#match,
                    court,
                    force
                }
            )
        };
        desk.tell_of(number, &after)
    }
}

/// Empty if none was typed.
fn court_named(desk: &Desk, typed: Option<String>) -> Result<String, Status> {
    typed.map_or(Ok(String::new()), |typed| names::court(&desk.draw, &typed))
}

fn time_for(desk: &Desk, number: u32, typed: Option<String>) -> Result<Option<Timestamp>, Status> {
    let clock = desk
        .clock
        .on_the_day_of(names::numbered(&desk.draw, number)?.planned_time);
    typed.map(|typed| clock.time(&typed)).transpose()
}
