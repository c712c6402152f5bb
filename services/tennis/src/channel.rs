//! Channels: lasting addresses, each showing whichever match its owner puts on it.

use std::time::SystemTime;

use umpire_kit::{Damage, Game, Snapshot};
use umpire_proto::tennis::{stored::v1::ChannelTuned, v1 as api};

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
