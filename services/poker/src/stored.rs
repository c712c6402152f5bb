//! Keeps a table in the journal: its events, to and from their stored messages.

use std::time::SystemTime;

use umpire_kit::{Damage, Game, Name, Snapshot, TokenHash};
use umpire_proto::poker::stored::v1::{self as stored, event::Kind};

use crate::{
    rules::{
        card::Card,
        showdown::Scoring,
        shuffle::Seed,
        table::{Event, Seat, Settings, Table},
        variant::Variant,
    },
    view::Views,
};

impl Game for Table {
    const KIND: &'static str = "poker";
    const NOUN: &'static str = "table";
    /// Twice the events of the longest table: the most hands allowed, each with ten players who all
    /// add entropy and fold.
    const MAX_EVENTS: u32 = 50_000;

    type Event = stored::Event;
    type Update = Views;

    fn start(event: stored::Event, _: SystemTime) -> Result<Self, Damage> {
        let Some(Kind::Opened(opened)) = event.kind else {
            return Err("the first event does not open a table".into());
        };
        let named = !opened.name.is_empty();
        let settings = Settings {
            name: named.then(|| Name::new(&opened.name)).transpose()?,
            variant: variant(&opened)?,
            seat_count: opened.seat_count,
            reveals_each_hand: opened.reveals_each_hand,
        };
        Ok(Table::open(
            settings,
            token(&opened.invite)?,
            seed(&opened.seed)?,
        ))
    }

    fn apply(&mut self, event: stored::Event, _: SystemTime) -> Result<(), Damage> {
        Ok(Table::apply(self, event.try_into()?)?)
    }

    fn update(table: &Snapshot<Self>) -> Views {
        Views::of(table)
    }

    fn is_finished(&self) -> bool {
        self.is_closed()
    }

    fn weight(&self) -> usize {
        self.hands().len() * 300 * (1 + self.settings().seat_count as usize)
    }
}

/// A table's first event.
pub(crate) fn opened(settings: &Settings, invite: TokenHash, seed: Seed) -> stored::Event {
    let (variant, cards) = match settings.variant {
        Variant::Simple { cards, scoring } => match scoring {
            Scoring::FaceValue => (stored::Variant::SimpleFaceValue, cards),
            Scoring::Bonus => (stored::Variant::SimpleBonus, cards),
            Scoring::Standard => (stored::Variant::SimpleStandard, cards),
        },
        Variant::FiveCardStud => (stored::Variant::FiveCardStud, 0),
        Variant::Holdem => (stored::Variant::Holdem, 0),
        Variant::Omaha => (stored::Variant::Omaha, 0),
    };
    let kind = Some(Kind::Opened(stored::Opened {
        name: settings
            .name
            .as_ref()
            .map(Name::to_string)
            .unwrap_or_default(),
        variant: variant.into(),
        cards_per_hand: cards as u32,
        seat_count: settings.seat_count,
        reveals_each_hand: settings.reveals_each_hand,
        invite: invite.as_bytes().into(),
        seed: seed.0.into(),
    }));
    stored::Event { kind }
}

impl From<Event> for stored::Event {
    fn from(event: Event) -> Self {
        let kind = match event {
            Event::Joined { seat, name, token } => Kind::Joined(stored::Joined {
                seat: seat.0,
                name: name.to_string(),
                token: token.as_bytes().into(),
            }),
            Event::EntropyAdded(seat, entropy) => Kind::Stirred(stored::Stirred {
                seat: seat.0,
                entropy: entropy.as_str().into(),
            }),
            Event::Dealt {
                seats,
                deck,
                next_seed,
            } => Kind::Dealt(stored::Dealt {
                seats: seats.iter().map(|seat| seat.0).collect(),
                deck: deck.map(|card| card.index() as u8).into(),
                next_seed: next_seed.0.into(),
            }),
            Event::StreetDealt => Kind::StreetDealt(stored::StreetDealt {}),
            Event::Folded(seat) => Kind::Folded(seat.0),
            Event::ShownDown(places) => Kind::ShownDown(stored::ShownDown { places }),
            Event::SatOut(seat) => Kind::SatOut(seat.0),
            Event::SatIn(seat) => Kind::SatIn(seat.0),
            Event::Left(seat) => Kind::Left(seat.0),
            Event::Removed(seat) => Kind::Removed(seat.0),
            Event::Reissued(seat, invite) => Kind::Reissued(stored::Reissued {
                seat: seat.0,
                invite: invite.as_bytes().into(),
            }),
            Event::InviteRenewed(invite) => Kind::InviteRenewed(invite.as_bytes().into()),
            Event::Closed => Kind::Closed(stored::Closed {}),
        };
        stored::Event { kind: Some(kind) }
    }
}

impl TryFrom<stored::Event> for Event {
    type Error = Damage;

    fn try_from(event: stored::Event) -> Result<Self, Damage> {
        Ok(match event.kind.ok_or("the event is of no known kind")? {
            Kind::Opened(_) => return Err("the table is opened twice".into()),
            Kind::Joined(joined) => Event::Joined {
                seat: Seat(joined.seat),
                name: Name::new(&joined.name)?,
                token: token(&joined.token)?,
            },
            Kind::Stirred(stirred) => {
                Event::EntropyAdded(Seat(stirred.seat), stirred.entropy.parse()?)
            }
            Kind::Dealt(dealt) => Event::Dealt {
                deck: deck(&dealt.deck).ok_or("the deck is not 52 cards")?,
                next_seed: seed(&dealt.next_seed)?,
                seats: dealt.seats.into_iter().map(Seat).collect(),
            },
            Kind::StreetDealt(_) => Event::StreetDealt,
            Kind::Folded(seat) => Event::Folded(Seat(seat)),
            Kind::ShownDown(shown) => Event::ShownDown(shown.places),
            Kind::SatOut(seat) => Event::SatOut(Seat(seat)),
            Kind::SatIn(seat) => Event::SatIn(Seat(seat)),
            Kind::Left(seat) => Event::Left(Seat(seat)),
            Kind::Removed(seat) => Event::Removed(Seat(seat)),
            Kind::Reissued(new) => Event::Reissued(Seat(new.seat), token(&new.invite)?),
            Kind::InviteRenewed(invite) => Event::InviteRenewed(token(&invite)?),
            Kind::Closed(_) => Event::Closed,
        })
    }
}

fn variant(opened: &stored::Opened) -> Result<Variant, Damage> {
    let (cards, seats) = (opened.cards_per_hand as usize, opened.seat_count as usize);
    let simple = |scoring| Variant::simple(scoring, cards, "seat_count", seats);
    Ok(match opened.variant() {
        stored::Variant::Unspecified => return Err("the game is of no known kind".into()),
        stored::Variant::SimpleFaceValue => simple(Scoring::FaceValue)?,
        stored::Variant::SimpleBonus => simple(Scoring::Bonus)?,
        stored::Variant::SimpleStandard => simple(Scoring::Standard)?,
        stored::Variant::FiveCardStud => Variant::FiveCardStud,
        stored::Variant::Holdem => Variant::Holdem,
        stored::Variant::Omaha => Variant::Omaha,
    })
}

fn deck(indices: &[u8]) -> Option<[Card; 52]> {
    let new = Card::deck();
    let cards = indices
        .iter()
        .map(|&index| new.get(usize::from(index)).copied());
    cards.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn seed(bytes: &[u8]) -> Result<Seed, Damage> {
    Ok(Seed(
        bytes.try_into().map_err(|_| "a seed is not 32 bytes")?,
    ))
}

fn token(bytes: &[u8]) -> Result<TokenHash, Damage> {
    Ok(TokenHash::from_bytes(bytes).ok_or("a token's hash is not 32 bytes")?)
}
