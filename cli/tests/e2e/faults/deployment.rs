//! Tennis services behind gateways, each a real process, and the faults that befall them.

use std::{path::Path, thread::sleep, time::Duration};

use rand::prelude::*;

use super::{clients::CALL_TIMEOUT, machine::Postgres};
use crate::harness::Server;

#[derive(Clone, Copy)]
pub(super) enum Fault {
    KillService,
    KillGateway,
    FreezeService,
    FreezeGateway,
    CrashPostgres,
}

pub(super) struct Deployment {
    gateways: Vec<Server>,
    services: Vec<Server>,
    postgres: Option<Postgres>,
}

impl Deployment {
    /// One service behind one gateway.
    pub(super) fn on_sqlite(data_dir: &Path) -> Self {
        Self::start(&["--data-dir", data_dir.to_str().unwrap()], 1, None)
    }

    /// Two replicas behind each of two gateways.
    pub(super) fn replicated_on(postgres: Postgres) -> Self {
        Self::start(&["--store", &postgres.url()], 2, Some(postgres))
    }

    fn start(store: &[&str], replicas: usize, postgres: Option<Postgres>) -> Self {
        let start = |args: &[&str]| (0..replicas).map(|_| Server::start(args)).collect();
        let services: Vec<Server> = start(&[&["tennis"], store].concat());
        let upstreams: Vec<String> = services
            .iter()
            .map(|service| format!("--upstream=tennis={}", service.url()))
            .collect();
        let mut gateway = vec!["gateway"];
        gateway.extend(upstreams.iter().map(String::as_str));
        Self {
            gateways: start(&gateway),
            services,
            postgres,
        }
    }

    pub(super) fn urls(&self) -> Vec<String> {
        self.gateways.iter().map(Server::url).collect()
    }

    /// Breaks something at a random moment, and mends it a little later.
    pub(super) fn inflict(&mut self, fault: Fault, rng: &mut StdRng) {
        sleep(Duration::from_micros(rng.random_range(0..20_000)));
        let outage = Duration::from_millis(rng.random_range(0..100));
        let gateway = self.gateways.choose_mut(rng).unwrap();
        let service = self.services.choose_mut(rng).unwrap();
        match fault {
            Fault::KillService => kill(service, outage),
            Fault::KillGateway => kill(gateway, outage),
            // Long enough that callers give up and try again, while their first calls still wait.
            Fault::FreezeService => freeze(service, CALL_TIMEOUT + outage),
            Fault::FreezeGateway => freeze(gateway, CALL_TIMEOUT + outage),
            Fault::CrashPostgres => {
                let postgres = self.postgres.as_mut().unwrap();
                postgres.crash();
                sleep(outage);
                postgres.recover();
            }
        }
    }

    pub(super) fn kill_services(&mut self) {
        for service in &mut self.services {
            service.process.kill();
        }
    }

    pub(super) fn restart_services(&mut self) {
        self.services.iter_mut().for_each(Server::restart);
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
