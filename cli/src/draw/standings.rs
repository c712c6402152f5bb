//! An event's standings as a table. A league's also shows sets, games and what decided each tie.

use console::style;
use umpire_proto::draw::v1::{Draw, DrawFormat, Event, Standing, TieBreak};

use super::{names, text::Wording};

pub(super) fn table(wording: &Wording, draw: &Draw, event: &Event) -> Vec<String> {
    let (standings, is_league) = (
        names::standings(draw, event),
        event.format() == DrawFormat::RoundRobin,
    );
    let any_ties = standings.iter().any(|standing| standing.ties > 0);
    let figures = |place: &str, won: &str, tied: &str, lost: &str, sets: &str, games: &str| {
        let tied = if any_ties {
            format!("  {tied:>4}")
        } else {
            String::new()
        };
        let counts = if is_league {
            format!("  {sets:>5}  {games:>7}")
        } else {
            String::new()
        };
        format!("{place:>5}  {won:>3}{tied}  {lost:>4}{counts}")
    };
    let row = |one: &Standing| {
        let place = match (one.place, one.tied) {
            (0, _) => "-".to_owned(),
            (place, true) => format!("={place}"),
            (place, false) => place.to_string(),
        };
        let figures = figures(
            &place,
            &one.wins().to_string(),
            &one.ties.to_string(),
            &one.losses().to_string(),
            &format!("{}-{}", one.sets_won, one.sets_lost),
            &format!("{}-{}", one.games_won, one.games_lost),
        );
        format!(
            "{figures}  {}{}",
            wording.entrant(&one.name, one.seed, one.seeding),
            remark(one)
        )
    };
    let heading = figures("Place", "Won", "Tied", "Lost", "Sets", "Games");
    let mut lines = vec![style(format!("{heading}  Entrant")).bold().to_string()];
    lines.extend(standings.iter().map(row));
    let order: Vec<_> = event.tie_breaks().filter_map(words).collect();
    if !order.is_empty() {
        lines.push(format!("Ties are broken by {}.", order.join(", then ")));
    }
    lines
}

fn remark(standing: &Standing) -> String {
    match words(standing.decided_by()) {
        _ if standing.withdrawn => ", withdrawn".to_owned(),
        _ if standing.tied => style(", in a dead heat").red().to_string(),
        Some(tie_break) => format!(", by {tie_break}"),
        None => String::new(),
    }
}

fn words(tie_break: TieBreak) -> Option<&'static str> {
    Some(match tie_break {
        TieBreak::Unspecified => return None,
        TieBreak::HeadToHead => "head to head",
        TieBreak::SetDifference => "set difference",
        TieBreak::GameDifference => "game difference",
        TieBreak::SetPercentage => "percentage of sets",
        TieBreak::GamePercentage => "percentage of games",
        TieBreak::Organiser => "the organiser's decision",
    })
}
