//! The games that can be dealt, and where each card of the deck goes.

use super::{
    card::Card,
    misdeal::{self, Misdeal},
    showdown::{Scoring, Showdown, Shown},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Simple { cards: usize, scoring: Scoring },
    FiveCardStud,
    Holdem,
    Omaha,
}

/// One round of dealing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Street {
    pub(crate) name: &'static str,
    /// Cards to each player who is still in.
    each: usize,
    board: usize,
}

/// The cards that have left a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// In dealing order, which starts left of the button.
    pub(crate) hands: Vec<Vec<Card>>,
    pub(crate) board: Vec<Card>,
    pub(crate) streets: usize,
    taken: usize,
}

impl Variant {
    /// The simple game, if one deck holds enough. `field` is what the request calls the players.
    pub(crate) fn simple(
        scoring: Scoring,
        cards: usize,
        field: &str,
        players: usize,
    ) -> Result<Self, Misdeal> {
        misdeal::count(field, players, scoring.players(), "players")?;
        let things = format!("cards to each of {players} players");
        misdeal::count(
            "cards_per_hand",
            cards,
            scoring.hand_sizes(players, 0),
            &things,
        )?;
        Ok(Variant::Simple { cards, scoring })
    }

    /// How many can play from one deck.
    pub(crate) fn most_players(self) -> usize {
        match self {
            Variant::Simple { cards, scoring } => (52 / cards).min(*scoring.players().end()),
            Variant::FiveCardStud => 9,
            Variant::Holdem | Variant::Omaha => 10,
        }
    }

    /// Checks that so many can play. `field` is what the request calls them.
    pub(crate) fn seats(self, field: &str, players: usize) -> Result<(), Misdeal> {
        misdeal::count(field, players, 2..=self.most_players(), "players")
    }

    pub(crate) fn scoring(self) -> Scoring {
        match self {
            Variant::Simple { scoring, .. } => scoring,
            _ => Scoring::Standard,
        }
    }

    /// The street of that index, from 0, if the game has so many.
    pub(crate) fn street(self, index: usize) -> Option<Street> {
        let (name, each, board) = match (self, index) {
            (Variant::Simple { cards, .. }, 0) => ("deal", cards, 0),
            (Variant::FiveCardStud, 0) => ("second street", 2, 0),
            (Variant::FiveCardStud, 1) => ("third street", 1, 0),
            (Variant::FiveCardStud, 2) => ("fourth street", 1, 0),
            (Variant::FiveCardStud, 3) => ("fifth street", 1, 0),
            (Variant::Holdem, 0) => ("preflop", 2, 0),
            (Variant::Omaha, 0) => ("preflop", 4, 0),
            (Variant::Holdem | Variant::Omaha, 1) => ("flop", 0, 3),
            (Variant::Holdem | Variant::Omaha, 2) => ("turn", 0, 1),
            (Variant::Holdem | Variant::Omaha, 3) => ("river", 0, 1),
            _ => return None,
        };
        Some(Street { name, each, board })
    }

    /// Scores hands that were dealt every street.
    pub(crate) fn show_down<'a>(
        self,
        hands: impl IntoIterator<Item = &'a Vec<Card>>,
        board: &[Card],
    ) -> Showdown {
        let show = |hand: &Vec<Card>| match self {
            Variant::Omaha => Shown::omaha(hand, board),
            _ => self.scoring().show(hand, board),
        };
        Showdown(hands.into_iter().map(show).collect())
    }
}

impl Layout {
    /// Deals the first street, to no more than [`Variant::most_players`].
    pub(crate) fn deal(variant: Variant, deck: &[Card; 52], players: usize) -> Self {
        let mut layout = Layout {
            hands: vec![Vec::new(); players],
            board: Vec::new(),
            streets: 0,
            taken: 0,
        };
        layout.deal_street(variant, deck, |_| true);
        layout
    }

    /// Deals the next street, if there is one, a card at a time to the players who are `still_in`.
    /// A card is burned before every street but the first.
    pub(crate) fn deal_street(
        &mut self,
        variant: Variant,
        deck: &[Card; 52],
        still_in: impl Fn(usize) -> bool,
    ) {
        let Some(street) = variant.street(self.streets) else {
            return;
        };
        let burned = usize::from(self.streets > 0);
        let mut stock = deck[self.taken + burned..].iter().copied();
        for _ in 0..street.each {
            for player in (0..self.hands.len()).filter(|&player| still_in(player)) {
                self.hands[player].extend(stock.next());
            }
        }
        self.board.extend(stock.by_ref().take(street.board));
        self.taken = deck.len() - stock.len();
        self.streets += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where in the deck each hand's cards, and then the board's, came from.
    fn positions(variant: Variant, players: usize, folded: Option<usize>) -> Vec<Vec<usize>> {
        let mut layout = Layout::deal(variant, &Card::deck(), players);
        while variant.street(layout.streets).is_some() {
            layout.deal_street(variant, &Card::deck(), |player| Some(player) != folded);
        }
        let piles = layout.hands.iter().chain([&layout.board]);
        piles
            .map(|pile| pile.iter().map(|card| card.index()).collect())
            .collect()
    }

    #[test]
    fn cards_go_round_one_at_a_time_with_a_burn_before_each_street() {
        let holdem: [&[usize]; 4] = [&[0, 3], &[1, 4], &[2, 5], &[7, 8, 9, 11, 13]];
        assert_eq!(positions(Variant::Holdem, 3, Some(1)), holdem);
        let stud: [&[usize]; 4] = [&[0, 3, 7, 10, 13], &[1, 4], &[2, 5, 8, 11, 14], &[]];
        assert_eq!(positions(Variant::FiveCardStud, 3, Some(1)), stud);
    }

    #[test]
    fn one_deck_serves_a_full_table() {
        for (variant, each, board) in [
            (Variant::FiveCardStud, 5, 0),
            (Variant::Holdem, 2, 5),
            (Variant::Omaha, 4, 5),
        ] {
            let players = variant.most_players();
            let sizes: Vec<_> = positions(variant, players, None)
                .iter()
                .map(Vec::len)
                .collect();
            assert_eq!(sizes, [vec![each; players], vec![board]].concat());
        }
    }
}
