//! `umpire tennis`: score a match, or follow one.

mod answer;
mod board;
mod scorer;

use clap::{Subcommand, ValueEnum};
use futures::TryStreamExt;
use umpire_kit::Name;
use umpire_proto::tennis::v1::{tennis_service_client::TennisServiceClient, *};
use umpire_tennis::rules::Format;

use self::scorer::Scorer;
use crate::terminal::{self, Client, Prompt, Resume, Screen, loosely, note, safe, save_token};

const EXAMPLES: &str = "\
Examples:
  umpire tennis                                            Score one game; asks for the players
  umpire tennis -p Alice -p Bob --format best-of-3         Score a whole match
  umpire tennis --doubles --format padel-star-point        Asks for four players
  printf '1\\n2\\nundo\\n' | umpire tennis -p Alice -p Bob    Take the points from a pipe
  umpire tennis --resume ID                                Take up a match that was left
  umpire tennis watch ID                                   Follow a scoreboard";

/// Score a tennis match, or follow one
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", answer::HELP))]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    new: NewMatch,
    #[command(flatten)]
    resume: Resume,
    #[command(flatten)]
    terminal: terminal::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Follow a match's scoreboard to its end, through any outage
    #[command(after_help = "Examples:\n  umpire tennis watch ID\n  umpire tennis watch ID --json")]
    Watch {
        /// The match
        id: String,
        /// Stay after the end, in case the result is corrected
        #[arg(long)]
        stay: bool,
    },
    /// List the formats that have a name
    #[command(after_help = "Examples:\n  umpire tennis formats")]
    Formats,
}

#[derive(clap::Args)]
#[group(conflicts_with = "resume")]
struct NewMatch {
    /// A player: give two, or four with side 1's pair first
    #[arg(short, long = "player", value_name = "NAME", value_parser = Name::new)]
    players: Vec<Name>,
    /// Play with four
    #[arg(long)]
    doubles: bool,
    /// A name from `umpire tennis formats`, or an ITF TODS code [default: a single game]
    #[arg(short, long)]
    format: Option<Format>,
    /// The side that serves first [default: 1]
    #[arg(long, value_name = "SIDE", value_parser = clap::value_parser!(u32).range(1..=2))]
    first_server: Option<u32>,
    /// How an advantage is called [default: long]
    #[arg(long, value_name = "STYLE", value_parser = loosely::<Style>())]
    call_style: Option<Style>,
    /// Points already played, as the side that won each: 1121
    #[arg(long, value_name = "SIDES")]
    points: Option<String>,
    /// What the match is, for its boards
    #[arg(long)]
    title: Option<String>,
    /// Where it is played
    #[arg(long)]
    court: Option<String>,
}

#[derive(Clone, ValueEnum)]
enum Style {
    /// Advantage for Alice
    Long,
    /// Advantage Alice
    Short,
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let resumed = args.resume.game("tennis")?;
    let (client, screen) = (args.terminal.connect().await?, args.terminal.screen());
    match args.command {
        Some(Command::Watch { id, stay }) => return watch(&client, screen, id, stay).await,
        Some(Command::Formats) => return formats(&client, screen).await,
        None => {}
    }
    let mut prompt = Prompt::default();
    let (id, token) = match resumed {
        Some(resumed) => resumed,
        None => create(&client, args.new, &mut prompt).await?,
    };
    Scorer::of(client.with_token(&token), screen, id)
        .await?
        .score(&mut prompt)
        .await
}

/// Returns the match's id and token.
async fn create(
    client: &Client,
    new: NewMatch,
    prompt: &mut Prompt,
) -> anyhow::Result<(String, String)> {
    let call_style = match new.call_style {
        Some(Style::Short) => CallStyle::Short,
        Some(Style::Long) | None => CallStyle::Long,
    };
    let request = CreateMatchRequest {
        players: complete_lineup(new.players, new.doubles, prompt).await?,
        format: new
            .format
            .map_or_else(String::new, |format| format.code().to_owned()),
        call_style: call_style.into(),
        first_server: new.first_server.unwrap_or(1),
        points: new.points.unwrap_or_default(),
        title: new.title.unwrap_or_default(),
        court: new.court.unwrap_or_default(),
        ..Default::default()
    };
    let CreateMatchResponse { scoreboard, token } = client
        .call(TennisServiceClient::create_match, request)
        .await?;
    let id = scoreboard.unwrap_or_default().match_id;
    save_token(client, "tennis", &id, &token);
    if let Some(url) = client.site() {
        note(safe(&format!("Scoreboard: {url}/tennis/board#id={id}")));
        let server = client.server_flag();
        note(safe(&format!(
            "To come back: umpire tennis --resume {id}{server}"
        )));
    }
    Ok((id, token))
}

async fn complete_lineup(
    mut players: Vec<Name>,
    doubles: bool,
    prompt: &mut Prompt,
) -> anyhow::Result<Vec<String>> {
    let questions: &[&str] = if doubles || players.len() > 2 {
        &["Player 1", "Their partner", "Player 2", "Their partner"]
    } else {
        &["Player 1", "Player 2"]
    };
    for question in questions.iter().skip(players.len()) {
        let new_name = |text: &str| match Name::new(text) {
            Ok(name) if players.contains(&name) => Err(format!("{name} is playing already")),
            name => name.map_err(|why| why.to_string()),
        };
        let name = prompt.ask(question, new_name).await?;
        players.push(name);
    }
    Ok(players.iter().map(Name::to_string).collect())
}

async fn watch(
    client: &Client,
    screen: Screen,
    match_id: String,
    stay: bool,
) -> anyhow::Result<()> {
    let request = WatchScoreboardRequest {
        match_id,
        after_version: None,
        until_finished: !stay,
    };
    let mut updates = client.watch(TennisServiceClient::watch_scoreboard, request);
    while let Some(update) = updates.try_next().await? {
        board::show(screen, &update.scoreboard.unwrap_or_default())?;
    }
    Ok(())
}

async fn formats(client: &Client, screen: Screen) -> anyhow::Result<()> {
    let ListFormatsResponse { formats } = client
        .call(TennisServiceClient::list_formats, ListFormatsRequest {})
        .await?;
    for preset in formats {
        screen.json(&preset)?;
        screen.line(safe(&format!(
            "{:<20}{:<26}{}",
            preset.name, preset.code, preset.description
        )))?;
    }
    Ok(())
}
