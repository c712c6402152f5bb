//! A club on SQLite, whose two stores can be backed up, restored and damaged one at a time.

use std::{
    fs,
    ops::{Deref, DerefMut},
    path::Path,
};

use tempfile::TempDir;
use umpire_kit::{Storage, testing::authorized};
use umpire_proto::{
    draw::v1::{CreateDrawRequest, Match},
    tennis::v1::SetServerRequest,
};

use crate::club::{Club, draw_service, tennis_service};

/// Stored as a `request_id`, to find one match's entry among a file's bytes.
const MARKER: &str = "the-entry-to-damage";

pub(crate) struct StoredClub {
    pub club: Club,
    /// The folder in use is the last. An earlier one is kept, since its service may still be open.
    pub draws: Vec<TempDir>,
    pub tennis: Vec<TempDir>,
}

pub(crate) fn copy_of(folder: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        if name.ends_with(".sqlite3") || name.ends_with("-wal") {
            fs::copy(file.path(), copy.path().join(name)).unwrap();
        }
    }
    copy
}

impl StoredClub {
    pub(crate) async fn open(request: CreateDrawRequest) -> Self {
        let [draws, tennis] = [(); 2].map(|()| TempDir::new().unwrap());
        let [of_draws, of_tennis] = [&draws, &tennis].map(|it| Storage::sqlite(it.path()));
        Self {
            club: Club::start(of_draws, of_tennis, None, request).await,
            draws: vec![draws],
            tennis: vec![tennis],
        }
    }

    /// Copies of the draw's store and of the tennis store.
    pub(crate) async fn back_up(&mut self) -> [TempDir; 2] {
        self.stop_coordinator().await;
        let copies = [&self.draws, &self.tennis].map(|it| copy_of(it.last().unwrap().path()));
        self.start_coordinator().await;
        copies
    }

    pub(crate) async fn restore_draws(&mut self, backup: TempDir) {
        self.coordinator = None;
        self.upstreams.draw = draw_service(Storage::sqlite(backup.path()), None).await;
        self.draws.push(backup);
        self.start_coordinator().await;
    }

    pub(crate) async fn restore_tennis(&mut self, backup: TempDir) {
        self.coordinator = None;
        self.upstreams.tennis = tennis_service(Storage::sqlite(backup.path()), None).await;
        self.tennis.push(backup);
        self.start_coordinator().await;
    }

    /// Gives a match the entry that [`Self::damage_marked`] spoils.
    pub(crate) async fn mark(&self, live: &Match) {
        let request = SetServerRequest {
            match_id: live.tennis_match_id.clone(),
            side: 1,
            request_id: MARKER.into(),
            ..Default::default()
        };
        let request = authorized(request, &live.scorer_token);
        self.tennis().set_server(request).await.unwrap();
    }

    pub(crate) async fn damage_marked(&mut self) {
        let [_, copy] = self.back_up().await;
        let path = copy.path().join("tennis.sqlite3");
        // This moves everything from the write-ahead log into the file.
        let vacuum = |file: rusqlite::Connection| file.execute_batch("VACUUM");
        rusqlite::Connection::open(&path).and_then(vacuum).unwrap();
        let mut bytes = fs::read(&path).unwrap();
        while let Some(at) = (bytes.windows(MARKER.len())).position(|it| it == MARKER.as_bytes()) {
            bytes[at] = 0;
        }
        fs::write(&path, bytes).unwrap();
        self.restore_tennis(copy).await;
    }
}

impl Deref for StoredClub {
    type Target = Club;

    fn deref(&self) -> &Club {
        &self.club
    }
}

impl DerefMut for StoredClub {
    fn deref_mut(&mut self) -> &mut Club {
        &mut self.club
    }
}
