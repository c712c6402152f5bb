//! How each event changes a table.

use super::{Event, Hand, Player, Refusal, Role, Seat, Shuffle, Table, hand::Entrant};

impl Table {
    /// Fails only for an event that this table could not have decided on.
    pub(crate) fn apply(&mut self, event: Event) -> Result<(), Refusal> {
        match event {
            Event::Joined { seat, name, token } => {
                let newcomer = Player {
                    name,
                    token: None,
                    sitting_out: false,
                };
                self.players.entry(seat).or_insert(newcomer).token = Some(token);
                self.tokens
                    .demote(Role::InvitedBack(seat), Some(Role::InviteSpent));
                self.tokens.give(token, Role::Seated(seat));
            }
            Event::EntropyAdded(seat, entropy) => {
                let next = self.next.as_mut().ok_or(Refusal::Closed)?;
                next.entropy.insert(seat, entropy);
            }
            Event::Dealt {
                seats,
                deck,
                next_seed,
            } => {
                let entrants = self.entrants(&seats)?;
                let shuffle = self.next.replace(Shuffle::from(next_seed));
                let shuffle = shuffle.ok_or(Refusal::Closed)?;
                let hand = Hand::deal(self.settings.variant, shuffle, deck, entrants);
                self.hands.push(hand);
            }
            Event::StreetDealt => self.play(Hand::deal_street)?,
            Event::Folded(seat) => self.play(|hand| hand.fold(seat))?,
            Event::ShownDown(places) => self.play(|hand| hand.show_down(places))?,
            Event::SatOut(seat) => self.player_mut(seat)?.sitting_out = true,
            Event::SatIn(seat) => self.player_mut(seat)?.sitting_out = false,
            Event::Left(seat) => {
                self.tokens.demote(Role::Seated(seat), Some(Role::Departed));
                self.vacate(seat)?;
            }
            Event::Removed(seat) => {
                self.tokens.revoke(seat);
                self.vacate(seat)?;
            }
            Event::Reissued(seat, invite) => {
                self.player_mut(seat)?.token = None;
                self.tokens.revoke(seat);
                self.tokens.give(invite, Role::InvitedBack(seat));
            }
            Event::InviteRenewed(invite) => {
                self.tokens.demote(Role::Invited, Some(Role::InviteSpent));
                self.tokens.give(invite, Role::Invited);
            }
            Event::Closed => self.next = None,
        }
        Ok(())
    }

    /// Changes the hand in play, and counts it in the tally if that ends it.
    fn play(&mut self, change: impl FnOnce(&mut Hand)) -> Result<(), Refusal> {
        let hand = self
            .hands
            .last_mut()
            .filter(|hand| hand.outcome().is_none());
        let hand = hand.ok_or(Refusal::NoHandInPlay)?;
        change(hand);
        if hand.outcome().is_some() {
            self.tally.count(hand);
        }
        Ok(())
    }

    fn vacate(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.players.remove(&seat);
        match self.hand_in_play() {
            Some(_) => self.play(|hand| hand.fold(seat)),
            None => Ok(()),
        }
    }

    fn entrants(&self, seats: &[Seat]) -> Result<Vec<Entrant>, Refusal> {
        if seats.len() < 2 {
            return Err(Refusal::TooFewPlayers(seats.len()));
        }
        let entrant = |seat: Seat| {
            let player = self.players.get(&seat)?;
            Some(Entrant {
                seat,
                name: player.name.clone(),
                folded: false,
                token: player.token?,
            })
        };
        let seated = |&seat| entrant(seat).ok_or(Refusal::SeatEmpty(seat));
        seats.iter().map(seated).collect()
    }

    fn player_mut(&mut self, seat: Seat) -> Result<&mut Player, Refusal> {
        self.players.get_mut(&seat).ok_or(Refusal::SeatEmpty(seat))
    }
}
