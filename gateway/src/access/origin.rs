//! A site's address, in the form that browsers send.

use std::{borrow::Cow, fmt, str::FromStr};

use http::Uri;

/// `http://HOST[:PORT]` or `https://HOST[:PORT]`, or `*` for every site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(Cow<'static, str>);

impl Origin {
    /// Every site.
    pub const ANY: Self = Self(Cow::Borrowed("*"));

    /// In lower case, with no default port and no slash at the end.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn host(&self) -> Option<String> {
        Some(self.0.parse::<Uri>().ok()?.host()?.to_owned())
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "give http://HOST[:PORT] or https://HOST[:PORT], with no path";
        if text == "*" {
            return Ok(Self::ANY);
        }
        let text = text.to_ascii_lowercase();
        let uri: Uri = text.parse().map_err(|_| EXPECTED)?;
        let (scheme, default_port) = match uri.scheme_str() {
            Some(scheme @ "http") => (scheme, 80),
            Some(scheme @ "https") => (scheme, 443),
            _ => return Err(EXPECTED),
        };
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(EXPECTED)?;
        let bare = format!("{scheme}://{host}");
        let whole = uri
            .port_u16()
            .map_or(bare.clone(), |port| format!("{bare}:{port}"));
        if text.strip_suffix('/').unwrap_or(&text) != whole {
            return Err(EXPECTED);
        }
        let origin = if uri.port_u16() == Some(default_port) {
            bare
        } else {
            whole
        };
        Ok(Self(origin.into()))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn origins_are_written_as_browsers_write_them() {
        let check = |text: &str| text.parse().ok().as_ref().map(Origin::to_string);
        assert_eq!(
            check("HTTPS://Club.Example:443/").unwrap(),
            "https://club.example"
        );
        assert_eq!(check("http://[::1]:8765").unwrap(), "http://[::1]:8765");
        for bad in [
            "club.example",
            "ftp://a",
            "http://a/b",
            "http://u@a",
            "http://a?b",
            "http://a:x",
        ] {
            assert_eq!(check(bad), None, "{bad}");
        }
    }
}
