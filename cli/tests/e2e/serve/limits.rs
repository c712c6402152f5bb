//! The flags that limit one client, on a real server.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::json;

use super::run;
use crate::{
    harness::{Server, block_on, eventually},
    reflective::call,
};

/// Asks for a draw over HTTP/1.1, and reads no more than the status.
fn ask(server: &Server, draw_id: &str) -> (String, TcpStream) {
    let body = json!({"drawId": draw_id}).to_string();
    let request = format!(
        "POST /umpire.draw.v1.DrawService/GetDraw HTTP/1.1\r\nconnection: close\r\n\
         content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    let mut socket = TcpStream::connect(&server.address).unwrap();
    socket.write_all(request.as_bytes()).unwrap();
    let mut status = [0; 12];
    socket.read_exact(&mut status).unwrap();
    (String::from_utf8_lossy(&status).into(), socket)
}

#[test]
fn connections_that_ask_for_a_draw_and_never_read_cost_only_themselves() {
    let server = Server::start(&["--store=memory", "--max-client-unread-mib=3"]);
    let entrants: Vec<_> = (0..2048).map(|seed| format!("{seed:x<200}")).collect();
    let create = json!({"entrants": entrants});
    let created = block_on(async { call(&server.channel(), "CreateDraw", "", create).await });
    let id = created.unwrap()["draw"]["drawId"].take();
    let id = id.as_str().unwrap();

    let _unread = [(); 4].map(|()| ask(&server, id));
    let (status, mut socket) = ask(&server, id);
    assert_eq!(status, "HTTP/1.1 200");
    let mut reply = String::new();
    socket.read_to_string(&mut reply).unwrap();
    assert!(reply.len() > 1 << 20 && reply.ends_with('}'));

    let dropped = r#"umpire_dropped_replies_total{reason="over_limit"}"#;
    assert!(server.get("/metrics").contains(dropped));
    assert!(
        server
            .process
            .stderr()
            .contains("one client has reached its limit")
    );
}

#[test]
fn one_address_has_the_connections_that_the_flag_gives_it() {
    let server = Server::start(&["--store=memory", "--max-client-connections=1"]);
    let is_answered = || {
        let mut socket = TcpStream::connect(&server.address).unwrap();
        let _ = socket.write_all(b"GET /healthz HTTP/1.0\r\n\r\n");
        socket.read_exact(&mut [0]).is_ok()
    };
    let only = TcpStream::connect(&server.address).unwrap();
    assert!(!is_answered());
    drop(only);
    eventually(
        || "it is still refused".into(),
        || is_answered().then_some(()),
    );
}

#[test]
fn a_stall_timeout_needs_its_unit_and_a_sensible_length() {
    for time in ["60", "0s", "1ms", "2days"] {
        let output = run(&["serve", "--stall-timeout", time]);
        assert_eq!(output.code, Some(2), "{time}");
        assert!(output.stderr.contains("such as 60s"), "{output:?}");
    }
}
