//! The tennis rules alone, with no server: what a point costs, early and late in a match.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use umpire_kit::Name;
use umpire_tennis::rules::{
    CallStyle, Command, Labels, Lineup, Match, ServeChances, Setup, Side, Who,
};

use crate::frame::{Bench, Goal, Line};

/// Steps are timed over this many matches at once, since one step takes less than reading the clock.
const BATCH: usize = 64;
/// What "the same cost" allows for noise.
const SAME_COST: Goal = Goal::AtMost(1.2);

pub(crate) async fn run(bench: &Bench) -> Result<Vec<Line>> {
    let rounds = bench.size(50_000, 10);
    let [[late_point, late_undo], [first_point, first_undo]] = bench
        .alternate([1000, 0], async |&played| point_and_undo(played, rounds))
        .await?;
    let matches = bench.size(5000, 2);
    let [[scored], [with_chance]] = bench
        .alternate([false, true], async |&chance| {
            whole_matches(matches, chance)
        })
        .await?;
    Ok(vec![
        Line::new("Tennis rules: a point after 1,000 others", "ns", late_point)
            .beside("the first point", first_point)
            .must(SAME_COST),
        Line::new("Tennis rules: undoing that point", "ns", late_undo)
            .beside("undoing the first", first_undo)
            .must(SAME_COST),
        Line::new("Tennis rules: five-set matches", "points/s", scored),
        Line::new(
            "The same, with the chance of winning after each point",
            "points/s",
            with_chance,
        ),
    ])
}

/// Nanoseconds for a point and for its undo, after `played` points of an endless set.
fn point_and_undo(played: usize, rounds: u32) -> Result<[f64; 2]> {
    let (setup, points) = (setup("SET1-S:6")?, "11112222".repeat(played / 8));
    let matches = (0..BATCH).map(|_| Match::taken_over(setup.clone(), &points, 0));
    let mut matches = matches.collect::<Result<Vec<_>, _>>()?;
    let start = *matches[0].score();
    let mut times = [Duration::ZERO; 2];
    for _ in 0..rounds {
        for (command, time) in [point(Side::One), Command::Undo].iter().zip(&mut times) {
            let began = Instant::now();
            for game in &mut matches {
                carry_out(game, command.clone())?;
            }
            *time += began.elapsed();
        }
    }
    ensure!(
        matches.iter().all(|game| *game.score() == start),
        "an undo left another score"
    );
    Ok(times.map(|time| time.as_secs_f64() * 1e9 / f64::from(rounds) / BATCH as f64))
}

/// Points a second over matches of five tiebreak sets, whose games all go to deuce.
fn whole_matches(matches: u32, with_chance: bool) -> Result<[f64; 1]> {
    let six_all = "1212121112121222".repeat(6);
    let [won, lost] = ["11", "22"].map(|end| format!("{six_all}{}{end}", "12".repeat(8)));
    let script = format!("{won}{lost}{won}{lost}{won}");
    let sides: Vec<_> = script
        .chars()
        .map(|mark| if mark == '1' { Side::One } else { Side::Two })
        .collect();
    let setup = setup("grand-slam")?;

    let began = Instant::now();
    for _ in 0..matches {
        let mut game = Match::new(setup.clone());
        for &side in &sides {
            carry_out(&mut game, point(side))?;
            if with_chance {
                black_box(game.win_chance());
            }
        }
        let score = game.score().to_string();
        ensure!(
            score == "7-6(8) 6-7(8) 7-6(8) 6-7(8) 7-6(8)",
            "the match ended {score}"
        );
    }
    Ok([f64::from(matches) * sides.len() as f64 / began.elapsed().as_secs_f64()])
}

fn carry_out(game: &mut Match, command: Command) -> Result<()> {
    let event = game
        .decide(black_box(command))?
        .context("a command changed nothing")?;
    Ok(game.apply(event, 0)?)
}

fn point(side: Side) -> Command {
    Command::Point(Who::Side(side), None)
}

fn setup(format: &str) -> Result<Setup> {
    let lineup = Lineup::new(vec![Name::new("Alice")?, Name::new("Bob")?])?;
    Ok(Setup {
        labels: Labels {
            lineup,
            title: None,
            court: None,
        },
        format: format.parse()?,
        call_style: CallStyle::Long,
        first_server: Side::One,
        serve_chances: ServeChances::default(),
        draw_id: None,
    })
}
