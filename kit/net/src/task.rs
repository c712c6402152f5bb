//! The tasks that write replies, which the server can stop from outside.
//!
//! hyper has no way to end a reply whose client has stopped reading, because it then no longer
//! polls the body. Aborting the task does it: that closes an HTTP/1.1 connection, and resets an
//! HTTP/2 stream while the connection's other streams go on.

use std::sync::{Arc, OnceLock};

use tokio::task::{AbortHandle, JoinSet};

tokio::task_local! {
    static CURRENT: Arc<Task>;
}

/// The task of a connection, or of one of its HTTP/2 streams.
#[derive(Default)]
pub(crate) struct Task {
    handle: OnceLock<AbortHandle>,
    /// For a stream, the task of its connection.
    connection: Option<Arc<Task>>,
}

/// Gives each of a connection's HTTP/2 streams a [`Task`].
#[derive(Clone, Copy)]
pub(crate) struct StreamExecutor;

impl Task {
    pub(crate) fn spawn_connection(
        connections: &mut JoinSet<()>,
        work: impl Future<Output = ()> + Send + 'static,
    ) {
        let task = Arc::new(Self::default());
        task.handle
            .get_or_init(|| connections.spawn(CURRENT.scope(task.clone(), work)));
    }

    /// The task that calls this.
    ///
    /// # Panics
    /// If it is not a connection's or a stream's.
    pub(crate) fn current() -> Arc<Self> {
        CURRENT.get()
    }

    /// Ends the reply that this task writes.
    pub(crate) fn stop(&self) {
        match self.handle.get() {
            Some(handle) if !handle.is_finished() => handle.abort(),
            // The stream has left its last bytes with the connection, which alone can free them.
            Some(_) => self.close_connection(),
            None => {}
        }
    }

    pub(crate) fn close_connection(&self) {
        let connection = self.connection.as_deref().unwrap_or(self);
        if let Some(handle) = connection.handle.get() {
            handle.abort();
        }
    }
}

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for StreamExecutor {
    fn execute(&self, stream: F) {
        let task = Arc::new(Task {
            handle: OnceLock::new(),
            connection: Some(Task::current()),
        });
        task.handle
            .get_or_init(|| tokio::spawn(CURRENT.scope(task.clone(), stream)).abort_handle());
    }
}
