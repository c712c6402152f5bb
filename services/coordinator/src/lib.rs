//! Drives other services as fast as their dependencies allow.

pub mod knockout;

mod reconciler;
mod venue;

use umpire_kit::{Context, Service, net::Upstream};
use umpire_proto::coordinator::v1::{
    coordinator_service_server::CoordinatorServiceServer, venue_service_server::VenueServiceServer,
};

/// The services that the coordinator calls. Any may be [absent](Upstream::absent).
#[derive(Clone, Debug)]
pub struct Upstreams {
    /// For RunKnockout.
    pub tournament: Upstream,
    /// For draws that are scored as tennis. It carries the internal key.
    pub tennis: Upstream,
    /// For draws that are scored as tennis. It carries the internal key.
    pub draw: Upstream,
}

/// Starts the coordinator, which reconciles tennis draws from now until shutdown.
pub fn service(context: &Context, upstreams: Upstreams) -> Service {
    let Upstreams {
        tournament,
        tennis,
        draw,
    } = upstreams;
    if draw.is_configured() && tennis.is_configured() {
        let reconciler = reconciler::Reconciler::new(draw.clone(), tennis.clone());
        tokio::spawn(reconciler.run_until(context.shutdown()));
    }
    let knockouts = knockout::Knockouts::new(tournament);
    let venues = venue::Venues::new(draw, tennis, context.shutdown());
    Service::default()
        .with(CoordinatorServiceServer::new(knockouts))
        .with(VenueServiceServer::new(venues))
}
