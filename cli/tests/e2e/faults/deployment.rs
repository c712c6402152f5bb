//! Services behind gateways, each a real process, and the faults that befall them.

use std::{path::Path, thread::sleep, time::Duration};

use rand::prelude::*;
use tokio::time::Instant;
use umpire_kit::testing::INTERNAL_KEY;

use super::{
    clients::CALL_TIMEOUT,
    game::TENNIS,
    machine::{Postgres, VolatileDisk},
    record::Restore,
    stores::Stores,
    workload::{Pace, Workload},
};
use crate::harness::Server;

const COORDINATOR: &str = "coordinator";

#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    KillService,
    KillGateway,
    FreezeService,
    FreezeGateway,
    CrashPostgres,
    /// Every process ends at once, and the disk forgets what was not synced.
    LosePower,
    /// A backup is taken, play goes on, and the backup is put back.
    Restore(Scope, Servers),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Scope {
    OneService,
    WholeStore,
}

/// How a restore finds the servers whose store it replaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Servers {
    Stopped,
    Running,
}

pub(super) struct Deployment {
    games: &'static [&'static str],
    gateways: Vec<Server>,
    services: Vec<(&'static str, Server)>,
    pub(super) stores: Stores,
    disk: Option<VolatileDisk>,
}

impl Deployment {
    /// One process for each service, behind one gateway.
    pub(super) fn on_sqlite(games: &'static [&str], data_dir: &Path) -> Self {
        Self::start(games, Stores::Sqlite(data_dir.into()), 1)
    }

    /// Two replicas of each service, behind each of two gateways.
    pub(super) fn replicated_on(games: &'static [&str], postgres: Postgres) -> Self {
        Self::start(games, Stores::Postgres(postgres), 2)
    }

    /// Names the disk that the stores are on, for [`Fault::LosePower`].
    pub(super) fn with_disk(mut self, disk: VolatileDisk) -> Self {
        self.disk = Some(disk);
        self
    }

    fn start(games: &'static [&str], stores: Stores, replicas: usize) -> Self {
        let start = |part: &str, flags: &[String]| -> Vec<Server> {
            let mut args = vec![part, "--internal-key", INTERNAL_KEY];
            args.extend(flags.iter().map(String::as_str));
            (0..replicas).map(|_| Server::start(&args)).collect()
        };
        let (mut services, mut upstreams) = (Vec::new(), Vec::new());
        for &game in games {
            for server in start(game, &[stores.add(game)]) {
                upstreams.push(format!("--upstream={game}={}", server.url()));
                services.push((game, server));
            }
        }
        if games.contains(&"draw") {
            let coordinators = start(COORDINATOR, &upstreams);
            services.extend(coordinators.into_iter().map(|it| (COORDINATOR, it)));
        }
        Self {
            games,
            gateways: start("gateway", &upstreams),
            services,
            stores,
            disk: None,
        }
    }

    pub(super) fn urls(&self) -> Vec<String> {
        self.gateways.iter().map(Server::url).collect()
    }

    pub(super) fn start_workload(&self, seed: u64, pace: Pace) -> Workload {
        match self.games {
            TENNIS => Workload::start(self.urls(), seed),
            _ => Workload::of_every_game(self.urls(), seed, pace),
        }
    }

    /// Sees that play goes on, breaks something at a random moment, and mends it a little later.
    pub(super) fn inflict(&mut self, fault: Fault, workload: &mut Workload, rng: &mut StdRng) {
        let outage = Duration::from_millis(rng.random_range(0..100));
        let gateway = self.gateways.choose_mut(rng).unwrap();
        let (name, service) = self.services.choose_mut(rng).unwrap();
        let concerned = match fault {
            Fault::KillService | Fault::FreezeService => vec![*name],
            Fault::KillGateway | Fault::FreezeGateway | Fault::Restore(Scope::OneService, _) => {
                vec![*self.games.choose(rng).unwrap()]
            }
            _ => self.games.into(),
        };
        workload.wait_for_progress_in(&concerned);
        workload.let_play(&concerned);
        sleep(Duration::from_micros(rng.random_range(0..20_000)));
        match fault {
            Fault::KillService => kill(service, outage),
            Fault::KillGateway => kill(gateway, outage),
            // Long enough that callers give up and try again, while their first calls still wait.
            Fault::FreezeService => freeze(service, CALL_TIMEOUT + outage),
            Fault::FreezeGateway => freeze(gateway, CALL_TIMEOUT + outage),
            Fault::CrashPostgres => {
                let Stores::Postgres(postgres) = &mut self.stores else {
                    panic!("this deployment has no PostgreSQL");
                };
                postgres.crash();
                sleep(outage);
                postgres.recover();
            }
            Fault::LosePower => self.lose_power(),
            Fault::Restore(_, servers) => self.back_up_and_restore(&concerned, servers, workload),
        }
    }

    pub(super) fn lose_power(&mut self) {
        self.gateways.iter_mut().for_each(|it| it.process.kill());
        self.kill_services();
        if let Stores::Postgres(postgres) = &mut self.stores {
            postgres.crash();
        }
        self.disk.as_ref().unwrap().forget_unsynced_writes();
        if let Stores::Postgres(postgres) = &mut self.stores {
            postgres.recover();
        }
        self.restart_services();
        self.gateways.iter_mut().for_each(Server::restart);
    }

    fn back_up_and_restore(
        &mut self,
        games: &[&'static str],
        servers: Servers,
        workload: &mut Workload,
    ) {
        let backup_began = Instant::now();
        let backup = self.stores.back_up(games);
        workload.wait_for_progress_in(games);
        if servers == Servers::Stopped {
            self.replicas_of(games).for_each(|it| it.process.kill());
        }
        self.stores.restore(backup);
        let replaced = Instant::now();
        workload.let_play(games);
        match (servers, &self.stores) {
            (Servers::Running, Stores::Postgres(_)) => {}
            // The server must refuse moves until it is restarted, so the players get time to try.
            (Servers::Running, Stores::Sqlite(_)) => {
                workload.wait_for_refusal("");
                sleep(Duration::from_millis(100));
                self.replicas_of(games).for_each(Server::restart);
            }
            (Servers::Stopped, _) => self.replicas_of(games).for_each(Server::restart),
        }
        let noticed = Instant::now();
        for &service in games {
            workload.allow_for(Restore {
                service,
                backup_began,
                replaced,
                noticed,
            });
        }
    }

    pub(super) fn replicas_of(&mut self, games: &[&str]) -> impl Iterator<Item = &mut Server> {
        let replicas = self
            .services
            .iter_mut()
            .filter(|(name, _)| games.contains(name));
        replicas.map(|(_, server)| server)
    }

    pub(super) fn kill_services(&mut self) {
        self.services
            .iter_mut()
            .for_each(|(_, it)| it.process.kill());
    }

    pub(super) fn restart_services(&mut self) {
        self.services.iter_mut().for_each(|(_, it)| it.restart());
    }
}

fn kill(server: &mut Server, outage: Duration) {
    server.process.kill();
    sleep(outage);
    server.restart();
}

fn freeze(server: &Server, outage: Duration) {
    server.process.signal("STOP");
    sleep(outage);
    server.process.signal("CONT");
}
