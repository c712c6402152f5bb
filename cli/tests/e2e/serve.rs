//! `umpire serve`: its flags, its output, TLS and its shutdown.

mod limits;
mod telemetry;

use std::{fs, process::Command};

use serde_json::json;
use tonic::{
    Code,
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint},
};
use umpire_proto::tennis::v1::{
    WatchLiveMatchesRequest, tennis_service_client::TennisServiceClient,
};

use crate::{
    harness::{Output, Process, Server, User, block_on},
    reflective::call,
};

/// Starts a server on a free port, and gives the URL that it prints.
fn listening(command: &mut Command) -> (Process, String) {
    let mut process = Process::spawn(command.env("UMPIRE_LISTEN", "127.0.0.1:0"));
    let line = process.wait_for("is listening on");
    (process, line.rsplit(' ').next().unwrap().to_owned())
}

fn channel(url: &str) -> Channel {
    Endpoint::from_shared(url.to_owned())
        .unwrap()
        .connect_lazy()
}

fn run(args: &[&str]) -> Output {
    Process::spawn(
        User::new()
            .command(args)
            .env("UMPIRE_LISTEN", "127.0.0.1:0"),
    )
    .finish()
}

fn players() -> serde_json::Value {
    json!({ "players": ["Bob", "Alice"] })
}

#[test]
fn with_no_flags_it_says_where_games_are_kept_and_empty_variables_count_as_unset() {
    let user = User::new();
    let empty = [
        "API_KEY",
        "DATA_DIR",
        "LAN",
        "PUBLIC_URL",
        "RETAIN",
        "TLS_CERT",
        "UPSTREAM",
    ];
    let empty = empty.map(|name| (format!("UMPIRE_{name}"), ""));
    let (mut process, url) = listening(user.command(&["serve"]).envs(empty));
    let line = process.wait_for("Games are kept in");
    let folder = line.strip_prefix("Games are kept in ").unwrap();
    assert!(
        folder.starts_with(user.home().to_str().unwrap()),
        "{folder}"
    );
    assert!(fs::read_dir(folder).unwrap().next().is_some());
    block_on(async {
        call(&channel(&url), "CreateMatch", "", players())
            .await
            .unwrap()
    });
    assert!(!process.stderr().contains("WARN"), "{}", process.stderr());
}

#[test]
fn a_bad_setting_stops_it_with_advice() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for (args, code, says) in [
        (&["cricket"][..], 2, "tennis"),
        (&["--listen", "8765"], 2, "127.0.0.1:8765"),
        (
            &["--upstream", "cricket=http://127.0.0.1:1"],
            2,
            "the services are",
        ),
        (&["--upstream", "tennis=127.0.0.1:1"], 2, "http://HOST:PORT"),
        (&["--retain", "30"], 2, "90d"),
        (&["--public-url", "club.example"], 2, "https://HOST"),
        (&["--api-key", ""], 2, "printable"),
        (&["--tls-cert", "cert.pem"], 2, "--tls-key"),
        (
            &["--tls-cert", "cert.pem", "--tls-key", "key.pem"],
            1,
            "cert.pem",
        ),
        (&["--store", "redis"], 1, "postgres://"),
        (&["--internal-key", "short"], 1, "16 or more"),
        (&["--client-dir", "missing"], 1, "--client-dir"),
        (&["--listen", &taken], 1, "--listen"),
    ] {
        let output = run(&[&["serve"], args].concat());
        assert_eq!(
            (output.code, output.stdout.as_str()),
            (Some(code), ""),
            "{args:?}"
        );
        assert!(output.stderr.contains(says), "{args:?}: {}", output.stderr);
    }
}

#[test]
fn lan_prints_a_qr_code_and_warns_unless_there_is_a_key() {
    for key in ["", "secret"] {
        let user = User::new();
        let args = [
            "serve",
            "gateway",
            "--lan",
            "--public-url",
            "http://scores.example",
        ];
        let (mut process, url) = listening(user.command(&args).env("UMPIRE_API_KEY", key));
        assert!(url.starts_with("http://0.0.0.0:"), "{url}");
        process.wait_for("shared links use http://scores.example");
        process.wait_for("█");
        assert_eq!(process.stderr().contains("no --api-key"), key.is_empty());
    }
}

#[test]
fn sigterm_ends_streams_with_unavailable_and_the_process_with_success() {
    let mut server = Server::start(&[]);
    let ended = block_on(async {
        let mut client = TennisServiceClient::new(server.channel());
        let watch = client
            .watch_live_matches(WatchLiveMatchesRequest::default())
            .await;
        let mut watch = watch.unwrap().into_inner();
        watch.message().await.unwrap().unwrap();
        server.process.signal("TERM");
        watch.message().await.unwrap_err()
    });
    assert_eq!(ended.code(), Code::Unavailable);
    let output = server.process.finish().succeeded();
    assert!(
        !output.stderr.contains("did not finish"),
        "{}",
        output.stderr
    );
}

#[test]
fn the_probe_tells_alive_from_ready() {
    let user = User::new();
    let upstream = format!("poker=http://{}", user.vacant_address());
    let gateway = Server::start(&["gateway", "--upstream", &upstream]);
    run(&["probe", "--listen", &gateway.address]).succeeded();
    let unready = run(&["probe", "--ready", "--listen", &gateway.address]);
    assert_eq!(
        (unready.code, unready.stderr.trim()),
        (Some(1), "error: not ready: poker")
    );
    assert_eq!(
        run(&["probe", "--listen", &user.vacant_address()]).code,
        Some(1)
    );
}

#[test]
fn with_a_certificate_only_the_probes_work_without_tls() {
    let user = User::new();
    let issued = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let [cert, key] = ["cert.pem", "key.pem"].map(|name| user.home().join(name));
    fs::write(&cert, issued.cert.pem()).unwrap();
    fs::write(&key, issued.signing_key.serialize_pem()).unwrap();
    let [cert, key] = [&cert, &key].map(|path| path.to_str().unwrap());
    let server = Server::start(&["--store", "memory", "--tls-cert", cert, "--tls-key", key]);

    let url = format!("https://{}", server.address);
    assert!(server.process.stdout().contains(&url));
    block_on(async {
        let trust = ClientTlsConfig::new().ca_certificate(Certificate::from_pem(issued.cert.pem()));
        let secure = Endpoint::from_shared(url)
            .unwrap()
            .tls_config(trust)
            .unwrap();
        call(&secure.connect_lazy(), "CreateMatch", "", players())
            .await
            .unwrap();
        call(&server.channel(), "CreateMatch", "", players())
            .await
            .unwrap_err();
    });
    assert!(server.get("/").contains("use https://"));
    run(&["probe", "--ready", "--listen", &server.address]).succeeded();
}
