//! A tournament in the journal: one event, which holds its seed and sizes.

use std::time::{Duration, SystemTime};

use umpire_kit::{
    Damage, Game, Snapshot,
    knockout::{Shape, max_delay},
};
use umpire_proto::tournament::stored::v1::{Created, Generator};

use crate::rules::Tournament;

#[derive(Clone, Copy)]
pub(crate) struct StoredTournament {
    pub(crate) tournament: Tournament,
    pub(crate) max_delay: Duration,
}

impl Game for StoredTournament {
    const KIND: &'static str = "tournament";
    const NOUN: &'static str = "tournament";
    const MAX_EVENTS: u32 = 1;

    type Event = Created;
    type Update = ();

    fn start(event: Created, _: SystemTime) -> Result<Self, Damage> {
        if event.generator() != Generator::V1 {
            return Err(format!("this release has no generator {}", event.generator).into());
        }
        let shape = Shape::new(event.number_of_teams, event.teams_per_match)?;
        Ok(Self {
            tournament: Tournament::new(shape, event.seed),
            max_delay: max_delay(event.max_delay_ms)?,
        })
    }

    fn apply(&mut self, _: Created, _: SystemTime) -> Result<(), Damage> {
        Err("a tournament never changes".into())
    }

    fn update(_: &Snapshot<Self>) {}

    fn is_finished(&self) -> bool {
        true
    }
}

/// The one event of a new tournament.
pub(crate) fn creation(shape: Shape, seed: u64, max_delay_ms: i32) -> Created {
    Created {
        generator: Generator::V1.into(),
        seed,
        number_of_teams: shape.teams() as i32,
        teams_per_match: shape.teams_per_match() as i32,
        max_delay_ms,
    }
}
