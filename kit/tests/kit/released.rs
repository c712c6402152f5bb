//! Every public path that a release has had. This fails to compile if one goes away or changes.

#![allow(unused_imports, reason = "importing them is the test")]

use tokio_util::sync::CancellationToken;
use tonic::{Request, Status};
use umpire_kit::{
    Actor, Caller, Cancel, Changed, Command, Context, Damage, Game, Journal, Listed, Listing, Name,
    NameError, Page, Pool, Service, Snapshot, StartError, Storage, StoreError, Token, TokenHash,
    Updates, Watch, command, driven,
    error::{
        denied, exhausted, forbidden, invalid, not_found, plain, required, unauthenticated,
        unavailable, within,
    },
    knockout::{BadSetting, MAX_TEAMS, MAX_TEAMS_PER_MATCH, Shape, max_delay},
    net::{
        Address, AddressError, Admission, Call, Content, Handler, INTERNAL_KEY_HEADER,
        Introspection, Limits, MAX_REQUEST_BYTES, Messages, Method, Part, Reply, Server,
        Standalone, Tls, TlsError, Upstream,
        frame::{PREFIX, message, number, single, wrap, wrap_with_flags},
        grpc_response, listen, streamed_body,
    },
    operator::{OperatorError, copy, replace_token},
    telemetry::{Error, LogFilter, LogFormat, Monitor, Telemetry},
    testing::{INTERNAL_KEY, TestServer, authorized, internal, postgres_execute, postgres_url},
    until_shutdown,
};
use umpire_tennis_format::{Format, PRESETS, Preset, Race, SetFormat, UnknownFormat};

use crate::tally::Tally;

/// Names methods without calling them.
macro_rules! methods {
    ($($owner:ty: $($method:ident)+;)+) => { $($(let _ = <$owner>::$method;)+)+ };
}

#[tokio::test]
async fn a_program_written_against_the_first_release_still_works() {
    methods! {
        Actor: is_in_charge refused;
        Admission: new until_sent;
        Call: new with_timeout;
        Cancel: is_cancelled;
        Content: into_stream;
        Context: new with_internal_key with_retention pool shutdown;
        Format: code sets_to_win set is_single_game;
        Introspection: new health reflect page;
        Journal<Tally>: changes create_numbered list;
        Listed: created;
        Method: all at index path service descriptor owner is_standard streams needs_api_key creates;
        Name: new as_str;
        Race: by_one by_two;
        Server: new with_limits with_tls;
        Service: routes names ready;
        SetFormat: is_match_tiebreak;
        Shape: new teams teams_per_match rounds matches round locate slots next_slot;
        Snapshot<Tally>: id version update;
        Storage: memory postgres;
        Telemetry: install monitor finish;
        TestServer: channel stop;
        Tls: load;
        Token: random brought_or_random derive hash reveal;
        TokenHash: of from_bytes as_bytes game_id;
        Upstream: local remote absent with_internal_key name is_configured ready send;
    }
    let _: fn(&str, Service) -> Upstream = Upstream::started;
    let _: fn(&str, Service, Vec<Upstream>, Monitor, CancellationToken) -> Standalone =
        Standalone::new;
    let _: fn(BadSetting) -> Status = Status::from;

    // A new field breaks a program that builds or takes apart one of these, and a new variant
    // breaks one that matches on it.
    let _ = |Limits {
                 connections: _,
                 calls: _,
                 streams: _,
                 large_requests: _,
                 unsent_reply_bytes: _,
                 head_timeout: _,
                 body_timeout: _,
                 drain: _,
             }| ();
    let _ = |Listing {
                 status: _,
                 summary: _,
             }| ();
    let _ = |Page {
                 games: _,
                 next_page_token: _,
             }| ();
    let _ = |Watch {
                 id: _,
                 after_version: _,
                 until_finished: _,
             }| ();
    let _ = |Part {
                 upstream: _,
                 services: _,
             }| ();
    let _ = |(Changed::Game(_) | Changed::Any)| ();
    let _ = |(Caller::Anyone | Caller::Bearer(_) | Caller::Internal)| ();
    let _ = |(Actor::Anyone | Actor::Owner | Actor::Guest(_) | Actor::Internal)| ();
    let _ = |(StoreError::Conflict
             | StoreError::Full(_)
             | StoreError::Newer(_)
             | StoreError::Failed(_))| ();
    let _ = |(OperatorError::Store(_)
             | OperatorError::NoStore(_)
             | OperatorError::TargetInUse(_)
             | OperatorError::NoGame(_)
             | OperatorError::NoOwner(_))| ();

    let context = Context::new(Storage::memory(), CancellationToken::new());
    let service = Service::default().needing(&context.journal::<Tally>().await.unwrap());
    assert!(Upstream::started("tally", service).ready().await);
    let request = authorized((), "secret");
    assert_eq!(
        Caller::of(&request),
        Caller::Bearer(TokenHash::of(b"secret"))
    );
}
