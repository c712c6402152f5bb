//! Poker: three seats join, and play a few hands of hold'em before the table closes.

use std::collections::HashSet;

use anyhow::ensure;
use rand::prelude::*;
use tonic::{Result, transport::Channel};
use umpire_proto::poker::v1::{poker_service_client::PokerServiceClient as Client, *};

use super::{Command, Game, Tokens, Versions, Watch, command, request_id, versions};

const SEATS: u32 = 3;
const HANDS: u32 = 4;

/// A command that is legal at this version of the table.
macro_rules! at_table {
    ($table:ident, $token:expr, $rpc:ident($request:ident { $($fields:tt)* }) -> $reply:ident) => {{
        let request = $request {
            table_id: $table.table_id.clone(),
            request_id: request_id(),
            expected_version: Some($table.version),
            $($fields)*
        };
        command!(Client::$rpc(request), $token, |reply: $reply| public(reply.table))
    }};
}

impl Game for Table {
    const SERVICE: &str = "poker";

    fn id(&self) -> &str {
        &self.table_id
    }

    fn version(&self) -> u32 {
        self.version
    }

    fn is_over(&self) -> bool {
        self.closed
    }

    async fn create(channel: Channel, token: &str) -> Result<(Self, Tokens)> {
        let request = CreateTableRequest {
            token: token.into(),
            ..Default::default()
        };
        let reply = Client::new(channel)
            .create_table(request)
            .await?
            .into_inner();
        let tokens = Tokens {
            owner: reply.token,
            invite: reply.invite_token,
        };
        Ok((public(reply.table), tokens))
    }

    async fn read(channel: Channel, id: &str) -> Result<Self> {
        let request = GetTableRequest {
            table_id: id.into(),
        };
        let reply = Client::new(channel).get_table(request).await?;
        Ok(reply.into_inner().table.unwrap())
    }

    async fn watch(channel: Channel, watch: Watch<'_>) -> Result<Versions<Self>> {
        let request = watch.request(WatchTableRequest {
            table_id: watch.id.into(),
            after_version: watch.after,
            until_finished: false,
        });
        let messages = Client::new(channel).watch_table(request).await?;
        Ok(versions(messages.into_inner(), |_, it| it.table.unwrap()))
    }

    fn choose(&self, tokens: &Tokens, rng: &mut StdRng) -> Option<Command<Self>> {
        let table = self;
        let seat_token = |seat: u32| format!("{}-seat-{seat}", tokens.owner);
        let seated = table.seats.len() as u32;
        if seated < SEATS {
            return Some(join(table, seated + 1, seat_token(seated + 1), tokens));
        }
        let dealer = &tokens.owner;
        let hand = table.hand.clone().unwrap_or_default();
        let next = table.next_hand.clone().unwrap_or_default();
        let seat = rng.random_range(1..=SEATS);
        let is_in = hand.players.iter().any(|it| it.seat == seat && !it.folded);
        Some(match hand.state() {
            HandState::Playing if is_in && rng.random_ratio(1, 6) => {
                at_table!(table, seat_token(seat), fold(FoldRequest { seat: None }) -> FoldResponse)
            }
            HandState::Playing if hand.next_street.is_empty() => {
                at_table!(table, dealer, show_hands(ShowHandsRequest {}) -> ShowHandsResponse)
            }
            HandState::Playing => {
                at_table!(table, dealer, deal_street(DealStreetRequest {}) -> DealStreetResponse)
            }
            _ if hand.number >= HANDS && !table.closed => {
                at_table!(table, dealer, close_table(CloseTableRequest {}) -> CloseTableResponse)
            }
            _ if !table.closed && next.entropy.iter().all(|it| it.seat != seat) => {
                at_table!(table, seat_token(seat), add_entropy(AddEntropyRequest {
                    commitment: next.commitment,
                    entropy: request_id(),
                }) -> AddEntropyResponse)
            }
            _ => at_table!(table, dealer, deal_hand(DealHandRequest {}) -> DealHandResponse),
        })
    }

    /// No card is in two places, and none is shown before its showdown.
    fn check(&self) -> anyhow::Result<()> {
        let Some(hand) = &self.hand else {
            return Ok(());
        };
        let mut cards: HashSet<_> = hand.board.iter().collect();
        for player in &hand.players {
            ensure!(
                player.result.is_some() || player.cards.is_empty(),
                "seat {}'s cards show",
                player.seat
            );
            ensure!(
                player.cards.iter().all(|card| cards.insert(card)),
                "a card was dealt twice"
            );
        }
        Ok(())
    }
}

/// The seat's token is what makes this safe to repeat.
fn join(table: &Table, seat: u32, token: String, tokens: &Tokens) -> Command<Table> {
    let request = JoinTableRequest {
        table_id: table.table_id.clone(),
        name: format!("Player {seat}"),
        seat: Some(seat),
        token: token.clone(),
        expected_version: Some(table.version),
    };
    command!(
        Client::join_table(request),
        tokens.invite,
        |reply: JoinTableResponse| public(reply.table),
        token
    )
}

/// Leaves out what only a seat is shown.
fn public(table: Option<Table>) -> Table {
    let mut table = table.unwrap();
    let own_seat = table.your_seat.take();
    for player in table.hand.iter_mut().flat_map(|hand| &mut hand.players) {
        if Some(player.seat) == own_seat && player.result.is_none() {
            player.cards.clear();
        }
    }
    table
}
