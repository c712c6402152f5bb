//! The fault suite: writers and watchers play on while real processes fail, and the history that
//! they record is held to each of the promises. `UMPIRE_FAULT_SEED` picks other faults and moves.

mod clients;
mod deployment;
mod game;
mod history;
mod machine;
mod play;
mod promises;
mod record;
mod spectators;
mod stores;
mod workload;

use std::env;

use rand::prelude::*;
use tempfile::TempDir;

pub(crate) use self::workload::Workload;
use self::{
    deployment::{
        Deployment, Fault,
        Scope::{OneService, WholeStore},
        Servers::{Running, Stopped},
    },
    game::{EVERY_GAME, TENNIS},
    machine::{Postgres, SmallDisk, VolatileDisk},
    workload::Pace,
};

fn seed() -> u64 {
    let seed = env::var("UMPIRE_FAULT_SEED").map_or(1, |seed| seed.parse().unwrap());
    println!("UMPIRE_FAULT_SEED={seed}");
    seed
}

/// Inflicts the faults in a seeded order, each under load, and checks what the clients saw.
fn endure(deployment: Deployment, faults: &[(Fault, usize)]) {
    endure_at(Pace::Steady, deployment, faults, seed());
}

fn endure_at(pace: Pace, mut deployment: Deployment, faults: &[(Fault, usize)], seed: u64) {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut schedule: Vec<Fault> = faults
        .iter()
        .flat_map(|&(fault, times)| vec![fault; times])
        .collect();
    schedule.shuffle(&mut rng);

    let mut workload = deployment.start_workload(rng.random(), pace);
    for fault in schedule {
        deployment.inflict(fault, &mut workload, &mut rng);
    }
    let history = workload.finish();
    // So that the audit reads what was stored, not what a process remembers.
    deployment.restart_services();
    history.audit(deployment.urls()).assert_promises_kept();
}

/// Each kind of restore, this many times.
fn restores(times: usize) -> [(Fault, usize); 4] {
    [
        (OneService, Stopped),
        (OneService, Running),
        (WholeStore, Stopped),
        (WholeStore, Running),
    ]
    .map(|(scope, servers)| (Fault::Restore(scope, servers), times))
}

fn on_sqlite_with_a_volatile_disk(games: &'static [&str]) -> Deployment {
    let disk = VolatileDisk::mount();
    Deployment::on_sqlite(games, disk.path()).with_disk(disk)
}

fn on_postgres_with_a_volatile_disk() -> Deployment {
    let disk = VolatileDisk::mount();
    Deployment::replicated_on(EVERY_GAME, Postgres::on(&disk)).with_disk(disk)
}

#[test]
fn the_promises_outlast_kills_and_freezes() {
    let faults = [
        (Fault::KillService, 8),
        (Fault::KillGateway, 3),
        (Fault::FreezeService, 1),
        (Fault::FreezeGateway, 1),
    ];
    let data = TempDir::new().unwrap();
    endure(Deployment::on_sqlite(EVERY_GAME, data.path()), &faults);
}

#[test]
fn the_promises_outlast_restores() {
    let data = TempDir::new().unwrap();
    endure(Deployment::on_sqlite(EVERY_GAME, data.path()), &restores(1));
}

#[test]
#[ignore = "needs a few minutes"]
fn the_promises_outlast_two_hundred_kills() {
    let faults = [(Fault::KillService, 140), (Fault::KillGateway, 60)];
    let data = TempDir::new().unwrap();
    endure(Deployment::on_sqlite(TENNIS, data.path()), &faults);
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
    endure(
        Deployment::replicated_on(EVERY_GAME, Postgres::start()),
        &faults,
    );
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn replicas_keep_the_promises_while_postgres_is_restored() {
    endure(
        Deployment::replicated_on(EVERY_GAME, Postgres::start()),
        &restores(1),
    );
}

#[test]
#[ignore = "needs root and xfs_io, to mount and stop a file system"]
fn sqlite_keeps_the_promises_through_a_loss_of_power() {
    endure(
        on_sqlite_with_a_volatile_disk(EVERY_GAME),
        &[(Fault::LosePower, 3)],
    );
}

#[test]
#[ignore = "needs root, xfs_io and PostgreSQL's server programs"]
fn postgres_keeps_the_promises_through_a_loss_of_power() {
    endure(on_postgres_with_a_volatile_disk(), &[(Fault::LosePower, 2)]);
}

/// In rounds of a hundred, each on a new store, so that backups and audits stay small.
#[test]
#[ignore = "needs root, xfs_io, PostgreSQL's server programs and half an hour"]
fn the_promises_outlast_two_thousand_faults() {
    let rounds = env::var("UMPIRE_FAULT_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    for seed in (seed()..).take(rounds) {
        let (store, deployment, crashes) = match seed % 2 {
            1 => ("SQLite", on_sqlite_with_a_volatile_disk(EVERY_GAME), 0),
            _ => ("PostgreSQL", on_postgres_with_a_volatile_disk(), 4),
        };
        println!("seed {seed}: 100 faults on {store}");
        let others = [
            (Fault::KillService, 64 - crashes),
            (Fault::CrashPostgres, crashes),
            (Fault::KillGateway, 16),
            (Fault::FreezeService, 3),
            (Fault::FreezeGateway, 1),
            (Fault::LosePower, 4),
        ];
        endure_at(
            Pace::AroundFaults,
            deployment,
            &[&others[..], &restores(3)].concat(),
            seed,
        );
    }
}

#[test]
#[ignore = "needs root, to mount a tmpfs"]
fn a_full_disk_refuses_clearly_and_heals() {
    let disk = SmallDisk::mount();
    let mut deployment = Deployment::on_sqlite(TENNIS, disk.path());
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

/// The store is wound back, and the checkers are not told.
#[test]
fn a_planted_lost_write_is_caught() {
    let data = TempDir::new().unwrap();
    let mut deployment = Deployment::on_sqlite(TENNIS, data.path());
    let workload = Workload::start(deployment.urls(), seed());

    workload.wait_for_progress();
    deployment.kill_services();
    let earlier = deployment.stores.back_up(TENNIS);
    deployment.restart_services();
    let history = workload.finish();

    deployment.kill_services();
    deployment.stores.restore(earlier);
    deployment.restart_services();
    let broken = history.audit(deployment.urls()).broken_promises();
    assert!(broken.contains_key("durable"), "{broken:#?}");
}

/// libeatmydata makes every sync do nothing. A kill alone cannot tell, but a loss of power must.
#[test]
#[ignore = "needs root, xfs_io and libeatmydata"]
fn a_loss_of_power_catches_a_server_that_does_not_sync() {
    let mut deployment = on_sqlite_with_a_volatile_disk(TENNIS);
    let workload = Workload::start(deployment.urls(), seed());
    workload.wait_for_progress();
    for server in deployment.replicas_of(TENNIS) {
        server.restart_with(&[("LD_PRELOAD", "libeatmydata.so")]);
    }
    let history = workload.finish();

    deployment.lose_power();
    let broken = history.audit(deployment.urls()).broken_promises();
    assert!(broken.contains_key("durable"), "{broken:#?}");
}
