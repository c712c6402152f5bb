//! Reads a draw's tennis matches, and tells it of those that a restore or damage has put out of step.

use std::collections::HashSet;

use tonic::Status;
use umpire_proto::draw::{
    internal::v1::{
        Mismatch, Order, Phase, ReportTennisMatchesRequest, Sighting, Stray, TennisMatch,
    },
    v1::{self as public, GetDrawRequest},
};

use super::{Pass, sighting, tennis_match};
use crate::reconciler::{
    compare::{Found, Verdict, compare},
    state::{MatchState, in_phase, is_played},
};

impl Pass {
    /// Returns the indices of the orders that are safe to fulfil.
    pub(super) async fn check(&mut self, is_first: bool) -> Result<Vec<usize>, Status> {
        let mut unclaimed = self.plan.unordered.clone();
        if is_first {
            unclaimed.extend(self.abandoned().await?);
        }
        self.read(&unclaimed).await?;

        let (mut sound, mut sightings, mut strays) = (Vec::new(), Vec::new(), Vec::new());
        for (index, order) in self.plan.orders.iter().enumerate() {
            let TennisMatch {
                attempt, match_id, ..
            } = tennis_match(order);
            let found = self.tennis.found(&match_id);
            let verdict = compare(order, self.plan.version, &found);
            // A match that is ahead is still the order's own, and has to be brought into line.
            if matches!(verdict, Verdict::Agrees | Verdict::Differs(Mismatch::Ahead)) {
                sound.push(index);
            }
            match verdict {
                Verdict::Agrees | Verdict::Ignore => {}
                Verdict::Stray => strays.push(self.stray(attempt, &found).await?),
                Verdict::Void if order.known == Some(in_phase(Phase::Void)) => {}
                Verdict::Void => sightings.push(sighting(order.r#match, attempt, gone())),
                Verdict::Differs(mismatch) => {
                    tracing::warn!(
                        r#match = order.r#match,
                        match_id,
                        ?mismatch,
                        "a tennis match is out of step with its draw"
                    );
                    sightings.push(mismatched(order, found, mismatch));
                }
            }
        }
        let last_ordered = self.last_ordered();
        for TennisMatch {
            attempt, match_id, ..
        } in &unclaimed
        {
            match self.tennis.found(match_id) {
                Found::Missing => {}
                Found::Damaged if *attempt <= last_ordered => {}
                Found::Match(state) if *attempt <= last_ordered && state.phase() == Phase::Void => {
                }
                found => strays.push(self.stray(*attempt, &found).await?),
            }
        }
        if !strays.is_empty() {
            tracing::warn!(
                strays = strays.len(),
                "the tennis service has matches that their draw does not know"
            );
            // More may follow, and one of them may be what a new order is waiting for.
            sound.retain(|&index| self.plan.orders[index].known.is_some());
        }
        self.report(ReportTennisMatchesRequest {
            sightings,
            strays,
            expected_version: Some(self.plan.version),
            ..ReportTennisMatchesRequest::default()
        })
        .await?;
        Ok(sound)
    }

    /// Reads what is not cached, and what looks wrong in the cache, which may only be out of date.
    async fn read(&mut self, unclaimed: &[TennisMatch]) -> Result<(), Status> {
        let mut match_ids = Vec::new();
        for order in &self.plan.orders {
            let match_id = tennis_match(order).match_id;
            let cached = self.tennis.found(&match_id);
            let agrees = compare(order, self.plan.version, &cached) == Verdict::Agrees;
            if !agrees || matches!(cached, Found::Missing) {
                match_ids.push(match_id);
            }
        }
        let others = unclaimed.iter().chain(&self.plan.strays);
        match_ids.extend(others.map(|it| it.match_id.clone()));
        self.tennis.read(match_ids).await
    }

    /// The tennis matches that the draw has let go of. They were void or gone then, but a restore
    /// of the tennis store can bring them back.
    async fn abandoned(&self) -> Result<Vec<TennisMatch>, Status> {
        let ordered = self.plan.orders.iter().flat_map(|it| &it.tennis_match);
        let held = ordered.chain(&self.plan.strays).chain(&self.plan.discarded);
        let held: HashSet<u32> = held.map(|it| it.attempt).collect();
        // A plan lists only so many discards, so while there are any, others may be held too.
        if !self.plan.discarded.is_empty() || held.len() >= self.last_ordered() as usize {
            return Ok(Vec::new());
        }
        let all = (1..=self.last_ordered()).zip(self.all_match_ids().await?);
        let abandoned = all.filter(|(attempt, _)| !held.contains(attempt));
        let abandoned = abandoned.map(|(attempt, match_id)| TennisMatch {
            attempt,
            match_id,
            token: String::new(),
        });
        Ok(abandoned.collect())
    }

    fn last_ordered(&self) -> u32 {
        let next = self.plan.unordered.first();
        next.map_or(0, |next| next.attempt.saturating_sub(1))
    }

    async fn stray(&self, attempt: u32, found: &Found) -> Result<Stray, Status> {
        let (r#match, played) = match found {
            Found::Match(state) if is_played(state.phase()) => (self.made_for(state).await?, true),
            _ => (0, false),
        };
        Ok(Stray {
            attempt,
            r#match,
            played,
        })
    }

    /// The number of the match that a stray was made for, or 0. One from the first release does not
    /// say, so this takes the match of its round that has the most of its players.
    async fn made_for(&self, stray: &MatchState) -> Result<u32, Status> {
        if stray.draw_match != 0 {
            return Ok(stray.draw_match);
        }
        let request = GetDrawRequest {
            draw_id: self.draw_id.clone(),
        };
        let reply = self.services.public_draws.clone().get_draw(request).await?;
        let likeness = |it: &public::Match| {
            let is_player = |slot: &&public::Slot| stray.labels.players.contains(&slot.name);
            (
                it.slots.iter().filter(is_player).count(),
                it.state() != public::MatchState::Done,
            )
        };
        let matches = reply.into_inner().draw.unwrap_or_default().matches;
        let in_round = (matches.iter().rev()).filter(|it| stray.labels.names_round(&it.round_name));
        Ok(in_round
            .max_by_key(|it| likeness(it))
            .map_or(0, |it| it.number))
    }
}

fn mismatched(order: &Order, found: Found, mismatch: Mismatch) -> Sighting {
    let attempt = tennis_match(order).attempt;
    let mut seen = match found {
        Found::Match(state) => sighting(order.r#match, attempt, *state),
        Found::Missing => sighting(order.r#match, attempt, gone()),
        Found::Damaged => Sighting {
            r#match: order.r#match,
            attempt,
            ..Sighting::default()
        },
    };
    seen.set_mismatch(mismatch);
    seen
}

/// A match that nobody can score any more, at a version that no earlier news can outrank.
pub(super) fn gone() -> MatchState {
    MatchState {
        version: u32::MAX,
        state: in_phase(Phase::Void),
        ..MatchState::default()
    }
}
