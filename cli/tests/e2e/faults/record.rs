//! What the clients were told of one game and when, and what a restore may have undone of that.

use tokio::time::Instant;
use tonic::{Code, Status};

use super::game::Game;

#[derive(Clone)]
pub(super) struct Record<G> {
    pub(super) id: String,
    pub(super) created: Option<Told<G>>,
    /// Every acknowledgement, those of deliberate repeats included.
    pub(super) moves: Vec<Move<G>>,
    pub(super) reads: Vec<Told<G>>,
    /// The answers to moves with a wrong token.
    pub(super) intrusions: Vec<Code>,
    pub(super) refused_as_over: Vec<Span>,
    pub(super) watchers: Vec<Watcher<G>>,
    /// Errors that no kill, freeze or loss of power excuses.
    pub(super) surprises: Vec<Surprise>,
    /// How many versions may have been made by something other than `moves`.
    pub(super) unclaimed_versions: usize,
    /// From the audit: every version, the first at index 0.
    pub(super) log: Vec<G>,
    /// From the audit: the effect of each version after the first.
    pub(super) effects: Vec<u32>,
}

/// From when a client first asked until it had its answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) start: Instant,
    pub(super) end: Instant,
}

#[derive(Clone, Debug)]
pub(super) struct Told<G> {
    pub(super) game: G,
    pub(super) span: Span,
}

#[derive(Clone)]
pub(super) struct Move<G> {
    pub(super) request_id: String,
    pub(super) effect: Option<u32>,
    pub(super) reply: G,
    pub(super) span: Span,
}

/// Streams that follow on from each other.
#[derive(Clone)]
pub(super) struct Watcher<G> {
    pub(super) sessions: Vec<Session<G>>,
    /// A restore broke the chain, so it need not reach the last version.
    pub(super) cut_short: bool,
}

/// One stream of a watcher's.
#[derive(Clone)]
pub(super) struct Session<G> {
    pub(super) after: Option<u32>,
    pub(super) seen: Vec<Told<G>>,
}

#[derive(Clone)]
pub(super) struct Surprise {
    pub(super) text: String,
    /// A restore within this time would explain it.
    pub(super) unless_restored: Option<Span>,
}

/// A service's store was put back to a backup.
#[derive(Clone, Copy)]
pub(super) struct Restore {
    pub(super) service: &'static str,
    pub(super) backup_began: Instant,
    /// A move that is sent after this and acknowledged must be kept.
    pub(super) replaced: Instant,
    /// Until then a server may answer reads from its memory.
    pub(super) noticed: Instant,
}

impl Span {
    pub(super) fn since(start: Instant) -> Self {
        Self {
            start,
            end: Instant::now(),
        }
    }

    fn overlaps(self, start: Instant, end: Instant) -> bool {
        self.start <= end && start <= self.end
    }
}

impl<G: Game> Record<G> {
    pub(super) fn of(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            created: None,
            moves: Vec::new(),
            reads: Vec::new(),
            intrusions: Vec::new(),
            refused_as_over: Vec::new(),
            watchers: Vec::new(),
            surprises: Vec::new(),
            unclaimed_versions: if G::HAS_OTHER_WRITERS { usize::MAX } else { 0 },
            log: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub(super) fn last_acknowledged(&self) -> u32 {
        self.moves
            .iter()
            .map(|it| it.reply.version())
            .fold(1, u32::max)
    }

    /// Notes an error that nothing excuses.
    pub(super) fn fail(&mut self, error: &impl ToString) {
        self.surprises.push(Surprise {
            text: error.to_string(),
            unless_restored: None,
        });
    }

    /// Notes an unexpected answer to a request that rested on what was known at `known`.
    pub(super) fn surprise(&mut self, status: &Status, known: Instant) {
        let is_refusal = [
            Code::FailedPrecondition,
            Code::InvalidArgument,
            Code::NotFound,
            Code::OutOfRange,
            Code::PermissionDenied,
        ];
        self.surprises.push(Surprise {
            text: status.to_string(),
            unless_restored: is_refusal
                .contains(&status.code())
                .then(|| Span::since(known)),
        });
    }

    /// Forgets what was said between the backup and the restore, which may rightly be lost.
    /// All that was said before and after is still held to every promise.
    pub(super) fn forget_what_was_undone(&mut self, restore: &Restore) {
        if restore.service != G::SERVICE {
            return;
        }
        let kept = |span: Span| !span.overlaps(restore.backup_began, restore.replaced);
        let current = |span: Span| !span.overlaps(restore.backup_began, restore.noticed);

        let moves = self.moves.len();
        self.moves.retain(|it| kept(it.span));
        self.unclaimed_versions = self
            .unclaimed_versions
            .saturating_add(moves - self.moves.len());
        self.created.take_if(|it| !kept(it.span));
        self.reads.retain(|it| current(it.span));
        self.refused_as_over.retain(|&span| current(span));
        self.surprises
            .retain(|it| it.unless_restored.is_none_or(current));
        let watchers = self.watchers.drain(..);
        self.watchers = watchers.flat_map(|it| it.split(current)).collect();
    }
}

impl<G: Game> Watcher<G> {
    pub(super) fn new() -> Self {
        Self {
            sessions: Vec::new(),
            cut_short: false,
        }
    }

    pub(super) fn seen(&self) -> impl Iterator<Item = &G> {
        self.sessions
            .iter()
            .flat_map(|it| &it.seen)
            .map(|it| &it.game)
    }

    /// Drops the messages that are not `trusted`, and starts a new chain after each gap.
    fn split(self, trusted: impl Fn(Span) -> bool) -> Vec<Self> {
        let (mut chains, mut chain) = (Vec::new(), Self::new());
        for mut session in self.sessions {
            let messages = session.seen.len();
            session.seen.retain(|it| trusted(it.span));
            chain.cut_short = session.seen.len() < messages;
            chain.sessions.push(session);
            if chain.cut_short {
                chains.push(std::mem::replace(&mut chain, Self::new()));
            }
        }
        if chains.is_empty() || chain.seen().next().is_some() {
            chain.cut_short = self.cut_short;
            chains.push(chain);
        }
        chains
    }
}
