//! The poker evaluator and equity counter, beside rs_poker.

use std::{hint::black_box, time::Instant};

use anyhow::{Context, Result, ensure};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use rs_poker::core::{Card as PeerCard, Rank as PeerRank, SevenCardAccum};
use umpire_poker::{Card, Evaluator, Matchup, Strength};

use crate::frame::{Bench, Goal, Line};

/// Far more than a branch predictor can learn.
const HANDS: usize = 1_000_000;

#[derive(Clone, Copy)]
enum Contender {
    Umpire,
    RsPoker,
}

const BOTH: [Contender; 2] = [Contender::Umpire, Contender::RsPoker];

pub(crate) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    Ok(vec![ranking(bench).await?, equity(bench).await?])
}

/// Both rank the same hands, each from its own array of seven cards, and store every result.
async fn ranking(bench: &Bench) -> Result<Line> {
    let (mut rng, deck) = (StdRng::seed_from_u64(7), Card::deck());
    let hands = (0..bench.size(HANDS, 1000)).map(|_| deck.sample_array(&mut rng));
    let hands: Vec<[Card; 7]> = hands.collect::<Option<_>>().context("the deck is short")?;
    let peer_hands: Vec<_> = hands.iter().map(|hand| hand.map(to_peer)).collect();
    let (evaluator, passes) = (Evaluator::shared(), bench.size(200, 1));

    let mut strengths = vec![Strength::default(); hands.len()];
    let mut ranks = vec![PeerRank::HIGH_CARD_MIN; hands.len()];
    let [[ours], [theirs]] = bench
        .alternate(BOTH, async |contender| {
            let began = Instant::now();
            for _ in 0..passes {
                match contender {
                    Contender::Umpire => {
                        rank_all(&hands, &mut strengths, |h| evaluator.strength(h))
                    }
                    Contender::RsPoker => rank_all(&peer_hands, &mut ranks, |h| summed(h).rank()),
                }
            }
            Ok([(passes * hands.len()) as f64 / began.elapsed().as_secs_f64() / 1e6])
        })
        .await?;

    let mut results: Vec<_> = strengths.into_iter().zip(ranks).collect();
    results.sort_unstable();
    results.dedup();
    let agree = results.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1);
    ensure!(agree, "the evaluators order some hands differently");

    let line = Line::new("Ranking random seven-card hands", "million/s", ours);
    // OMPEval, the fastest known, ranks about 1.7 times as many as rs_poker.
    Ok(line
        .beside("rs_poker 5.0", theirs)
        .must(Goal::AtLeast(1.5))
        .aim(Goal::AtLeast(1.7)))
}

/// Not inlined, so that each contender's loop is compiled alone.
#[inline(never)]
fn rank_all<H, R>(hands: &[H], results: &mut [R], rank: impl Fn(&H) -> R) {
    for (hand, result) in black_box(hands).iter().zip(results) {
        *result = rank(hand);
    }
}

async fn equity(bench: &Bench) -> Result<Line> {
    let hands = [
        ["Ah".parse()?, "Kh".parse()?],
        ["Qs".parse()?, "Qd".parse()?],
    ];
    let matchup = Matchup::new(&hands.map(Vec::from), &[], &[])?;
    let passes = bench.size(20, 1);

    let mut counts = Vec::new();
    let [[ours], [theirs]] = bench
        .alternate(BOTH, async |contender| {
            let began = Instant::now();
            for _ in 0..passes {
                counts.push(match contender {
                    Contender::Umpire => {
                        let found = black_box(&matchup).equities(|| false);
                        let odds = found.context("the count was cancelled")?.odds;
                        [odds[1].wins(), odds[0].ties(), odds[0].wins()]
                    }
                    Contender::RsPoker => peer_count(black_box(hands)),
                });
            }
            Ok([began.elapsed().as_secs_f64() * 1e3 / f64::from(passes)])
        })
        .await?;
    counts.dedup();
    ensure!(counts.len() == 1, "the counts differ: {counts:?}");

    let line = Line::new(
        "Heads-up equity before the flop, 1,712,304 boards",
        "ms",
        ours,
    );
    Ok(line.beside("the same count with rs_poker 5.0", theirs))
}

/// The boards on which the first hand loses, ties and wins.
fn peer_count(hands: [[Card; 2]; 2]) -> [u32; 3] {
    let unseen = Card::deck()
        .into_iter()
        .filter(|card| !hands.as_flattened().contains(card));
    let unseen: Vec<_> = unseen.map(to_peer).collect();
    let mut counts = [0; 3];
    peer_boards(
        hands.map(|hand| summed(&hand.map(to_peer))),
        5,
        &unseen,
        &mut counts,
    );
    counts
}

fn peer_boards(
    hands: [SevenCardAccum; 2],
    to_come: u8,
    unseen: &[PeerCard],
    counts: &mut [u32; 3],
) {
    for (index, &card) in unseen.iter().enumerate() {
        let [first, second] = hands.map(|hand| hand + card);
        if to_come == 1 {
            counts[(first.rank().cmp(&second.rank()) as isize + 1) as usize] += 1;
        } else {
            peer_boards([first, second], to_come - 1, &unseen[index + 1..], counts);
        }
    }
}

/// rs_poker's accumulator is its fastest way to rank.
#[inline]
fn summed<const N: usize>(cards: &[PeerCard; N]) -> SevenCardAccum {
    cards
        .iter()
        .fold(SevenCardAccum::new(), |sum, &card| sum + card)
}

fn to_peer(card: Card) -> PeerCard {
    PeerCard::try_from(card.to_string().as_str()).expect("both write cards alike")
}
