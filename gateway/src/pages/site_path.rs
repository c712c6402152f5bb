//! Which file a URL's path names.

use percent_encoding::percent_decode_str;

/// A file's place under the root of a site. It cannot lead out of that root, or to a hidden file.
#[derive(Debug)]
pub(super) struct SitePath(String);

impl SitePath {
    pub(super) fn parse(url_path: &str) -> Option<Self> {
        let decoded = percent_decode_str(url_path).decode_utf8().ok()?;
        let path = decoded.strip_prefix('/')?;
        let path = path.strip_suffix('/').unwrap_or(path);
        if matches!(path, "" | "index.html") {
            return Some(Self("index.html".to_owned()));
        }
        let plain = |segment: &str| {
            !segment.is_empty() && !segment.starts_with('.') && !segment.contains(['\\', ':', '\0'])
        };
        if !path.split('/').all(plain) {
            return None;
        }
        Some(Self(match path.split_once('/') {
            Some(("client" | "shared", _)) => path.to_owned(),
            // A short address such as /v/ID, whose page reads the rest for itself.
            Some((letter, _)) if letter.len() == 1 => format!("pages/{letter}.html"),
            _ => format!("pages/{path}.html"),
        }))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// The first segment: `index.html`, `client`, `shared` or `pages`.
    pub(super) fn top(&self) -> &str {
        self.0.split_once('/').map_or(&self.0, |(top, _)| top)
    }

    pub(super) fn media_type(&self) -> String {
        let extension = self.0.rsplit('.').next().unwrap_or_default();
        let guess = mime_guess::from_ext(extension).first_raw();
        let media_type = match extension.to_ascii_lowercase().as_str() {
            // mime_guess has outdated types for these three.
            "mjs" => "text/javascript",
            "map" => "application/json",
            "woff" => "font/woff",
            _ => guess.unwrap_or("application/octet-stream"),
        };
        if media_type.starts_with("text/") {
            format!("{media_type}; charset=utf-8")
        } else {
            media_type.to_owned()
        }
    }
}
