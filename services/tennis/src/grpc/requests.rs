//! Parses requests into the rules' types.

use tonic::Status;
use umpire_kit::{Name, error};
use umpire_proto::tennis::{
    internal::v1::{AnnounceToDrawMatchRequest, OverruleDrawMatchRequest},
    stored::v1::MatchEvent,
    v1 as api,
};

use crate::{
    rules::{
        Bulletin, CallStyle, Command, DrawEvent, EarlyEnd, Fixture, Labels, Lineup, Match,
        PointKind, ScoreEntry, ServeChances, Setup, Side, Suspension, Who,
    },
    stored,
};

/// Far more than five sets take to write.
const MAX_SCORE_BYTES: usize = 200;

/// The first event of the match that `request` asks for.
pub(super) fn creation(
    request: &api::CreateMatchRequest,
    draw_id: Option<String>,
    fixture: Fixture,
) -> Result<MatchEvent, Status> {
    let setup = Setup {
        labels: labels(&request.players, &request.title, &request.court)?,
        format: (request.format.parse()).map_err(|why| error::invalid("format", why))?,
        call_style: match request.call_style.try_into() {
            Ok(api::CallStyle::Unspecified | api::CallStyle::Long) => CallStyle::Long,
            Ok(api::CallStyle::Short) => CallStyle::Short,
            Err(_) => {
                return Err(error::invalid(
                    "call_style",
                    "must be CALL_STYLE_LONG or _SHORT",
                ));
            }
        },
        first_server: optional_side("first_server", request.first_server)?.unwrap_or(Side::One),
        serve_chances: serve_chances(&request.serve_chances)?,
        draw_id,
    };
    let (points, most) = (request.points.trim(), stored::SCORER_EVENTS);
    if points.len() > most as usize {
        return Err(error::invalid(
            "points",
            format_args!("takes up to {most} points"),
        ));
    }
    let event = stored::encode::creation(&setup, fixture, points);
    if !points.is_empty() {
        Match::taken_over(setup, points, 0).map_err(|why| error::invalid("points", why))?;
    }
    Ok(event)
}

pub(super) fn labels(players: &[String], title: &str, court: &str) -> Result<Labels, Status> {
    let names = players
        .iter()
        .enumerate()
        .map(|(index, text)| name(&format!("players[{index}]"), text));
    let label = |field, text: &str| {
        (!text.trim().is_empty())
            .then(|| name(field, text))
            .transpose()
    };
    Ok(Labels {
        lineup: Lineup::new(names.collect::<Result<_, _>>()?)
            .map_err(|why| error::invalid("players", why))?,
        title: label("title", title)?,
        court: label("court", court)?,
    })
}

pub(super) fn point(request: &api::ScorePointRequest) -> Result<Command, Status> {
    let kind = match request.kind.try_into() {
        Ok(api::PointKind::Unspecified) => None,
        Ok(api::PointKind::Ace) => Some(PointKind::Ace),
        Ok(api::PointKind::DoubleFault) => Some(PointKind::DoubleFault),
        Ok(api::PointKind::Winner) => Some(PointKind::Winner),
        Ok(api::PointKind::Error) => Some(PointKind::Error),
        Err(_) => {
            return Err(error::invalid(
                "kind",
                "must be POINT_KIND_ACE, _DOUBLE_FAULT, _WINNER or _ERROR",
            ));
        }
    };
    Ok(Command::Point(who(&request.player, request.side)?, kind))
}

pub(super) fn end(request: &api::EndMatchRequest) -> Result<Command, Status> {
    let winner = side("winner", request.winner)?;
    let reason = match request.reason() {
        api::EndReason::Retired => EarlyEnd::Retired,
        api::EndReason::Walkover => EarlyEnd::Walkover,
        api::EndReason::Defaulted => EarlyEnd::Defaulted,
        api::EndReason::Unspecified => {
            return Err(error::invalid(
                "reason",
                "must be END_REASON_RETIRED, _WALKOVER or _DEFAULTED",
            ));
        }
    };
    Ok(Command::End(winner, reason))
}

pub(super) fn server(request: &api::SetServerRequest) -> Result<Command, Status> {
    who(&request.player, request.side).map(Command::SetServer)
}

pub(super) fn score(request: api::SetScoreRequest) -> Result<Command, Status> {
    for (field, text) in [("score", &request.score), ("game", &request.game)] {
        if text.len() > MAX_SCORE_BYTES {
            return Err(error::invalid(
                field,
                format_args!("takes up to {MAX_SCORE_BYTES} bytes"),
            ));
        }
    }
    let server = optional_side("server", request.server)?;
    Ok(Command::SetScore(ScoreEntry {
        sets: request.score,
        game: request.game,
        server,
    }))
}

pub(super) fn renaming(request: &api::RenamePlayerRequest) -> Result<Command, Status> {
    Ok(Command::Rename {
        from: name("player", &request.player)?,
        to: name("name", &request.name)?,
    })
}

pub(super) fn overruling(request: &OverruleDrawMatchRequest) -> Result<DrawEvent, Status> {
    Ok(
        match optional_side("withdrawn_side", request.withdrawn_side)? {
            Some(side) if request.overruled => DrawEvent::Withdrawn(side),
            _ => DrawEvent::Overruled(request.overruled),
        },
    )
}

pub(super) fn bulletin(request: AnnounceToDrawMatchRequest) -> Bulletin {
    let millis = |time: prost_types::Timestamp| {
        (time.seconds.saturating_mul(1000)).saturating_add((time.nanos / 1_000_000).into())
    };
    Bulletin {
        suspension: request.suspension.map(|it| Suspension {
            resume: it.resume_time.map(millis),
            reason: it.reason,
            time_zone: it.time_zone,
        }),
        notices: request.notices,
    }
}

fn who(player: &str, number: u32) -> Result<Who, Status> {
    match (player, optional_side("side", number)?) {
        ("", Some(side)) => Ok(Who::Side(side)),
        ("", None) => Err(error::invalid(
            "player",
            "is missing: give a player's name, or else `side` (1 or 2)",
        )),
        (player, None) => name("player", player).map(Who::Player),
        (_, Some(_)) => Err(error::invalid("side", "give `player` or `side`, not both")),
    }
}

fn name(field: &str, text: &str) -> Result<Name, Status> {
    Name::new(text).map_err(|why| error::invalid(field, why))
}

fn side(field: &str, number: u32) -> Result<Side, Status> {
    Side::numbered(number)
        .ok_or_else(|| error::invalid(field, format_args!("must be 1 or 2, not {number}")))
}

fn optional_side(field: &str, number: u32) -> Result<Option<Side>, Status> {
    (number != 0).then(|| side(field, number)).transpose()
}

fn serve_chances(given: &[f64]) -> Result<ServeChances, Status> {
    if given.is_empty() {
        return Ok(ServeChances::default());
    }
    given
        .try_into()
        .ok()
        .and_then(ServeChances::new)
        .ok_or_else(|| {
            let (least, most) = ServeChances::RANGE.into_inner();
            error::invalid(
                "serve_chances",
                format_args!("give one for each side, from {least} to {most}"),
            )
        })
}
