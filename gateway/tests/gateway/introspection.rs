//! Reflection, health and the probes, on the gateway and on a lone service.

use futures::stream;
use prost::Message;
use prost_types::FileDescriptorProto;
use tonic::Code;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use crate::{
    harness::{Running, eventually, soon, tennis},
    relay::{Line, Relay},
};

const SERVICE: &str = "umpire.tennis.v1.TennisService";

/// The listed services, and the file that declares a symbol, by one version of reflection.
macro_rules! reflect {
    ($version:ident, $server:expr, $symbol:expr) => {{
        use tonic_reflection::pb::$version::{
            ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
            server_reflection_request::MessageRequest as Ask,
            server_reflection_response::MessageResponse as Told,
        };
        let asks = [
            Ask::ListServices(String::new()),
            Ask::FileContainingSymbol($symbol.into()),
        ];
        let asks = asks.map(|ask| ServerReflectionRequest {
            host: String::new(),
            message_request: Some(ask),
        });
        let mut client = ServerReflectionClient::new($server.channel());
        let mut told = client
            .server_reflection_info(stream::iter(asks))
            .await
            .unwrap()
            .into_inner();
        let mut next = async || {
            told.message()
                .await
                .unwrap()
                .unwrap()
                .message_response
                .unwrap()
        };
        match (next().await, next().await) {
            (Told::ListServicesResponse(list), Told::FileDescriptorResponse(files)) => (
                list.service
                    .into_iter()
                    .map(|it| it.name)
                    .collect::<Vec<_>>(),
                FileDescriptorProto::decode(&files.file_descriptor_proto[0][..]).unwrap(),
            ),
            other => panic!("{other:?}"),
        }
    }};
}

#[tokio::test]
async fn both_versions_of_reflection_describe_the_services_with_their_comments() {
    let service = Running::alone(tennis().await);
    let gateway = Running::before(&[service.address]);
    for (server, is_gateway) in [(&gateway, true), (&service, false)] {
        for (names, file) in [
            reflect!(v1, server, SERVICE),
            reflect!(v1alpha, server, SERVICE),
        ] {
            let lists = |part: &str| names.iter().any(|name| name.contains(part));
            assert!(
                lists(SERVICE) && lists("grpc.health.v1.Health"),
                "{names:?}"
            );
            assert_eq!(lists("umpire.poker.v1.PokerService"), is_gateway);
            assert_eq!(lists(".internal."), !is_gateway);
            let places = file.source_code_info.unwrap().location;
            assert!(
                places
                    .iter()
                    .any(|it| it.leading_comments().contains("point"))
            );
        }
    }
}

#[tokio::test]
async fn reflection_describes_the_details_that_errors_carry() {
    let gateway = Running::before(&[]);
    let (_, file) = reflect!(v1, gateway, "google.rpc.BadRequest");
    for imported in ["google.protobuf.Duration", "google.protobuf.Any"] {
        assert_eq!(
            reflect!(v1, gateway, imported).1.package(),
            "google.protobuf"
        );
    }
    assert_eq!(file.package(), "google.rpc");
}

#[tokio::test]
async fn readiness_follows_the_configured_upstreams_and_liveness_does_not() {
    let service = Running::alone(tennis().await);
    let relay = Relay::to(service.address).await;
    let gateway = Running::before(&[relay.address]);
    let status = async |path| gateway.http(&format!("GET {path}"), &[], "").await.status;
    let named = |service: &str| HealthCheckRequest {
        service: service.into(),
    };
    let mut health = HealthClient::new(gateway.channel());

    eventually(async || status("/readyz").await == 200).await;
    let mut changes = health.watch(named(SERVICE)).await.unwrap().into_inner();
    let mut change = async || soon(changes.message()).await.unwrap().unwrap().status();
    assert_eq!(change().await, ServingStatus::Serving);
    assert_eq!(
        health.check(named("cricket")).await.unwrap_err().code(),
        Code::NotFound
    );

    relay.set(Line::Cut);
    assert_eq!(change().await, ServingStatus::NotServing);
    assert_eq!(
        health.check(named("")).await.unwrap().get_ref().status(),
        ServingStatus::NotServing
    );
    let answer = gateway.http("GET /readyz", &[], "").await;
    assert_eq!((answer.status, answer.text()), (503, "not ready: tennis\n"));
    assert_eq!(status("/healthz").await, 200);
    assert_eq!(service.http("GET /readyz", &[], "").await.status, 200);
}
