//! Cards, variants and showdowns as the API's messages.

use umpire_proto::poker::v1;

use crate::rules::{
    card::{Card, Suit},
    evaluator::Category,
    points::{Bonus, Combination, TieBreak},
    showdown::{Scoring, Showdown, Shown, Worth},
    variant::Variant,
};

pub(crate) fn texts(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

pub(crate) fn showdown(showdown: &Showdown) -> v1::ShowdownResponse {
    let placed = (1..).zip(&showdown.0).zip(showdown.places());
    let hands: Vec<_> = placed
        .map(|((seat, shown), place)| scored_hand(seat, shown, place))
        .collect();
    let winners = hands.iter().filter(|hand| hand.place == 1);
    v1::ShowdownResponse {
        winners: winners.map(|hand| hand.seat).collect(),
        tie_break: showdown.tie_break().map(Into::into),
        hands,
    }
}

pub(crate) fn scored_hand(seat: u32, shown: &Shown, place: u32) -> v1::ScoredHand {
    let hand = v1::ScoredHand {
        seat,
        cards: texts(&shown.cards),
        score: shown.score(),
        place,
        ..Default::default()
    };
    match &shown.worth {
        Worth::Points(combinations) => v1::ScoredHand {
            combinations: combinations.iter().map(Into::into).collect(),
            description: match hand.score {
                1 => "1 point".into(),
                score => format!("{score} points"),
            },
            ..hand
        },
        Worth::Ranked(best) => v1::ScoredHand {
            category: v1::Category::from(best.hand.category).into(),
            best_five: texts(&best.cards),
            description: best.hand.to_string(),
            ..hand
        },
    }
}

impl From<&Combination> for v1::Combination {
    fn from(combination: &Combination) -> Self {
        let category = match combination.kind {
            Bonus::Pair => v1::Category::Pair,
            Bonus::ThreeOfAKind => v1::Category::ThreeOfAKind,
            Bonus::Straight => v1::Category::Straight,
        };
        v1::Combination {
            category: category.into(),
            cards: texts(&combination.cards),
            bonus: combination.kind.points(),
        }
    }
}

impl From<TieBreak> for v1::TieBreak {
    fn from(tie_break: TieBreak) -> Self {
        let (TieBreak::More(suit) | TieBreak::Highest(suit)) = tie_break;
        let suit = match suit {
            Suit::Hearts => v1::Suit::Hearts,
            Suit::Spades => v1::Suit::Spades,
            Suit::Diamonds => v1::Suit::Diamonds,
            Suit::Clubs => v1::Suit::Clubs,
        };
        v1::TieBreak {
            suit: suit.into(),
            by_highest_card: matches!(tie_break, TieBreak::Highest(_)),
            description: tie_break.to_string(),
        }
    }
}

impl From<Category> for v1::Category {
    fn from(category: Category) -> Self {
        match category {
            Category::HighCard => Self::HighCard,
            Category::Pair => Self::Pair,
            Category::TwoPair => Self::TwoPair,
            Category::ThreeOfAKind => Self::ThreeOfAKind,
            Category::Straight => Self::Straight,
            Category::Flush => Self::Flush,
            Category::FullHouse => Self::FullHouse,
            Category::FourOfAKind => Self::FourOfAKind,
            Category::StraightFlush => Self::StraightFlush,
        }
    }
}

impl From<Scoring> for v1::Scoring {
    fn from(scoring: Scoring) -> Self {
        match scoring {
            Scoring::FaceValue => Self::FaceValue,
            Scoring::Bonus => Self::Bonus,
            Scoring::Standard => Self::Standard,
        }
    }
}

impl From<Variant> for v1::Variant {
    fn from(variant: Variant) -> Self {
        match variant {
            Variant::Simple { .. } => Self::Simple,
            Variant::FiveCardStud => Self::FiveCardStud,
            Variant::Holdem => Self::Holdem,
            Variant::Omaha => Self::Omaha,
        }
    }
}
