//! `umpire draw watch`: the draw as it stands, then a line for each match that changes.

use futures::TryStreamExt;
use umpire_proto::draw::v1::{Draw, WatchDrawRequest, draw_service_client::DrawServiceClient};

use super::text;
use crate::terminal::{Client, Screen};

/// Follow a draw, across restarts of its server
#[derive(clap::Args)]
pub(super) struct Args {
    /// The draw's id
    id: String,

    /// Stop once every match is done
    #[arg(long)]
    until_finished: bool,
}

pub(super) async fn run(args: Args, client: &Client, screen: Screen) -> anyhow::Result<()> {
    let mut watch = client.watch(
        DrawServiceClient::watch_draw,
        WatchDrawRequest {
            draw_id: args.id,
            after_version: None,
            until_finished: args.until_finished,
        },
    );
    // A resumed watch starts with the whole draw again, most of which has been shown.
    let mut shown = Draw::default();
    while let Some(update) = watch.try_next().await? {
        screen.json(&update)?;
        let mut draw = update.draw.unwrap_or_default();
        let (is_first, next) = (shown.matches.is_empty(), draw.clone());
        draw.matches.retain(|it| !shown.matches.contains(it));
        shown.advance(next);
        if is_first {
            screen.line(text::whole(&draw))?;
        } else {
            text::changes(&draw).try_for_each(|line| screen.line(line))?;
        }
    }
    Ok(())
}
