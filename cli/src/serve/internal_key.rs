//! The secret by which tennis and draw know the coordinator.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;
use umpire_kit::Token;

use super::{
    args::{Args, Role},
    services::COORDINATOR,
};

const MIN_LENGTH: usize = 16;

pub(super) fn resolve(args: &Args) -> anyhow::Result<String> {
    let key = match (&args.internal_key, &args.internal_key_file) {
        (Some(key), _) => key.clone(),
        (None, Some(file)) => read_or_create(file)
            .with_context(|| format!("cannot use {} for the internal key", file.display()))?,
        (None, None) => {
            let calls_draws = args.upstream.iter().any(|(name, _)| *name == "draw");
            if calls_draws && matches!(args.role(), Role::Everything | Role::Service(COORDINATOR)) {
                tracing::warn!("draws get no tennis matches without a shared --internal-key-file");
            }
            random()
        }
    };
    ensure!(
        key.len() >= MIN_LENGTH && key.bytes().all(|byte| byte.is_ascii_graphic()),
        "the internal key must be {MIN_LENGTH} or more ASCII characters, with no spaces"
    );
    Ok(key)
}

pub(super) fn random() -> String {
    Token::random().reveal().to_owned()
}

/// Processes that start together end up with one key: each writes a temporary file, and only the
/// first to rename its file into place succeeds.
fn read_or_create(file: &Path) -> io::Result<String> {
    if !file.try_exists()? {
        let folder = file.parent().unwrap_or(file);
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        writeln!(draft, "{}", random())?;
        draft.as_file().sync_all()?;
        match draft.persist_noclobber(file) {
            Err(lost) if lost.error.kind() != ErrorKind::AlreadyExists => return Err(lost.error),
            _ => {}
        }
    }
    Ok(fs::read_to_string(file)?.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, sync::Barrier, thread};

    use super::*;

    #[test]
    fn processes_that_start_together_get_one_key() {
        let folder = tempfile::tempdir().unwrap();
        let (file, start) = (folder.path().join("keys/internal"), Barrier::new(8));
        let race = || {
            start.wait();
            read_or_create(&file).unwrap()
        };
        let keys: HashSet<_> = thread::scope(|scope| {
            [(); 8]
                .map(|()| scope.spawn(race))
                .map(|it| it.join().unwrap())
                .into()
        });
        assert_eq!(keys.len(), 1);
        assert!(keys.iter().all(|key| key.len() >= MIN_LENGTH));
        assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);
    }
}
