//! Keeps the tokens of the user's games, so that an id is enough to take one up again.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, bail, ensure};

use super::{Client, note, safe};

#[derive(clap::Args)]
#[group(id = "resuming")]
pub(crate) struct Resume {
    /// Take up a game that was left
    #[arg(long, value_name = "ID")]
    resume: Option<String>,

    /// The token of that game, if it was started somewhere else
    #[arg(long, env = "UMPIRE_TOKEN", hide_env_values = true)]
    token: Option<String>,
}

impl Resume {
    /// The id and token of the game to take up, if one was named. `game` is the command's name.
    pub(crate) fn game(&self, game: &str) -> anyhow::Result<Option<(String, String)>> {
        let Some(id) = &self.resume else {
            return Ok(None);
        };
        let token = self
            .token
            .clone()
            .map_or_else(|| saved_token(game, id), Ok)?;
        Ok(Some((id.clone(), token)))
    }
}

/// Saves a token where only this user can read it. If that fails the game goes on, and the user is
/// given the token. A game in this process's memory ends with it, so nothing is saved for that.
pub(crate) fn save_token(client: &Client, game: &str, id: &str, token: &str) {
    if client.url().is_some()
        && let Err(error) = write(game, id, token)
    {
        note(safe(&format!(
            "cannot save the token ({error:#}); to come back, add --token {token}"
        )));
    }
}

pub(crate) fn saved_token(game: &str, id: &str) -> anyhow::Result<String> {
    let path = path(game, id)?;
    match fs::read_to_string(&path) {
        Ok(token) => Ok(token.trim().to_owned()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("no token is saved here for {game} {id}: check the id, or give --token")
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn write(game: &str, id: &str, token: &str) -> anyhow::Result<()> {
    let path = path(game, id)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    Ok(writeln!(
        file.write(true).create(true).truncate(true).open(path)?,
        "{token}"
    )?)
}

fn path(game: &str, id: &str) -> anyhow::Result<PathBuf> {
    // The id comes from the user or a server, and becomes a file's name.
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    ensure!(
        !id.is_empty() && id.bytes().all(plain),
        "{id:?} is not the id of a game"
    );
    let state = dirs::state_dir()
        .or_else(dirs::data_local_dir)
        .context("there is no home folder")?;
    Ok(state.join("umpire").join("tokens").join(game).join(id))
}
