use std::{env, fs, path::Path};

use super::*;

#[tokio::test]
#[ignore = "needs tennis-matches.jsonl in the folder UMPIRE_CORPUS"]
async fn corpus_matches_give_the_recorded_score_winner_and_servers() {
    let folder = env::var("UMPIRE_CORPUS").expect("UMPIRE_CORPUS names the corpus folder");
    let cases = fs::read_to_string(Path::new(&folder).join("tennis-matches.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 1500);

    let (_server, client) = start().await;
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |field| case[field].as_str().unwrap();
        let first_server = text("servers")[..1].parse().unwrap();
        let request = CreateMatchRequest {
            first_server,
            ..singles(text("format"), text("points"))
        };
        let scorer = Scorer::of_new(&client, request).await;

        let board = scorer.board().await.unwrap();
        assert_eq!(board.score(), text("score"), "{}", text("id"));
        assert_eq!(board.winner(), case["winner"], "{}", text("id"));
        let points = scorer.points(0, String::new()).await.unwrap().points;
        let servers: String = points
            .iter()
            .map(|point| point.server.to_string())
            .collect();
        assert_eq!(servers, text("servers"), "{}", text("id"));
        scorer.delete().await.unwrap();
    }
}

#[tokio::test]
#[ignore = "needs typed.jsonl in the folder UMPIRE_CORPUS"]
async fn corpus_scores_are_set_as_they_were_meant() {
    let folder = env::var("UMPIRE_CORPUS").expect("UMPIRE_CORPUS names the corpus folder");
    let cases = fs::read_to_string(Path::new(&folder).join("typed.jsonl")).unwrap();
    let (_server, mut client) = start().await;
    let mut checked = 0;
    for line in cases.lines().filter(|it| it.contains("tennis SetScore")) {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let [place, input, right] =
            ["where", "input", "right"].map(|it| case[it].as_str().unwrap());
        let format = if place.ends_with("(doubles)") {
            "doubles"
        } else {
            "best-of-3"
        };
        let created = client
            .create_match(singles(format, ""))
            .await
            .unwrap()
            .into_inner();
        let mut request = SetScoreRequest {
            match_id: created.scoreboard.unwrap().match_id,
            ..Default::default()
        };
        let is_game = place.ends_with("game");
        *(if is_game {
            &mut request.game
        } else {
            &mut request.score
        }) = input.into();
        let reply = client.set_score(authorized(request, &created.token)).await;
        let board = reply.expect(line).into_inner().scoreboard.unwrap();
        let shown = if is_game {
            board.points.join("-")
        } else {
            board.score().into()
        };
        assert_eq!(shown, right, "{line}");
        checked += 1;
    }
    assert!(checked >= 19, "only {checked} cases were found");
}
