//! Real tournaments: events, named entrants, results, courts and an order of play.
//!
//! `rules` decides, `stored` keeps a draw in the journal, `view` shows it to each viewer, and `grpc`
//! serves the public and the coordinator. `entrants` reads the files that draws are made from.

pub mod export;

mod entrants;
mod grpc;
mod rules;
mod stored;
mod view;

use umpire_kit::{Context, Service, StartError};
use umpire_proto::draw::{
    internal::v1::tennis_draw_service_server::TennisDrawServiceServer,
    v1::draw_service_server::DrawServiceServer,
};

/// Starts the draw service.
pub async fn service(context: &Context) -> Result<Service, StartError> {
    let journal = context.journal().await?;
    let public = DrawServiceServer::new(grpc::Draws::new(journal.clone(), context.pool()));
    let internal =
        TennisDrawServiceServer::new(grpc::TennisDraws::new(journal.clone(), context.retention()));
    let service = Service::default().needing(&journal).with(public);
    Ok(service.with_internal(internal, context))
}
