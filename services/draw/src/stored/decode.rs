//! From stored events to the rules'.

use umpire_kit::{Damage, Name};
use umpire_proto::draw::stored::v1::{self as stored, change::Part};

use crate::rules::{
    Attempt, Change, Conflict, Correction, Court, CourtId, Decision, Entrant, Event, Format, Live,
    Match, Number, Outcome, Progress, Proposal, Seed, Side, Slot, Status,
};

pub(super) fn format(format: stored::Format) -> Result<Format, Damage> {
    Ok(match format {
        stored::Format::Unspecified => return Err("the draw has an unknown format".into()),
        stored::Format::SingleElimination => Format::SingleElimination { third_place: false },
        stored::Format::SingleEliminationWithThirdPlace => {
            Format::SingleElimination { third_place: true }
        }
        stored::Format::DoubleElimination => Format::DoubleElimination,
        stored::Format::RoundRobin => Format::RoundRobin,
    })
}

pub(super) fn event(event: stored::Event) -> Result<Event, Damage> {
    let changes = event.changes.into_iter().map(change);
    changes.collect::<Result<_, _>>().map(Event)
}

fn change(stored::Change { number, part }: stored::Change) -> Result<Change, Damage> {
    Ok(match part.ok_or("it has a change of an unknown kind")? {
        Part::Lineup(lineup) => Change::Lineup(entrants(lineup)?),
        Part::Entrant(changed) => Change::Entrant(Seed(number), entrant(changed)?),
        Part::Match(changed) => Change::Match(Number(number), state(changed)?),
        Part::Court(court) => {
            let court = Court {
                name: Name::new(&court.name)?,
                open: court.open,
                revocations: court.revocations,
            };
            Change::Court(CourtId(number), court)
        }
        Part::Paused(paused) => Change::Paused(paused),
        Part::Proposed(lineup) => Change::Proposal(Proposal::Waiting(entrants(lineup)?)),
        Part::ProposalRefused(true) => Change::Proposal(Proposal::Refused),
        Part::ProposalRefused(false) => Change::Proposal(Proposal::None),
        Part::Discarded(attempt) => Change::Discarded(Attempt(attempt)),
        Part::Voided(attempt) => Change::Voided(Attempt(attempt)),
    })
}

fn entrants(lineup: stored::Entrants) -> Result<Vec<Entrant>, Damage> {
    lineup.entrants.into_iter().map(entrant).collect()
}

fn entrant(entrant: stored::Entrant) -> Result<Entrant, Damage> {
    Ok(Entrant {
        name: Name::new(&entrant.name)?,
        withdrawn: entrant.withdrawn,
    })
}

fn state(state: stored::Match) -> Result<Match, Damage> {
    let slots = [state.first, state.second].map(|seed| match seed {
        None => Slot::Undecided,
        Some(0) => Slot::Bye,
        Some(seed) => Slot::Entrant(Seed(seed)),
    });
    let court = (state.court > 0).then_some(CourtId(state.court));
    let progress = match state.outcome {
        Some(result) => Progress::Done(outcome(result)?, court),
        None if state.playing => Progress::Playing(court),
        None => Progress::NotStarted,
    };
    let correction = state
        .correction
        .map(|it| it.outcome.map(outcome).transpose());
    let numbers = |numbers: Vec<u32>| {
        (!numbers.is_empty()).then(|| numbers.into_iter().map(Number).collect())
    };
    let undone = numbers(state.undo_refused_by).map(Conflict::ResultUndone);
    let refused = numbers(state.correction_refused_by).map(Conflict::CorrectionRefused);
    Ok(Match {
        slots,
        progress,
        live: state.live.map(live).transpose()?,
        reissues: state.reissues,
        correction: correction.transpose()?.map(Correction),
        conflict: undone.or(refused),
    })
}

fn outcome(outcome: stored::Outcome) -> Result<Outcome, Damage> {
    let decision = match outcome.decision() {
        stored::Decision::Unspecified => return Err("it has a result of an unknown kind".into()),
        stored::Decision::Played => Decision::Played,
        stored::Decision::Walkover => Decision::Walkover,
        stored::Decision::BothAbsent => Decision::BothAbsent,
        stored::Decision::Bye => Decision::Bye,
        stored::Decision::Withdrawal => Decision::Withdrawal,
    };
    Ok(Outcome {
        winner: Side::numbered(outcome.winner),
        decision,
        score: outcome.score,
        from_live: outcome.from_live,
    })
}

fn live(live: stored::Live) -> Result<Live, Damage> {
    let status = match live.status() {
        stored::Status::Unspecified => Status::Ordered,
        stored::Status::Unplayed => Status::Unplayed,
        stored::Status::Underway => Status::Underway,
        stored::Status::Over => Status::Over(outcome(
            live.outcome.ok_or("a finished match has no result")?,
        )?),
        stored::Status::Void => Status::Void,
    };
    Ok(Live {
        attempt: Attempt(live.attempt),
        seen: live.seen,
        status,
    })
}
