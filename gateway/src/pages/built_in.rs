//! Umpire's own pages, embedded in the binary.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::site_path::SitePath;

static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

pub(super) async fn read(path: &SitePath) -> Option<Cow<'static, [u8]>> {
    // While working on a page, a reload shows the edit.
    if cfg!(debug_assertions) {
        let source = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/web"));
        if let Ok(body) = tokio::fs::read(source.join(path.as_str())).await {
            return Some(body.into());
        }
    }
    Some(EMBEDDED.get_file(path.as_str())?.contents().into())
}
