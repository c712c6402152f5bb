//! Cards, scorings and showdowns, to and from the API's messages.

use umpire_proto::poker::v1;

use crate::rules::{
    card::{Card, Suit},
    evaluator::Category,
    misdeal::{self, Misdeal},
    points::{Bonus, Combination, TieBreak},
    showdown::{Scoring, Shown, Worth},
    variant::Variant,
};

/// Reads the cards of the field of that name.
pub(crate) fn cards(field: &str, texts: &[String]) -> Result<Vec<Card>, Misdeal> {
    let read = |(index, text): (usize, &String)| {
        let card = text.parse::<Card>();
        card.map_err(|problem| Misdeal::new(format!("{field}[{index}]"), problem))
    };
    texts.iter().enumerate().map(read).collect()
}

pub(crate) fn hands(hands: &[v1::HeldCards]) -> Result<Vec<Vec<Card>>, Misdeal> {
    let read = |(index, hand): (_, &v1::HeldCards)| cards(&misdeal::hand_field(index), &hand.cards);
    hands.iter().enumerate().map(read).collect()
}

pub(crate) fn texts(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

pub(crate) fn scoring(number: i32) -> Result<Scoring, Misdeal> {
    match v1::Scoring::try_from(number) {
        Ok(v1::Scoring::Unspecified | v1::Scoring::FaceValue) => Ok(Scoring::FaceValue),
        Ok(v1::Scoring::Bonus) => Ok(Scoring::Bonus),
        Ok(v1::Scoring::Standard) => Ok(Scoring::Standard),
        Err(_) => {
            let problem = "give SCORING_FACE_VALUE, SCORING_BONUS or SCORING_STANDARD";
            Err(Misdeal::new("scoring", problem))
        }
    }
}

/// Reads a variant. `simple` makes the simple game, if that is the one.
pub(crate) fn variant(
    number: i32,
    simple: impl FnOnce() -> Result<Variant, Misdeal>,
) -> Result<Variant, Misdeal> {
    match v1::Variant::try_from(number) {
        Ok(v1::Variant::Simple) => simple(),
        Ok(v1::Variant::FiveCardStud) => Ok(Variant::FiveCardStud),
        Ok(v1::Variant::Unspecified | v1::Variant::Holdem) => Ok(Variant::Holdem),
        Ok(v1::Variant::Omaha) => Ok(Variant::Omaha),
        Err(_) => {
            let problem =
                "give VARIANT_SIMPLE, VARIANT_FIVE_CARD_STUD, VARIANT_HOLDEM or VARIANT_OMAHA";
            Err(Misdeal::new("variant", problem))
        }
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
