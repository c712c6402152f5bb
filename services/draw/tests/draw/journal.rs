//! Retries, watches and restarts.

use std::collections::BTreeMap;

use tonic::Code;
use umpire_kit::{Storage, testing::TestServer};
use umpire_proto::draw::v1::*;

use crate::organiser::{Organiser, entrants, knockout, next, send};

/// A bit of everything. Returns the whole draw at each version.
async fn an_evening(organiser: &Organiser) -> Vec<Draw> {
    let o = organiser;
    let two = || String::from("two");
    let mut versions = vec![Ok(o.draw().await)];
    versions.extend([
        send!(
            o,
            set_entrants,
            SetEntrantsRequest {
                entrants: entrants(4)
            }
        )
        .await,
        send!(
            o,
            move_match,
            MoveMatchRequest {
                r#match: 1,
                court: two()
            }
        )
        .await,
        send!(
            o,
            report_result,
            ReportResultRequest {
                r#match: 1,
                winner_seed: 4,
                score: "6-4".into()
            }
        )
        .await,
        send!(
            o,
            rename_entrant,
            RenameEntrantRequest {
                seed: 4,
                name: "Zoë".into()
            }
        )
        .await,
        send!(o, set_court_open, SetCourtOpenRequest { court: two() }).await,
        send!(
            o,
            add_court,
            AddCourtRequest {
                court: "Three".into()
            }
        )
        .await,
        send!(
            o,
            report_result,
            ReportResultRequest {
                r#match: 2,
                winner_seed: 2,
                walkover: true
            }
        )
        .await,
        send!(o, withdraw_entrant, WithdrawEntrantRequest { seed: 3 }).await,
        send!(o, set_paused, SetPausedRequest { paused: true }).await,
        send!(
            o,
            report_result,
            ReportResultRequest {
                r#match: 3,
                both_absent: true
            }
        )
        .await,
        send!(
            o,
            clear_result,
            ClearResultRequest {
                r#match: 1,
                cascade: true
            }
        )
        .await,
        send!(
            o,
            withdraw_entrant,
            WithdrawEntrantRequest {
                seed: 3,
                reinstate: true
            }
        )
        .await,
    ]);
    let mut versions: Vec<Draw> = versions.into_iter().map(Result::unwrap).collect();
    // The second side always wins, which brings on the second final where there is one.
    let is_open = |it: &&Match| matches!(it.state(), MatchState::Ready | MatchState::Playing);
    while let Some(open) = versions
        .last()
        .unwrap()
        .matches
        .iter()
        .find(is_open)
        .cloned()
    {
        versions.push(o.report(open.number, open.slots[1].seed).await.unwrap());
    }
    assert!(versions.last().unwrap().finished);
    let last_but_one = versions.last().unwrap().match_count - 1;
    let undo = send!(
        o,
        clear_result,
        ClearResultRequest {
            r#match: last_but_one,
            cascade: true
        }
    );
    versions.push(undo.await.unwrap());
    versions
}

fn in_format(format: DrawFormat) -> CreateDrawRequest {
    CreateDrawRequest {
        format: format.into(),
        ..knockout(5)
    }
}

#[tokio::test]
async fn a_watchers_changes_add_up_to_the_whole_draw_at_every_version() {
    for format in [DrawFormat::DoubleElimination, DrawFormat::RoundRobin] {
        let organiser = Organiser::create(in_format(format)).await;
        let live = organiser.watch_as(&organiser.token, None).await.unwrap();
        let versions = an_evening(&organiser).await;
        let replayed = organiser.watch_as(&organiser.token, Some(0)).await.unwrap();

        for mut watch in [live, replayed] {
            let (mut matches, mut standings) = (BTreeMap::new(), BTreeMap::new());
            for whole in &versions {
                let mut draw = next(&mut watch).await;
                assert_eq!(draw.changes_only, draw.version > 2);
                if !draw.changes_only {
                    standings.clear();
                }
                matches.extend(draw.matches.drain(..).map(|it| (it.number, it)));
                matches.retain(|&number, _| number <= draw.match_count);
                standings.extend(draw.standings.drain(..).map(|it| (it.seed, it)));
                draw.matches.extend(matches.values().cloned());
                draw.standings.extend(standings.values().cloned());
                draw.standings.sort_by_key(|it| it.place);
                draw.changes_only = false;
                assert_eq!(&draw, whole);
            }
        }
    }
}

#[tokio::test]
async fn a_draw_and_its_first_replies_outlast_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let storage = || Storage::sqlite(folder.path());
    let mut organiser =
        Organiser::create_in(storage(), in_format(DrawFormat::DoubleElimination)).await;
    let rename = async |o: &Organiser| {
        let request_id = String::from("once");
        send!(
            o,
            rename_entrant,
            RenameEntrantRequest {
                seed: 1,
                name: "Al".into(),
                request_id: request_id
            }
        )
        .await
    };
    let first_reply = rename(&organiser).await.unwrap();
    let last = an_evening(&organiser).await.pop().unwrap();

    organiser.server.stop().await;
    organiser.server = TestServer::start(storage(), umpire_draw::service).await;
    assert_eq!(rename(&organiser).await.unwrap(), first_reply);
    assert_eq!(organiser.draw().await, last);
}

#[tokio::test]
async fn a_repeated_create_returns_the_same_random_draw() {
    let request = CreateDrawRequest {
        seeded: Some(2),
        token: "a-token-of-enough-characters".into(),
        ..knockout(40)
    };
    let organiser = Organiser::create(request.clone()).await;
    let again = organiser
        .client()
        .create_draw(request.clone())
        .await
        .unwrap();
    let draw = again.into_inner().draw.unwrap();
    assert_eq!(draw, organiser.draw().await);
    let names: Vec<_> = draw.standings.into_iter().map(|it| it.name).collect();
    assert_eq!(names[..2], entrants(2));
    assert_ne!(names, entrants(40));

    let different = CreateDrawRequest {
        paused: true,
        ..request
    };
    let refusal = organiser.client().create_draw(different).await.unwrap_err();
    assert_eq!(refusal.code(), Code::AlreadyExists);
}

#[tokio::test]
async fn changes_only_gives_the_matches_that_a_result_affects() {
    let organiser = Organiser::create(knockout(64)).await;
    for expected in [&[1, 3, 33][..], &[]] {
        let changes = send!(
            organiser,
            report_result,
            ReportResultRequest {
                r#match: 1,
                winner_seed: 64,
                changes_only: true
            }
        );
        let changes = changes.await.unwrap();
        let numbers: Vec<_> = changes.matches.iter().map(|it| it.number).collect();
        assert_eq!((changes.version, &numbers[..]), (2, expected));
    }
}

#[tokio::test]
async fn the_courts_stream_holds_the_matches_on_court_last_and_next() {
    let organiser = Organiser::create(knockout(64)).await;
    let draw_id = organiser.id.clone();
    let courts = organiser
        .client()
        .watch_courts(WatchCourtsRequest { draw_id })
        .await;
    let mut courts = courts.unwrap().into_inner();
    assert_eq!(courts.message().await.unwrap().unwrap().version, 1);
    organiser.report(2, 32).await.unwrap();

    let draw = courts.message().await.unwrap().unwrap().draw.unwrap();
    let on_court: Vec<_> = draw
        .courts
        .iter()
        .map(|it| (it.r#match, it.last_match))
        .collect();
    assert_eq!(on_court, [(1, 0), (3, 2)]);
    assert!(draw.next_matches.iter().copied().eq(4..20));
    assert!(draw.matches.iter().map(|it| it.number).eq(1..20));
}

#[tokio::test]
async fn a_deleted_draw_is_gone_for_readers_and_watchers() {
    let organiser = Organiser::create(knockout(4)).await;
    let mut watch = organiser.watch_as("", None).await.unwrap();
    next(&mut watch).await;
    let request = DeleteDrawRequest {
        draw_id: organiser.id.clone(),
    };
    let refusal = organiser
        .client()
        .delete_draw(request.clone())
        .await
        .unwrap_err();
    assert_eq!(refusal.code(), Code::Unauthenticated);

    organiser
        .client()
        .delete_draw(organiser.signed(request))
        .await
        .unwrap();
    assert_eq!(watch.message().await.unwrap_err().code(), Code::NotFound);
    assert_eq!(
        organiser.draw_as("").await.unwrap_err().code(),
        Code::NotFound
    );
}

/// People keep a `random_seed` to show that a draw was fair, so these orders must never change.
#[tokio::test]
async fn a_random_seed_draws_the_same_lots_in_every_release() {
    let mut sums = Vec::new();
    for (count, seeded, seed) in [(5, 0, 0), (23, 4, 1), (64, 63, 7), (2048, 16, u64::MAX)] {
        let organiser = Organiser::create(CreateDrawRequest {
            seeded: Some(seeded),
            random_seed: Some(seed),
            ..knockout(count)
        })
        .await;
        let mut standings = organiser.draw().await.standings;
        standings.sort_by_key(|it| it.seed);
        let names = standings.into_iter().flat_map(|it| it.name.into_bytes());
        sums.push(names.fold(0u32, |sum, byte| {
            sum.wrapping_mul(1_000_003).wrapping_add(byte.into())
        }));
    }
    assert_eq!(
        sums,
        [306_499_140, 4_250_738_655, 2_410_440_964, 4_187_035_988]
    );
}
