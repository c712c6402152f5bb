//! A match in the journal: its events as they are stored, and as the rules know them.

use std::time::SystemTime;

use umpire_kit::{Damage, Game, Name, Snapshot, TokenHash};
use umpire_proto::tennis::{
    stored::v1::{self as stored, MatchEvent, match_event::Event as Stored},
    v1::Scoreboard,
};

use crate::{
    rules::{
        CallStyle, EarlyEnd, Event, Labels, Lineup, Match, Millis, PointKind, Reissue, ScoreEntry,
        ServeChances, Setup, Side,
    },
    view,
};

/// The catalogue's status of a match that is not over.
pub(crate) const LIVE: u8 = 0;
/// The catalogue's status of a match that is over, or that its draw has stopped.
pub(crate) const FINISHED: u8 = 1;
/// The highest version that a scorer can bring a match to.
pub(crate) const SCORER_EVENTS: u32 = 20_000;

impl Game for Match {
    const KIND: &'static str = "tennis";
    const NOUN: &'static str = "match";
    /// Far above [`SCORER_EVENTS`], so that a draw can still void or relabel a match whose scorer
    /// has reached that limit.
    const MAX_EVENTS: u32 = 1_000_000;

    type Event = MatchEvent;
    type Update = Scoreboard;

    fn start(event: MatchEvent, at: SystemTime) -> Result<Self, Damage> {
        let Some(Stored::Created(created)) = event.event else {
            return Err("the first event does not create a match".into());
        };
        let serve_chances = created
            .serve_chances
            .try_into()
            .ok()
            .and_then(ServeChances::new);
        let setup = Setup {
            labels: labels(&created.labels.unwrap_or_default())?,
            format: created.format.parse()?,
            call_style: if created.short_calls {
                CallStyle::Short
            } else {
                CallStyle::Long
            },
            first_server: side(created.first_server)?,
            serve_chances: serve_chances.ok_or("the chances on serve are out of range")?,
            draw_id: Some(created.draw_id).filter(|id| !id.is_empty()),
        };
        Ok(Self::taken_over(setup, &created.points, millis(at))?)
    }

    fn apply(&mut self, event: MatchEvent, at: SystemTime) -> Result<(), Damage> {
        Ok(Match::apply(self, decode(event)?, millis(at))?)
    }

    fn update(game: &Snapshot<Self>) -> Scoreboard {
        view::scoreboard(game)
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    fn weight(&self) -> usize {
        self.history_bytes()
    }
}

/// The first event of a match that has `points` played already.
pub(crate) fn creation(setup: &Setup, points: &str) -> MatchEvent {
    let created = stored::MatchCreated {
        labels: Some(stored_labels(&setup.labels)),
        format: setup.format.code().to_owned(),
        short_calls: setup.call_style == CallStyle::Short,
        first_server: setup.first_server.number(),
        points: points.to_owned(),
        serve_chances: setup.serve_chances.get().into(),
        draw_id: setup.draw_id.clone().unwrap_or_default(),
    };
    MatchEvent {
        event: Some(Stored::Created(created)),
    }
}

pub(crate) fn encode(event: Event) -> MatchEvent {
    let event = match event {
        Event::Point(winner, kind) => {
            let kind = match kind {
                None => stored::PointKind::Unspecified,
                Some(PointKind::Ace) => stored::PointKind::Ace,
                Some(PointKind::DoubleFault) => stored::PointKind::DoubleFault,
                Some(PointKind::Winner) => stored::PointKind::Winner,
                Some(PointKind::Error) => stored::PointKind::Error,
            };
            Stored::Point(stored::Point {
                winner: winner.number(),
                kind: kind.into(),
            })
        }
        Event::Undone => Stored::Undone(stored::Undone {}),
        Event::Ended(winner, reason) => {
            let reason = match reason {
                EarlyEnd::Retired => stored::EndReason::Retired,
                EarlyEnd::Walkover => stored::EndReason::Walkover,
                EarlyEnd::Defaulted => stored::EndReason::Defaulted,
            };
            Stored::Ended(stored::Ended {
                winner: winner.number(),
                reason: reason.into(),
            })
        }
        Event::ServerSet(side, second) => Stored::ServerSet(stored::ServerSet {
            side: side.number(),
            second,
        }),
        Event::ScoreSet(ScoreEntry { sets, game, server }) => Stored::ScoreSet(stored::ScoreSet {
            sets,
            game,
            server: server.map(Side::number),
        }),
        Event::Renamed(lineup) => Stored::Renamed(stored::Renamed {
            players: lineup.spellings(),
        }),
        Event::Relabelled(labels) => Stored::Relabelled(stored_labels(&labels)),
        Event::Voided => Stored::Voided(stored::Voided {}),
        Event::Overruled(overruled) => Stored::Overruled(overruled),
        Event::Reissued(Reissue { nth, token }) => Stored::TokenReissued(stored::TokenReissued {
            reissues: nth,
            token_hash: token.as_bytes().into(),
        }),
    };
    MatchEvent { event: Some(event) }
}

fn decode(event: MatchEvent) -> Result<Event, Damage> {
    Ok(
        match event
            .event
            .ok_or("an event is of a kind that this version does not know")?
        {
            Stored::Created(_) => return Err("the match is created twice".into()),
            Stored::Point(point) => {
                let kind = match point.kind() {
                    stored::PointKind::Unspecified => None,
                    stored::PointKind::Ace => Some(PointKind::Ace),
                    stored::PointKind::DoubleFault => Some(PointKind::DoubleFault),
                    stored::PointKind::Winner => Some(PointKind::Winner),
                    stored::PointKind::Error => Some(PointKind::Error),
                };
                Event::Point(side(point.winner)?, kind)
            }
            Stored::Undone(_) => Event::Undone,
            Stored::Ended(ended) => {
                let reason = match ended.reason() {
                    stored::EndReason::Unspecified => {
                        return Err("an early end has no reason".into());
                    }
                    stored::EndReason::Retired => EarlyEnd::Retired,
                    stored::EndReason::Walkover => EarlyEnd::Walkover,
                    stored::EndReason::Defaulted => EarlyEnd::Defaulted,
                };
                Event::Ended(side(ended.winner)?, reason)
            }
            Stored::ServerSet(server) => Event::ServerSet(side(server.side)?, server.second),
            Stored::ScoreSet(stored::ScoreSet { sets, game, server }) => {
                Event::ScoreSet(ScoreEntry {
                    sets,
                    game,
                    server: server.map(side).transpose()?,
                })
            }
            Stored::Renamed(renamed) => Event::Renamed(lineup(&renamed.players)?),
            Stored::Relabelled(relabelled) => Event::Relabelled(labels(&relabelled)?),
            Stored::Voided(_) => Event::Voided,
            Stored::Overruled(overruled) => Event::Overruled(overruled),
            Stored::TokenReissued(reissued) => Event::Reissued(Reissue {
                nth: reissued.reissues,
                token: TokenHash::from_bytes(&reissued.token_hash)
                    .ok_or("a token's hash has the wrong length")?,
            }),
        },
    )
}

fn stored_labels(labels: &Labels) -> stored::Labels {
    let [title, court] = labels.title_and_court();
    stored::Labels {
        players: labels.lineup.spellings(),
        title,
        court,
    }
}

fn labels(stored: &stored::Labels) -> Result<Labels, Damage> {
    let label = |text: &str| (!text.is_empty()).then(|| Name::new(text)).transpose();
    Ok(Labels {
        lineup: lineup(&stored.players)?,
        title: label(&stored.title)?,
        court: label(&stored.court)?,
    })
}

fn lineup(players: &[String]) -> Result<Lineup, Damage> {
    let names: Result<_, _> = players.iter().map(|name| Name::new(name)).collect();
    Ok(Lineup::new(names?)?)
}

fn side(number: u32) -> Result<Side, Damage> {
    Side::numbered(number).ok_or_else(|| format!("there is no side {number}").into())
}

fn millis(time: SystemTime) -> Millis {
    let since_epoch = time
        .duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default();
    since_epoch.as_millis().try_into().unwrap_or(Millis::MAX)
}
