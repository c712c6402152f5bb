//! The planner on whole club tournaments.

use std::{collections::BTreeMap, env, fs, path::Path};

use serde_json::{Value, from_value};

use super::{checker, *};

/// Adds a knockout in the standard seeding, whose entrants are lists of people.
fn add_knockout(problem: &mut Problem, length: Minutes, entrants: &[Vec<usize>]) {
    let mut lines = vec![0];
    while lines.len() < entrants.len() {
        let last = 2 * lines.len() - 1;
        lines = lines
            .into_iter()
            .flat_map(|seed| [seed, last - seed])
            .collect();
    }
    // Each line holds the people who could be on it, and the job that decides which of them is.
    let line = |seed: usize| (entrants.get(seed).cloned().unwrap_or_default(), None);
    let mut round: Vec<(Vec<usize>, Option<usize>)> = lines.into_iter().map(line).collect();
    let bracket = Some(problem.jobs.len());
    while round.len() > 1 {
        let winners = round
            .as_chunks()
            .0
            .iter()
            .map(|[(one, from_one), (other, from_other)]| {
                let people = [one.as_slice(), other].concat();
                if other.is_empty() {
                    return (people, None);
                }
                let feeders = from_one.iter().chain(from_other).copied().collect();
                problem.jobs.push(Job {
                    feeders,
                    bracket,
                    ..job(length, &people)
                });
                (people, Some(problem.jobs.len() - 1))
            });
        round = winners.collect();
    }
}

fn add_round_robin(problem: &mut Problem, length: Minutes, entrants: &[Vec<usize>]) {
    for (index, one) in entrants.iter().enumerate() {
        let matches = entrants[..index]
            .iter()
            .map(|other| job(length, &[one.as_slice(), other].concat()));
        problem.jobs.extend(matches);
    }
}

fn from_corpus(case: &Value) -> Problem {
    let number = |value: &Value| value.as_u64().unwrap() as Minutes;
    let mut problem = Problem {
        rest: number(&case["rest_minutes"]),
        ..on_courts(number(&case["courts"]) as usize, [])
    };
    let mut people = BTreeMap::new();
    for event in case["events"].as_array().unwrap() {
        let mut person = |name| {
            let next = people.len();
            *people.entry(name).or_insert(next)
        };
        let entrants: Vec<Vec<String>> = from_value(event["entrants"].clone()).unwrap();
        let entrants: Vec<Vec<_>> = entrants
            .into_iter()
            .map(|names| names.into_iter().map(&mut person).collect())
            .collect();
        let add = if event["format"] == "round_robin" {
            add_round_robin
        } else {
            add_knockout
        };
        add(&mut problem, number(&event["match_minutes"]), &entrants);
    }
    problem.people = vec![Vec::new(); people.len()];
    for (name, &person) in &people {
        let late = case["not_before"]
            .get(name)
            .map(|minutes| window(0, number(minutes)));
        problem.people[person].extend(late);
    }
    problem
}

/// Two singles and a mixed doubles on four courts, over two days of nine hours.
fn weekend() -> Problem {
    let mut problem = Problem {
        rest: 30,
        hours: vec![window(540, 1080), window(1980, 2520)],
        people: vec![Vec::new(); 34],
        ..on_courts(4, [])
    };
    let singles =
        |people: std::ops::Range<usize>| people.map(|person| vec![person]).collect::<Vec<_>>();
    let pairs: Vec<_> = (0..9).map(|pair| vec![2 * pair + 3, 33 - pair]).collect();
    add_knockout(&mut problem, 75, &singles(0..23));
    add_knockout(&mut problem, 75, &singles(23..34));
    add_knockout(&mut problem, 60, &pairs);
    problem
}

#[test]
fn a_weekend_fits_and_its_plan_never_changes() {
    let problem = weekend();
    let plan = plan(&problem, EFFORT, &|| false);
    assert_eq!(checker::faults(&problem, &plan), [""; 0]);
    let places = plan.bookings.iter().map(|booking| booking.unwrap());
    let digest = places.fold(0_u32, |sum, at| {
        sum.wrapping_mul(31)
            .wrapping_add(at.start * 4 + at.court as u32)
    });
    assert_eq!((plan.end, digest), (2415, 933_566_249));
}

#[test]
#[ignore = "needs the folder of known answers, in UMPIRE_CORPUS"]
fn corpus_plans_are_nearly_the_shortest_known() {
    let folder = env::var("UMPIRE_CORPUS").expect("UMPIRE_CORPUS names the folder");
    let cases = fs::read_to_string(Path::new(&folder).join("order-of-play.jsonl")).unwrap();
    let ratios = cases.lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let problem = from_corpus(&case);
        let plan = plan(&problem, EFFORT, &|| false);
        assert_eq!(checker::faults(&problem, &plan), [""; 0]);
        assert!(plan.bookings.iter().all(Result::is_ok));
        assert!(u64::from(plan.end) >= case["lower_bound_minutes"].as_u64().unwrap());
        f64::from(plan.end) / case["best_minutes"].as_f64().unwrap()
    });
    let ratios: Vec<_> = ratios.collect();
    assert_eq!(ratios.len(), 12);
    assert!(ratios.iter().sum::<f64>() / 12.0 <= 1.015, "{ratios:?}");
    assert!(ratios.iter().all(|&ratio| ratio <= 1.05), "{ratios:?}");
}
