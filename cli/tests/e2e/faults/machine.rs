//! What the servers stand on, made by the test so that it may break them: a database and a disk.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use crate::harness::{Process, free_port};

/// A PostgreSQL cluster on loopback.
pub(super) struct Postgres {
    process: Process,
    port: u16,
    folder: TempDir,
}

impl Postgres {
    pub(super) fn start() -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        Self {
            process: Self::serve(folder.path(), port),
            port,
            folder,
        }
    }

    pub(super) fn url(&self) -> String {
        format!("postgres://umpire@127.0.0.1:{}/postgres", self.port)
    }

    /// An immediate shutdown, after which the cluster recovers from its log as after a crash.
    pub(super) fn crash(&mut self) {
        self.process.signal("QUIT");
        self.process.finish();
    }

    pub(super) fn recover(&mut self) {
        self.process = Self::serve(self.folder.path(), self.port);
    }

    fn serve(folder: &Path, port: u16) -> Process {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/postgres");
        let mut process = Process::spawn(Command::new(script).arg(folder).arg(port.to_string()));
        process.wait_for("ready to accept connections");
        process
    }
}

impl Drop for Postgres {
    /// Killed outright, it would leave its shared memory behind.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.crash();
        }
    }
}

/// A small tmpfs.
pub(super) struct SmallDisk(TempDir);

impl SmallDisk {
    pub(super) fn mount() -> Self {
        let folder = TempDir::new().unwrap();
        let mut mount = Command::new("mount");
        mount.args(["-t", "tmpfs", "-o", "size=64m", "umpire-test"]);
        Process::spawn(mount.arg(folder.path()))
            .finish()
            .succeeded();
        Self(folder)
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn fill(&self) {
        let mut ballast = File::create(self.ballast()).unwrap();
        // Twice the disk, so that this ends even if the mount has gone.
        let filled = io::copy(&mut io::Read::take(io::repeat(0), 128 << 20), &mut ballast);
        assert_eq!(filled.unwrap_err().kind(), ErrorKind::StorageFull);
    }

    pub(super) fn make_room(&self) {
        fs::remove_file(self.ballast()).unwrap();
    }

    fn ballast(&self) -> PathBuf {
        self.path().join("ballast")
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        let _ = Command::new("umount")
            .arg("--lazy")
            .arg(self.path())
            .status();
    }
}
