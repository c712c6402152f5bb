//! No-guess boards per CPU-second, beside Simon Tatham's Mines and ms_toollib.

use std::{hint::black_box, path::Path, process, time::Duration};

use anyhow::{Result, ensure};
use tokio::process::Command;
use umpire_minesweeper::rules::{FirstMove, Position, Session, Setup, Size};

use super::autoplay;
use crate::frame::{Bench, Goal, Line, peers, usage};

/// Width, height and mines, and as many boards as a peer makes in about a second.
const BOARDS: [(u32, u32, u32, u32); 5] = [
    (9, 9, 10, 5_000),
    (16, 16, 40, 1_000),
    (30, 16, 99, 200),
    (30, 16, 170, 40),
    (100, 100, 2_000, 5),
];

/// Umpire makes this many times the boards, so that its time is well above the clock's tick.
const MORE: u32 = 30;

enum Maker {
    Umpire,
    Mines,
    Toollib,
}

pub(super) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    peers::debian(&["sgt-puzzles"]).await?;
    let python = peers::pypi(&["ms_toollib==1.5.20"]).await?;
    let mut lines = Vec::new();
    for (width, height, mines, boards) in BOARDS {
        let setup = Setup::new(Size::new(width, height)?, mines, FirstMove::NoGuess)?;
        let boards = bench.size(boards, boards.div_ceil(20));
        check(setup, boards.div_ceil(5))?;

        let makers = [Maker::Umpire, Maker::Mines, Maker::Toollib];
        let [[ours], [sgt], [toollib]] = bench
            .alternate(makers, async |maker| {
                Ok([match maker {
                    Maker::Umpire => umpire(setup, boards * MORE).await?,
                    Maker::Mines => sgt_mines(setup, boards).await?,
                    Maker::Toollib => ms_toollib(&python, setup, bench.size(0.4, 0.05)).await?,
                }])
            })
            .await?;

        let mut peers = [("sgt-mines", sgt), ("ms_toollib", toollib)];
        peers.sort_by(|a, b| b.1.median.total_cmp(&a.1.median));
        let [(better, figure), (other, slower)] = peers;
        let work =
            format!("No-guess boards, {width} x {height} with {mines} mines ({other}: {slower})");
        let line = Line::new(work, "boards/CPU-s", ours).beside(better, figure);
        lines.push(line.must(Goal::AtLeast(3.0)).aim(Goal::AtLeast(10.0)));
    }
    Ok(lines)
}

/// The first cell of each board moves about, as it does in Mines.
fn first_cell(setup: Setup, board: u32) -> Position {
    let size = setup.size();
    let index = (u64::from(board) * 7_919 + 3_571) % u64::from(size.count());
    Position {
        x: index as u32 % size.width(),
        y: index as u32 / size.width(),
    }
}

/// Plays the first of the boards that will be timed, by hints alone. That is slower than making them.
fn check(setup: Setup, boards: u32) -> Result<()> {
    for board in 0..boards {
        let (mut session, first) = (Session::new(setup), first_cell(setup, board));
        session.lay(setup.lay(board.into(), first, &|| false)?);
        ensure!(
            autoplay(session, first)? == (true, 0),
            "board {board} of {setup:?} needs a guess"
        );
    }
    Ok(())
}

async fn umpire(setup: Setup, boards: u32) -> Result<f64> {
    per_cpu_second(boards, async {
        for board in 0..boards {
            black_box(setup.lay(board.into(), first_cell(setup, board), &|| false)?);
        }
        Ok(())
    })
    .await
}

async fn sgt_mines(setup: Setup, boards: u32) -> Result<f64> {
    let game = format!(
        "{}x{}n{}",
        setup.size().width(),
        setup.size().height(),
        setup.mines()
    );
    let mut command = Command::new("/usr/games/sgt-mines");
    command.args(["--generate", &boards.to_string(), &game]);
    per_cpu_second(boards, async {
        let made = peers::output(&mut command).await?.lines().count();
        ensure!(
            made == boards as usize,
            "sgt-mines made {made} of {boards} boards"
        );
        Ok(())
    })
    .await
}

async fn ms_toollib(python: &Path, setup: Setup, seconds: f64) -> Result<f64> {
    let board = [setup.size().width(), setup.size().height(), setup.mines()];
    let mut command = Command::new(python);
    command.args(["-c", include_str!("toollib.py")]);
    command
        .args(board.map(|number| number.to_string()))
        .arg(seconds.to_string());
    Ok(peers::output(&mut command).await?.trim().parse()?)
}

async fn per_cpu_second(boards: u32, work: impl Future<Output = Result<()>>) -> Result<f64> {
    let before = usage::cpu(process::id())?;
    work.await?;
    let spent = usage::cpu(process::id())? - before;
    Ok(f64::from(boards) / spent.max(Duration::from_millis(1)).as_secs_f64())
}
