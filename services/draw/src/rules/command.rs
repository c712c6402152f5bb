//! What can be asked of a draw.

use umpire_core::Name;

use super::{CourtId, Draw, Event, Number, Refusal, Seed, TennisUpdate, draft::Draft};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Report {
        number: Number,
        report: Report,
        score: String,
        cascade: bool,
    },
    Clear {
        number: Number,
        cascade: bool,
    },
    Withdraw(Seed),
    Reinstate {
        seed: Seed,
        cascade: bool,
    },
    Rename(Seed, Name),
    SetEntrants(Vec<Name>),
    SetPaused(bool),
    Move(Number, Name),
    AddCourt(Name),
    SetCourtOpen(Name, bool),
    RevokeCourtToken(Name),
    /// The coordinator's news of tennis matches.
    Observe(Vec<TennisUpdate>),
}

/// What the organiser says became of a match.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Report {
    Won(Seed),
    Walkover(Seed),
    BothAbsent,
}

impl Draw {
    /// Everything that `command` changes, which may be nothing.
    pub(crate) fn decide(&self, command: Command) -> Result<Event, Refusal> {
        let mut draft = Draft::new(self);
        match command {
            Command::Report {
                number,
                report,
                score,
                cascade,
            } => draft.report(self.listed(number)?, report, score, cascade)?,
            Command::Clear { number, cascade } => draft.clear(self.listed(number)?, cascade)?,
            Command::Withdraw(seed) => draft.withdraw(self.entered(seed)?),
            Command::Reinstate { seed, cascade } => {
                draft.reinstate(self.entered(seed)?, cascade)?
            }
            Command::Rename(seed, name) => draft.rename(self.entered(seed)?, name)?,
            Command::SetEntrants(names) => draft.propose(self.admit(names)?)?,
            Command::SetPaused(paused) => draft.set_paused(paused),
            Command::Move(number, court) => {
                draft.move_match(self.listed(number)?, self.court_called(court)?)?;
            }
            Command::AddCourt(name) => draft.add_court(name)?,
            Command::SetCourtOpen(court, open) => draft.set_open(self.court_called(court)?, open),
            Command::RevokeCourtToken(court) => draft.revoke_token(self.court_called(court)?),
            Command::Observe(updates) => updates.into_iter().for_each(|it| draft.observe(it)),
        }
        Ok(draft.finish())
    }

    fn listed(&self, number: Number) -> Result<Number, Refusal> {
        let count = self.numbers().len();
        let listed = (number.index() < count).then_some(number);
        listed.ok_or(Refusal::NoSuchMatch { number, count })
    }

    fn entered(&self, seed: Seed) -> Result<Seed, Refusal> {
        let count = self.entrants.len();
        let entered = (seed.index() < count).then_some(seed);
        entered.ok_or(Refusal::NoSuchEntrant { seed, count })
    }

    fn court_called(&self, name: Name) -> Result<CourtId, Refusal> {
        let found = self.court_ids().find(|&id| self.court(id).name == name);
        found.ok_or(Refusal::NoSuchCourt(name))
    }
}
