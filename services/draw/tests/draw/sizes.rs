//! The largest draw fits what a client accepts by default.

use prost::Message;
use umpire_proto::draw::{
    internal::v1::{Phase, TennisState},
    v1::*,
};

use crate::organiser::{Organiser, phase};

const DEFAULT_LIMIT: usize = 4 << 20;

#[tokio::test]
async fn the_largest_draw_fits_four_mebibytes_with_every_text_at_its_longest() {
    let longest = |count| (0..count).map(|index| format!("{index:0200}")).collect();
    let organiser = Organiser::create(CreateDrawRequest {
        name: "x".repeat(200),
        entrants: longest(2048),
        courts: longest(64),
        format: DrawFormat::DoubleElimination.into(),
        tennis_format: "grand-slam".into(),
        ..Default::default()
    })
    .await;
    let won = TennisState {
        winner: 2,
        score: "x".repeat(100),
        ..phase(Phase::Over)
    };
    // 64 at a time, and then the long tail of the losers' bracket.
    for _ in 0..4095 / 64 + 20 {
        organiser
            .sight(|order| order.known.is_none(), won.clone())
            .await;
    }

    let mut draw = organiser.draw().await;
    assert!(draw.finished && draw.matches.len() == 4095);
    for state in &mut draw.matches {
        assert_eq!((state.court.len(), state.scorer_token.len()), (200, 22));
        state.set_conflict(Conflict::ResultUndone);
        (state.conflict_with, state.correction_pending) = (vec![4095; 8], true);
    }
    let sizes = [draw.encoded_len(), organiser.plan().await.encoded_len()];
    assert!(
        sizes.iter().all(|&size| size < DEFAULT_LIMIT - 1024),
        "{sizes:?}"
    );
}
