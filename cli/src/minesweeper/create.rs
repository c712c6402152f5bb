//! Starts a session from flags and answers.

use std::ops::RangeInclusive;

use umpire_proto::minesweeper::v1::{
    self as api, CreateSessionRequest, minesweeper_service_client::MinesweeperServiceClient,
};

use crate::terminal::{Client, Prompt, loosely, unless_refused};

const SIDES: RangeInclusive<u32> = 1..=1_000;

#[derive(clap::Args)]
#[group(id = "board", conflicts_with = "resume")]
pub(super) struct Flags {
    /// The number of columns, 1 to 1000
    #[arg(long, value_parser = within(SIDES))]
    width: Option<u32>,

    /// The number of rows, 1 to 1000
    #[arg(long, value_parser = within(SIDES))]
    height: Option<u32>,

    /// The number of mines
    #[arg(long)]
    mines: Option<u32>,

    /// A classic board, in place of those three
    #[arg(long, conflicts_with_all = ["width", "height", "mines"], value_parser = loosely::<Preset>())]
    preset: Option<Preset>,

    /// What the first cell that you open is promised
    #[arg(long, value_name = "PROMISE", default_value = "safe", value_parser = loosely::<FirstMove>())]
    first_move: FirstMove,

    /// The same seed and first cell give the same board
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// 9 x 9 with 10 mines
    Beginner,
    /// 16 x 16 with 40 mines
    Intermediate,
    /// 30 x 16 with 99 mines
    Expert,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FirstMove {
    /// It is no mine
    Safe,
    /// It is a 0
    Opening,
    /// It is a 0, and logic alone finishes the board
    NoGuess,
    /// Nothing
    Unprotected,
}

impl Flags {
    /// Asks for what the flags left out, and returns the new session's id and token.
    pub(super) async fn create(
        &self,
        client: &Client,
        prompt: &mut Prompt,
    ) -> anyhow::Result<(String, String)> {
        let mut request = self.request();
        if self.preset.is_none() {
            request.width = prompt
                .given_or_ask(self.width, "Width", within(SIDES))
                .await?;
            request.height = prompt
                .given_or_ask(self.height, "Height", within(SIDES))
                .await?;
        }
        let created = if self.preset.is_some() || self.mines.is_some() {
            client
                .call(MinesweeperServiceClient::create_session, request)
                .await?
        } else {
            loop {
                let possible = 0..=request.width * request.height - 1;
                request.mines = Some(prompt.ask("Mines", within(possible)).await?);
                if let Some(created) = unless_refused(
                    client
                        .call(MinesweeperServiceClient::create_session, request.clone())
                        .await,
                )? {
                    break created;
                }
            }
        };
        Ok((
            created.session.unwrap_or_default().session_id,
            created.token,
        ))
    }

    fn request(&self) -> CreateSessionRequest {
        let preset = match self.preset {
            None => api::Preset::Unspecified,
            Some(Preset::Beginner) => api::Preset::Beginner,
            Some(Preset::Intermediate) => api::Preset::Intermediate,
            Some(Preset::Expert) => api::Preset::Expert,
        };
        let first_move = match self.first_move {
            FirstMove::Safe => api::FirstMove::Safe,
            FirstMove::Opening => api::FirstMove::Opening,
            FirstMove::NoGuess => api::FirstMove::NoGuess,
            FirstMove::Unprotected => api::FirstMove::Unprotected,
        };
        CreateSessionRequest {
            mines: self.mines,
            preset: preset.into(),
            first_move: first_move.into(),
            seed: self.seed,
            ..Default::default()
        }
    }
}

/// A parser of whole numbers in a range.
pub(super) fn within(range: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!(
                "give a whole number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}
