//! Knockouts: RunKnockout, the classic routes and `umpire knockout`.

mod classic_routes;
mod command;
mod foreign_server;
mod rpc;
