//! A service that runs in this process, as far as serving it needs to know.

use std::sync::Arc;

use futures::future::BoxFuture;
use tonic::service::Routes;

/// Finds out whether a service can do its work.
pub type Probe = Arc<dyn Fn() -> BoxFuture<'static, bool> + Send + Sync>;

/// One or more gRPC services of this process.
#[derive(Clone, Default)]
pub struct Hosted {
    /// The services, as one tower service.
    pub routes: Routes,
    /// Their full names.
    pub names: Vec<&'static str>,
    /// What must all say yes for them to be ready.
    pub probes: Vec<Probe>,
}

impl Hosted {
    /// Whether every probe says yes.
    pub async fn ready(&self) -> bool {
        let answers = futures::future::join_all(self.probes.iter().map(|probe| probe())).await;
        answers.into_iter().all(|ready| ready)
    }
}
