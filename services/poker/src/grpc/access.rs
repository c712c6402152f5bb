//! Which token may do what at a table, and the invites that the dealer's token makes.

use tonic::{Request, Status};
use umpire_kit::{Actor, Game, Token};

use crate::{
    rules::table::{Role, Table},
    view::Viewer,
};

/// Who may send a command. A token that is used up is still let in, so that it can repeat a command
/// whose reply was lost. The rules refuse it anything new.
#[derive(Clone, Copy)]
pub(super) enum Sender {
    Dealer,
    Player,
    PlayerOrDealer,
    Invitee,
}

/// Makes invites from the dealer's token, so that they can be given again though only their hashes
/// are stored.
pub(super) struct Invites(Vec<u8>);

impl Sender {
    pub(super) fn admit(self, table: &Table, actor: Actor) -> Option<(Role, Viewer)> {
        let (role, viewer) = match actor {
            Actor::Owner => (Role::Dealer, None),
            Actor::Guest(token) => (table.tokens().role(token)?, Some(token)),
            Actor::Anyone | Actor::Internal => return None,
        };
        let allowed = match role {
            Role::Dealer => matches!(self, Self::Dealer | Self::PlayerOrDealer),
            Role::Seated(_) | Role::Departed => matches!(self, Self::Player | Self::PlayerOrDealer),
            Role::Invited | Role::InvitedBack(_) | Role::InviteSpent => {
                matches!(self, Self::Invitee)
            }
        };
        allowed.then_some((role, viewer))
    }
}

/// Anyone may read. A token that is wrong, or no longer good, is refused, so that its holder learns
/// of it and cannot replay the versions in which it held a seat.
pub(super) fn reader(table: &Table, actor: Actor) -> Result<Viewer, Status> {
    match actor {
        Actor::Guest(token) => match table.tokens().role(token) {
            None | Some(Role::Departed | Role::InviteSpent) => Err(actor.refused(Table::NOUN)),
            Some(_) => Ok(Some(token)),
        },
        Actor::Anyone | Actor::Owner | Actor::Internal => Ok(None),
    }
}

impl Invites {
    pub(super) fn of_dealer(token: &Token) -> Self {
        Invites(token.reveal().into())
    }

    /// The invites that the request's token would make. They are the table's real ones only if
    /// that token is the dealer's, which the journal checks.
    pub(super) fn of_sender<M>(request: &Request<M>) -> Self {
        let header = request.metadata().get("authorization");
        let token = header.and_then(|value| value.as_bytes().get("Bearer ".len()..));
        Invites(token.unwrap_or_default().trim_ascii().into())
    }

    pub(super) fn numbered(&self, serial: usize) -> Token {
        Token::derive(&self.0, &[b"poker invite", &(serial as u32).to_be_bytes()])
    }

    /// The table's invite, if this token made it.
    pub(super) fn current(&self, table: &Table) -> Option<Token> {
        let invite = self.numbered(table.tokens().serial(Role::Invited)?);
        (table.tokens().role(invite.hash()) == Some(Role::Invited)).then_some(invite)
    }
}
