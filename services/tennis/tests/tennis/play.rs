use super::*;

#[tokio::test]
async fn a_game_is_called_alike_in_replies_and_to_every_watcher() {
    let (_server, client) = start().await;
    let request = CreateMatchRequest {
        players: names(&["Bob", "Alice"]),
        ..Default::default()
    };
    let scorer = Scorer::of_new(&client, request).await;
    let watches = [scorer.watch(None).await, scorer.watch(Some(0)).await];

    let mut boards = vec![scorer.board().await.unwrap()];
    for player in names(&["Alice", "Bob", "alice", " ALICE ", "Alice"]) {
        boards.push(
            scorer
                .score(ScorePointRequest {
                    player,
                    ..Default::default()
                })
                .await
                .unwrap(),
        );
    }

    let calls: Vec<_> = boards.iter().map(|board| &board.call).collect();
    assert_eq!(
        calls,
        [
            "Love-All",
            "Love-Fifteen",
            "Fifteen-All",
            "Fifteen-Thirty",
            "Fifteen-Forty",
            "Win for Alice"
        ]
    );
    let last = &boards[5];
    assert_eq!(
        (last.version, last.score(), last.server, last.winner),
        (6, "0-1", Some(0), Some(2))
    );
    for watch in watches {
        assert_eq!(boards_of(watch).await, boards);
    }
}

#[tokio::test]
async fn the_scoreboard_gives_the_facts_of_the_next_point() {
    let (_server, client) = start().await;
    let request = CreateMatchRequest {
        players: names(&["Ann", "Bea", "Cat", "Dee"]),
        title: " Club final ".to_owned(),
        court: "Court 1".to_owned(),
        first_server: 2,
        serve_chances: vec![0.5, 0.5],
        ..singles("best-of-3", "")
    };
    let scorer = Scorer::of_new(&client, request.clone()).await;
    scorer.set_score("7-6(10) 6-6", "5-6").await.unwrap();
    assert!(scorer.point(1).await.unwrap().change_ends);
    let board = scorer.point(1).await.unwrap();

    let set = |games: [u32; 2], points: [u32; 2], winner| SetScore {
        games: games.into(),
        tiebreak_points: points.into(),
        winner: Some(winner),
        match_tiebreak: false,
    };
    assert!(board.start_time.is_some() && (board.win_chance() - 0.875).abs() < 1e-12);
    let expected = Scoreboard {
        match_id: scorer.id,
        version: 4,
        call: "7-6".to_owned(),
        score: Some("7-6(10) 6-6".to_owned()),
        server: Some(2),
        winner: Some(0),
        players: request.players,
        sets: vec![set([7, 6], [12, 10], 1), set([6, 6], [7, 6], 0)],
        points: names(&["7", "6"]),
        tiebreak: true,
        serving_player: "Cat".to_owned(),
        service_court: ServiceCourt::Advantage.into(),
        announcement: "7-6, Ann / Bea".to_owned(),
        game_point_for: vec![1],
        set_point_for: vec![1],
        match_point_for: vec![1],
        points_played: Some(2),
        format: "SET3-S:6/TB7".to_owned(),
        format_description: "Best of 3 sets, tiebreak at 6-6".to_owned(),
        title: "Club final".to_owned(),
        court: "Court 1".to_owned(),
        can_undo: true,
        started: true,
        start_time: board.start_time,
        duration_seconds: board.duration_seconds,
        win_chance: board.win_chance,
        ..Default::default()
    };
    assert_eq!(board, expected);
}

#[tokio::test]
async fn every_kind_of_event_is_replayed_after_a_restart_and_can_then_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let (server, mut client) = start_on(Storage::sqlite(folder.path())).await;
    let request = CreateMatchRequest {
        players: names(&["Ann", "Bea", "Cat", "Dee"]),
        call_style: CallStyle::Short.into(),
        ..singles("best-of-3", "1212121")
    };
    let scorer = Scorer::of_new(&client, request).await;
    let serve = scorer.ask(|match_id| SetServerRequest {
        match_id,
        player: "Dee".to_owned(),
        ..Default::default()
    });
    let ace = ScorePointRequest {
        side: 2,
        kind: PointKind::Ace.into(),
        ..Default::default()
    };
    let mut boards = vec![
        scorer.board().await.unwrap(),
        client
            .set_server(serve)
            .await
            .unwrap()
            .into_inner()
            .scoreboard
            .unwrap(),
        scorer.score(ace).await.unwrap(),
        scorer.set_score("6-1", "30-0").await.unwrap(),
        scorer.rename("Ann", "Anne").await.unwrap(),
        scorer.end(2, EndReason::Retired).await.unwrap(),
    ];
    assert_eq!(
        (boards[0].call.as_str(), boards[1].serving_player.as_str()),
        ("Advantage Ann / Bea", "Dee")
    );
    assert_eq!(
        (boards[5].score(), boards[5].winner(), boards[5].sets.len()),
        ("6-1 ret.", 2, 1)
    );
    server.stop().await;

    let (_server, client) = start_on(Storage::sqlite(folder.path())).await;
    let scorer = Scorer { client, ..scorer };
    assert_eq!(boards_of(scorer.watch(Some(0)).await).await, boards);
    assert_eq!(
        scorer.points(0, String::new()).await.unwrap().points[7].kind(),
        PointKind::Ace
    );
    boards.pop();
    for (version, earlier) in (7..).zip(boards.into_iter().rev()) {
        assert_eq!(
            scorer.undo().await.unwrap(),
            Scoreboard { version, ..earlier }
        );
    }
    assert_eq!(
        scorer.undo().await.unwrap().call,
        "Deuce",
        "points taken over can be undone too"
    );
}

#[tokio::test]
async fn a_tap_counts_once_and_two_scorers_cannot_both_add_it() {
    let (_server, client) = start().await;
    let scorer = Scorer::of_new(&client, singles("", "")).await;
    let tap = |request_id: &str| ScorePointRequest {
        side: 1,
        request_id: request_id.to_owned(),
        expected_version: Some(1),
        ..Default::default()
    };
    let first = scorer.score(tap("mine")).await.unwrap();
    assert_refused(
        scorer.score(tap("theirs")).await,
        Code::Aborted,
        "expected_version is 1",
    );
    scorer.point(2).await.unwrap();
    assert_eq!(scorer.score(tap("mine")).await.unwrap(), first);
    assert_eq!(scorer.board().await.unwrap().call, "Fifteen-All");
}

#[tokio::test]
async fn a_create_that_brings_its_token_is_safe_to_repeat() {
    let (_server, mut client) = start().await;
    let request = |format| CreateMatchRequest {
        token: "t".repeat(22),
        ..singles(format, "11")
    };
    let first = client
        .create_match(request("fast4"))
        .await
        .unwrap()
        .into_inner();
    assert_eq!(
        client
            .create_match(request("fast4"))
            .await
            .unwrap()
            .into_inner(),
        first
    );
    assert_refused(
        client.create_match(request("pro-set")).await,
        Code::AlreadyExists,
        "this token",
    );
}

#[tokio::test]
async fn statistics_give_each_side_its_serves_and_returns() {
    let (_server, mut client) = start().await;
    let match_id = Scorer::of_new(&client, singles("pro-set", "222122"))
        .await
        .id;
    let reply = client
        .get_statistics(GetStatisticsRequest { match_id })
        .await
        .unwrap()
        .into_inner();
    let figures = |side: &SideStatistics| {
        [
            (side.service_points_won(), side.service_points()),
            (side.return_points_won(), side.return_points()),
            (side.break_points_saved(), side.break_points_faced()),
            (side.break_points_converted(), side.break_points()),
            (side.longest_run(), side.points_won()),
        ]
    };
    assert_eq!(
        figures(&reply.sides[0]),
        [(1, 5), (0, 1), (1, 2), (0, 0), (1, 1)]
    );
    assert_eq!(
        figures(&reply.sides[1]),
        [(1, 1), (4, 5), (0, 0), (1, 2), (3, 5)]
    );
}

#[tokio::test]
async fn a_deleted_match_is_gone() {
    let (_server, client) = start().await;
    let scorer = Scorer::of_new(&client, singles("", "")).await;
    scorer.delete().await.unwrap();
    assert_refused(scorer.board().await, Code::NotFound, "there is no match");
}
