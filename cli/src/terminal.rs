//! What the terminal clients share: reaching a server, asking, printing and resuming.
//!
//! Results go to stdout. Questions and remarks go to stderr, so that stdout can be piped.
//!
//! ```ignore
//! let (client, screen) = (args.terminal.connect().await?, args.terminal.screen());
//! let player = Prompt::default().ask("Point to", str::parse::<String>).await?;
//! let request = ScorePointRequest { match_id, player, ..Default::default() };
//! let reply = client.with_token(&token).call(TennisServiceClient::score_point, request).await?;
//! screen.json(&reply)?;
//! screen.line(safe(&reply.scoreboard.unwrap_or_default().call))?;
//! ```

mod client;
mod codec;
mod dial;
mod options;
mod outage;
mod prompt;
mod resume;
mod rpc;
mod screen;
mod site;
mod watch;
mod words;

pub(crate) use client::Client;
pub(crate) use options::{Options, connect_to, server_url};
pub(crate) use prompt::{Prompt, unless_refused};
pub(crate) use resume::{Resume, save_token, saved_token};
pub(crate) use screen::{Screen, note, safe};
pub(crate) use watch::Watch;
pub(crate) use words::{letters, loosely};
