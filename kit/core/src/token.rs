//! Secret tokens, their hashes, and the ids that derive from them.

use std::fmt;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
#[cfg(feature = "tonic")]
use tonic::Status;

#[cfg(feature = "tonic")]
use crate::error;

/// A bearer secret. It has no `Display`, and its `Debug` hides it, so that it stays out of logs.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// A new token of 128 random bits.
    pub fn random() -> Self {
        Self(BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 16]>()))
    }

    /// The token that a request brought in its `token` field, or a new one if that is empty.
    #[cfg(feature = "tonic")]
    pub fn brought_or_random(brought: &str) -> Result<Self, Status> {
        if brought.is_empty() {
            Ok(Self::random())
        } else if (22..=256).contains(&brought.len())
            && brought.bytes().all(|byte| byte.is_ascii_graphic())
        {
            Ok(Self(brought.to_owned()))
        } else {
            Err(error::invalid(
                "token",
                "must be 22 to 256 random ASCII letters, digits or marks; \
                 leave it empty to be given one",
            ))
        }
    }

    /// The token that `secret` gives for `parts`: always the same, and unguessable without it.
    pub fn derive(secret: &[u8], parts: &[&[u8]]) -> Self {
        let mut mac = Hmac::<Sha256>::new_from_slice(secret).expect("HMAC takes any key length");
        for part in parts {
            mac.update(&(part.len() as u64).to_be_bytes());
            mac.update(part);
        }
        Self(BASE64_URL_SAFE_NO_PAD.encode(&mac.finalize().into_bytes()[..16]))
    }

    /// What is stored in the token's place.
    pub fn hash(&self) -> TokenHash {
        TokenHash::of(self.0.as_bytes())
    }

    /// The secret itself, for the one who may have it.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// The SHA-256 of a token. Compared in constant time.
#[derive(Clone, Copy, Debug, Eq)]
pub struct TokenHash([u8; 32]);

impl TokenHash {
    /// The hash of a secret as a caller sent it.
    pub fn of(secret: &[u8]) -> Self {
        Self(Sha256::digest(secret).into())
    }

    /// A hash as it was stored, if it has the right length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(Self)
    }

    /// The hash as it is stored.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The id of the game that this token creates: 50 bits, in letters that are hard to misread.
    pub fn game_id(&self) -> String {
        const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
        let letter = |byte: &u8| char::from(ALPHABET[usize::from(byte % 32)]);
        self.0[..10].iter().map(letter).collect()
    }
}

impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored games depend on both derivations. The values come from Python's hashlib and hmac.
    #[test]
    fn ids_and_derived_tokens_never_change() {
        assert_eq!(TokenHash::of(b"abc").game_id(), "trpzf1fa11");
        let derived = Token::derive(b"key", &[b"court", b"1"]);
        assert_eq!(derived.reveal(), "rDmKdpvbD2UEVktHoDfT2A");
    }

    #[test]
    #[cfg(feature = "tonic")]
    fn a_brought_token_must_be_long_and_fit_a_header() {
        let fits = |text: &str| Token::brought_or_random(text).is_ok();
        assert!(fits(Token::random().reveal()));
        assert!(!fits(&"a".repeat(21)));
        assert!(!fits(&"a b".repeat(10)));
        assert!(!fits(&"é".repeat(22)));
    }
}
