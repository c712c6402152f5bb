//! The gRPC layer, and the path that every command on a table takes.

mod access;
mod handlers;
mod reads;
mod refusals;
mod rounds;
mod seating;

use tonic::Status;
use umpire_kit::{Command, Game, Journal, Pool, Snapshot, error};
use umpire_proto::poker::v1;

use self::access::Sender;
use crate::{
    rules::{
        shuffle::Seed,
        table::{Event, Role, Table},
    },
    view::Viewer,
};

/// A journal's last events are kept for ending the hand and closing, so that a table that fills up
/// can still publish its seeds.
const LAST_ORDERS: u32 = Table::MAX_EVENTS - 20;

pub(crate) struct Poker {
    journal: Journal<Table>,
    pool: Pool,
}

impl Poker {
    pub(crate) fn new(journal: Journal<Table>, pool: Pool) -> Self {
        Poker { journal, pool }
    }

    /// Runs a command, and returns the table as its sender may see it.
    async fn play<E: Into<Status>>(
        &self,
        command: Command,
        sender: Sender,
        decide: impl Fn(&Table, Role) -> Result<Option<Event>, E>,
    ) -> Result<Option<v1::Table>, Status> {
        let decide = |table: &Table, role| decide(table, role).map_err(Into::into);
        let reply = |table: &Snapshot<Table>, viewer| Some(table.update().seen_by(viewer));
        self.command(command, sender, decide, reply).await
    }

    async fn command<R>(
        &self,
        command: Command,
        sender: Sender,
        decide: impl Fn(&Table, Role) -> Result<Option<Event>, Status>,
        reply: impl FnOnce(&Snapshot<Table>, Viewer) -> R,
    ) -> Result<R, Status> {
        let decided = self.journal.command_as(
            command,
            |table, actor| sender.admit(table, actor),
            |table, &(role, _)| match decide(table, role)? {
                Some(event) if table.version() >= LAST_ORDERS && !winds_down(&event) => Err(
                    error::exhausted("this table's journal is full: finish the hand, and close it"),
                ),
                event => Ok(event.map(Into::into)),
            },
            |table, &(_, viewer), _| reply(table, viewer),
        );
        decided.await
    }
}

fn winds_down(event: &Event) -> bool {
    matches!(
        event,
        Event::StreetDealt | Event::Folded(_) | Event::ShownDown(_) | Event::Closed
    )
}

/// 256 bits from a cryptographic generator that the operating system seeds.
fn fresh_seed() -> Seed {
    Seed(rand::random())
}
