//! A store for each service, and what an operator does to back one up and restore it.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::NamedTempFile;

use super::machine::Postgres;
use crate::harness::{Process, User, eventually};

pub(super) enum Stores {
    /// A folder for each service inside this one, as Compose has a volume for each.
    Sqlite(PathBuf),
    /// A schema for each service.
    Postgres(Postgres),
}

/// A copy of some services' stores, which is used up by restoring it.
pub(super) struct Backup {
    services: Vec<&'static str>,
    /// PostgreSQL's dump. SQLite's copies lie beside the data folders.
    dump: NamedTempFile,
}

impl Stores {
    /// Makes room for a service, and gives the flag that sends it there.
    pub(super) fn add(&self, service: &str) -> String {
        match self {
            Self::Sqlite(root) => format!("--data-dir={}", root.join(service).display()),
            Self::Postgres(postgres) => {
                let create = format!("--command=CREATE SCHEMA {service}");
                Process::spawn(psql(postgres).arg(create))
                    .finish()
                    .succeeded();
                format!(
                    "--store={}?options=-csearch_path%3D{service}",
                    postgres.url()
                )
            }
        }
    }

    /// Works while the services run.
    pub(super) fn back_up(&self, services: &[&'static str]) -> Backup {
        let dump = NamedTempFile::new().unwrap();
        match self {
            Self::Sqlite(root) => {
                let operator = User::new();
                for service in services {
                    let mut copy = operator.command(&["store", "copy"]);
                    copy.args([root.join(service), beside(root, service, "backup")]);
                    Process::spawn(&mut copy).finish().succeeded();
                }
            }
            Self::Postgres(postgres) => {
                let mut pg_dump = Command::new("pg_dump");
                pg_dump.args(["--clean", "--no-sync", &postgres.url()]);
                pg_dump.args(services.iter().map(|it| format!("--schema={it}")));
                Process::spawn(pg_dump.arg("--file").arg(dump.path()))
                    .finish()
                    .succeeded();
            }
        }
        Backup {
            services: services.into(),
            dump,
        }
    }

    /// Puts the backup in place at one stroke, whether or not the services run.
    pub(super) fn restore(&self, backup: Backup) {
        match self {
            Self::Sqlite(root) => {
                for service in backup.services {
                    let replaced = beside(root, service, "replaced");
                    fs::rename(root.join(service), &replaced).unwrap();
                    fs::rename(beside(root, service, "backup"), root.join(service)).unwrap();
                    fs::remove_dir_all(replaced).unwrap();
                }
                File::open(root).unwrap().sync_all().unwrap();
            }
            Self::Postgres(postgres) => {
                let mut psql = psql(postgres);
                psql.args(["--single-transaction", "--file"])
                    .arg(backup.dump.path());
                // Dropping tables that are in use can lose a deadlock.
                let restore = || {
                    let output = Process::spawn(&mut psql).finish();
                    (!output.stderr.contains("deadlock")).then(|| output.succeeded())
                };
                eventually(|| "the restore keeps deadlocking".into(), restore);
            }
        }
    }
}

fn beside(root: &Path, service: &str, suffix: &str) -> PathBuf {
    root.join(service).with_extension(suffix)
}

fn psql(postgres: &Postgres) -> Command {
    let mut psql = Command::new("psql");
    psql.args(["--no-psqlrc", "--set=ON_ERROR_STOP=1", &postgres.url()]);
    psql
}
