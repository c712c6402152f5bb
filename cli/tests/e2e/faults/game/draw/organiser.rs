//! What an organiser does to a draw in play.

use rand::prelude::*;
use umpire_proto::draw::v1::*;

use super::{
    super::{Command, command, request_id},
    Client, public,
    scorers::{FORMAT, player_number},
};

/// It tells the organiser's results from the scorers'.
pub(super) const SCORE_BY_HAND: &str = "by hand";

const COURTS: [&str; 2] = ["North", "South"];

/// A command for this version of the draw. The rules may refuse it.
macro_rules! on_draw {
    ($draw:ident, $token:ident, $rpc:ident($request:ident { $($fields:tt)* }) -> $reply:ident) => {{
        #[allow(clippy::needless_update, reason = "some requests have no other field")]
        let request = $request {
            draw_id: $draw.draw_id.clone(),
            request_id: request_id(),
            expected_version: Some($draw.version),
            $($fields)*,
            ..Default::default()
        };
        Command {
            is_speculative: true,
            ..command!(Client::$rpc(request), $token, |reply: $reply| public(reply.draw))
        }
    }};
}

pub(super) fn new_draw(token: &str) -> CreateDrawRequest {
    CreateDrawRequest {
        entrants: (1..=5).map(|number| format!("P{number}")).collect(),
        courts: COURTS.map(String::from).into(),
        tennis_format: FORMAT.into(),
        token: token.into(),
        ..Default::default()
    }
}

pub(super) fn choose(draw: &Draw, token: &str, rng: &mut StdRng) -> Command<Draw> {
    let in_conflict = (draw.matches.iter()).find(|it| it.conflict() != Conflict::Unspecified);
    let fixture = in_conflict.unwrap_or_else(|| draw.matches.choose(rng).unwrap());
    let (r#match, court) = (fixture.number, COURTS.choose(rng).unwrap().to_string());
    let known = (draw.matches.iter().flat_map(|it| &it.slots)).filter(|it| it.seed > 0);
    let entrant = known.choose(rng).unwrap();
    // Only scorers decide a final, so that a draw whose matches never start cannot end unnoticed.
    let may_report = r#match < draw.match_count && fixture.slots[0].seed > 0;
    let roll = match in_conflict {
        Some(_) => rng.random_range(0..2),
        None => rng.random_range(0..60),
    };
    match roll {
        _ if draw.paused => {
            on_draw!(draw, token, set_paused(SetPausedRequest { paused: false }) -> SetPausedResponse)
        }
        0 if may_report => on_draw!(draw, token, report_result(ReportResultRequest {
            r#match, winner_seed: fixture.slots[0].seed, score: SCORE_BY_HAND.into(), cascade: true
        }) -> ReportResultResponse),
        0 | 1 => on_draw!(draw, token, clear_result(ClearResultRequest {
            r#match, cascade: true
        }) -> ClearResultResponse),
        2..5 => {
            on_draw!(draw, token, set_paused(SetPausedRequest { paused: true }) -> SetPausedResponse)
        }
        5..12 => {
            on_draw!(draw, token, move_match(MoveMatchRequest { r#match, court }) -> MoveMatchResponse)
        }
        12..14 => on_draw!(draw, token, revoke_court_token(RevokeCourtTokenRequest {
            court
        }) -> RevokeCourtTokenResponse),
        _ => Command {
            is_speculative: false,
            ..on_draw!(draw, token, rename_entrant(RenameEntrantRequest {
                seed: entrant.seed,
                name: format!("P{} {}", player_number(&entrant.name), request_id())
            }) -> RenameEntrantResponse)
        },
    }
}
