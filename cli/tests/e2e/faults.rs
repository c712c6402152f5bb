//! The fault suite: writers and watchers play on while real processes fail, and the history that
//! they record is held to each of the promises. `UMPIRE_FAULT_SEED` picks other faults and moves.

mod clients;
mod court;
mod deployment;
mod history;
mod machine;
mod promises;
mod workload;

use std::{env, fs, path::Path};

use rand::prelude::*;
use tempfile::TempDir;

pub(crate) use self::workload::Workload;
use self::{
    deployment::{Deployment, Fault},
    machine::{Postgres, SmallDisk},
};

fn seed() -> u64 {
    let seed = env::var("UMPIRE_FAULT_SEED").map_or(1, |seed| seed.parse().unwrap());
    println!("UMPIRE_FAULT_SEED={seed}");
    seed
}

/// Inflicts the faults in a seeded order, each under load, and checks what the clients saw.
fn endure(mut deployment: Deployment, faults: &[(Fault, usize)]) {
    let mut rng = StdRng::seed_from_u64(seed());
    let mut schedule: Vec<Fault> = faults
        .iter()
        .flat_map(|&(fault, times)| vec![fault; times])
        .collect();
    schedule.shuffle(&mut rng);

    let workload = Workload::start(deployment.urls(), rng.random());
    for fault in schedule {
        workload.wait_for_progress();
        deployment.inflict(fault, &mut rng);
    }
    let history = workload.finish();
    // So that the audit reads what was stored, not what a process remembers.
    deployment.restart_services();
    history.audit(deployment.urls()).assert_promises_kept();
}

#[test]
fn the_promises_outlast_kills_and_freezes() {
    let faults = [
        (Fault::KillService, 4),
        (Fault::KillGateway, 3),
        (Fault::FreezeService, 1),
        (Fault::FreezeGateway, 1),
    ];
    endure(
        Deployment::on_sqlite(TempDir::new().unwrap().path()),
        &faults,
    );
}

#[test]
#[ignore = "needs a few minutes"]
fn the_promises_outlast_two_hundred_kills() {
    let faults = [(Fault::KillService, 140), (Fault::KillGateway, 60)];
    endure(
        Deployment::on_sqlite(TempDir::new().unwrap().path()),
        &faults,
    );
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn replicas_keep_the_promises_while_postgres_restarts() {
    let faults = [
        (Fault::CrashPostgres, 3),
        (Fault::KillService, 4),
        (Fault::KillGateway, 2),
        (Fault::FreezeService, 2),
    ];
    endure(Deployment::replicated_on(Postgres::start()), &faults);
}

#[test]
#[ignore = "needs root, to mount a tmpfs"]
fn a_full_disk_refuses_clearly_and_heals() {
    let disk = SmallDisk::mount();
    let mut deployment = Deployment::on_sqlite(disk.path());
    let workload = Workload::start(deployment.urls(), seed());
    for _ in 0..2 {
        workload.wait_for_progress();
        disk.fill();
        workload.wait_for_refusal("disk is full");
        disk.make_room();
    }
    let history = workload.finish();
    deployment.restart_services();
    history.audit(deployment.urls()).assert_promises_kept();
}

/// The store is wound back behind the server's back, as by a disk that lied about a sync.
#[test]
fn a_planted_lost_write_is_caught() {
    let (data, earlier) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut deployment = Deployment::on_sqlite(data.path());
    let workload = Workload::start(deployment.urls(), seed());

    workload.wait_for_progress();
    deployment.kill_services();
    replace_files(earlier.path(), data.path());
    deployment.restart_services();
    let history = workload.finish();

    deployment.kill_services();
    replace_files(data.path(), earlier.path());
    deployment.restart_services();
    let broken = history.audit(deployment.urls()).broken_promises();
    assert!(broken.contains_key("durable"), "{broken:#?}");
}

fn replace_files(target: &Path, source: &Path) {
    let files = |folder| fs::read_dir(folder).unwrap().map(Result::unwrap);
    for file in files(target) {
        fs::remove_file(file.path()).unwrap();
    }
    for file in files(source) {
        fs::copy(file.path(), target.join(file.file_name())).unwrap();
    }
}
