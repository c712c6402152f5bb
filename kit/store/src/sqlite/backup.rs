//! A data folder as the source of a copy, and as its target.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use async_trait::async_trait;
use rusqlite::{Connection, params};

use super::{Sqlite, blocking, catalogue, file, folder, worker::Worker};
use crate::{
    CopyError, Error,
    copy::{Kind, Target},
    snapshot::{Contents, Game, Snapshot},
};

/// What the mark of an unfinished copy says once its files are being given their names.
const PUBLISHING: &[u8] = b"publishing";

pub(crate) async fn snapshots(folder: &Path, kinds: Vec<String>) -> Result<Vec<Snapshot>, Error> {
    let folder = folder.to_owned();
    blocking(move || {
        // All are opened before any is read, so that their instants are as close as they can be.
        let open = |kind: &String| file::open_to_read(&folder::file(&folder, kind));
        let opened: Vec<_> = kinds.iter().map(open).collect();
        let snapshot = |(kind, opened): (String, Result<_, Error>)| {
            let contents = opened.and_then(|(connection, format)| {
                let catalogue = catalogue::read(&connection)?;
                let store = Arc::new(Sqlite {
                    folder: folder.clone(),
                    reader: Worker::start(format!("read-{kind}"), connection, None)?,
                    writer: None,
                    _lock: None,
                });
                Ok(Contents {
                    store,
                    format,
                    catalogue,
                })
            });
            match contents.map_err(|error| error.about(&folder::file(&folder, &kind))) {
                Err(newer @ Error::Newer(_)) => Err(newer),
                contents => Ok(Snapshot { kind, contents }),
            }
        };
        kinds.into_iter().zip(opened).map(snapshot).collect()
    })
    .await
}

/// A folder that is marked as an unfinished copy, whose files are being built under other names.
struct Folder {
    path: PathBuf,
    files: Vec<(String, Worker)>,
    _locks: Vec<File>,
}

pub(crate) async fn target(folder: &Path, kinds: Vec<Kind>) -> Result<Box<dyn Target>, CopyError> {
    let folder = folder.to_owned();
    blocking(move || -> Result<Box<dyn Target>, CopyError> {
        // Before the locks too, since a running server's store is best refused for its games.
        refuse_games(&folder, &kinds)?;
        let lock = |kind: &Kind| {
            let path = folder::file(&folder, &kind.name);
            folder::lock(&path).map_err(|error| error.about(&path))
        };
        let locks = kinds.iter().map(lock).collect::<Result<_, _>>()?;
        refuse_games(&folder, &kinds)?;
        Ok(Box::new(Folder {
            files: begin(&folder, &kinds).map_err(|error| error.about(&folder))?,
            path: folder,
            _locks: locks,
        }))
    })
    .await
}

/// Where a store's file is built, before it is given its name.
fn partial(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// Whether the file at `path` is an interrupted copy's, which had begun to give the files their names.
fn is_half_published(path: &Path) -> bool {
    fs::read(folder::unfinished(path)).is_ok_and(|mark| mark == PUBLISHING)
}

fn refuse_games(folder: &Path, kinds: &[Kind]) -> Result<(), CopyError> {
    for Kind { name, .. } in kinds {
        let path = folder::file(folder, name);
        let has_games = || -> Result<bool, Error> {
            let (connection, _) = file::open_to_read(&path)?;
            Ok(connection.prepare("SELECT 1 FROM games")?.exists([])?)
        };
        let has_bytes = fs::metadata(&path).is_ok_and(|file| file.len() > 0);
        if has_bytes
            && !is_half_published(&path)
            && has_games().map_err(|error| error.about(&path))?
        {
            return Err(CopyError::TargetInUse(name.clone()));
        }
    }
    Ok(())
}

fn begin(folder: &Path, kinds: &[Kind]) -> Result<Vec<(String, Worker)>, Error> {
    let build = |kind: &Kind| {
        let path = folder::file(folder, &kind.name);
        if is_half_published(&path) {
            remove_store(&path)?;
        }
        mark(folder, &kind.name, b"")?;
        let connection = file::build(&partial(&path), kind.format)?;
        connection.execute("UPDATE counter SET next = ?1", [kind.counter])?;
        let worker = Worker::start(format!("write-{}", kind.name), connection, None)?;
        Ok((kind.name.clone(), worker))
    };
    kinds.iter().map(build).collect()
}

fn mark(folder: &Path, kind: &str, text: &[u8]) -> io::Result<()> {
    let mut mark = File::create(folder::unfinished(&folder::file(folder, kind)))?;
    mark.write_all(text)?;
    mark.sync_all()?;
    folder::sync(folder)
}

fn remove_store(path: &Path) -> io::Result<()> {
    for file in [&folder::wal(path), &folder::side_file(path, "-shm"), path] {
        match fs::remove_file(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            removed => removed?,
        }
    }
    Ok(())
}

#[async_trait]
impl Target for Folder {
    async fn write(&mut self, kind: &str, games: Vec<Game>) -> Result<(), Error> {
        let file = self.files.iter().find(|(name, _)| name == kind);
        let (_, file) = file.expect("the target was prepared for every kind that has games");
        let written = file.run(move |connection| insert(connection, &games)).await;
        written.map_err(|error| error.about(&self.path))
    }

    async fn finish(self: Box<Self>) -> Result<(), Error> {
        blocking(move || {
            let Self {
                path: folder,
                files,
                _locks,
            } = *self;
            // This closes the files.
            let kinds: Vec<String> = files.into_iter().map(|(kind, _)| kind).collect();
            for kind in &kinds {
                let path = folder::file(&folder, kind);
                mark(&folder, kind, PUBLISHING)?;
                remove_store(&path)?;
                file::publish(&partial(&path), &path)?;
            }
            for kind in &kinds {
                fs::remove_file(folder::unfinished(&folder::file(&folder, kind)))?;
            }
            Ok(folder::sync(&folder)?)
        })
        .await
    }
}

fn insert(connection: &mut Connection, games: &[Game]) -> Result<(), Error> {
    let transaction = connection.transaction()?;
    let mut add_game = transaction.prepare("INSERT INTO games VALUES (?1, ?2, ?3, ?4)")?;
    let mut add_entry = transaction.prepare("INSERT INTO entries VALUES (?1, ?2, ?3, ?4)")?;
    for Game {
        listed,
        alarm,
        records,
    } in games
    {
        let (id, listing) = (&listed.id, &listed.listing);
        add_game.execute(params![id, listed.created, listing.status, listing.summary])?;
        for record in records {
            add_entry.execute(params![id, record.position, record.at, record.bytes])?;
        }
        if let Some(at) = alarm {
            transaction.execute("INSERT INTO alarms VALUES (?1, ?2)", params![id, at])?;
        }
    }
    drop((add_game, add_entry));
    Ok(transaction.commit()?)
}
