//! Channels: lasting addresses, each showing whichever match its owner puts on it.

use std::time::SystemTime;

use async_stream::try_stream;
use futures::{StreamExt, TryFutureExt, stream};
use tonic::{Code, Status};
use umpire_kit::{Damage, Game, Journal, Snapshot, Updates, Watch, driven};
use umpire_proto::tennis::{stored::v1::ChannelTuned, v1 as api};

use crate::rules::Match;

pub(crate) struct Channel {
    /// Empty for none.
    pub match_id: String,
}

impl Game for Channel {
    const KIND: &'static str = "tennis_channel";
    const NOUN: &'static str = "channel";
    const MAX_EVENTS: u32 = 100_000;
    /// An overlay set up last season must still work.
    const EXPIRES: bool = false;

    type Event = ChannelTuned;
    type Update = api::Channel;

    fn start(event: ChannelTuned, _: SystemTime) -> Result<Self, Damage> {
        Ok(Self {
            match_id: event.match_id,
        })
    }

    fn apply(&mut self, event: ChannelTuned, _: SystemTime) -> Result<(), Damage> {
        self.match_id = event.match_id;
        Ok(())
    }

    fn update(channel: &Snapshot<Self>) -> api::Channel {
        api::Channel {
            channel_id: channel.id().to_owned(),
            version: channel.version(),
            match_id: channel.match_id.clone(),
        }
    }

    fn is_finished(&self) -> bool {
        false
    }
}

/// Streams the channel with its match's scoreboard, and changes match when the channel does.
pub(crate) async fn watch(
    channels: &Journal<Channel>,
    matches: Journal<Match>,
    id: String,
) -> Result<Updates<api::WatchChannelResponse>, Status> {
    let watch = Watch {
        id,
        ..Watch::default()
    };
    let mut tunings = channels
        .watch(watch, crate::grpc::current, Clone::clone)
        .await?;
    Ok(driven(try_stream! {
        let mut channel = None;
        let mut scoreboards: Updates<Shown> = stream::pending().boxed();
        loop {
            let news = tokio::select! {
                biased;
                Some(tuned) = tunings.next() => tuned.map(News::Tuned),
                Some(scoreboard) = scoreboards.next() => scoreboard.map(News::Scored),
                else => break,
            };
            match news? {
                News::Tuned(tuned) => {
                    scoreboards = scoreboards_of(matches.clone(), tuned.match_id.clone());
                    channel = Some(tuned);
                }
                News::Scored(scoreboard) => {
                    let scoreboard = scoreboard.map(|boxed| *boxed);
                    yield api::WatchChannelResponse { channel: channel.clone(), scoreboard };
                }
            }
        }
    }))
}

/// What a channel shows, if anything.
type Shown = Option<Box<api::Scoreboard>>;

enum News {
    Tuned(api::Channel),
    Scored(Shown),
}

/// Each scoreboard of a match, ending with `None` if there is no such match, or no longer.
fn scoreboards_of(matches: Journal<Match>, id: String) -> Updates<Shown> {
    if id.is_empty() {
        return stream::iter([Ok(None)]).boxed();
    }
    let watch = Watch {
        id,
        ..Watch::default()
    };
    let scoreboards = async move {
        matches
            .watch(watch, crate::grpc::current, Clone::clone)
            .await
    };
    let unless_gone = |scoreboard: Result<_, Status>| match scoreboard {
        Err(status) if status.code() == Code::NotFound => Ok(None),
        other => other.map(Box::new).map(Some),
    };
    scoreboards.try_flatten_stream().map(unless_gone).boxed()
}
