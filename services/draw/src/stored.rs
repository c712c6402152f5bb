//! A draw as the journal keeps it.

mod decode;
mod encode;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, ops::Deref, time::SystemTime};

use umpire_kit::{Damage, Game, Listing, Snapshot};
use umpire_proto::draw::stored::v1 as stored;

use crate::{
    rules::{Draw, Event, Format, Touched},
    view::{Version, View},
};

/// A draw, with what its rules have no need to know. It dereferences to the [`Draw`].
pub(crate) struct StoredDraw {
    draw: Draw,
    /// What the latest event changed.
    touched: Touched,
    events: u32,
}

/// A draw's status in the catalogue. The numbers are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CatalogueStatus {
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

    pub(crate) fn status(&self) -> CatalogueStatus {
        let finished = self.draw.is_finished();
        let owes_work =
            self.deleted || self.has_pending_change() || self.discarded().next().is_some();
        match (self.tennis_format.is_empty(), finished) {
            (true, false) => CatalogueStatus::On,
            (true, true) => CatalogueStatus::Finished,
            (false, true) if !owes_work => CatalogueStatus::TennisAtRest,
            (false, _) => CatalogueStatus::TennisOn,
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
        let mut draw = Draw::blank(decode::format(setup.format())?, tennis);
        (draw.name, draw.tennis_format) = (setup.name, setup.tennis_format);
        draw.secret = setup.secret;
        let mut draw = Self {
            draw,
            touched: Touched::Matches(BTreeSet::new()),
            events: 0,
        };
        draw.apply(event, at)?;
        Ok(draw)
    }

    fn apply(&mut self, event: stored::Event, _: SystemTime) -> Result<(), Damage> {
        self.draw.deleted |= event.deleted;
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
            Touched::Everything => View::whole(&draw.into()),
            Touched::Matches(numbers) => View::changes(&draw.into(), numbers),
        }
    }

    fn is_finished(&self) -> bool {
        self.draw.is_finished()
    }

    /// A tennis draw's summary changes with every event, so a list shows which draws have changed.
    fn listing(&self) -> Listing {
        let status = self.status();
        let summary =
            (status == CatalogueStatus::TennisOn).then(|| self.events.to_be_bytes().to_vec());
        Listing {
            status: status as u8,
            summary: summary.unwrap_or_default(),
        }
    }

    fn weight(&self) -> usize {
        400 * self.layout().len()
    }
}

impl<'a> From<&'a Snapshot<StoredDraw>> for Version<'a> {
    fn from(snapshot: &'a Snapshot<StoredDraw>) -> Self {
        Self::new(snapshot.id(), snapshot.version(), snapshot)
    }
}

impl Deref for StoredDraw {
    type Target = Draw;

    fn deref(&self) -> &Draw {
        &self.draw
    }
}
