//! One draw's calls to the tennis service. Every answer also goes into the draw's cache.

use std::collections::HashSet;

use tonic::Status;
use umpire_kit::net::Upstream;
use umpire_proto::tennis::{
    internal::v1::{draw_match_service_client::DrawMatchServiceClient, *},
    v1::Scoreboard,
};

use super::{
    cache::MatchCache,
    compare::Found,
    state::{Bulletin, Labels, MatchState},
};

/// The most that GetDrawMatches takes.
const BATCH: usize = 256;

pub(super) struct Tennis {
    client: DrawMatchServiceClient<Upstream>,
    pub cache: MatchCache,
    /// Never cached, so that a match which has been repaired is noticed.
    damaged: HashSet<String>,
}

impl Tennis {
    pub(super) fn new(client: DrawMatchServiceClient<Upstream>, cache: MatchCache) -> Self {
        Self {
            client,
            cache,
            damaged: HashSet::new(),
        }
    }

    /// Reads these matches afresh, for [`Self::found`].
    pub(super) async fn read(&mut self, match_ids: Vec<String>) -> Result<(), Status> {
        for match_ids in match_ids.chunks(BATCH).map(<[_]>::to_vec) {
            match_ids.iter().for_each(|id| self.cache.forget(id));
            let request = GetDrawMatchesRequest { match_ids };
            let reply = self.client.get_draw_matches(request).await?.into_inner();
            for (scoreboard, record) in reply.scoreboards.into_iter().zip(reply.records) {
                self.note(Some(scoreboard), Some(record));
            }
            self.damaged.extend(reply.damaged_match_ids);
        }
        Ok(())
    }

    pub(super) fn found(&self, match_id: &str) -> Found {
        match self.cache.get(match_id) {
            _ if self.damaged.contains(match_id) => Found::Damaged,
            Some(state) => Found::Match(Box::new(state)),
            None => Found::Missing,
        }
    }

    pub(super) async fn create(
        &self,
        request: CreateDrawMatchRequest,
    ) -> Result<MatchState, Status> {
        let reply = self.client().create_draw_match(request).await?.into_inner();
        Ok(self.note(reply.scoreboard, reply.record))
    }

    pub(super) async fn void(
        &self,
        match_id: &str,
        expected_version: Option<u32>,
        draw_version: u32,
    ) -> Result<MatchState, Status> {
        let request = VoidDrawMatchRequest {
            match_id: match_id.to_owned(),
            expected_version,
            draw_version,
        };
        let reply = self.client().void_draw_match(request).await?.into_inner();
        Ok(self.note(reply.scoreboard, reply.record))
    }

    pub(super) async fn relabel(
        &self,
        match_id: &str,
        labels: Labels,
    ) -> Result<MatchState, Status> {
        let request = RelabelDrawMatchRequest {
            match_id: match_id.to_owned(),
            players: labels.players,
            title: labels.title,
            court: labels.court,
        };
        let reply = self
            .client()
            .relabel_draw_match(request)
            .await?
            .into_inner();
        Ok(self.note(reply.scoreboard, reply.record))
    }

    pub(super) async fn announce(
        &self,
        match_id: &str,
        bulletin: Bulletin,
    ) -> Result<MatchState, Status> {
        let request = AnnounceToDrawMatchRequest {
            match_id: match_id.to_owned(),
            suspension: bulletin.suspension,
            notices: bulletin.notices,
        };
        let reply = self
            .client()
            .announce_to_draw_match(request)
            .await?
            .into_inner();
        Ok(self.note(reply.scoreboard, reply.record))
    }

    pub(super) async fn overrule(
        &self,
        request: OverruleDrawMatchRequest,
    ) -> Result<MatchState, Status> {
        let reply = self
            .client()
            .overrule_draw_match(request)
            .await?
            .into_inner();
        Ok(self.note(reply.scoreboard, reply.record))
    }

    pub(super) async fn reissue(
        &self,
        request: ReissueDrawMatchTokenRequest,
    ) -> Result<MatchState, Status> {
        let reply = self
            .client()
            .reissue_draw_match_token(request)
            .await?
            .into_inner();
        Ok(self.note(reply.scoreboard, reply.record))
    }

    fn client(&self) -> DrawMatchServiceClient<Upstream> {
        self.client.clone()
    }

    fn note(&self, scoreboard: Option<Scoreboard>, record: Option<Record>) -> MatchState {
        let scoreboard = scoreboard.unwrap_or_default();
        let match_id = scoreboard.match_id.clone();
        let state = MatchState::new(scoreboard, record.unwrap_or_default());
        self.cache.note(&match_id, state.clone());
        state
    }
}
