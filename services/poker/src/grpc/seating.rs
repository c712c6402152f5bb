//! The calls that give out tokens: opening a table, joining it, and inviting to it.

use prost::Message;
use tonic::{Request, Status};
use umpire_kit::{Caller, Command, Name, Token, TokenHash, error};
use umpire_proto::poker::v1::{self, *};

use super::{
    Poker,
    access::{Invites, Sender},
    fresh_seed,
    rounds::DEFAULT_CARDS_PER_HAND,
};
use crate::{
    rules::{
        table::{Event, Refusal, Role, Seat, Settings, Table},
        variant::Variant,
    },
    stored, wire,
};

impl Poker {
    pub(super) async fn open(
        &self,
        mut request: CreateTableRequest,
    ) -> Result<CreateTableResponse, Status> {
        let token = Token::brought_or_random(&std::mem::take(&mut request.token))?;
        let invite = Invites::of_dealer(&token).numbered(0);
        let event = stored::opened(&settings(&request)?, invite.hash(), fresh_seed());
        let created = self
            .journal
            .create(&token, &request, event, |table| CreateTableResponse {
                table: Some(table.update().seen_by(None)),
                token: token.reveal().into(),
                invite_token: invite.reveal().into(),
            });
        created.await
    }

    pub(super) async fn join(
        &self,
        request: Request<JoinTableRequest>,
    ) -> Result<JoinTableResponse, Status> {
        let (caller, mut request) = (Caller::of(&request), request.into_inner());
        let token = Token::brought_or_random(&request.token)?;
        request.token = token.reveal().into();
        let expected_version = request.expected_version.take();
        // Everyone shares the invite, so an id of the caller's choosing would hand one player's
        // seat to another. This one repeats only for the same seat token and the same request.
        let request_id = hex::encode(TokenHash::of(&request.encode_to_vec()).as_bytes());
        let id = request.table_id.clone();
        let command = Command::new(caller, id, request_id, expected_version, &request);

        let hash = token.hash();
        let decide = |table: &Table, role| {
            let decision = match role {
                _ if hash.game_id() == request.table_id => Err(Refusal::TokenUsed),
                Role::Invited => table.join(name(&request.name)?, request.seat.map(Seat), hash),
                Role::InvitedBack(seat) => table.rejoin(seat, hash),
                _ => Err(Refusal::TokenSpent),
            };
            Ok(decision?)
        };
        let joined = self.command(command, Sender::Invitee, decide, |table, _| {
            let table = table.update().seen_by(Some(hash));
            JoinTableResponse {
                seat: table.your_seat(),
                table: Some(table),
                token: token.reveal().into(),
            }
        });
        joined.await
    }

    /// Runs a dealer's command that gives out the next invite, and returns that with the table.
    pub(super) async fn invite(
        &self,
        command: Command,
        invites: &Invites,
        decide: impl Fn(&Table, TokenHash) -> Result<Option<Event>, Refusal>,
    ) -> Result<(Option<v1::Table>, String), Status> {
        let next = |table: &Table| invites.numbered(table.passes().count()).hash();
        let decide = |table: &Table, _| Ok(decide(table, next(table))?);
        let issued = self.command(command, Sender::Dealer, decide, |table, _| {
            let invite = invites.numbered(table.passes().count() - 1);
            (Some(table.update().seen_by(None)), invite.reveal().into())
        });
        issued.await
    }
}

fn settings(request: &CreateTableRequest) -> Result<Settings, Status> {
    let variant = wire::variant(request.variant, || {
        let cards = request.cards_per_hand.unwrap_or(DEFAULT_CARDS_PER_HAND) as usize;
        let fewest_seats = request.seat_count.unwrap_or(2) as usize;
        Variant::simple(
            wire::scoring(request.scoring)?,
            cards,
            "seat_count",
            fewest_seats,
        )
    })?;
    if !matches!(variant, Variant::Simple { .. }) {
        let problem = "is for VARIANT_SIMPLE: choose that, or leave this out";
        if request.cards_per_hand.is_some() {
            return Err(error::invalid("cards_per_hand", problem));
        }
        if request.scoring != 0 && request.scoring() != Scoring::Standard {
            return Err(error::invalid("scoring", problem));
        }
    }
    let seat_count = request.seat_count.unwrap_or(variant.most_players() as u32);
    variant.seats("seat_count", seat_count as usize)?;

    let problem = "give SEED_REVEAL_AT_CLOSE or SEED_REVEAL_AFTER_EACH_HAND";
    let reveal = SeedReveal::try_from(request.seed_reveal);
    let reveal = reveal.map_err(|_| error::invalid("seed_reveal", problem))?;
    let named = !request.name.trim().is_empty();
    Ok(Settings {
        name: named.then(|| name(&request.name)).transpose()?,
        variant,
        seat_count,
        reveals_each_hand: reveal == SeedReveal::AfterEachHand,
    })
}

fn name(text: &str) -> Result<Name, Status> {
    Name::new(text).map_err(|problem| error::invalid("name", problem))
}
