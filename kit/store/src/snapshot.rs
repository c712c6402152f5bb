//! Reading a whole store as it stood at one instant, and reporting what cannot be read.

use std::{fmt, sync::Arc};

use futures::{Stream, StreamExt, TryStreamExt, stream};

use crate::{Error, Listed, Micros, PAGE, Record, Storage, Store};

/// How many games are asked for at once, so that the store never waits for the next request.
const READ_AHEAD: usize = 16;

/// One kind of game in a store that others may go on writing to.
pub(crate) struct Snapshot {
    pub kind: String,
    /// `Err` if nothing of this kind can be read.
    pub contents: Result<Contents, Error>,
}

pub(crate) struct Contents {
    pub store: Arc<dyn Store>,
    pub format: i32,
    pub catalogue: Catalogue,
}

/// All that a store holds but the logs.
#[derive(Default)]
pub(crate) struct Catalogue {
    pub counter: u32,
    /// The games in the order of their ids, each with its alarm.
    pub games: Vec<(Listed, Option<Micros>)>,
    /// Games that are known to have been there, but whose row cannot be read.
    pub lost: Vec<String>,
    /// Damage that belongs to no one game.
    pub damage: Option<String>,
}

/// Everything that is stored of one game.
#[cfg_attr(not(any(feature = "postgres", feature = "sqlite")), expect(dead_code))]
pub(crate) struct Game {
    pub listed: Listed,
    pub alarm: Option<Micros>,
    pub records: Vec<Record>,
}

/// What came of reading a store.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Each kind of game, and how many of its games were whole.
    pub whole: Vec<(String, usize)>,
    /// All that was not.
    pub problems: Vec<Problem>,
}

/// Something in a store that cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The kind of game.
    pub kind: String,
    /// The game's id, where the damage can be put down to one.
    pub game: Option<String>,
    /// What is wrong.
    pub cause: String,
}

/// How far the reading of a store has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The games that have been read.
    pub games: u64,
    /// The games in the store.
    pub total_games: u64,
    /// The entries of the games that were whole.
    pub entries: u64,
}

/// Reads every game in `storage`, which is left as it is. `replay` is given the kind, the id and
/// the records of each game whose checksums hold, and says what else is wrong with it.
pub async fn check(
    storage: &Storage,
    replay: impl Fn(&str, &str, &[Record]) -> Result<(), String>,
    on_progress: impl FnMut(Progress),
) -> Result<Report, Error> {
    let snapshots = storage.snapshots().await?;
    let mut audit = Audit::new(&snapshots, on_progress);
    for snapshot in &snapshots {
        let mut games = std::pin::pin!(audit.begin(snapshot));
        while let Some((id, game)) = games.try_next().await? {
            let replayed = |game: Game| replay(&snapshot.kind, id, &game.records).map(|()| game);
            audit.count(id, game.and_then(replayed));
        }
    }
    Ok(audit.report)
}

/// Keeps the report and the progress while snapshots are read, one after another.
pub(crate) struct Audit<F> {
    pub report: Report,
    progress: Progress,
    on_progress: F,
}

/// A game's id, and the game or what is wrong with it.
type Found<'a> = (&'a str, Result<Game, String>);

impl<F: FnMut(Progress)> Audit<F> {
    pub(crate) fn new(snapshots: &[Snapshot], on_progress: F) -> Self {
        let contents = snapshots.iter().flat_map(|snapshot| &snapshot.contents);
        let total_games = contents.map(|it| it.catalogue.games.len() as u64).sum();
        Self {
            report: Report::default(),
            progress: Progress {
                total_games,
                ..Progress::default()
            },
            on_progress,
        }
    }

    /// Reports what `snapshot` is known to have lost, and streams its other games.
    pub(crate) fn begin<'a>(
        &mut self,
        snapshot: &'a Snapshot,
    ) -> impl Stream<Item = Result<Found<'a>, Error>> + use<'a, F> {
        self.report.whole.push((snapshot.kind.clone(), 0));
        match &snapshot.contents {
            Ok(Contents { catalogue, .. }) => {
                if let Some(damage) = &catalogue.damage {
                    self.problem(None, damage.clone());
                }
                for id in &catalogue.lost {
                    self.problem(Some(id), "its row of the catalogue cannot be read".into());
                }
            }
            Err(error) => self.problem(None, error.to_string()),
        }
        let reads = snapshot.contents.iter().flat_map(|contents| {
            (contents.catalogue.games.iter()).map(|(listed, alarm)| async {
                let game = read_log(&*contents.store, &listed.id)
                    .await?
                    .map(|records| Game {
                        listed: listed.clone(),
                        alarm: *alarm,
                        records,
                    });
                Ok((listed.id.as_str(), game))
            })
        });
        stream::iter(reads).buffered(READ_AHEAD)
    }

    /// Counts a game of the snapshot that was begun last, and hands it back if it is whole.
    pub(crate) fn count(&mut self, id: &str, game: Result<Game, String>) -> Option<Game> {
        let game = game.map_err(|cause| self.problem(Some(id), cause)).ok();
        if let (Some(game), Some((_, whole))) = (&game, self.report.whole.last_mut()) {
            *whole += 1;
            self.progress.entries += game.records.len() as u64;
        }
        self.progress.games += 1;
        (self.on_progress)(self.progress);
        game
    }

    fn problem(&mut self, game: Option<&str>, cause: String) {
        let (kind, _) = self.report.whole.last().expect("a snapshot has been begun");
        self.report.problems.push(Problem {
            kind: kind.clone(),
            game: game.map(str::to_owned),
            cause,
        });
    }
}

/// A game's whole log, or what is wrong with it. The outer error is the store's own failure.
pub async fn read_log(store: &dyn Store, id: &str) -> Result<Result<Vec<Record>, String>, Error> {
    let mut log = Vec::new();
    loop {
        let page = match store.read(id, log.len() as u32).await {
            Ok(page) => page.map(|page| page.records).unwrap_or_default(),
            Err(Error::Damaged(cause)) => return Ok(Err(format!("it cannot be read: {cause}"))),
            Err(error) => return Err(error),
        };
        let is_last = page.len() < PAGE;
        for record in page {
            let position = log.len() as u32;
            if let Err(cause) = record.entry(position) {
                return Ok(Err(format!("entry {position} is damaged: {cause}")));
            }
            log.push(record);
        }
        match (is_last, log.is_empty()) {
            (true, true) => return Ok(Err("it has no entries".into())),
            (true, false) => return Ok(Ok(log)),
            (false, _) => {}
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, game, cause } = self;
        match game {
            // An id from a damaged store can be any text.
            Some(id) => write!(f, "{kind} {}: {cause}", id.escape_debug()),
            None => write!(f, "{kind}: {cause}"),
        }
    }
}
