//! What each viewer sees of a draw.

mod public;

use std::{collections::BTreeSet, ops::Deref};

use tonic::Status;
use umpire_kit::{Actor, Token, error};
use umpire_proto::draw::v1 as api;

use crate::rules::{CourtId, Draw, Number, Seed};

/// How many of the queue's matches a draw names.
const NEXT_MATCHES: usize = 16;
/// How many matches in play on no court a snapshot of the courts holds.
const COURTLESS_MATCHES: usize = 32;

/// A draw at one version. It dereferences to the [`Draw`].
pub(crate) struct Version<'a> {
    id: &'a str,
    number: u32,
    draw: &'a Draw,
}

impl<'a> Version<'a> {
    pub(crate) fn new(id: &'a str, number: u32, draw: &'a Draw) -> Self {
        Self { id, number, draw }
    }
}

impl Deref for Version<'_> {
    type Target = Draw;

    fn deref(&self) -> &Draw {
        self.draw
    }
}

/// Some or all of a draw at one version. Its tokens are kept apart from what anyone may see.
pub(crate) struct View {
    public: api::Draw,
    /// For each of `public.matches`, its court and its scorer's token.
    scorers: Vec<(Option<CourtId>, Option<Token>)>,
    /// For each of `public.courts`, its token and how many were revoked before that.
    courts: Vec<(Token, u32)>,
    deleted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewer {
    Spectator,
    Organiser,
    /// The holder of the token that a court had after this many revocations.
    Court(CourtId, u32),
}

impl Viewer {
    pub(crate) fn of(draw: &Version, actor: Actor) -> Result<Self, Status> {
        exists(draw)?;
        match actor {
            Actor::Anyone => Ok(Self::Spectator),
            Actor::Owner | Actor::Internal => Ok(Self::Organiser),
            Actor::Guest(token) => (draw.court_ids())
                .find(|&id| draw.court_token(id).hash() == token)
                .map(|id| Self::Court(id, draw.court(id).revocations))
                .ok_or_else(unknown_token),
        }
    }

    fn may_score_on(self, court: Option<CourtId>) -> bool {
        match self {
            Self::Spectator => false,
            Self::Organiser => true,
            Self::Court(own, _) => court == Some(own),
        }
    }
}

impl View {
    pub(crate) fn whole(draw: &Version) -> Self {
        Self::new(draw, draw.numbers(), Some(draw.seeds().collect()))
    }

    /// The matches with these `numbers`, and the standings that they bear on.
    pub(crate) fn changes(draw: &Version, numbers: &BTreeSet<Number>) -> Self {
        let seeds: Vec<_> = numbers.iter().flat_map(|&it| draw[it].entrants()).collect();
        let seeds = (!seeds.is_empty()).then_some(seeds);
        let mut view = Self::new(draw, numbers.iter().copied(), seeds);
        view.public.changes_only = true;
        view
    }

    /// The matches that are in play, were last on a court, or are next.
    pub(crate) fn courts(draw: &Version) -> Self {
        let numbers: BTreeSet<_> = (draw.court_ids())
            .flat_map(|id| [draw.match_on(id), draw.last_match_on(id)])
            .flatten()
            .chain(draw.courtless().take(COURTLESS_MATCHES))
            .chain(draw.queue().take(NEXT_MATCHES))
            .collect();
        Self::new(draw, numbers.into_iter(), None)
    }

    pub(crate) fn shown_to(&self, viewer: Viewer) -> Result<api::Draw, Status> {
        if self.deleted {
            return Err(gone(&self.public.draw_id));
        }
        if let Viewer::Court(id, held) = viewer
            && (self.courts.get(id.index())).is_some_and(|&(_, revocations)| revocations > held)
        {
            return Err(unknown_token());
        }
        let mut draw = self.public.clone();
        for (shown, (court, token)) in draw.matches.iter_mut().zip(&self.scorers) {
            if let Some(token) = token.as_ref().filter(|_| viewer.may_score_on(*court)) {
                shown.scorer_token = token.reveal().into();
            }
        }
        for (shown, (token, _)) in draw.courts.iter_mut().zip(&self.courts) {
            if viewer.may_score_on(Some(CourtId(shown.number))) {
                shown.token = token.reveal().into();
            }
        }
        Ok(draw)
    }

    fn new(
        draw: &Version,
        numbers: impl Iterator<Item = Number>,
        standings_of: Option<Vec<Seed>>,
    ) -> Self {
        let mut public = public::outline(draw);
        let mut scorers = Vec::new();
        for number in numbers {
            let attempt = draw[number].scorable();
            let match_id = attempt.map(|it| draw.first_token(it).hash().game_id());
            let token = attempt.map(|it| draw.scorer_token(it, draw[number].reissues));
            public.matches.push(api::Match {
                tennis_match_id: match_id.unwrap_or_default(),
                ..public::state(draw, number)
            });
            scorers.push((draw[number].court(), token));
        }
        if let Some(seeds) = standings_of {
            let standings = draw.standings(seeds.into_iter());
            public.standings = standings
                .iter()
                .map(|it| public::standing(draw, it))
                .collect();
        }
        let courts =
            (draw.court_ids()).map(|id| (draw.court_token(id), draw.court(id).revocations));
        Self {
            public,
            scorers,
            courts: courts.collect(),
            deleted: draw.deleted,
        }
    }
}

/// Refuses a deleted draw that the journal still holds.
pub(crate) fn exists(draw: &Version) -> Result<(), Status> {
    if draw.deleted {
        return Err(gone(draw.id));
    }
    Ok(())
}

fn gone(id: &str) -> Status {
    error::not_found("draw", id, format_args!("there is no draw {id:?}"))
}

fn unknown_token() -> Status {
    error::denied(
        "that token is not this draw's or a court's, or has been revoked: \
         ask the organiser for a new link, or read the draw without a token",
    )
}
