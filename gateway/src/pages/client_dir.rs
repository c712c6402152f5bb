//! The operator's own browser client, from `--client-dir`.

use std::io;
use std::path::{Path, PathBuf};

use super::site_path::SitePath;

/// A folder of which only `index.html`, `client/` and `shared/` are served.
pub(super) struct ClientDir(PathBuf);

impl ClientDir {
    pub(super) fn open(folder: &Path) -> io::Result<Self> {
        if !folder.join("index.html").is_file() {
            let problem = format!("--client-dir {} holds no index.html", folder.display());
            return Err(io::Error::new(io::ErrorKind::NotFound, problem));
        }
        folder.canonicalize().map(Self)
    }

    pub(super) async fn read(&self, path: &SitePath) -> Option<Vec<u8>> {
        // Links are resolved first, so that none leads to the rest of the folder or the disk.
        let file = tokio::fs::canonicalize(self.0.join(path.as_str()))
            .await
            .ok()?;
        let served = ["index.html", "client", "shared"];
        if !served.contains(&path.top())
            || !served.iter().any(|top| file.starts_with(self.0.join(top)))
        {
            return None;
        }
        tokio::fs::read(file).await.ok()
    }
}
