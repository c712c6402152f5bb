//! Reads requests' fields into the rules' types.

use tonic::Status;
use umpire_kit::{Game, Name, error::invalid};
use umpire_proto::draw::v1::{CreateDrawRequest, DrawFormat, ReportResultRequest};

use crate::{
    rules::{Command, Draw, Format, Lots, Number, Report, Seed, draw_lots},
    stored::StoredDraw,
};

const MAX_SCORE_BYTES: usize = 100;

/// The first event of the draw that `request` asks for.
pub(super) fn creation(request: &CreateDrawRequest) -> Result<<StoredDraw as Game>::Event, Status> {
    let title = match request.name.trim() {
        "" => String::new(),
        title => name("name", title)?.to_string(),
    };
    let format = format(request)?;
    let tennis_format = request.tennis_format.trim();
    (tennis_format.parse::<umpire_tennis_format::Format>())
        .map_err(|problem| invalid("tennis_format", problem))?;
    let entrants = entrants(&request.entrants, request.seeded, request.random_seed)?;
    let courts = names("courts", &request.courts)?;

    let blank = Draw::blank(format, !tennis_format.is_empty());
    let opening = blank.open(entrants, courts, request.paused)?;
    Ok(StoredDraw::creation(
        title,
        format,
        tennis_format.into(),
        opening,
    ))
}

pub(super) fn entrants(
    texts: &[String],
    seeded: Option<u32>,
    random_seed: Option<u64>,
) -> Result<Vec<Name>, Status> {
    let mut entrants = names("entrants", texts)?;
    match (seeded, random_seed) {
        (None, None) => {}
        (None, Some(_)) => {
            let problem = "needs `seeded`, the number of entrants who are not drawn at random";
            return Err(invalid("random_seed", problem));
        }
        (Some(seeded), seed) => {
            let mut lots = Lots::new(seed.unwrap_or_else(rand::random));
            draw_lots(&mut entrants, seeded as usize, &mut lots)?;
        }
    }
    Ok(entrants)
}

pub(super) fn report(request: &ReportResultRequest) -> Result<Command, Status> {
    let number = number(request.r#match)?;
    let report = match (request.winner_seed, request.both_absent) {
        (0, true) => Report::BothAbsent,
        (0, false) | (_, true) => {
            let problem = "give either the winner's seed, from 1, or both_absent";
            return Err(invalid("winner_seed", problem));
        }
        (seed, false) if request.walkover => Report::Walkover(Seed(seed)),
        (seed, false) => Report::Won(Seed(seed)),
    };
    Ok(Command::Report {
        number,
        report,
        score: score(&request.score)?,
        cascade: request.cascade,
    })
}

pub(super) fn score(text: &str) -> Result<String, Status> {
    let text = text.trim();
    if text.len() > MAX_SCORE_BYTES || text.contains(char::is_control) {
        let problem = format!("takes up to {MAX_SCORE_BYTES} bytes, without control characters");
        return Err(invalid("score", problem));
    }
    Ok(text.into())
}

pub(super) fn number(number: u32) -> Result<Number, Status> {
    let given = (number > 0).then_some(Number(number));
    given.ok_or_else(|| invalid("match", "is missing: give the match's number, from 1"))
}

pub(super) fn seed(seed: u32) -> Result<Seed, Status> {
    let given = (seed > 0).then_some(Seed(seed));
    given.ok_or_else(|| invalid("seed", "is missing: give the entrant's seed, from 1"))
}

pub(super) fn name(field: &str, text: &str) -> Result<Name, Status> {
    Name::new(text).map_err(|problem| invalid(field, problem))
}

fn names(field: &str, texts: &[String]) -> Result<Vec<Name>, Status> {
    let name = |(index, text): (usize, &String)| {
        Name::new(text).map_err(|problem| invalid(&format!("{field}[{index}]"), problem))
    };
    texts.iter().enumerate().map(name).collect()
}

fn format(request: &CreateDrawRequest) -> Result<Format, Status> {
    let third_place = request.third_place;
    match DrawFormat::try_from(request.format) {
        Ok(DrawFormat::Unspecified | DrawFormat::SingleElimination) => {
            Ok(Format::SingleElimination { third_place })
        }
        Ok(_) if third_place => Err(invalid(
            "third_place",
            "is for a single elimination: the other formats decide third place without it",
        )),
        Ok(DrawFormat::DoubleElimination) => Ok(Format::DoubleElimination),
        Ok(DrawFormat::RoundRobin) => Ok(Format::RoundRobin),
        Err(_) => Err(invalid(
            "format",
            "must be DRAW_FORMAT_SINGLE_ELIMINATION, _DOUBLE_ELIMINATION or _ROUND_ROBIN",
        )),
    }
}
