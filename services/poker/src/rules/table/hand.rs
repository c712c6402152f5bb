//! One hand at a table. It gives its hidden cards only to the token that they were dealt to.

use umpire_core::{Name, TokenHash};

use super::{Seat, Shuffle};
use crate::rules::{
    card::Card,
    showdown::Showdown,
    variant::{Layout, Street, Variant},
};

pub(crate) struct Hand {
    variant: Variant,
    shuffle: Shuffle,
    deck: [Card; 52],
    /// In dealing order, as the layout's hands are.
    entrants: Vec<Entrant>,
    layout: Layout,
    outcome: Option<Outcome>,
}

/// Someone who was dealt in.
pub(crate) struct Entrant {
    pub(crate) seat: Seat,
    pub(crate) name: Name,
    pub(crate) folded: bool,
    pub(super) token: TokenHash,
}

pub(crate) enum Outcome {
    Uncontested,
    /// The place of each hand that was still in, in dealing order.
    ShownDown(Vec<u32>),
}

impl Hand {
    pub(super) fn deal(
        variant: Variant,
        shuffle: Shuffle,
        deck: [Card; 52],
        entrants: Vec<Entrant>,
    ) -> Self {
        Hand {
            layout: Layout::deal(variant, &deck, entrants.len()),
            variant,
            shuffle,
            deck,
            entrants,
            outcome: None,
        }
    }

    pub(crate) fn shuffle(&self) -> &Shuffle {
        &self.shuffle
    }

    /// In dealing order.
    pub(crate) fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// How many cards each entrant holds.
    pub(crate) fn card_counts(&self) -> impl Iterator<Item = usize> {
        self.layout.hands.iter().map(Vec::len)
    }

    /// The button is dealt to last.
    pub(crate) fn button(&self) -> Seat {
        self.entrants[self.entrants.len() - 1].seat
    }

    pub(crate) fn board(&self) -> &[Card] {
        &self.layout.board
    }

    pub(crate) fn streets_dealt(&self) -> usize {
        self.layout.streets
    }

    pub(crate) fn next_street(&self) -> Option<Street> {
        let street = self.variant.street(self.layout.streets);
        street.filter(|_| self.outcome.is_none())
    }

    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The seats that have not folded, in dealing order.
    pub(crate) fn still_in(&self) -> impl Iterator<Item = Seat> {
        let entrants = self.entrants.iter();
        entrants
            .filter(|entrant| !entrant.folded)
            .map(|entrant| entrant.seat)
    }

    /// In seat order; none until the hand is over.
    pub(crate) fn winners(&self) -> Vec<Seat> {
        let mut winners: Vec<_> = match &self.outcome {
            None => Vec::new(),
            Some(Outcome::Uncontested) => self.still_in().collect(),
            Some(Outcome::ShownDown(places)) => {
                let placed = self.still_in().zip(places);
                placed
                    .filter_map(|(seat, &place)| (place == 1).then_some(seat))
                    .collect()
            }
        };
        winners.sort();
        winners
    }

    /// The cards that were dealt to this token, and not to an earlier or later holder of its seat.
    pub(crate) fn cards_of(&self, token: TokenHash) -> Option<Vec<Card>> {
        let index = self
            .entrants
            .iter()
            .position(|entrant| entrant.token == token)?;
        Some(self.variant.scoring().sorted(&self.layout.hands[index]))
    }

    /// The hands that were shown, and their places, if it came to a showdown.
    pub(crate) fn shown(&self) -> Option<(Showdown, &[u32])> {
        match &self.outcome {
            Some(Outcome::ShownDown(places)) => Some((self.compare(), places)),
            _ => None,
        }
    }

    pub(super) fn deck(&self) -> &[Card; 52] {
        &self.deck
    }

    /// Scores the hands that are still in, after the last street.
    pub(super) fn compare(&self) -> Showdown {
        let held = self.entrants.iter().zip(&self.layout.hands);
        let live = held.filter_map(|(entrant, cards)| (!entrant.folded).then_some(cards));
        self.variant.show_down(live, self.board())
    }

    pub(super) fn deal_street(&mut self) {
        let still_in = |index: usize| !self.entrants[index].folded;
        self.layout.deal_street(self.variant, &self.deck, still_in);
    }

    pub(super) fn fold(&mut self, seat: Seat) {
        for entrant in &mut self.entrants {
            entrant.folded |= entrant.seat == seat;
        }
        if self.still_in().count() == 1 {
            self.outcome = Some(Outcome::Uncontested);
        }
    }

    pub(super) fn show_down(&mut self, places: Vec<u32>) {
        self.outcome = Some(Outcome::ShownDown(places));
    }
}
