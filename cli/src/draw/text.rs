//! A draw in words, for a person at a terminal.

use console::style;
use umpire_proto::draw::v1::{
    Conflict, Decision, Draw, DrawFormat, Match, MatchState, Slot, Standing,
};

use crate::terminal::safe;

/// The matches, then the standings.
pub(super) fn whole(draw: &Draw) -> String {
    let header = style("Place  Won  Lost  Entrant").bold();
    let mut lines = vec![matches(draw), format!("\n{header}")];
    lines.extend(draw.standings.iter().map(standing));
    lines.extend(champion(draw).map(|line| format!("\n{line}")));
    lines.join("\n")
}

/// A heading, and the matches round by round.
pub(super) fn matches(draw: &Draw) -> String {
    let format = match draw.format() {
        DrawFormat::DoubleElimination => "double elimination",
        DrawFormat::RoundRobin => "round robin",
        DrawFormat::SingleElimination | DrawFormat::Unspecified => "single elimination",
    };
    let title = safe(format!("{} (id {})", draw.name, draw.draw_id).trim_start());
    let title = if draw.name.is_empty() {
        format!("Draw {title}")
    } else {
        title
    };
    let paused = if draw.paused { ", paused" } else { "" };
    let mut lines = vec![format!(
        "{}: {format}, {} entrants{paused}",
        style(title).bold(),
        draw.standings.len()
    )];
    for round in draw
        .matches
        .chunk_by(|one, next| one.round_name == next.round_name)
    {
        lines.push(format!("\n{}", style(safe(&round[0].round_name)).bold()));
        lines.extend(
            round
                .iter()
                .map(|tie| format!("{:>5}  {}", tie.number, summary(tie))),
        );
    }
    lines.join("\n")
}

/// A line for each match of a partial draw, and the champion if that settled it.
pub(super) fn changes(draw: &Draw) -> impl Iterator<Item = String> {
    let line = |tie: &Match| {
        format!(
            "Match {} ({}): {}",
            tie.number,
            safe(&tie.round_name),
            summary(tie)
        )
    };
    draw.matches
        .iter()
        .map(line)
        .chain(champion(draw).filter(|_| !draw.matches.is_empty()))
}

/// `Ann [1] v winner of 3`.
pub(super) fn pairing(tie: &Match) -> String {
    tie.slots.iter().map(side).collect::<Vec<_>>().join(" v ")
}

fn summary(tie: &Match) -> String {
    let winner = tie
        .slots
        .iter()
        .find(|slot| slot.seed != 0 && slot.seed == tie.winner_seed);
    let won = winner.map(|slot| style(safe(&slot.name)).green());
    let score = safe(&tie.score);
    let outcome = match (tie.state(), tie.decision(), won) {
        (MatchState::Ready, ..) => "ready".to_owned(),
        (MatchState::Playing, ..) if tie.court.is_empty() => style("playing").yellow().to_string(),
        (MatchState::Playing, ..) => style(format!("playing on {}", safe(&tie.court)))
            .yellow()
            .to_string(),
        (_, Decision::Played, Some(winner)) => format!("{winner} won {score}"),
        (_, Decision::Walkover, Some(winner)) => format!("{winner} won by walkover"),
        (_, Decision::Withdrawal, Some(winner)) => format!("{winner} won by withdrawal"),
        (_, Decision::Withdrawal, None) => "both withdrew".to_owned(),
        (_, Decision::BothAbsent, _) => "both absent".to_owned(),
        _ => return pairing(tie),
    };
    let line = format!("{}: {}", pairing(tie), outcome.trim_end());
    match tie.conflict() {
        Conflict::Unspecified => line,
        Conflict::ResultUndone => format!(
            "{line} {}",
            style("(conflict: the scorer took this result back)").red()
        ),
        Conflict::CorrectionRefused => format!(
            "{line} {}",
            style("(conflict: a correction came too late)").red()
        ),
        Conflict::TennisAhead | Conflict::TennisBehind | Conflict::TennisDamaged => format!(
            "{line} {}",
            style("(conflict: its live score does not agree with the draw)").red()
        ),
    }
}

fn side(slot: &Slot) -> String {
    match slot {
        Slot { bye: true, .. } => "bye".to_owned(),
        Slot {
            seed: 0,
            loser_of: 0,
            ..
        } => format!("winner of {}", slot.winner_of),
        Slot { seed: 0, .. } => format!("loser of {}", slot.loser_of),
        Slot { .. } => format!("{} [{}]", safe(&slot.name), slot.seed),
    }
}

fn standing(standing: &Standing) -> String {
    let place = if standing.place == 0 {
        "-".to_owned()
    } else {
        standing.place.to_string()
    };
    let withdrawn = if standing.withdrawn {
        ", withdrawn"
    } else {
        ""
    };
    let (wins, losses, name) = (standing.wins(), standing.losses(), safe(&standing.name));
    format!(
        "{place:>5}  {wins:>3}  {losses:>4}  {name} [{}]{withdrawn}",
        standing.seed
    )
}

fn champion(draw: &Draw) -> Option<String> {
    (!draw.champion.is_empty())
        .then(|| format!("{} is the champion.", style(safe(&draw.champion)).bold()))
}
