//! Seeded, arbitrary requests at every RPC and HTTP route. None may panic or get `INTERNAL`.
//!
//! `UMPIRE_ARBITRARY_SEED` picks other requests, and `UMPIRE_ARBITRARY_ROUNDS` more of them.

mod requests;
mod routes;
mod scene;

use std::{collections::BTreeSet, env, time::Duration};

use prost_reflect::{DynamicMessage, MethodDescriptor};
use rand::prelude::*;
use tokio::time::timeout;
use tonic::{Code, Request, Status, transport::Channel};
use umpire_kit::testing::{INTERNAL_KEY, authorized, internal};

use self::scene::Scene;
use crate::{harness::Server, reflective};

fn setting(name: &str, default: u64) -> u64 {
    env::var(format!("UMPIRE_ARBITRARY_{name}")).map_or(default, |value| value.parse().unwrap())
}

/// One generator for each round, which plays on fresh games.
fn rounds() -> impl Iterator<Item = StdRng> {
    let mut rng = StdRng::seed_from_u64(setting("SEED", 1));
    (0..setting("ROUNDS", 4)).map(move |_| rng.fork())
}

/// The RPCs of the packages `umpire.SERVICE.v1` or, if `internal`, `umpire.SERVICE.internal.v1`.
fn methods(internal: bool) -> Vec<MethodDescriptor> {
    let mut methods = reflective::methods();
    methods.retain(|method| is_internal(method) == internal);
    methods
}

fn is_internal(method: &MethodDescriptor) -> bool {
    method.full_name().contains(".internal.")
}

fn service_of(method: &MethodDescriptor) -> &str {
    method.full_name().split('.').nth(1).unwrap()
}

#[tokio::test]
async fn no_public_rpc_fails_from_within() {
    bombard(Server::start(&["--store", "memory"]), methods(false)).await;
}

#[tokio::test]
async fn no_internal_rpc_fails_from_within() {
    let methods = methods(true);
    for service in methods.iter().map(service_of).collect::<BTreeSet<_>>() {
        let server = Server::start(&[service, "--store", "memory", "--internal-key", INTERNAL_KEY]);
        let own = methods
            .iter()
            .filter(|method| service_of(method) == service);
        bombard(server, own.cloned().collect()).await;
    }
}

#[tokio::test]
async fn no_http_route_fails_from_within() {
    let server = Server::start(&["--store", "memory"]);
    let methods = methods(false);
    let mut statuses = BTreeSet::new();
    for mut rng in rounds() {
        let scene = Scene::set(&server.channel(), &methods).await;
        for _ in 0..200 {
            let request = routes::request(&methods, &scene, &mut rng);
            let reply = request.send(&server.address).await;
            assert!(!reply.is_internal_error(), "{request:?}\ngot {reply:?}");
            statuses.insert(reply.status());
        }
    }
    let usual = BTreeSet::from([200, 400, 401, 403, 404].map(Some));
    assert!(
        statuses.is_superset(&usual),
        "the requests got only {statuses:?}"
    );
    assert_unharmed(server);
}

async fn bombard(server: Server, methods: Vec<MethodDescriptor>) {
    let channel = server.channel();
    let mut never_accepted: BTreeSet<&str> = methods.iter().map(MethodDescriptor::name).collect();
    for mut rng in rounds() {
        let mut scene = Scene::set(&channel, &methods).await;
        let mut order: Vec<_> = methods.iter().cycle().take(8 * methods.len()).collect();
        order.shuffle(&mut rng);
        // Nothing more gets through to a game once it is gone.
        order.sort_by_key(|method| {
            ["Close", "Delete"]
                .iter()
                .position(|verb| method.name().starts_with(verb))
        });

        for method in order {
            let message = requests::request(method, &scene, &mut rng);
            let request = match scene.token(&message, &mut rng) {
                _ if is_internal(method) => internal(message.clone()),
                Some(token) => authorized(message.clone(), &token),
                None => Request::new(message.clone()),
            };
            match first_reply(&channel, method, request).await {
                Ok(Some(reply)) => {
                    never_accepted.remove(method.name());
                    scene.learn(&reply);
                }
                Ok(None) => {}
                Err(status) => {
                    let faults = [
                        Code::Internal,
                        Code::Unknown,
                        Code::DataLoss,
                        Code::Unavailable,
                        Code::Unimplemented,
                    ];
                    let is_clear = !faults.contains(&status.code()) && !status.message().is_empty();
                    assert!(
                        is_clear,
                        "{} {:.2000}\ngot {status:?}",
                        method.name(),
                        message.to_string()
                    );
                }
            }
        }
    }
    // Requests that are all refused at the door would show little.
    println!("never accepted: {never_accepted:?}");
    assert!(never_accepted.len() <= methods.len().div_ceil(4));
    assert_unharmed(server);
}

/// `None` if the server is slow by request, or a watch has nothing to say.
async fn first_reply(
    channel: &Channel,
    method: &MethodDescriptor,
    request: Request<DynamicMessage>,
) -> Result<Option<DynamicMessage>, Status> {
    let patience = Duration::from_millis(if method.is_server_streaming() {
        300
    } else {
        2000
    });
    let call = async {
        reflective::open(channel, method, request)
            .await?
            .message()
            .await
    };
    timeout(patience, call).await.unwrap_or(Ok(None))
}

fn assert_unharmed(mut server: Server) {
    server.process.signal("TERM");
    let log = server.process.finish().succeeded().stderr;
    assert!(!log.contains("panicked"), "{log}");
}
