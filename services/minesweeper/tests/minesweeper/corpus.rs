//! Positions whose answers come from other solvers.

use std::{env, fs, path::Path};

use serde::Deserialize;
use umpire_proto::minesweeper::v1::{GetHintRequest, State};

use crate::player::{Player, given, server};

#[derive(Deserialize)]
struct Case {
    layout: Vec<String>,
    reveals: Vec<(u32, u32)>,
    view: Vec<String>,
    probabilities: Vec<Vec<Option<f64>>>,
    three_bv: u32,
    no_guess_from_first_reveal: bool,
}

#[tokio::test]
#[ignore = "needs the corpus folder in UMPIRE_CORPUS"]
async fn corpus_positions_match() {
    let folder = env::var_os("UMPIRE_CORPUS").expect("UMPIRE_CORPUS names the corpus folder");
    let lines = fs::read_to_string(Path::new(&folder).join("minesweeper-positions.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 200);

    let server = server().await;
    for (line, text) in (1..).zip(lines.lines()) {
        let case: Case = serde_json::from_str(text).unwrap();
        let start = || Player::start(&server, given(&case.layout.join(" ")));

        let player = start().await.unwrap();
        for &(x, y) in &case.reveals {
            player.reveal(x, y).await.unwrap();
        }
        assert_eq!(
            player.session().await.unwrap().rows,
            case.view,
            "line {line}"
        );

        let hint = player.hint(GetHintRequest::default()).await.unwrap();
        let expected = case.probabilities.concat();
        assert!(
            hint.exact() && hint.probabilities.len() == expected.len(),
            "line {line}"
        );
        for (ours, theirs) in hint.probabilities.iter().zip(expected) {
            assert!(
                (ours - theirs.unwrap_or(0.0)).abs() < 1e-9,
                "line {line}: {ours}, not {theirs:?}"
            );
        }

        let mine = case.layout.concat().find('*').unwrap() as u32;
        let width = case.layout[0].len() as u32;
        let lost = player.reveal(mine % width, mine / width).await.unwrap();
        assert_eq!(lost.three_bv, Some(case.three_bv), "line {line}");

        let solved = is_won_without_a_guess(&start().await.unwrap(), case.reveals[0], width).await;
        assert_eq!(solved, case.no_guess_from_first_reveal, "line {line}");
    }
}

async fn is_won_without_a_guess(player: &Player, (x, y): (u32, u32), width: u32) -> bool {
    let mut session = player.reveal(x, y).await.unwrap();
    while session.state() == State::Playing {
        let hint = player.hint(GetHintRequest::default()).await.unwrap();
        if !hint.safe() {
            return false;
        }
        for (index, _) in (0..)
            .zip(hint.probabilities)
            .filter(|&(_, chance)| chance == 0.0)
        {
            let (x, y) = (index % width, index / width);
            if session.rows[y as usize].as_bytes()[x as usize] == b'#' {
                session = player.reveal(x, y).await.unwrap();
            }
        }
    }
    session.state() == State::Won
}
