//! How long a hint takes, and how often following hints wins.

use std::{env, fs, num::NonZero, path::PathBuf, thread, time::Instant};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use umpire_minesweeper::rules::{FirstMove, Layout, Position, Preset, Session, Setup, Size, hint};

use super::{autoplay, reveal};
use crate::frame::{Bench, Figure, Goal, Line};

#[derive(Deserialize)]
struct Case {
    layout: Vec<String>,
    reveals: Vec<(u32, u32)>,
    probabilities: Vec<Vec<Option<f64>>>,
}

/// Times whole hints: the chances, and the proof or the search for the best guess.
pub(super) async fn on_the_corpus(bench: &Bench) -> Result<[Line; 2]> {
    let folder =
        env::var_os("UMPIRE_CORPUS").map_or_else(|| "../shared/corpus".into(), PathBuf::from);
    let text = fs::read_to_string(folder.join("minesweeper-positions.jsonl"))
        .context("set UMPIRE_CORPUS to the folder of minesweeper-positions.jsonl")?;
    let cases: Vec<Case> = text
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?;

    let [[median, worst]] = bench
        .alternate([()], async |()| {
            let times = cases.iter().map(milliseconds).collect::<Result<Vec<_>>>()?;
            let worst = times.iter().copied().fold(0.0, f64::max);
            Ok([Figure::of(times).median, worst])
        })
        .await?;
    let line = |which, figure| {
        Line::new(
            format!("Hint, {which} of {} positions", cases.len()),
            "ms",
            figure,
        )
    };
    Ok([line("median", median), line("worst", worst)])
}

fn milliseconds(case: &Case) -> Result<f64> {
    let mut session = Session::on(Layout::parse(&case.layout)?);
    case.reveals
        .iter()
        .for_each(|&(x, y)| reveal(&mut session, Position { x, y }));

    let start = Instant::now();
    let hint = hint(
        session.view(),
        session.view().setup().size().whole(),
        &|| false,
    )?;
    let time = start.elapsed();

    let mut pairs = hint.probabilities.iter().zip(case.probabilities.concat());
    let agrees = pairs.all(|(ours, theirs)| (ours - theirs.unwrap_or(0.0)).abs() < 1e-9);
    ensure!(hint.exact && agrees, "wrong chances for {:?}", case.layout);
    Ok(time.as_secs_f64() * 1e3)
}

/// Seeds decide every game, so one run gives the figure.
pub(super) fn win_rate(bench: &Bench) -> Result<Line> {
    let games: u32 = bench.size(10_000, 20);
    let (width, height, mines) = Preset::Expert.board();
    let setup = Setup::new(Size::new(width, height)?, mines, FirstMove::Safe)?;
    let wins_of = |seed: u32| -> Result<u32> {
        let (mut session, corner) = (Session::new(setup), Position { x: 0, y: 0 });
        session.lay(setup.lay(seed.into(), corner, &|| false)?);
        Ok(autoplay(session, corner)?.0.into())
    };

    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let wins = thread::scope(|scope| {
        let share = |first| {
            move || {
                (first as u32..games)
                    .step_by(threads)
                    .map(wins_of)
                    .sum::<Result<u32>>()
            }
        };
        let players: Vec<_> = (0..threads)
            .map(|first| scope.spawn(share(first)))
            .collect();
        let results = players
            .into_iter()
            .map(|player| player.join().map_err(|_| anyhow!("the solver panicked"))?);
        results.sum::<Result<u32>>()
    })?;

    let work = format!("Expert games won, of {games} with a safe start in a corner");
    let line = Line::new(work, "%", 100.0 * f64::from(wins) / f64::from(games));
    Ok(line.must(Goal::AtLeast(38.0)).aim(Goal::AtLeast(41.0)))
}
