//! Requests about courts, hours, the order of play and notices.

use tonic::Status;
use umpire_kit::{Name, error::invalid};
use umpire_proto::draw::v1 as api;

use super::{ToCommand, line, name, number, optional_name, times};
use crate::rules::{Command, Rescheduling, Whose};

const MAX_NOTICE_BYTES: usize = 500;

impl ToCommand for api::SetPausedRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::SetPaused(self.paused))
    }
}

impl ToCommand for api::AddCourtRequest {
    fn command(&self) -> Result<Command, Status> {
        name("court", &self.court).map(Command::AddCourt)
    }
}

impl ToCommand for api::SetCourtOpenRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::SetCourtOpen(
            name("court", &self.court)?,
            self.open,
        ))
    }
}

impl ToCommand for api::RevokeCourtTokenRequest {
    fn command(&self) -> Result<Command, Status> {
        name("court", &self.court).map(Command::RevokeCourtToken)
    }
}

impl ToCommand for api::MoveMatchRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::Move {
            number: number(self.r#match)?,
            court: name("court", &self.court)?,
            force: self.force,
        })
    }
}

impl ToCommand for api::CallMatchRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::Call {
            number: number(self.r#match)?,
            court: optional_name("court", &self.court)?,
            force: self.force,
        })
    }
}

impl ToCommand for api::HoldMatchRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::Hold(number(self.r#match)?, self.held))
    }
}

impl ToCommand for api::ScheduleMatchRequest {
    fn command(&self) -> Result<Command, Status> {
        let number = number(self.r#match)?;
        let not_before = match (
            times::time("not_before", self.not_before)?,
            self.clear_not_before,
        ) {
            (None, false) => None,
            (Some(_), true) => {
                return Err(invalid(
                    "not_before",
                    "give either this or clear_not_before",
                ));
            }
            (promise, _) => Some(promise),
        };
        let rescheduling = Rescheduling {
            court: optional_name("court", &self.court)?,
            time: times::time("time", self.time)?,
            pinned: self.pinned,
            not_before,
            force: self.force,
        };
        Ok(Command::Reschedule(number, rescheduling))
    }
}

impl ToCommand for api::ReplanRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::Replan)
    }
}

impl ToCommand for api::SetScheduleRequest {
    fn command(&self) -> Result<Command, Status> {
        times::schedule(
            self.start_time,
            &self.days,
            &self.time_zone,
            self.rest_minutes,
        )
        .map(Command::SetSchedule)
    }
}

impl ToCommand for api::SetAvailabilityRequest {
    fn command(&self) -> Result<Command, Status> {
        let whose = match (
            optional_name("person", &self.person)?,
            optional_name("court", &self.court)?,
        ) {
            (Some(person), None) => Whose::Person(person),
            (None, Some(court)) => Whose::Court(court),
            _ => {
                return Err(invalid(
                    "person",
                    "give either a person's name or a court's",
                ));
            }
        };
        let availability = times::availability("", self.not_before, &self.unavailable)?;
        Ok(Command::SetAvailability(whose, availability))
    }
}

impl ToCommand for api::SuspendPlayRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::Suspend {
            until: times::time("until", self.until)?,
            reason: line("reason", &self.reason, Name::MAX_BYTES)?,
        })
    }
}

impl ToCommand for api::ResumePlayRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::Resume)
    }
}

impl ToCommand for api::PostNoticeRequest {
    fn command(&self) -> Result<Command, Status> {
        match line("text", &self.text, MAX_NOTICE_BYTES)? {
            text if text.is_empty() => Err(invalid("text", "is missing: give the notice's words")),
            text => Ok(Command::PostNotice(text)),
        }
    }
}

impl ToCommand for api::RemoveNoticeRequest {
    fn command(&self) -> Result<Command, Status> {
        Ok(Command::RemoveNotice(self.notice))
    }
}
