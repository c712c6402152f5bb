//! How long a server takes to start.

use std::time::Instant;

use anyhow::Result;

use crate::frame::{Bench, Line};

pub(crate) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    let [[start]] = bench
        .alternate([()], async |()| {
            let began = Instant::now();
            let _server = bench.serve(&[]).await?;
            Ok([began.elapsed().as_secs_f64() * 1e3])
        })
        .await?;
    Ok(vec![Line::new("Start-up", "ms", start)])
}
