//! Checking the hands that a table dealt, as they were and after each kind of tampering.

use umpire_poker::{Discrepancy, verify};
use umpire_proto::poker::v1::*;

use crate::room::{Room, SPECTATOR, game};

/// Two hands as seat 1 saves them: one shown down after two folds, and one uncontested.
async fn saved_hands(request: CreateTableRequest) -> Vec<Hand> {
    let room = Room::open(request, 4).await;
    for uncontested in [false, true] {
        room.add_entropy(&room.seats[0], "one").await.unwrap();
        room.add_entropy(&room.seats[2], "three").await.unwrap();
        let hand = room.deal().await;
        room.fold(1).await;
        if !hand.next_street.is_empty() {
            call!(room, room.dealer, deal_street, DealStreetRequest).unwrap();
        }
        room.fold(3).await;
        match uncontested {
            true => room.fold(4).await,
            false => _ = room.show_down().await,
        }
    }
    assert_eq!(
        verify(&room.hands(SPECTATOR).await[0]),
        Err(Discrepancy::NoSeed)
    );
    room.close().await;
    room.hands(&room.seats[0]).await
}

/// Every card that a hand names.
fn cards(hand: &mut Hand) -> Vec<&mut String> {
    let mut cards: Vec<_> = hand.deck.iter_mut().chain(&mut hand.board).collect();
    for player in &mut hand.players {
        cards.extend(&mut player.cards);
        if let Some(result) = &mut player.result {
            cards.extend(result.cards.iter_mut().chain(&mut result.best_five));
            cards.extend(
                result
                    .combinations
                    .iter_mut()
                    .flat_map(|found| &mut found.cards),
            );
        }
    }
    cards
}

#[tokio::test]
async fn a_hand_verifies_until_anything_in_it_is_altered() {
    let bonus = CreateTableRequest {
        scoring: Scoring::Bonus.into(),
        cards_per_hand: Some(10),
        ..game(Variant::Simple)
    };
    let alterations: &[fn(&mut Hand)] = &[
        |hand| hand.seed = hand.seed.chars().rev().collect(),
        |hand| hand.seed.truncate(62),
        |hand| hand.commitment = hand.seed.clone(),
        |hand| hand.entropy[0].value.push('!'),
        |hand| hand.entropy[1].seat = 4,
        |hand| _ = hand.entropy.pop(),
        |hand| hand.entropy.reverse(),
        |hand| hand.deck.swap(50, 51),
        |hand| hand.deck.clear(),
        |hand| hand.board.push("Ah".into()),
        |hand| _ = hand.players[0].cards.pop(),
        |hand| hand.players[1].card_count = u32::MAX,
        |hand| hand.players[2].folded = false,
        |hand| _ = hand.players.pop(),
        |hand| hand.players.clear(),
        |hand| hand.button += 1,
        |hand| hand.streets = u32::MAX,
        |hand| hand.streets -= 1,
        |hand| hand.winners = vec![1],
    ];
    for request in [
        game(Variant::Holdem),
        game(Variant::Omaha),
        game(Variant::FiveCardStud),
        bonus,
    ] {
        for hand in saved_hands(request).await {
            assert_eq!(verify(&hand), Ok(()));
            for (index, alter) in alterations.iter().enumerate() {
                let mut altered = hand.clone();
                alter(&mut altered);
                assert!(verify(&altered).is_err(), "alteration {index} of {hand:?}");
            }
            for index in 0..cards(&mut hand.clone()).len() {
                let mut altered = hand.clone();
                let card = cards(&mut altered).swap_remove(index);
                *card = if card == "Ah" { "Kh" } else { "Ah" }.into();
                assert!(verify(&altered).is_err(), "card {index} of {hand:?}");
            }
        }
    }
}
