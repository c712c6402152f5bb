//! The flags that describe an event, which `create`, `add-event` and `edit-event` share.

use std::path::Path;

use umpire_proto::draw::v1::{self, DrawFormat, NewEvent};

use super::entries;
use crate::terminal::Client;

/// How an event is drawn.
#[derive(clap::Args, Clone)]
pub(super) struct Flags {
    /// How entrants meet [default: single]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Add a match for third place to a single elimination
    #[arg(long)]
    third_place: bool,

    /// Draw the entrants who have no seed at random, not in the file's order
    #[arg(long, conflicts_with = "seeded")]
    shuffle: bool,

    /// Seed only the first COUNT entrants, and draw the rest at random
    #[arg(long, value_name = "COUNT")]
    seeded: Option<u32>,

    /// Where the seeds stand in an elimination [default: standard]
    #[arg(long, value_enum)]
    placement: Option<Placement>,

    #[command(flatten)]
    rules: Rules,
}

/// What can still be changed once an event is drawn.
#[derive(clap::Args, Clone)]
pub(super) struct Rules {
    /// Score each match live, in this tennis preset or TODS code
    #[arg(long, value_name = "FORMAT")]
    pub(super) tennis_format: Option<String>,

    /// How long the order of play allows for a match [default: 60]
    #[arg(long, value_name = "MINUTES")]
    pub(super) match_minutes: Option<u32>,

    /// What breaks ties in a round robin, in order [default: head-to-head,sets,games]
    #[arg(long, value_enum, value_name = "LIST", value_delimiter = ',')]
    tie_breaks: Vec<TieBreak>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Single elimination
    #[value(alias = "single-elimination")]
    Single,
    /// Double elimination
    #[value(alias = "double-elimination")]
    Double,
    /// Everyone plays everyone
    RoundRobin,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Placement {
    /// The best meets the worst in every round
    Standard,
    /// Seed 2 on the last line; 3-4, 5-8 and so on, and the unseeded, by lot
    Itf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TieBreak {
    HeadToHead,
    Sets,
    Games,
    SetPercentage,
    GamePercentage,
}

impl Flags {
    /// The event whose entrants are in a file.
    pub(super) async fn event(
        &self,
        client: &Client,
        name: String,
        file: &Path,
    ) -> anyhow::Result<NewEvent> {
        let parsed = entries::read(client, file).await?;
        Ok(NewEvent {
            name,
            entrants: entries::entries(parsed.entrants),
            ..self.without_entrants(parsed.seeded)
        })
    }

    /// `seeded_in_file` is how many entrants their file gave a seed.
    pub(super) fn without_entrants(&self, seeded_in_file: Option<u32>) -> NewEvent {
        let format = match self.format {
            None | Some(Format::Single) => DrawFormat::SingleElimination,
            Some(Format::Double) => DrawFormat::DoubleElimination,
            Some(Format::RoundRobin) => DrawFormat::RoundRobin,
        };
        let placement = match self.placement {
            None => v1::Placement::Unspecified,
            Some(Placement::Standard) => v1::Placement::Standard,
            Some(Placement::Itf) => v1::Placement::Itf,
        };
        NewEvent {
            format: format.into(),
            seeded: self.seeded.or(seeded_in_file.filter(|_| self.draw_lots())),
            placement: placement.into(),
            third_place: self.third_place,
            tennis_format: self.rules.tennis_format.clone().unwrap_or_default(),
            match_minutes: self.rules.match_minutes.unwrap_or_default(),
            tie_breaks: self.rules.tie_breaks(),
            ..Default::default()
        }
    }

    /// Whether a request with no `events` can say all of this.
    pub(super) fn fit_a_plain_list(&self) -> bool {
        self.placement.is_none()
            && self.rules.match_minutes.is_none()
            && self.rules.tie_breaks.is_empty()
    }

    pub(super) fn draw_lots(&self) -> bool {
        self.shuffle || self.seeded.is_some() || matches!(self.placement, Some(Placement::Itf))
    }

    /// One event's own flags, with those of the whole draw for what they leave out and can use.
    pub(super) fn or(self, shared: &Self) -> Self {
        let format = self.format.or(shared.format);
        let is_league = matches!(format, Some(Format::RoundRobin));
        let lots = if self.shuffle || self.seeded.is_some() {
            &self
        } else {
            shared
        };
        let tie_breaks = if self.rules.tie_breaks.is_empty() && is_league {
            shared
        } else {
            &self
        };
        Self {
            format,
            third_place: self.third_place
                || (shared.third_place && matches!(format, None | Some(Format::Single))),
            shuffle: lots.shuffle,
            seeded: lots.seeded,
            placement: self.placement.or(shared.placement.filter(|_| !is_league)),
            rules: Rules {
                tie_breaks: tie_breaks.rules.tie_breaks.clone(),
                tennis_format: self
                    .rules
                    .tennis_format
                    .or_else(|| shared.rules.tennis_format.clone()),
                match_minutes: self.rules.match_minutes.or(shared.rules.match_minutes),
            },
        }
    }
}

impl Rules {
    pub(super) fn tie_breaks(&self) -> Vec<i32> {
        let numbered = self.tie_breaks.iter().map(|tie_break| match tie_break {
            TieBreak::HeadToHead => v1::TieBreak::HeadToHead,
            TieBreak::Sets => v1::TieBreak::SetDifference,
            TieBreak::Games => v1::TieBreak::GameDifference,
            TieBreak::SetPercentage => v1::TieBreak::SetPercentage,
            TieBreak::GamePercentage => v1::TieBreak::GamePercentage,
        });
        numbered.map(i32::from).collect()
    }
}
