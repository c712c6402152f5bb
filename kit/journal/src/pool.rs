//! A bounded pool for work that would stall the async threads.

use std::{num::NonZero, sync::Arc, thread};

use tokio::{
    runtime::{Handle, RuntimeFlavor},
    sync::Semaphore,
};
use tokio_util::sync::CancellationToken;
use tonic::Status;
use umpire_core::error;

/// How many computations may wait for a thread before more are refused.
const MAX_WAITING: usize = 64;

/// Runs heavy computations, on one thread fewer than there are cores, so that moves stay prompt.
#[derive(Clone, Debug)]
pub struct Pool {
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

/// Tells a computation that its caller has left. Check it every millisecond or so.
#[derive(Clone, Debug, Default)]
pub struct Cancel(CancellationToken);

impl Cancel {
    /// Whether nobody waits for the result any more.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl Pool {
    /// A pool sized by the cores that this process may use.
    pub fn for_this_machine() -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Self::new((cores - 1).max(1), MAX_WAITING)
    }

    fn new(threads: usize, waiting: usize) -> Self {
        Self {
            admitted: Arc::new(Semaphore::new(threads + waiting)),
            running: Arc::new(Semaphore::new(threads)),
        }
    }

    /// Runs `work` when a thread is free, or refuses at once if too much is waiting.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Result<T, Status> {
        let busy = || error::exhausted("the server is busy with other computations: try again");
        let admitted = self.admitted.clone().try_acquire_owned();
        let admitted = admitted.map_err(|_| busy())?;
        let running = self.running.clone().acquire_owned().await;
        let cancel = Cancel::default();
        let _cancel_when_dropped = cancel.0.clone().drop_guard();
        tokio::task::spawn_blocking(move || {
            let _permits = (admitted, running);
            work(&cancel)
        })
        .await
        .map_err(|_| Status::internal("the computation failed"))
    }
}

/// Does `work` now. If it is `heavy`, this thread first hands its other tasks to another. This is
/// for work that, unlike the pool's, cannot be refused or wait its turn.
pub(crate) fn aside<T>(heavy: bool, work: impl FnOnce() -> T) -> T {
    let has_threads = |runtime: Handle| runtime.runtime_flavor() == RuntimeFlavor::MultiThread;
    if heavy && Handle::try_current().is_ok_and(has_threads) {
        tokio::task::block_in_place(work)
    } else {
        work()
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_pool_refuses_and_a_caller_that_leaves_frees_its_thread() {
        let pool = Pool::new(1, 1);
        let mut endless = Box::pin(pool.run(|cancel| {
            while !cancel.is_cancelled() {
                thread::yield_now();
            }
        }));
        let mut waiting = Box::pin(pool.run(|_| 7));
        assert!((&mut endless).now_or_never().is_none());
        assert!((&mut waiting).now_or_never().is_none());

        let refusal = pool.run(|_| ()).await.unwrap_err();
        assert_eq!(refusal.code(), tonic::Code::ResourceExhausted);
        drop(endless);
        assert_eq!(waiting.await.unwrap(), 7);
    }
}
