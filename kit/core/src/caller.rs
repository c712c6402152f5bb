//! Who is calling: what a request proves, and what that makes its sender in one game.

#[cfg(feature = "tonic")]
use tonic::{Request, Status};

use crate::TokenHash;
#[cfg(feature = "tonic")]
use crate::error;

/// What a request proves about its sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    /// It has no token.
    Anyone,
    /// It has the token with this hash.
    Bearer(TokenHash),
    /// It came through an internal service, with the internal key.
    Internal,
}

impl Caller {
    /// Reads `authorization: Bearer TOKEN`. A header in any other form counts as no token.
    #[cfg(feature = "tonic")]
    pub fn of<M>(request: &Request<M>) -> Self {
        if let Some(caller) = request.extensions().get::<Self>() {
            return *caller;
        }
        let header = request.metadata().get("authorization");
        match header.and_then(|value| value.as_bytes().split_at_checked(7)) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case(b"bearer ") => {
                Self::Bearer(TokenHash::of(token.trim_ascii()))
            }
            _ => Self::Anyone,
        }
    }

    /// The hash of the token that it brought, if any.
    pub fn token(self) -> Option<TokenHash> {
        match self {
            Self::Bearer(token) => Some(token),
            Self::Anyone | Self::Internal => None,
        }
    }
}

/// What a caller is to one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// Someone with no token.
    Anyone,
    /// The holder of the game's own token.
    Owner,
    /// The holder of another token: one that the game handed out (a seat, a court), or a wrong one.
    Guest(TokenHash),
    /// The coordinator.
    Internal,
}

impl Actor {
    /// Whether this is the owner or the coordinator.
    pub fn is_in_charge(self) -> bool {
        matches!(self, Self::Owner | Self::Internal)
    }

    /// The refusal for this actor, when it may not do what it asked of a `noun` such as "match".
    #[cfg(feature = "tonic")]
    pub fn refused(self, noun: &str) -> Status {
        match self {
            Self::Anyone => error::unauthenticated(format_args!(
                "this needs the {noun}'s token: send `authorization: Bearer TOKEN`"
            )),
            _ => error::denied(format_args!(
                "that token does not allow this on this {noun}: \
                 send the one that was given out for it"
            )),
        }
    }
}
