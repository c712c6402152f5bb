use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

const SERVE: [f64; 2] = [0.68, 0.61];

fn with_chances(format: &str, serve: [f64; 2]) -> Match {
    let serve_chances = ServeChances::new(serve).unwrap();
    Match::new(Setup {
        serve_chances,
        ..setup(format, &["Alice", "Bob"])
    })
}

/// Side 1's chance of the next point.
fn point_chance(score: &Score, format: &Format) -> f64 {
    match score.server(format).side {
        Side::One => SERVE[0],
        Side::Two => 1.0 - SERVE[1],
    }
}

#[test]
fn one_game_has_the_chance_of_its_closed_form() {
    let (p, q) = (0.6_f64, 0.4_f64);
    let hold = p.powi(4) * (1.0 + 4.0 * q + 10.0 * q * q)
        + 20.0 * (p * q).powi(3) * p * p / (1.0 - 2.0 * p * q);
    assert!((singles("game").win_chance() - hold).abs() < 1e-12);
    assert!((singles("best-of-5").win_chance() - 0.5).abs() < 1e-12);
}

/// Only the true chance is, at every score, the mean of the chances after the next point.
#[test]
fn the_chance_is_the_mean_of_the_chances_a_point_later() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for format in FORMATS.repeat(4) {
        let mut played = with_chances(format, SERVE);
        while !played.is_over() {
            let [won, lost] = Side::BOTH.map(|side| {
                played.run(point(side)).unwrap();
                let chance = played.win_chance();
                played.run(Command::Undo).unwrap();
                chance
            });
            let next = point_chance(played.score(), played.format());
            let error = played.win_chance() - (next * won + (1.0 - next) * lost);
            assert!(
                error.abs() < 1e-12,
                "{format} at {} {}",
                played.score(),
                played.call()
            );
            played
                .run(point(if rng.random() { Side::One } else { Side::Two }))
                .unwrap();
        }
    }
}

#[test]
fn the_chance_agrees_with_simulation() {
    const MATCHES: u32 = 1500;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for code in FORMATS {
        let start = with_chances(code, SERVE).play("2");
        let format = start.format();
        let mut wins = 0;
        for _ in 0..MATCHES {
            let mut score = *start.score();
            while score.outcome().is_none() {
                let won = rng.random::<f64>() < point_chance(&score, format);
                score.point(format, if won { Side::One } else { Side::Two });
            }
            wins += u32::from(score.outcome().unwrap().winner == Side::One);
        }
        let (exact, seen) = (start.win_chance(), f64::from(wins) / f64::from(MATCHES));
        let standard_error = (exact * (1.0 - exact) / f64::from(MATCHES)).sqrt();
        assert!(
            (exact - seen).abs() < 3.5 * standard_error,
            "{code}: {exact} but {seen}"
        );
    }
}

#[test]
fn the_longest_formats_have_a_chance_at_the_most_extreme_rates() {
    for format in ["SET5-S:99/TB99@99-F:99-G:TN99D", "SET5-S:TB99"] {
        for (serve, expected) in [
            ([0.99, 0.99], 0.5),
            ([0.01, 0.01], 0.5),
            ([0.99, 0.01], 1.0),
            ([0.01, 0.99], 0.0),
        ] {
            let chance = with_chances(format, serve).win_chance();
            assert!(
                (chance - expected).abs() < 1e-6,
                "{format} {serve:?}: {chance}"
            );
        }
    }
    for bad in [0.0, 1.0, -0.5, f64::NAN] {
        assert_eq!(ServeChances::new([0.5, bad]), None);
    }
}
