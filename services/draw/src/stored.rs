//! A draw as the journal keeps it.

mod decode;
mod encode;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, ops::Deref, time::SystemTime};

use umpire_kit::{Damage, Game, Listing, Snapshot, Token};
use umpire_proto::draw::stored::v1 as stored;

use crate::{
    rules::{Attempt, CourtId, Draw, Event, Format, Touched},
    view::View,
};

/// A draw, with what its rules have no need to know. It dereferences to the [`Draw`].
pub(crate) struct StoredDraw {
    draw: Draw,
    pub name: String,
    /// Empty unless it is a tennis draw.
    pub tennis_format: String,
    secret: Vec<u8>,
    /// What the latest event changed.
    touched: Touched,
    events: u32,
    /// It is gone for everyone but the coordinator, which has yet to delete its tennis matches.
    pub deleted: bool,
}

/// A draw's status in the catalogue. The numbers are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shelf {
    On = 0,
    Finished = 1,
    TennisOn = 2,
    TennisAtRest = 3,
}

impl StoredDraw {
    /// The first event of a draw.
    pub(crate) fn creation(
        name: String,
        format: Format,
        tennis_format: String,
        opening: Event,
    ) -> stored::Event {
        let setup = stored::Setup {
            name,
            format: encode::format(format).into(),
            tennis_format,
            secret: rand::random::<[u8; 32]>().into(),
        };
        stored::Event {
            setup: Some(setup),
            ..encode::event(opening)
        }
    }

    /// A later event, unless it changes nothing.
    pub(crate) fn change(event: Event) -> Option<stored::Event> {
        (!event.0.is_empty()).then(|| encode::event(event))
    }

    pub(crate) fn deletion() -> stored::Event {
        stored::Event {
            deleted: true,
            ..stored::Event::default()
        }
    }

    /// The token that creates a tennis match. Its id derives from this, so asking twice makes one.
    pub(crate) fn first_token(&self, attempt: Attempt) -> Token {
        first_token(&self.secret, attempt)
    }

    /// The token that scores a tennis match after this many replacements.
    pub(crate) fn scorer_token(&self, attempt: Attempt, reissues: u32) -> Token {
        if reissues == 0 {
            return self.first_token(attempt);
        }
        let (attempt, reissues) = (attempt.0.to_be_bytes(), reissues.to_be_bytes());
        Token::derive(&self.secret, &[b"scorer", &attempt, &reissues])
    }

    /// The first token of every tennis match that the draw has ever asked for.
    pub(crate) fn first_tokens(&self) -> impl Iterator<Item = Token> + use<> {
        let secret = self.secret.clone();
        self.attempts()
            .map(move |attempt| first_token(&secret, attempt))
    }

    pub(crate) fn court_token(&self, id: CourtId) -> Token {
        let revocations = self.court(id).revocations.to_be_bytes();
        Token::derive(&self.secret, &[b"court", &id.0.to_be_bytes(), &revocations])
    }

    pub(crate) fn shelf(&self) -> Shelf {
        let finished = self.draw.is_finished();
        let owes_work =
            self.deleted || self.has_pending_change() || self.discarded().next().is_some();
        match (self.tennis_format.is_empty(), finished) {
            (true, false) => Shelf::On,
            (true, true) => Shelf::Finished,
            (false, true) if !owes_work => Shelf::TennisAtRest,
            (false, _) => Shelf::TennisOn,
        }
    }
}

impl Game for StoredDraw {
    const KIND: &'static str = "draw";
    const NOUN: &'static str = "draw";
    const MAX_EVENTS: u32 = 100_000;

    type Event = stored::Event;
    type Update = View;

    fn start(mut event: stored::Event, at: SystemTime) -> Result<Self, Damage> {
        let setup = event.setup.take().ok_or("the draw has no setup")?;
        let tennis = !setup.tennis_format.is_empty();
        let mut draw = Self {
            draw: Draw::blank(decode::format(setup.format())?, tennis),
            name: setup.name,
            tennis_format: setup.tennis_format,
            secret: setup.secret,
            touched: Touched::Matches(BTreeSet::new()),
            events: 0,
            deleted: false,
        };
        draw.apply(event, at)?;
        Ok(draw)
    }

    fn apply(&mut self, event: stored::Event, _: SystemTime) -> Result<(), Damage> {
        self.deleted |= event.deleted;
        let event = decode::event(event)?;
        if !self.draw.can_apply(&event) {
            return Err("it names an entrant, match or court that the draw does not have".into());
        }
        self.draw.apply(&event);
        self.touched = self.draw.touched_by(&event);
        self.events += 1;
        Ok(())
    }

    fn update(draw: &Snapshot<Self>) -> View {
        match &draw.touched {
            Touched::Everything => View::whole(draw),
            Touched::Matches(numbers) => View::changes(draw, numbers),
        }
    }

    fn is_finished(&self) -> bool {
        self.draw.is_finished()
    }

    /// A tennis draw's summary changes with every event, so a list shows which draws have changed.
    fn listing(&self) -> Listing {
        let shelf = self.shelf();
        let summary = (shelf == Shelf::TennisOn).then(|| self.events.to_be_bytes().to_vec());
        Listing {
            status: shelf as u8,
            summary: summary.unwrap_or_default(),
        }
    }

    fn weight(&self) -> usize {
        400 * self.layout().len()
    }
}

impl Deref for StoredDraw {
    type Target = Draw;

    fn deref(&self) -> &Draw {
        &self.draw
    }
}

fn first_token(secret: &[u8], Attempt(attempt): Attempt) -> Token {
    Token::derive(secret, &[b"scorer", &attempt.to_be_bytes()])
}
