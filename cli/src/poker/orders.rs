//! What a dealer or a player can type at a table.

use tonic::Status;
use umpire_proto::poker::v1::{poker_service_client::PokerServiceClient, *};

use crate::terminal::Client;

pub(super) const HELP: &str = "A player can type fold, out (to sit out), in or leave. The dealer can \
type deal (the next hand, street or showdown), invite, renew (the invite), close or delete, and \
fold, out, in, remove or reissue with a seat's number. quit keeps your place.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The player's own seat, unless one is named.
    Fold(Option<u32>),
    SitOut(Option<u32>, bool),
    Leave,
    Deal,
    Invite,
    RenewInvite,
    Remove(u32),
    Reissue(u32),
    Close,
    Delete,
    Quit,
}

impl Order {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.to_lowercase();
        let (verb, seat) = text.split_once(' ').unwrap_or((&text, ""));
        let order = match (verb, seat.trim().parse().ok(), seat.is_empty()) {
            (_, None, false) => None,
            ("fold", seat, _) => Some(Order::Fold(seat)),
            ("out", seat, _) => Some(Order::SitOut(seat, true)),
            ("in", seat, _) => Some(Order::SitOut(seat, false)),
            ("remove", seat, _) => seat.map(Order::Remove),
            ("reissue", seat, _) => seat.map(Order::Reissue),
            ("leave", None, _) => Some(Order::Leave),
            ("deal", None, _) => Some(Order::Deal),
            ("invite", None, _) => Some(Order::Invite),
            ("renew", None, _) => Some(Order::RenewInvite),
            ("close", None, _) => Some(Order::Close),
            ("delete", None, _) => Some(Order::Delete),
            ("quit", None, _) => Some(Order::Quit),
            _ => None,
        };
        order.ok_or(HELP)
    }

    /// Whether it is sent with a seat's token, and not the dealer's.
    pub(super) fn needs_a_seat(self) -> bool {
        matches!(
            self,
            Order::Fold(None) | Order::SitOut(None, _) | Order::Leave
        )
    }

    /// Makes the call, and returns the invite if it asks for one.
    pub(super) async fn send(
        self,
        client: &Client,
        table: &Table,
    ) -> Result<Option<String>, Status> {
        macro_rules! call {
            ($method:ident, $request:ident { $($field:ident: $value:expr),* }) => {{
                let mut request = $request::default();
                request.table_id.clone_from(&table.table_id);
                $(request.$field = $value;)*
                client.call(PokerServiceClient::$method, request).await?
            }};
        }
        let in_play = table
            .hand
            .as_ref()
            .filter(|hand| hand.state() == HandState::Playing);
        match self {
            Order::Fold(seat) => _ = call!(fold, FoldRequest { seat: seat }),
            Order::SitOut(seat, out) => {
                call!(
                    sit_out,
                    SitOutRequest {
                        seat: seat,
                        sitting_out: Some(out)
                    }
                );
            }
            Order::Leave => _ = call!(leave_table, LeaveTableRequest {}),
            Order::Deal => match in_play.map(|hand| hand.next_street.as_str()) {
                None => _ = call!(deal_hand, DealHandRequest {}),
                Some("") => _ = call!(show_hands, ShowHandsRequest {}),
                Some(_) => _ = call!(deal_street, DealStreetRequest {}),
            },
            Order::Remove(seat) => _ = call!(remove_seat, RemoveSeatRequest { seat: seat }),
            Order::Close => _ = call!(close_table, CloseTableRequest {}),
            Order::Delete => _ = call!(delete_table, DeleteTableRequest {}),
            Order::Quit => {}
            Order::Reissue(seat) => {
                let reply = call!(reissue_seat, ReissueSeatRequest { seat: seat });
                return Ok(Some(reply.invite_token));
            }
            Order::Invite | Order::RenewInvite => {
                let mut invite = call!(get_table, GetTableRequest {}).invite_token;
                // A dealer's token that the operator replaced has made no invite yet.
                if self == Order::RenewInvite || invite.is_empty() {
                    invite = call!(renew_invite, RenewInviteRequest {}).invite_token;
                }
                return Ok(Some(invite));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_is_a_number_or_absent() {
        assert_eq!(Order::parse("Fold"), Ok(Order::Fold(None)));
        assert_eq!(Order::parse("fold  3"), Ok(Order::Fold(Some(3))));
        for text in ["", "fold Ann", "fold -1", "remove", "deal 2", "raise"] {
            assert!(Order::parse(text).is_err(), "{text}");
        }
    }
}
