use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::rules::card::cards;

fn strength(hand: &str) -> Strength {
    Evaluator::shared().strength(&cards(hand))
}

/// Calls `visit` with every way to complete `hand` to `size` cards from `deck`.
fn each_hand(deck: &[Card], hand: &mut Vec<Card>, size: usize, visit: &mut impl FnMut(&[Card])) {
    if hand.len() == size {
        return visit(hand);
    }
    for (index, &card) in deck.iter().enumerate() {
        hand.push(card);
        each_hand(&deck[index + 1..], hand, size, visit);
        hand.pop();
    }
}

#[test]
fn the_best_five_are_found_and_described() {
    #[rustfmt::skip]
    let cases = [
        ("2c 9d Ah 7s Jc 4d 3h", "Ah Jc 9d 7s 4d", "High card, ace, then jack, nine, seven and four"),
        ("6c 6d Ah 7s Jc 4d 3h", "6c 6d Ah Jc 7s", "Pair of sixes, ace, jack and seven kickers"),
        ("4c Kd 4h Ks Ac", "Kd Ks 4c 4h Ac", "Two pair, kings and fours, ace kicker"),
        ("4c 4d 9h 9s Kc Kd 2h", "Kc Kd 9h 9s 4c", "Two pair, kings and nines, four kicker"),
        ("7c 7d 7h 2s Kc 9d", "7c 7d 7h Kc 9d", "Three of a kind, sevens, king and nine kickers"),
        ("Ac 2d 3h 4s 5c 5d 5h", "5c 4s 3h 2d Ac", "Straight, five high"),
        ("Ac 2d 3h 4s 5c 6d", "6d 5c 4s 3h 2d", "Straight, six high"),
        ("Qc Kd Ah 2s 3c", "Ah Kd Qc 3c 2s", "High card, ace, then king, queen, three and two"),
        ("9c 9h 8h 7h 6h 5c 2h", "9h 8h 7h 6h 2h", "Flush, nine high, then eight, seven, six and two"),
        ("2c 2d 2h 3s 3c 3d Ah", "3s 3c 3d 2c 2d", "Full house, threes full of twos"),
        ("8c 8d 8h 8s 3c 3d Qh", "8c 8d 8h 8s Qh", "Four of a kind, eights, queen kicker"),
        ("As 2s 3s 4s 5s 6d Ks", "5s 4s 3s 2s As", "Straight flush, five high"),
        ("Td Jd Qd Kd Ad 9d Ac", "Ad Kd Qd Jd Td", "Royal flush"),
    ];
    for (held, five, description) in cases {
        let best = Evaluator::shared().best_five(&cards(held));
        assert_eq!(best.cards, cards(five), "{held}");
        assert_eq!(best.hand.to_string(), description);
    }
}

#[test]
fn close_hands_are_told_apart() {
    for (board, better, worse) in [
        ("2s 3s 2h 3h 3d", "Tc Td", "9c 9d"),
        ("9c 7s 5h 5s 3c", "Kd 8d", "Qd 4d"),
        ("2c 3d 4h 5s Kc", "6d 9d", "Ad Ah"),
    ] {
        assert!(strength(&format!("{board} {better}")) > strength(&format!("{board} {worse}")));
    }
    assert_eq!(strength("7c 5d 4h 3s 2c"), Strength(1));
    assert_eq!(strength("Ac Kc Qc Jc Tc"), Strength(7462));
}

#[test]
fn the_tables_take_under_512_kib() {
    let Evaluator {
        displacements,
        strengths,
        flushes,
        ladder,
    } = Evaluator::shared();
    let card_keys = size_of::<[Key; 256]>();
    let hashed = size_of_val(&**displacements) + size_of_val(&**strengths);
    assert!(card_keys + hashed + size_of_val(&**flushes) + size_of_val(&**ladder) < 512 << 10);
}

#[test]
fn all_five_card_hands_give_the_textbook_counts() {
    let evaluator = Evaluator::shared();
    let mut by_strength = vec![0; 1 << 16];
    each_hand(&Card::deck(), &mut Vec::new(), 5, &mut |hand| {
        by_strength[usize::from(evaluator.strength(hand).0)] += 1;
    });
    assert_eq!(by_strength.iter().filter(|&&n| n > 0).count(), 7462);

    let mut by_category = [0; 9];
    for (hand, count) in evaluator.ladder.iter().zip(&by_strength[1..]) {
        by_category[hand.category as usize] += count;
    }
    let textbook = [
        1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40,
    ];
    assert_eq!(by_category, textbook);
}

#[test]
#[ignore = "needs a release build"]
fn exhaustive_seven_card_hands_are_ordered_as_rs_poker_does() {
    use rs_poker::core::{Card as PeerCard, SevenCardAccum};

    let evaluator = Evaluator::shared();
    let peer_deck = Card::deck().map(|card| PeerCard::try_from(&*card.to_string()).unwrap());
    let mut peer_ranks = vec![None; 7463];
    let mut hands = 0;
    each_hand(&Card::deck(), &mut Vec::new(), 7, &mut |hand| {
        let peer_cards = hand.iter().map(|card| peer_deck[card.index()]);
        let theirs = peer_cards.fold(SevenCardAccum::new(), Add::add).rank();
        let ours = evaluator.strength(hand);
        assert_eq!(
            *peer_ranks[usize::from(ours.0)].get_or_insert(theirs),
            theirs
        );
        assert_eq!(evaluator.strength_of(Partial::of(hand)), ours);
        hands += 1;
    });
    assert_eq!(hands, 133_784_560);
    // Each strength has one rank of theirs, so the orders agree if those ranks rise with it.
    assert!(peer_ranks.iter().flatten().is_sorted_by(|a, b| a < b));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn six_or_seven_cards_are_as_strong_as_their_best_five(
        // Two suits of six ranks, and a few others: rich in flushes, straights and pairs.
        hand in prop_oneof![
            prop::sample::subsequence(Card::deck().to_vec(), 6..=7),
            prop::sample::subsequence(cards("Ah 2h 3h 4h 5h 6h As 2s 3s 4s 5s 6s Ac 2c 2d"), 6..=7),
        ],
    ) {
        let evaluator = Evaluator::shared();
        let mut fives = BTreeSet::new();
        each_hand(&hand, &mut Vec::new(), 5, &mut |five| _ = fives.insert(evaluator.strength(five)));
        let best = evaluator.best_five(&hand);
        prop_assert_eq!(Some(&best.strength), fives.last());
        prop_assert_eq!(evaluator.strength(&best.cards), best.strength);
    }
}
