//! What the servers stand on, made by the test so that it may break them: a database and disks.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::{NamedTempFile, TempDir};

use crate::harness::{Process, free_port};

/// A PostgreSQL cluster on loopback.
pub(super) struct Postgres {
    process: Process,
    port: u16,
    folder: TempDir,
}

impl Postgres {
    pub(super) fn start() -> Self {
        Self::start_in(TempDir::new().unwrap())
    }

    /// A cluster whose first files are safely on the disk.
    pub(super) fn on(disk: &VolatileDisk) -> Self {
        let postgres = Self::start_in(TempDir::new_in(disk.path()).unwrap());
        disk.sync();
        postgres
    }

    fn start_in(folder: TempDir) -> Self {
        let port = free_port();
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
        // A loss of power may bring it back, with a process id that another process has by now.
        let _ = fs::remove_file(self.folder.path().join("cluster/postmaster.pid"));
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
        run(mount.arg(folder.path()));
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
        unmount(self.path());
    }
}

/// An ext4 file system on a loop device, which can lose its power.
pub(super) struct VolatileDisk {
    folder: TempDir,
    image: NamedTempFile,
}

impl VolatileDisk {
    pub(super) fn mount() -> Self {
        let image = NamedTempFile::new().unwrap();
        image.as_file().set_len(1 << 30).unwrap();
        run(Command::new("mkfs.ext4").arg("-q").arg(image.path()));
        let disk = Self {
            folder: TempDir::new().unwrap(),
            image,
        };
        disk.attach();
        disk
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn sync(&self) {
        run(Command::new("sync").arg("--file-system").arg(self.path()));
    }

    /// Stops the file system without writing out its cache or its journal, and mounts it again, so
    /// that it recovers as it would at boot. No process may have a file open on it.
    pub(super) fn forget_unsynced_writes(&self) {
        run(Command::new("xfs_io")
            .args(["-x", "-c", "shutdown"])
            .arg(self.path()));
        run(Command::new("umount").arg(self.path()));
        self.attach();
    }

    fn attach(&self) {
        run(Command::new("mount")
            .args(["-o", "loop"])
            .args([self.image.path(), self.path()]));
    }
}

impl Drop for VolatileDisk {
    fn drop(&mut self) {
        unmount(self.path());
    }
}

fn run(command: &mut Command) {
    let output = Process::spawn(command).finish().succeeded();
    assert_eq!(output.stderr, "", "{command:?}");
}

fn unmount(folder: &Path) {
    let _ = Command::new("umount").arg("--lazy").arg(folder).status();
}
