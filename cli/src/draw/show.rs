//! The commands that only look at a draw: `show`, `plan` and `watch`.

use console::{Term, style};
use futures::TryStreamExt;
use umpire_proto::draw::v1::{Draw, WatchDrawRequest, draw_service_client::DrawServiceClient};

use super::{
    get, names,
    news::News,
    text::{self, Wording},
    timetable::{self, Section},
};
use crate::terminal::{Client, Screen};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print a draw's matches and standings
    Show {
        /// The draw's id
        id: String,
        /// Only this event, by its number or the start of its name
        #[arg(long)]
        event: Option<String>,
    },
    /// Print the order of play
    Plan {
        /// The draw's id
        id: String,
        /// As a grid of courts by time
        #[arg(long)]
        grid: bool,
    },
    /// Follow a draw, across restarts of its server
    Watch {
        /// The draw's id
        id: String,
        /// Stop once every match is done
        #[arg(long)]
        until_finished: bool,
    },
}

impl Command {
    pub(super) async fn run(self, client: &Client, screen: Screen) -> anyhow::Result<()> {
        let read = async |id| {
            let reply = get(client, id).await?;
            screen.json(&reply)?;
            anyhow::Ok(reply.draw.unwrap_or_default())
        };
        match &self {
            Self::Show { id, event } => {
                let mut draw = read(id).await?;
                names::narrow(&mut draw, event.as_deref())?;
                screen.line(Wording::of(&draw).draw(&draw, true))
            }
            Self::Plan { id, grid } => screen.line(plan(&read(id).await?, *grid)),
            Self::Watch { id, until_finished } => watch(client, screen, id, *until_finished).await,
        }
    }
}

pub(super) fn plan(draw: &Draw, as_grid: bool) -> String {
    let wording = Wording::of(draw);
    let sections = match as_grid {
        true => timetable::grid(&wording, draw, Term::stdout().size().1.into()),
        false => timetable::list(&wording, draw),
    };
    let paused = if draw.paused { ", paused" } else { "" };
    let mut lines = vec![format!(
        "{}: order of play{paused}",
        style(text::title(draw)).bold()
    )];
    lines.extend(timetable::settings(&wording, draw));
    lines.extend(wording.announcements(draw));
    for Section { heading, entries } in sections {
        lines.push(format!("\n{}", style(heading).bold()));
        lines.extend(entries.concat());
    }
    lines.push(String::new());
    lines.extend(timetable::outlook(&wording, draw));
    if draw.finished {
        lines.push("Every match has been played.".to_owned());
    } else if draw.planned_end_time.is_none() {
        lines.push(
            "For times, the draw needs courts and a start: see `umpire draw schedule`.".to_owned(),
        );
    }
    lines.join("\n")
}

/// Prints the draw as it stands, and then a line for each thing that changes.
async fn watch(
    client: &Client,
    screen: Screen,
    id: &str,
    until_finished: bool,
) -> anyhow::Result<()> {
    let request = WatchDrawRequest {
        draw_id: id.to_owned(),
        after_version: None,
        until_finished,
    };
    let mut updates = client.watch(DrawServiceClient::watch_draw, request);
    let mut news: Option<News> = None;
    while let Some(update) = updates.try_next().await? {
        screen.json(&update)?;
        let draw = update.draw.unwrap_or_default();
        if let Some(news) = &mut news {
            news.since(&draw)
                .into_iter()
                .try_for_each(|line| screen.line(line))?;
        } else {
            screen.line(Wording::of(&draw).draw(&draw, true))?;
            news = Some(News::after(&draw));
        }
    }
    Ok(())
}
