//! Secrets stay on the server, moves count once, and watchers miss nothing.

use futures::{TryStreamExt, future::try_join_all};
use tonic::{Code, Request};
use umpire_kit::{
    Storage,
    testing::{TestServer, authorized},
};
use umpire_proto::minesweeper::v1::*;

use crate::player::{Client, Player, given, random, server};

fn seeded(request: CreateSessionRequest) -> CreateSessionRequest {
    CreateSessionRequest {
        seed: Some(7),
        ..request
    }
}

fn assert_keeps_the_secret(update: &WatchSessionResponse) {
    let session = update.session.as_ref().unwrap();
    let changed = update.changes.iter().flat_map(|changes| &changes.rows);
    assert!(
        session
            .rows
            .iter()
            .chain(changed)
            .all(|row| !row.contains('*')),
        "{update:?}"
    );
    assert_eq!(
        (session.seed, session.three_bv, session.exploded),
        (None, None, None)
    );
}

#[tokio::test]
async fn no_version_shows_a_mine_before_the_last() {
    let server = server().await;
    let player = Player::start(&server, seeded(random(9, 9, 20, FirstMove::NoGuess)))
        .await
        .unwrap();
    let live = player.watch(None).await;
    player.reveal(4, 4).await.unwrap();
    player.hint(GetHintRequest::default()).await.unwrap();
    for after in 0..3 {
        let mut past = player.watch(Some(after)).await;
        for _ in after..3 {
            assert_keeps_the_secret(&past.message().await.unwrap().unwrap());
        }
    }

    let (_, end) = player.follow_hints().await;
    let replay = player.replay().await;
    assert_eq!(live.try_collect::<Vec<_>>().await.unwrap(), replay);
    assert!(
        replay
            .iter()
            .map(|update| update.version)
            .eq(1..=end.version)
    );
    replay[..replay.len() - 1]
        .iter()
        .for_each(assert_keeps_the_secret);
    assert_eq!(
        (end.seed, end.rows.concat().matches('*').count()),
        (Some(7), 20)
    );

    let mut rows = replay[0].session.clone().unwrap().rows;
    for changes in replay.iter().filter_map(|update| update.changes.as_ref()) {
        for (row, changed) in rows[changes.y() as usize..].iter_mut().zip(&changes.rows) {
            for (x, face) in (changes.x() as usize..)
                .zip(changed.chars())
                .filter(|&(_, face)| face != '.')
            {
                row.replace_range(x..=x, &face.to_string());
            }
        }
    }
    assert_eq!(rows, end.rows);
}

#[tokio::test]
async fn repeats_get_their_first_reply_even_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let start = || TestServer::start(Storage::sqlite(folder.path()), umpire_minesweeper::service);
    let server = start().await;
    let create = CreateSessionRequest {
        token: "a-token-of-22-letters!".into(),
        ..seeded(random(9, 9, 20, FirstMove::NoGuess))
    };
    let player = Player::start(&server, create.clone()).await.unwrap();
    let reveal = RevealRequest {
        request_id: "first".into(),
        ..player.cell(4, 4)
    };
    let hint = GetHintRequest {
        request_id: "help".into(),
        ..Default::default()
    };
    let revealed = player.send(reveal.clone()).await.unwrap();
    let hinted = player.hint(hint.clone()).await.unwrap();
    let cell = hinted.cell.unwrap();
    let latest = player.reveal(cell.x(), cell.y()).await.unwrap();
    drop(player);
    server.stop().await;

    let server = start().await;
    let player = Player::start(&server, create).await.unwrap();
    assert_eq!(player.send(reveal.clone()).await.unwrap(), revealed);
    assert_eq!(player.hint(hint.clone()).await.unwrap(), hinted);
    assert_eq!(player.session().await.unwrap(), latest);

    player.follow_hints().await;
    assert_eq!(player.send(reveal).await.unwrap(), revealed);
    assert_eq!(player.hint(hint).await.unwrap(), hinted);
}

#[tokio::test]
async fn first_moves_that_race_lay_the_mines_once() {
    let server = server().await;
    let player = Player::start(&server, seeded(random(30, 16, 99, FirstMove::NoGuess)))
        .await
        .unwrap();
    try_join_all((0..8).map(|_| player.reveal(15, 8)))
        .await
        .unwrap();
    assert_eq!(player.session().await.unwrap().version, 2);
}

#[tokio::test]
async fn commands_need_the_token_and_then_the_version() {
    let server = server().await;
    let player = Player::start(&server, random(9, 9, 10, FirstMove::NoGuess))
        .await
        .unwrap();
    let stranger = Player {
        client: player.client.clone(),
        id: player.id.clone(),
        token: "wrong".into(),
    };
    let stale = RevealRequest {
        expected_version: Some(5),
        ..player.cell(99, 0)
    };
    let anonymous = GetHintRequest {
        session_id: player.id.clone(),
        ..Default::default()
    };

    assert_eq!(
        player
            .client
            .clone()
            .get_hint(anonymous)
            .await
            .unwrap_err()
            .code(),
        Code::Unauthenticated
    );
    assert_eq!(
        stranger
            .hint(GetHintRequest::default())
            .await
            .unwrap_err()
            .code(),
        Code::PermissionDenied
    );
    assert_eq!(
        stranger.send(stale.clone()).await.unwrap_err().code(),
        Code::PermissionDenied
    );
    assert_eq!(player.send(stale).await.unwrap_err().code(), Code::Aborted);
    assert_eq!(stranger.session().await.unwrap().version, 1);
}

#[tokio::test]
async fn only_its_player_deletes_a_session_and_that_ends_its_watches() {
    let server = server().await;
    let player = Player::start(&server, given(".*.")).await.unwrap();
    let mut client = Client::new(server.channel());
    let watch = player.watch(Some(1)).await;
    let request = DeleteSessionRequest {
        session_id: player.id.clone(),
    };

    assert_eq!(
        client
            .delete_session(request.clone())
            .await
            .unwrap_err()
            .code(),
        Code::Unauthenticated
    );
    client.delete_session(player.signed(request)).await.unwrap();
    assert_eq!(player.session().await.unwrap_err().code(), Code::NotFound);
    assert_eq!(
        watch.try_collect::<Vec<_>>().await.unwrap_err().code(),
        Code::NotFound
    );
}

#[tokio::test]
async fn a_bad_request_is_refused_after_the_token_and_before_the_version() {
    let server = server().await;
    let player = Player::start(&server, given("..* ...")).await.unwrap();
    let mut client = player.client.clone();
    // Each request lacks a coordinate, and expects a version that the session is not at.
    macro_rules! send {
        ($token:expr, $method:ident, $request:ident { $($field:ident: $value:expr),* }) => {{
            let request = $request {
                session_id: player.id.clone(),
                expected_version: Some(9),
                $($field: $value,)*
                ..Default::default()
            };
            let request = match $token {
                Some(token) => authorized(request, token),
                None => Request::new(request),
            };
            client.$method(request).await.unwrap_err().code()
        }};
    }
    for (token, code) in [
        (None, Code::Unauthenticated),
        (Some("wrong"), Code::PermissionDenied),
        (Some(player.token.as_str()), Code::InvalidArgument),
    ] {
        let area = Some(Area::default());
        let codes = [
            send!(token, reveal, RevealRequest {}),
            send!(token, chord, ChordRequest {}),
            send!(token, set_flag, SetFlagRequest {}),
            send!(token, get_hint, GetHintRequest { area: area }),
        ];
        assert_eq!(codes, [code; 4], "{token:?}");
    }
}
