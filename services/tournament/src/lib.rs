//! Simulated knockouts: teams, matches and winners.

mod grpc;
mod rules;
mod stored;
mod view;

use umpire_kit::{Context, Service, StartError};
use umpire_proto::tournament::v1::tournament_service_server::TournamentServiceServer;

/// Starts the tournament service.
pub async fn service(context: &Context) -> Result<Service, StartError> {
    let journal = context.journal().await?;
    let service = Service::default().needing(&journal);
    Ok(
        service.with(TournamentServiceServer::new(grpc::Tournaments::new(
            journal,
        ))),
    )
}
