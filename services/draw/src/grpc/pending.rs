//! Waits for a change that the rules hold back until tennis matches are void.

use std::time::Duration;

use futures::TryStreamExt;
use tokio::time::timeout;
use tonic::Status;
use umpire_kit::{Journal, Snapshot, Watch};
use umpire_proto::draw::v1 as api;

use crate::{
    rules::{Command, Draw, Mend, Number, Proposal, Refusal},
    stored::StoredDraw,
    view::Viewer,
};

/// A running coordinator needs far less. Without one, the reply says that the change is pending.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// What a command has asked for and not yet got.
pub(super) enum Pending {
    /// A change of entrants, and what to answer if it is dropped.
    Mend(Refusal),
    Corrections(Vec<Number>),
}

impl Pending {
    pub(super) fn of(command: &Command, draw: &Draw) -> Option<Self> {
        let waiting = match draw.proposal() {
            Proposal::Waiting(_, mend) => Some(&**mend),
            Proposal::None | Proposal::Refused => None,
        };
        let mut numbers = match (command, waiting) {
            (Command::Mend { .. }, Some(Mend::Redraw(..))) => {
                return Some(Self::Mend(Refusal::EntrantsFixed));
            }
            (Command::Mend { .. }, Some(_))
            | (Command::Reinstate { .. }, Some(Mend::Restore(_))) => {
                return Some(Self::Mend(Refusal::MendRefused));
            }
            (&Command::Report { number, .. } | &Command::Clear { number, .. }, _) => vec![number],
            (&Command::Reinstate { event, seed, .. }, _) => draw.matches_of(event, seed),
            _ => return None,
        };
        numbers.retain(|&number| draw[number].correction.is_some());
        (!numbers.is_empty()).then_some(Self::Corrections(numbers))
    }

    /// Brings `reply` up to the version at which the change was made, or says why it was not.
    ///
    /// It follows the journal from the reply's version, so a repeated request ends the same way.
    pub(super) async fn outcome(
        mut self,
        journal: &Journal<StoredDraw>,
        mut reply: api::Draw,
    ) -> Result<api::Draw, Status> {
        let watch = Watch {
            id: reply.draw_id.clone(),
            after_version: Some(reply.version),
            until_finished: false,
        };
        let first = |draw: &Snapshot<StoredDraw>| draw.update().shown_to(Viewer::Organiser);
        let mut updates =
            (journal.watch(watch, first, |view| view.shown_to(Viewer::Organiser))).await?;
        let settle = async {
            while let Some(changes) = updates.try_next().await? {
                let changes = changes?;
                let settled = self.is_settled_by(&changes)?;
                reply.advance(changes);
                if settled {
                    break;
                }
            }
            Ok::<_, Status>(())
        };
        timeout(LONGEST_WAIT, settle).await.unwrap_or(Ok(()))?;
        Ok(reply)
    }

    fn is_settled_by(&mut self, changes: &api::Draw) -> Result<bool, Refusal> {
        match self {
            Self::Mend(refusal) if changes.entrants_refused => return Err(refusal.clone()),
            Self::Mend(_) => {}
            Self::Corrections(numbers) => {
                for state in changes.matches.iter().filter(|it| !it.correction_pending) {
                    let awaited = numbers.extract_if(.., |it| it.0 == state.number).count() > 0;
                    if awaited && !state.conflict_with.is_empty() {
                        let played = state.conflict_with.iter().copied().map(Number);
                        return Err(Refusal::PlayedSince(played.collect()));
                    }
                }
                if numbers.is_empty() {
                    return Ok(true);
                }
            }
        }
        Ok(!changes.change_pending)
    }
}
