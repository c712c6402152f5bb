//! The end of a draw. It and its tennis matches go together, whether by DeleteDraw or `--retain`.

use std::time::SystemTime;

use tonic::Status;
use umpire_proto::draw::internal::v1::{ExpireDrawRequest, PurgeDrawRequest};

use super::Pass;

impl Pass {
    /// Has the draw deleted if it and all its tennis matches have been idle for as long as their
    /// services' `--retain` says. Otherwise returns the earliest time at which that can be so.
    pub(super) async fn expire_if_idle(&mut self) -> Result<Option<SystemTime>, Status> {
        let now = SystemTime::now();
        let mut expire_time = match time(self.plan.expire_time) {
            Some(time) if time <= now => time,
            later_or_never => return Ok(later_or_never),
        };
        // Points never reach the draw, and the cache may not have the latest.
        let match_ids = self.all_match_ids().await?;
        self.tennis.read(match_ids.clone()).await?;
        for state in match_ids.iter().flat_map(|id| self.tennis.cache.get(id)) {
            let Some(time) = time(state.record.expire_time) else {
                return Ok(None);
            };
            expire_time = expire_time.max(time);
        }
        if expire_time > now {
            return Ok(Some(expire_time));
        }
        let request = ExpireDrawRequest {
            draw_id: self.draw_id.clone(),
            expected_version: self.plan.version,
        };
        self.services.draws.expire_draw(request).await?;
        tracing::info!("a draw and its tennis matches are past retention");
        Ok(None)
    }

    pub(super) async fn delete_everything(mut self) -> Result<(), Status> {
        let mut match_ids = self.all_match_ids().await?;
        match_ids.extend(self.plan.unordered.into_iter().map(|it| it.match_id));
        self.services.delete_matches(match_ids).await?;
        let draw_id = self.draw_id;
        (self.services.draws.purge_draw(PurgeDrawRequest { draw_id })).await?;
        Ok(())
    }
}

fn time(timestamp: Option<prost_types::Timestamp>) -> Option<SystemTime> {
    timestamp?.try_into().ok()
}
