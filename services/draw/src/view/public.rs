//! The parts of a draw that anyone may see, as the API words them.

use umpire_proto::draw::v1 as api;

use super::{NEXT_MATCHES, Version};
use crate::rules::{
    Conflict, CourtId, Decision, Draw, Format, Number, Progress, Proposal, Seed, Slot, Source,
    Stage, Standing,
};

/// All but the matches and the standings.
pub(super) fn outline(draw: &Version) -> api::Draw {
    let format = match draw.format() {
        Format::SingleElimination { .. } => api::DrawFormat::SingleElimination,
        Format::DoubleElimination => api::DrawFormat::DoubleElimination,
        Format::RoundRobin => api::DrawFormat::RoundRobin,
    };
    api::Draw {
        draw_id: draw.id.into(),
        version: draw.number,
        changes_only: false,
        name: draw.name.clone(),
        format: format.into(),
        third_place: draw.format() == Format::SingleElimination { third_place: true },
        tennis_format: draw.tennis_format.clone(),
        paused: draw.is_paused(),
        entrants_fixed: draw.entrants_are_fixed(),
        finished: draw.is_finished(),
        champion: name(draw, draw.champion()),
        match_count: draw.numbers().len() as u32,
        matches: Vec::new(),
        standings: Vec::new(),
        courts: draw.court_ids().map(|id| court(draw, id)).collect(),
        next_matches: draw.queue().take(NEXT_MATCHES).map(|it| it.0).collect(),
        change_pending: draw.has_pending_change(),
        entrants_refused: *draw.proposal() == Proposal::Refused,
        ..Default::default()
    }
}

/// A match, without its tennis match.
pub(super) fn state(draw: &Draw, number: Number) -> api::Match {
    let (state, fixture) = (&draw[number], &draw.layout()[number]);
    let stage = match fixture.stage {
        Stage::Main => api::Stage::Main,
        Stage::Losers => api::Stage::Losers,
        Stage::Final | Stage::SecondFinal => api::Stage::Final,
        Stage::ThirdPlace => api::Stage::ThirdPlace,
    };
    let progress = match state.progress {
        Progress::NotStarted if state.is_ready() => api::MatchState::Ready,
        Progress::NotStarted => api::MatchState::Waiting,
        Progress::Playing(_) => api::MatchState::Playing,
        Progress::Done(..) => api::MatchState::Done,
    };
    let decision = match state.outcome().map(|outcome| outcome.decision) {
        None => api::Decision::Unspecified,
        Some(Decision::Played) => api::Decision::Played,
        Some(Decision::Walkover) => api::Decision::Walkover,
        Some(Decision::BothAbsent) => api::Decision::BothAbsent,
        Some(Decision::Bye) => api::Decision::Bye,
        Some(Decision::Withdrawal) => api::Decision::Withdrawal,
    };
    let (conflict, played) = match &state.conflict {
        None => (api::Conflict::Unspecified, &[][..]),
        Some(Conflict::ResultUndone(played)) => (api::Conflict::ResultUndone, &played[..]),
        Some(Conflict::CorrectionRefused(played)) => {
            (api::Conflict::CorrectionRefused, &played[..])
        }
    };
    let slots = state.slots.into_iter().zip(fixture.sources);
    api::Match {
        number: number.0,
        round: Some(fixture.round),
        round_name: draw.layout().round_name(number),
        stage: stage.into(),
        slots: slots.map(|(it, source)| slot(draw, it, source)).collect(),
        state: progress.into(),
        winner_seed: state.winner().map_or(0, |seed| seed.0),
        decision: decision.into(),
        score: state
            .outcome()
            .map(|it| it.score.clone())
            .unwrap_or_default(),
        court: draw.court_name(number).into(),
        conflict: conflict.into(),
        conflict_with: played.iter().map(|number| number.0).collect(),
        correction_pending: state.correction.is_some(),
        ..api::Match::default()
    }
}

pub(super) fn standing(draw: &Draw, standing: &Standing) -> api::Standing {
    let entrant = draw.entrant(standing.seed);
    api::Standing {
        place: standing.place.unwrap_or(0),
        seed: standing.seed.0,
        name: entrant.name.to_string(),
        wins: Some(standing.wins),
        losses: Some(standing.losses),
        withdrawn: entrant.withdrawn,
        ..Default::default()
    }
}

fn slot(draw: &Draw, slot: Slot, source: Source) -> api::Slot {
    let (winner_of, loser_of) = match source {
        Source::WinnerOf(feeder) => (feeder.0, 0),
        Source::LoserOf(feeder) => (0, feeder.0),
        Source::Entrant(_) | Source::Bye => (0, 0),
    };
    api::Slot {
        seed: slot.seed().map_or(0, |seed| seed.0),
        name: name(draw, slot.seed()),
        bye: slot == Slot::Bye,
        winner_of,
        loser_of,
        ..Default::default()
    }
}

fn court(draw: &Draw, id: CourtId) -> api::Court {
    api::Court {
        number: id.0,
        name: draw.court(id).name.to_string(),
        open: draw.court(id).open,
        r#match: draw.match_on(id).map_or(0, |number| number.0),
        last_match: draw.last_match_on(id).map_or(0, |number| number.0),
        ..Default::default()
    }
}

fn name(draw: &Draw, seed: Option<Seed>) -> String {
    (seed.map(|seed| draw.entrant(seed).name.to_string())).unwrap_or_default()
}
