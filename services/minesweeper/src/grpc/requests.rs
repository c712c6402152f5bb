//! Reads requests into the rules' terms.

use tonic::Status;
use umpire_kit::error;
use umpire_proto::minesweeper::{
    stored::v1::Event,
    v1::{self as api, CreateSessionRequest},
};

use crate::{
    rules::{Area, FirstMove, Layout, Position, Preset, Setup, Size},
    stored,
};

/// The first event of the session that a request asks for.
pub(super) fn creation(request: &CreateSessionRequest) -> Result<Event, Status> {
    let first_move = first_move(request.first_move)?;
    let preset = preset(request.preset)?;
    if !request.layout.is_empty() {
        if preset.is_some() {
            return Err(error::invalid(
                "preset",
                "cannot go with a layout: give one of the two",
            ));
        }
        let layout = Layout::parse(&request.layout)?;
        agree(
            request,
            "layout",
            (
                layout.size().width(),
                layout.size().height(),
                layout.mines(),
            ),
        )?;
        return Ok(stored::given_board(&layout));
    }

    let (width, height, mines) = match preset.map(Preset::board) {
        Some(board @ (width, height, mines)) => {
            agree(request, "preset", board)?;
            (width, height, Some(mines))
        }
        None => (request.width, request.height, request.mines),
    };
    let setup = Setup::new(
        Size::new(width, height)?,
        error::required("mines", mines)?,
        first_move,
    )?;
    Ok(stored::random_board(
        setup,
        request.seed.unwrap_or_else(rand::random),
    ))
}

pub(super) fn position(x: Option<u32>, y: Option<u32>) -> Result<Position, Status> {
    Ok(Position {
        x: error::required("x", x)?,
        y: error::required("y", y)?,
    })
}

pub(super) fn area(area: api::Area) -> Result<Area, Status> {
    Ok(Area {
        x: error::required("area.x", area.x)?,
        y: error::required("area.y", area.y)?,
        width: area.width,
        height: area.height,
    })
}

/// Refuses a width, height or mine count that contradicts the board of a layout or a preset.
fn agree(
    request: &CreateSessionRequest,
    source: &str,
    (width, height, mines): (u32, u32, u32),
) -> Result<(), Status> {
    let side = |length| Some(length).filter(|&length| length != 0);
    for (field, given, actual) in [
        ("width", side(request.width), width),
        ("height", side(request.height), height),
        ("mines", request.mines, mines),
    ] {
        if let Some(given) = given.filter(|&given| given != actual) {
            let problem = format_args!("is {given}, but the {source} has {actual}: leave it out");
            return Err(error::invalid(field, problem));
        }
    }
    Ok(())
}

fn first_move(number: i32) -> Result<FirstMove, Status> {
    match number.try_into() {
        Ok(api::FirstMove::Unspecified | api::FirstMove::Safe) => Ok(FirstMove::Safe),
        Ok(api::FirstMove::Opening) => Ok(FirstMove::Opening),
        Ok(api::FirstMove::NoGuess) => Ok(FirstMove::NoGuess),
        Ok(api::FirstMove::Unprotected) => Ok(FirstMove::Unprotected),
        Err(_) => {
            let problem = "must be FIRST_MOVE_SAFE, _OPENING, _NO_GUESS or _UNPROTECTED";
            Err(error::invalid("first_move", problem))
        }
    }
}

fn preset(number: i32) -> Result<Option<Preset>, Status> {
    match number.try_into() {
        Ok(api::Preset::Unspecified) => Ok(None),
        Ok(api::Preset::Beginner) => Ok(Some(Preset::Beginner)),
        Ok(api::Preset::Intermediate) => Ok(Some(Preset::Intermediate)),
        Ok(api::Preset::Expert) => Ok(Some(Preset::Expert)),
        Err(_) => Err(error::invalid(
            "preset",
            "must be PRESET_BEGINNER, _INTERMEDIATE or _EXPERT",
        )),
    }
}
