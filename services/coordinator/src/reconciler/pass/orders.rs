//! Makes each tennis match what its draw wants, and finds what the draw does not know of it.

use tonic::{Code, Status};
use umpire_proto::{
    draw::internal::v1::{Order, Phase, ReportTennisProgressRequest, Sighting, TennisMatch},
    tennis::internal::v1::{
        CreateDrawMatchRequest, OverruleDrawMatchRequest, ReissueDrawMatchTokenRequest,
    },
};

use super::{Pass, check::gone, sighting, tennis_match};
use crate::reconciler::{
    compare::{Found, Verdict, compare, was_made_for},
    state::{Bulletin, Labels, MatchState},
};

impl Pass {
    pub(super) async fn fulfil(&self, order: &Order) -> Result<Option<Sighting>, Status> {
        let TennisMatch {
            attempt,
            match_id,
            token,
        } = tennis_match(order);
        let state = match self.tennis.cache.get(&match_id) {
            Some(state) => state,
            None => match self.stray_made_for(order) {
                Some(taken_up) => return Ok(Some(taken_up)),
                None => self.create(order, token).await?,
            },
        };
        // It may have appeared since it was checked, as when the tennis store has just come back.
        let found = Found::Match(Box::new(state.clone()));
        if compare(order, self.plan.version, &found) == Verdict::Stray {
            return Err(Status::aborted("a tennis match changed during the pass"));
        }
        let state = self.bring_into_line(order, &match_id, state).await?;
        self.report_progress(order).await?;
        let is_news = order.known.as_ref() != Some(&state.state) || order.damaged;
        Ok(is_news.then(|| sighting(order.r#match, attempt, state)))
    }

    /// Creates the match before voiding it, or a slower coordinator could create it afterwards.
    pub(super) async fn discard(
        &self,
        discarded: &TennisMatch,
    ) -> Result<Option<Sighting>, Status> {
        let placeholder = CreateDrawMatchRequest {
            token: discarded.token.clone(),
            players: vec!["Side 1".into(), "Side 2".into()],
            format: self.plan.tennis_format.clone(),
            title: self.plan.name.clone(),
            draw_id: self.draw_id.clone(),
            ..CreateDrawMatchRequest::default()
        };
        let void = async {
            self.tennis.create(placeholder).await?;
            (self
                .tennis
                .void(&discarded.match_id, None, self.plan.version))
            .await
        };
        let state = match void.await {
            // Nobody can score a damaged match, so it is as good as void.
            Err(status) if status.code() == Code::DataLoss => gone(),
            state => state?,
        };
        Ok(Some(sighting(0, discarded.attempt, state)))
    }

    /// A stray that holds the play of this very match, which a restored draw has now come to again.
    fn stray_made_for(&self, order: &Order) -> Option<Sighting> {
        self.plan.strays.iter().find_map(|stray| {
            let state = self.tennis.cache.get(&stray.match_id)?;
            // One that the organiser had stopped needs their decision again.
            let counts = !state.overruled && state.phase() != Phase::Void;
            (counts && was_made_for(order, &state))
                .then(|| sighting(order.r#match, stray.attempt, state))
        })
    }

    async fn create(&self, order: &Order, token: String) -> Result<MatchState, Status> {
        let Labels {
            players,
            title,
            court,
        } = Labels::of(&self.plan, order);
        let format = match order.tennis_format.as_str() {
            "" => &self.plan.tennis_format,
            own => own,
        };
        let request = CreateDrawMatchRequest {
            token,
            players,
            format: format.to_owned(),
            title,
            court,
            draw_id: self.draw_id.clone(),
            draw_match: order.r#match,
            entrants: order.entrants.clone(),
        };
        self.tennis.create(request).await
    }

    async fn bring_into_line(
        &self,
        order: &Order,
        match_id: &str,
        mut state: MatchState,
    ) -> Result<MatchState, Status> {
        let (tennis, draw_version) = (&self.tennis, self.plan.version);
        if state.reissues < order.reissues {
            let request = ReissueDrawMatchTokenRequest {
                match_id: match_id.to_owned(),
                token: order.reissued_token.clone(),
                reissues: order.reissues,
            };
            state = tennis.reissue(request).await?;
        }
        if state.phase() == Phase::Void {
            return Ok(state);
        }
        let overruled = order.overruled && state.phase() == Phase::Underway;
        let withdrawn_side = if overruled { order.withdrawn_side } else { 0 };
        if (state.overruled, state.record.withdrawn_side) != (overruled, withdrawn_side) {
            let request = OverruleDrawMatchRequest {
                match_id: match_id.to_owned(),
                overruled,
                withdrawn_side,
                draw_version,
            };
            state = tennis.overrule(request).await?;
        }
        if order.void_if_unplayed && state.phase() == Phase::Unplayed {
            return tennis
                .void(match_id, Some(state.version), draw_version)
                .await;
        }
        let labels = Labels::of(&self.plan, order);
        if state.labels != labels {
            state = tennis.relabel(match_id, labels).await?;
        }
        if state.is_open() {
            let bulletin = Bulletin::of(&self.plan);
            if state.bulletin != bulletin {
                state = tennis.announce(match_id, bulletin).await?;
            }
        }
        Ok(state)
    }

    /// From here on each point is followed without a pass, so that its cost does not depend on how
    /// many matches the draw has.
    async fn report_progress(&self, order: &Order) -> Result<(), Status> {
        let TennisMatch {
            attempt, match_id, ..
        } = tennis_match(order);
        let heard = self
            .plan
            .wants_progress
            .then(|| ReportTennisProgressRequest {
                draw_id: self.draw_id.clone(),
                r#match: order.r#match,
                attempt,
                percent_left: order.percent_left.unwrap_or(100),
            });
        self.tennis.cache.follow_progress(&match_id, heard);
        match self.tennis.cache.take_progress(&match_id) {
            Some(progress) => self.services.clone().report_progress(progress).await,
            None => Ok(()),
        }
    }
}
