//! Following a game live, and replaying one.

use std::time::Duration;

use futures::TryStreamExt;
use umpire_proto::minesweeper::v1::{
    WatchSessionRequest, WatchSessionResponse, minesweeper_service_client::MinesweeperServiceClient,
};

use super::{board::Board, picture};
use crate::terminal::{Client, Screen};

/// A replay keeps the player's pace, within these bounds.
const PAUSE_MS: (u32, u32) = (50, 1_000);

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Follow a game to its end
    #[command(after_help = "Examples:\n  umpire minesweeper watch ID --json")]
    Watch {
        /// The session
        id: String,
    },
    /// Show a game move by move, from its start
    #[command(after_help = "Examples:\n  umpire minesweeper replay ID")]
    Replay {
        /// The session
        id: String,
    },
}

impl Command {
    pub(super) async fn run(self, client: &Client, screen: Screen) -> anyhow::Result<()> {
        let (session_id, after_version) = match self {
            Self::Watch { id } => (id, None),
            Self::Replay { id } => (id, Some(0)),
        };
        let mut watch = client.watch(
            MinesweeperServiceClient::watch_session,
            WatchSessionRequest {
                session_id,
                after_version,
                until_finished: true,
            },
        );
        let mut board = Board::default();
        while let Some(WatchSessionResponse {
            session, changes, ..
        }) = watch.try_next().await?
        {
            let before = board.session.elapsed_ms();
            board.update(session, changes);
            if after_version.is_some() && screen.is_live() {
                let pause = board
                    .session
                    .elapsed_ms()
                    .saturating_sub(before)
                    .clamp(PAUSE_MS.0, PAUSE_MS.1);
                tokio::time::sleep(Duration::from_millis(pause.into())).await;
            }
            picture::wipe(screen)?;
            picture::show(screen, &board)?;
        }
        Ok(())
    }
}
