//! Minesweeper: sessions whose mines stay on the server, no-guess boards, and hints.

pub mod rules;

mod grpc;
mod stored;
mod view;

use umpire_kit::{Context, Service, StartError};
use umpire_proto::minesweeper::v1::minesweeper_service_server::MinesweeperServiceServer;

/// Opens the sessions' store and starts the service.
pub async fn service(context: &Context) -> Result<Service, StartError> {
    let journal = context.journal().await?;
    let service = Service::default().needing(&journal);
    let minesweeper = grpc::Minesweeper::new(journal, context.pool());
    Ok(service.with(MinesweeperServiceServer::new(minesweeper)))
}
