//! The tokens that a table has given out, and what each is good for now.

use umpire_core::TokenHash;

use super::{Refusal, Seat};

/// Invites and seat tokens together, over a table's life.
pub(super) const MOST_PASSES: usize = 250;

/// What a caller is to a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Dealer,
    /// Holds the table's invite.
    Invited,
    /// Holds the invite to one reissued seat.
    InvitedBack(Seat),
    Seated(Seat),
    /// Holds an invite that was used up or replaced. It can only repeat a join that it made.
    InviteSpent,
    /// Left of their own accord, and can only repeat their commands.
    Departed,
}

/// In the order given out. A token that the dealer revoked has no role, not even to repeat a
/// command, whose first reply would show cards. It stays listed so that it cannot come back.
pub(crate) struct Passes(Vec<(TokenHash, Option<Role>)>);

impl Passes {
    pub(super) fn starting_with(invite: TokenHash) -> Self {
        Passes(vec![(invite, Some(Role::Invited))])
    }

    pub(crate) fn role(&self, token: TokenHash) -> Option<Role> {
        self.0.iter().find(|(given, _)| *given == token)?.1
    }

    /// How many have been given out, which is the serial number of the next.
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// The serial number of the token that has this role now.
    pub(crate) fn serial(&self, role: Role) -> Option<usize> {
        self.0.iter().position(|(_, held)| *held == Some(role))
    }

    pub(super) fn check_new(&self, token: TokenHash) -> Result<(), Refusal> {
        if self.0.iter().any(|(given, _)| *given == token) {
            Err(Refusal::TokenUsed)
        } else if self.count() >= MOST_PASSES {
            Err(Refusal::TooManyTokens)
        } else {
            Ok(())
        }
    }

    pub(super) fn give(&mut self, token: TokenHash, role: Role) {
        self.0.push((token, Some(role)));
    }

    /// Changes the role of the token that has `old`, if one does.
    pub(super) fn demote(&mut self, old: Role, new: Option<Role>) {
        if let Some(serial) = self.serial(old) {
            self.0[serial].1 = new;
        }
    }

    /// Revokes whichever token holds the seat, or could take it up.
    pub(super) fn revoke(&mut self, seat: Seat) {
        self.demote(Role::Seated(seat), None);
        self.demote(Role::InvitedBack(seat), None);
    }
}
