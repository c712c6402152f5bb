//! Ten thousand watchers who come and go must leave nothing behind.

use std::fs;

use futures::{StreamExt, stream};
use serde_json::json;
use tonic::Request;
use umpire_kit::testing::authorized;
use umpire_proto::tennis::v1::{
    WatchScoreboardRequest, tennis_service_client::TennisServiceClient,
};

use crate::{
    harness::{Server, block_on, eventually},
    reflective,
};

const WATCHERS: usize = 10_000;
const CONNECTIONS: usize = 500;

/// Tasks for the connections that stay open between the gateway and the service.
const SPARE_TASKS: f64 = 50.0;

#[test]
#[ignore = "needs Linux, and a minute"]
fn ten_thousand_watchers_give_back_their_memory_and_tasks() {
    let tennis = Server::start(&["tennis"]);
    let gateway = Server::start(&["gateway", &format!("--upstream=tennis={}", tennis.url())]);
    let servers = [&tennis, &gateway];
    let create = json!({"players": ["Alice", "Bob"]});
    let created = block_on(async {
        reflective::call(&gateway.channel(), "CreateMatch", "", create)
            .await
            .unwrap()
    });
    let id = created["scoreboard"]["matchId"].as_str().unwrap();
    let token = created["token"].as_str().unwrap();

    let idle_tasks = servers.map(|server| gauge(server, "umpire_tasks"));
    let idle_memory = servers.map(kibibytes);
    // The match stays idle throughout, so no update ever reveals that a watcher has left.
    let wave = || {
        let memory = block_on(async {
            let _crowd = gather(&gateway, id, token).await;
            assert_eq!(gauge(&gateway, "umpire_streams"), WATCHERS as f64);
            servers.map(kibibytes)
        });
        for (server, idle_tasks) in servers.into_iter().zip(idle_tasks) {
            let left = || {
                ["umpire_streams", "umpire_watchers", "umpire_tasks"]
                    .map(|name| gauge(server, name))
            };
            eventually(
                || format!("streams, watchers and tasks: {:?}", left()),
                || {
                    matches!(left(), [0.0, 0.0, tasks] if tasks <= idle_tasks + SPARE_TASKS)
                        .then_some(())
                },
            );
        }
        memory
    };

    // Later crowds must fit in the first one's room. With a leak, each would take as much again.
    let [first, _, third] = [wave(), wave(), wave()];
    println!("KiB of service and gateway: idle {idle_memory:?}, then {first:?}, at last {third:?}");
    for server in 0..servers.len() {
        let one_crowd = first[server] - idle_memory[server];
        assert!(third[server] - first[server] < one_crowd / 2);
        // And once the crowds have gone, most of that room goes back to the system.
        let kept = || kibibytes(servers[server]) - idle_memory[server];
        eventually(
            || format!("{} KiB of {one_crowd} are kept", kept()),
            || (kept() < one_crowd / 3).then_some(()),
        );
    }
    println!("KiB afterwards: {:?}", servers.map(kibibytes));
}

/// Half bring the token, and so get a stream of their own all the way to the service.
async fn gather(gateway: &Server, match_id: &str, token: &str) -> impl Sized {
    let channels: Vec<_> = (0..CONNECTIONS).map(|_| gateway.channel()).collect();
    let watch = async |index: usize| {
        let message = WatchScoreboardRequest {
            match_id: match_id.into(),
            ..Default::default()
        };
        let request = match index % 2 {
            0 => Request::new(message),
            _ => authorized(message, token),
        };
        let mut client = TennisServiceClient::new(channels[index % CONNECTIONS].clone());
        let mut updates = client.watch_scoreboard(request).await.unwrap().into_inner();
        assert_eq!(updates.message().await.unwrap().unwrap().version, 1);
        (client, updates)
    };
    stream::iter(0..WATCHERS)
        .map(watch)
        .buffer_unordered(100)
        .collect::<Vec<_>>()
        .await
}

/// The sum of a gauge over its labels.
fn gauge(server: &Server, name: &str) -> f64 {
    let metrics = server.get("/metrics");
    let samples = metrics
        .lines()
        .filter(|line| line.split([' ', '{']).next() == Some(name));
    samples
        .map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap())
        .sum()
}

fn kibibytes(server: &Server) -> i64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let resident = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .unwrap();
    resident.trim_end_matches("kB").trim().parse().unwrap()
}
