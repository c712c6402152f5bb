//! What may be asked of a match, and whether the rules allow it.

use umpire_core::{Name, TokenHash};

use super::{BadLineup, BadScore, EarlyEnd, Labels, Lineup, Match, Side};

/// Something asked of a match.
#[derive(Clone, Debug)]
pub enum Command {
    /// Give the next point to a side.
    Point(Who, Option<PointKind>),
    /// Take back the last event of the scorer's that still stands.
    Undo,
    /// End the match in this side's favour.
    End(Side, EarlyEnd),
    /// Say who serves the next point.
    SetServer(Who),
    /// Replace the score.
    SetScore(ScoreEntry),
    /// Correct a name.
    Rename {
        /// The name as it is.
        from: Name,
        /// The name as it should be.
        to: Name,
    },
    /// The draw's: replace the names, title and court.
    Relabel(Labels),
    /// The draw's: call the match off.
    Void,
    /// The draw's: stop the match for a result of the organiser's, or let it go on.
    Overrule(bool),
    /// The draw's: replace the scorer's token.
    Reissue(Reissue),
}

/// A token in place of the one that created the match.
#[derive(Clone, Copy, Debug)]
pub struct Reissue {
    /// Which replacement it is, from 1. A late repeat of an earlier one is known by this.
    pub nth: u32,
    /// The only token that scores from now on.
    pub token: TokenHash,
}

/// Something that happened to a match.
#[derive(Clone, Debug)]
pub enum Event {
    /// A side won a point.
    Point(Side, Option<PointKind>),
    /// The last event of the scorer's that still stood was taken back.
    Undone,
    /// The match ended early, in this side's favour.
    Ended(Side, EarlyEnd),
    /// A side has the next serve; for a pair, whether its second player does, if that was said.
    ServerSet(Side, Option<bool>),
    /// The score was replaced.
    ScoreSet(ScoreEntry),
    /// The scorer corrected a name.
    Renamed(Lineup),
    /// The draw replaced the names, title and court.
    Relabelled(Labels),
    /// The draw called the match off.
    Voided,
    /// The draw stopped the match, or let it go on.
    Overruled(bool),
    /// The draw replaced the scorer's token.
    Reissued(Reissue),
}

/// A side, by its number or by one of its players.
#[derive(Clone, Debug)]
pub enum Who {
    /// By number.
    Side(Side),
    /// By name.
    Player(Name),
}

/// How a point was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointKind {
    /// By a serve that was not touched.
    Ace,
    /// By the server's two faults.
    DoubleFault,
    /// By a shot that was not reached.
    Winner,
    /// By the other side's error.
    Error,
}

/// A score as the scorer writes it.
#[derive(Clone, Debug)]
pub struct ScoreEntry {
    /// Such as `6-4 3-2`.
    pub sets: String,
    /// Such as `30-15`.
    pub game: String,
    /// Who serves the next point, if it is not to follow from the order so far.
    pub server: Option<Side>,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Refusal {
    #[error("the match is over: only an undo can reopen it")]
    Over,
    #[error("the match was voided by its draw, and takes no more points or undos")]
    Voided,
    #[error("the organiser has given this match's result: it goes on only if that is cleared")]
    Overruled,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("\"{name}\" is not in this match: its players are {players}")]
    UnknownPlayer { name: Name, players: String },
    #[error("{server} is serving, so an ace is a point for {server}")]
    AceByReceiver { server: Side },
    #[error("{server} is serving, so a double fault is a point for {}", server.other())]
    DoubleFaultByReceiver { server: Side },
    #[error(
        "play has begun, so this is no walkover: end it as retired or defaulted, or undo the play"
    )]
    WalkoverAfterStart,
    #[error("the names of a draw's match come from its draw: rename the entrant there")]
    NamedByDraw,
    #[error(transparent)]
    Lineup(#[from] BadLineup),
    #[error(transparent)]
    Score(#[from] BadScore),
}

impl Match {
    /// The event that `command` leads to, or `None` if things are already as it asks.
    pub fn decide(&self, command: Command) -> Result<Option<Event>, Refusal> {
        let lineup = &self.labels().lineup;
        Ok(Some(match command {
            Command::Void if self.is_voided() => return Ok(None),
            Command::Void => Event::Voided,
            Command::Relabel(labels) if labels.read_as(self.labels()) => return Ok(None),
            Command::Relabel(labels) => Event::Relabelled(labels),
            Command::Overrule(overruled) if overruled == self.is_overruled() => return Ok(None),
            Command::Overrule(overruled) => Event::Overruled(overruled),
            Command::Reissue(new) if self.reissue().is_some_and(|old| old.nth >= new.nth) => {
                return Ok(None);
            }
            Command::Reissue(new) => Event::Reissued(new),
            _ if self.is_voided() => return Err(Refusal::Voided),
            _ if self.is_overruled() => return Err(Refusal::Overruled),

            Command::Undo if self.can_undo() => Event::Undone,
            Command::Undo => return Err(Refusal::NothingToUndo),
            Command::Rename { .. } if self.draw_id().is_some() => return Err(Refusal::NamedByDraw),
            Command::Rename { from, to } => {
                let player = lineup.find(&from).ok_or_else(|| self.unknown(from))?;
                Event::Renamed(lineup.renamed(player, to)?)
            }
            _ if self.is_over() => return Err(Refusal::Over),

            Command::Point(winner, kind) => {
                let (winner, _) = self.identify(winner)?;
                self.check_kind(winner, kind)?;
                Event::Point(winner, kind)
            }
            Command::End(_, EarlyEnd::Walkover) if self.has_started() => {
                return Err(Refusal::WalkoverAfterStart);
            }
            Command::End(winner, reason) => Event::Ended(winner, reason),
            Command::SetServer(server) => {
                let (side, second) = self.identify(server)?;
                Event::ServerSet(side, second)
            }
            Command::SetScore(entry) => Event::ScoreSet(self.standardised(entry)?),
        }))
    }

    /// The side, and for a name whether that player is the second of a pair.
    fn identify(&self, who: Who) -> Result<(Side, Option<bool>), Refusal> {
        match who {
            Who::Side(side) => Ok((side, None)),
            Who::Player(name) => match self.labels().lineup.find(&name) {
                Some(player) => Ok((player.side, Some(player.second))),
                None => Err(self.unknown(name)),
            },
        }
    }

    fn check_kind(&self, winner: Side, kind: Option<PointKind>) -> Result<(), Refusal> {
        let Some(kind) = kind else { return Ok(()) };
        let server = self.score().server(self.format()).side;
        match kind {
            PointKind::Ace if winner != server => Err(Refusal::AceByReceiver { server }),
            PointKind::DoubleFault if winner == server => {
                Err(Refusal::DoubleFaultByReceiver { server })
            }
            _ => Ok(()),
        }
    }

    fn unknown(&self, name: Name) -> Refusal {
        let [one, two] = Side::BOTH.map(|side| self.labels().lineup.side_name(side));
        Refusal::UnknownPlayer {
            name,
            players: format!("{one} and {two}"),
        }
    }
}
