//! From the rules' events to stored ones.

use umpire_proto::draw::stored::v1::{self as stored, change::Part};

use crate::rules::{
    Change, Conflict, Decision, Entrant, Event, Format, Live, Match, Number, Outcome, Proposal,
    Side, Slot, Status,
};

pub(super) fn format(format: Format) -> stored::Format {
    match format {
        Format::SingleElimination { third_place: false } => stored::Format::SingleElimination,
        Format::SingleElimination { third_place: true } => {
            stored::Format::SingleEliminationWithThirdPlace
        }
        Format::DoubleElimination => stored::Format::DoubleElimination,
        Format::RoundRobin => stored::Format::RoundRobin,
    }
}

pub(super) fn event(Event(changes): Event) -> stored::Event {
    stored::Event {
        changes: changes.iter().map(change).collect(),
        ..stored::Event::default()
    }
}

fn change(change: &Change) -> stored::Change {
    let (number, part) = match change {
        Change::Lineup(lineup) => (0, Part::Lineup(entrants(lineup))),
        Change::Entrant(seed, changed) => (seed.0, Part::Entrant(entrant(changed))),
        Change::Match(number, changed) => (number.0, Part::Match(state(changed))),
        Change::Court(id, court) => {
            let court = stored::Court {
                name: court.name.to_string(),
                open: court.open,
                revocations: court.revocations,
            };
            (id.0, Part::Court(court))
        }
        Change::Paused(paused) => (0, Part::Paused(*paused)),
        Change::Proposal(Proposal::Waiting(lineup)) => (0, Part::Proposed(entrants(lineup))),
        Change::Proposal(over) => (0, Part::ProposalRefused(*over == Proposal::Refused)),
        Change::Discarded(attempt) => (0, Part::Discarded(attempt.0)),
        Change::Voided(attempt) => (0, Part::Voided(attempt.0)),
    };
    let part = Some(part);
    stored::Change { number, part }
}

fn entrants(entrants: &[Entrant]) -> stored::Entrants {
    let entrants = entrants.iter().map(entrant).collect();
    stored::Entrants { entrants }
}

fn entrant(entrant: &Entrant) -> stored::Entrant {
    stored::Entrant {
        name: entrant.name.to_string(),
        withdrawn: entrant.withdrawn,
    }
}

fn state(state: &Match) -> stored::Match {
    let [first, second] = state.slots.map(|slot| match slot {
        Slot::Undecided => None,
        Slot::Bye => Some(0),
        Slot::Entrant(seed) => Some(seed.0),
    });
    let numbers = |numbers: &[Number]| numbers.iter().map(|number| number.0).collect();
    let (undo_refused_by, correction_refused_by) = match &state.conflict {
        None => Default::default(),
        Some(Conflict::ResultUndone(played)) => (numbers(played), Vec::new()),
        Some(Conflict::CorrectionRefused(played)) => (Vec::new(), numbers(played)),
    };
    stored::Match {
        first,
        second,
        playing: state.is_playing(),
        court: state.court().map_or(0, |court| court.0),
        outcome: state.outcome().map(outcome),
        live: state.live.as_ref().map(live),
        reissues: state.reissues,
        correction: state.correction.as_ref().map(|it| stored::Correction {
            outcome: it.0.as_ref().map(outcome),
        }),
        undo_refused_by,
        correction_refused_by,
    }
}

fn outcome(outcome: &Outcome) -> stored::Outcome {
    let decision = match outcome.decision {
        Decision::Played => stored::Decision::Played,
        Decision::Walkover => stored::Decision::Walkover,
        Decision::BothAbsent => stored::Decision::BothAbsent,
        Decision::Bye => stored::Decision::Bye,
        Decision::Withdrawal => stored::Decision::Withdrawal,
    };
    stored::Outcome {
        winner: outcome.winner.map_or(0, Side::number),
        decision: decision.into(),
        score: outcome.score.clone(),
        from_live: outcome.from_live,
    }
}

fn live(live: &Live) -> stored::Live {
    let (status, outcome) = match &live.status {
        Status::Ordered => (stored::Status::Unspecified, None),
        Status::Unplayed => (stored::Status::Unplayed, None),
        Status::Underway => (stored::Status::Underway, None),
        Status::Over(result) => (stored::Status::Over, Some(outcome(result))),
        Status::Void => (stored::Status::Void, None),
    };
    stored::Live {
        attempt: live.attempt.0,
        seen: live.seen,
        status: status.into(),
        outcome,
    }
}
