//! What the organiser tells every screen: a stop in play, and notices.

use super::Draft;
use crate::rules::{Notice, Refusal, Suspension, Time, size::MAX_NOTICES, timetable::Aim};

impl Draft {
    pub(in crate::rules) fn suspend(
        &mut self,
        until: Option<Time>,
        reason: String,
    ) -> Result<(), Refusal> {
        let now = self.now;
        if until.is_some_and(|until| until <= now) {
            let now = self.schedule.in_words(now);
            return Err(Refusal::TimePassed {
                field: "until",
                now,
            });
        }
        let (since, allowed_for) = self
            .suspension()
            .map_or((now, now), |it| (it.since, it.allowed_for));
        self.suspension = Some(Suspension {
            since,
            until,
            reason,
            allowed_for,
        });
        if until.unwrap_or(now) < allowed_for {
            self.aim = Aim::Recover;
        }
        Ok(())
    }

    pub(in crate::rules) fn resume_play(&mut self) {
        let now = self.now;
        if let Some(suspension) = &mut self.suspension {
            suspension.until = Some(now);
        }
    }

    /// Has the matches in play end later by as long as the stop lasts, and ends it once it is over.
    pub(super) fn follow_suspension(&mut self) {
        let now = self.now;
        let Some(mut suspension) = self.suspension.take() else {
            return;
        };
        let resumption = suspension.until.unwrap_or(now);
        let minutes = |time| self.schedule.round_down(time);
        let delay = minutes(resumption) - minutes(suspension.allowed_for);
        for number in self.index.playing.clone() {
            self.edit_timing(number, |timing| {
                if let Some(booking) = &mut timing.booking {
                    booking.end = booking.end + delay;
                }
            });
        }
        if delay != 0 {
            suspension.allowed_for = resumption;
        }
        if suspension.until.is_some_and(|until| until <= now) {
            self.aim = Aim::Recover;
        } else {
            self.suspension = Some(suspension);
        }
    }

    pub(in crate::rules) fn post_notice(&mut self, text: String) -> Result<(), Refusal> {
        if self.notices.len() == MAX_NOTICES {
            return Err(Refusal::TooManyNotices);
        }
        let (number, posted) = (self.notices_posted + 1, self.now);
        self.notices.push(Notice {
            number,
            text,
            posted,
        });
        Ok(())
    }

    pub(in crate::rules) fn remove_notice(&mut self, number: u32) -> Result<(), Refusal> {
        let index = self.notices.iter().position(|it| it.number == number);
        self.notices
            .remove(index.ok_or(Refusal::NoSuchNotice(number))?);
        Ok(())
    }
}
