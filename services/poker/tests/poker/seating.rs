//! Invites, seats and their tokens.

use tonic::Code::*;
use umpire_proto::poker::v1::*;

use crate::room::{Room, SPECTATOR, assert_refused, game};

const OWN_TOKEN: &str = "a-token-of-the-callers-own";

#[tokio::test]
async fn a_create_or_a_join_that_brings_its_token_is_safe_to_repeat() {
    let request = CreateTableRequest {
        token: "the-dealers-very-own-token".into(),
        ..game(Variant::Holdem)
    };
    let room = Room::open(request.clone(), 1).await;
    let again = room
        .client()
        .create_table(request)
        .await
        .unwrap()
        .into_inner();
    assert_eq!(
        (again.table.unwrap().version, &again.invite_token),
        (1, &room.invite)
    );

    let join = async |name: &str, token: &str| {
        call!(
            room,
            room.invite,
            join_table,
            JoinTableRequest {
                name: name.into(),
                token: token.into()
            }
        )
    };
    let first = join("Ann", OWN_TOKEN).await.unwrap();
    assert_eq!((first.seat, &*first.token), (2, OWN_TOKEN));
    for (name, token) in [
        ("Bo", OWN_TOKEN),
        ("Bo", &room.invite),
        ("Bo", &room.dealer),
    ] {
        assert_refused(join(name, token).await, AlreadyExists, "token");
    }
    room.deal().await;
    call!(room, room.dealer, renew_invite, RenewInviteRequest).unwrap();
    assert_eq!(join("Ann", OWN_TOKEN).await.unwrap(), first);
    assert_eq!(room.table(SPECTATOR).await.seats.len(), 2);
}

#[tokio::test]
async fn a_join_needs_a_new_name_and_a_free_seat() {
    let request = CreateTableRequest {
        seat_count: Some(3),
        ..game(Variant::Holdem)
    };
    let room = Room::open(request, 1).await;
    let join = async |name: &str, seat| {
        call!(
            room,
            room.invite,
            join_table,
            JoinTableRequest {
                name: name.into(),
                seat: seat
            }
        )
    };
    assert_refused(
        join(" ", None).await,
        InvalidArgument,
        "name: a name cannot be empty",
    );
    assert_refused(
        join("PLAYER 1", None).await,
        InvalidArgument,
        "choose another name",
    );
    assert_refused(join("Ann", Some(0)).await, InvalidArgument, "seats 1 to 3");
    assert_refused(
        join("Ann", Some(1)).await,
        FailedPrecondition,
        "seat 1 is taken",
    );
    assert_eq!(join("Ann", Some(3)).await.unwrap().seat, 3);
    assert_eq!(join("Bo", None).await.unwrap().seat, 2);
    assert_refused(
        join("Cy", None).await,
        FailedPrecondition,
        "every seat is taken",
    );
}

#[tokio::test]
async fn each_token_does_only_its_own_part() {
    let room = Room::open(game(Variant::Holdem), 2).await;
    let (player, before) = (&room.seats[0], room.table(SPECTATOR).await);
    for (token, code) in [
        (SPECTATOR, Unauthenticated),
        ("wrong", PermissionDenied),
        (&room.invite, PermissionDenied),
        (player, PermissionDenied),
    ] {
        let refusals = [
            call!(room, token, deal_hand, DealHandRequest).err(),
            call!(room, token, deal_street, DealStreetRequest).err(),
            call!(room, token, show_hands, ShowHandsRequest).err(),
            call!(room, token, fold, FoldRequest { seat: Some(2) }).err(),
            call!(room, token, sit_out, SitOutRequest { seat: Some(2) }).err(),
            call!(room, token, remove_seat, RemoveSeatRequest { seat: 2 }).err(),
            call!(room, token, reissue_seat, ReissueSeatRequest { seat: 2 }).err(),
            call!(room, token, renew_invite, RenewInviteRequest).err(),
            call!(room, token, close_table, CloseTableRequest).err(),
            call!(room, token, delete_table, DeleteTableRequest).err(),
        ];
        assert_eq!(
            refusals.map(|status| status.map(|status| status.code())),
            [Some(code); 10]
        );
    }
    for token in [&room.dealer, player] {
        assert_refused(room.join(token, "Cy").await, PermissionDenied, "token");
    }
    assert_refused(
        room.add_entropy(&room.dealer, "x").await,
        PermissionDenied,
        "token",
    );
    assert_refused(
        call!(room, room.dealer, fold, FoldRequest),
        InvalidArgument,
        "seat: is missing",
    );
    assert_eq!(room.table(SPECTATOR).await, before);

    for (token, invite) in [
        (&*room.dealer, &*room.invite),
        (player, ""),
        (SPECTATOR, ""),
    ] {
        assert_eq!(
            call!(room, token, get_table, GetTableRequest)
                .unwrap()
                .invite_token,
            invite
        );
    }
}

#[tokio::test]
async fn a_reissued_seat_is_taken_up_once_and_keeps_its_name() {
    let room = Room::open(game(Variant::Holdem), 3).await;
    let reissue = async |request_id: &str| {
        let reply = call!(
            room,
            room.dealer,
            reissue_seat,
            ReissueSeatRequest {
                seat: 2,
                request_id: request_id.into()
            }
        );
        reply.unwrap().invite_token
    };
    let (lost, invite) = (reissue("a").await, reissue("b").await);
    assert_eq!(reissue("b").await, invite);
    assert_refused(room.join(&lost, "").await, PermissionDenied, "token");
    assert_eq!(room.deal().await.players.len(), 2);

    let back = room.join(&invite, "Somebody else").await.unwrap();
    let seat = &back.table.unwrap().seats[1];
    assert_eq!(
        (back.seat, &*seat.name, seat.reissued),
        (2, "Player 2", false)
    );
    assert_refused(
        room.join(&invite, "").await,
        PermissionDenied,
        "no longer good",
    );
    let old = call!(
        room,
        room.invite,
        join_table,
        JoinTableRequest {
            name: "Cy".into(),
            token: room.seats[1].clone()
        }
    );
    assert_refused(old, AlreadyExists, "token");
}

#[tokio::test]
async fn a_renewed_invite_replaces_the_old_and_a_leave_can_be_repeated() {
    let room = Room::open(game(Variant::Holdem), 1).await;
    let renewed = call!(room, room.dealer, renew_invite, RenewInviteRequest)
        .unwrap()
        .invite_token;
    assert_eq!(
        call!(room, room.dealer, get_table, GetTableRequest)
            .unwrap()
            .invite_token,
        renewed
    );
    assert_refused(
        room.join(&room.invite, "Ann").await,
        PermissionDenied,
        "no longer good",
    );

    let leave = async |request_id: &str| {
        call!(
            room,
            room.seats[0],
            leave_table,
            LeaveTableRequest {
                request_id: request_id.into()
            }
        )
    };
    let left = leave("bye").await.unwrap();
    assert_eq!(room.join(&renewed, "Ann").await.unwrap().seat, 1);
    assert_eq!(leave("bye").await.unwrap(), left);
    assert_refused(leave("again").await, PermissionDenied, "no longer good");
}

#[tokio::test]
async fn a_table_gives_out_a_bounded_number_of_tokens_and_still_closes() {
    let room = Room::open(game(Variant::Holdem), 0).await;
    for _ in 1..250 {
        call!(room, room.dealer, renew_invite, RenewInviteRequest).unwrap();
    }
    let one_more = call!(room, room.dealer, renew_invite, RenewInviteRequest);
    assert_refused(one_more, ResourceExhausted, "up to 250");
    room.close().await;
}

#[tokio::test]
async fn a_bad_request_is_refused_after_the_token_and_before_the_version() {
    let room = Room::open(game(Variant::Holdem), 1).await;
    let stale = Some(99);
    for (invite, seat, code) in [
        (SPECTATOR, SPECTATOR, Unauthenticated),
        ("wrong", "wrong", PermissionDenied),
        (&room.invite, &room.seats[0], InvalidArgument),
    ] {
        let short_token = call!(
            room,
            invite,
            join_table,
            JoinTableRequest {
                name: "Ann".into(),
                token: "short".into(),
                expected_version: stale
            }
        );
        let no_name = call!(
            room,
            invite,
            join_table,
            JoinTableRequest {
                expected_version: stale
            }
        );
        let no_entropy = call!(
            room,
            seat,
            add_entropy,
            AddEntropyRequest {
                expected_version: stale
            }
        );
        assert_refused(short_token, code, "token");
        assert_refused(no_name, code, "");
        assert_refused(no_entropy, code, "");
    }
}
