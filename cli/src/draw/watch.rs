//! `umpire draw watch`: the draw as it stands, then a line for each match that changes.

use umpire_proto::draw::v1::{WatchDrawRequest, WatchDrawResponse};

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
    let mut watch = client.watch::<_, WatchDrawResponse>(WatchDrawRequest {
        draw_id: args.id,
        after_version: None,
        until_finished: args.until_finished,
    });
    while let Some(update) = watch.next().await? {
        screen.json(&update)?;
        let draw = update.draw.unwrap_or_default();
        if draw.changes_only {
            text::changes(&draw).try_for_each(|line| screen.line(line))?;
        } else {
            screen.line(text::whole(&draw))?;
        }
    }
    Ok(())
}
