//! The planner on small problems whose plans can be worked out by hand.

mod checker;
mod clubs;
mod properties;

use super::*;

const STEPS: u64 = 200_000;

fn job(length: Minutes, people: &[usize]) -> Job {
    Job {
        length,
        people: people.to_vec(),
        ..Job::default()
    }
}

fn after(feeders: &[usize], job: Job) -> Job {
    Job {
        feeders: feeders.to_vec(),
        ..job
    }
}

fn being(state: State, job: Job) -> Job {
    Job { state, ..job }
}

fn at(court: usize, start: Minutes) -> Booking {
    Booking { court, start }
}

fn window(start: Minutes, end: Minutes) -> Window {
    Window { start, end }
}

fn on_courts(courts: usize, jobs: impl Into<Vec<Job>>) -> Problem {
    Problem {
        courts: vec![Court::default(); courts],
        people: vec![Vec::new(); 8],
        jobs: jobs.into(),
        ..Problem::default()
    }
}

/// The problem as it is once this plan has been stored.
fn following(plan: &Plan, mut problem: Problem) -> Problem {
    for (job, booking) in problem.jobs.iter_mut().zip(&plan.bookings) {
        job.planned = booking.ok();
    }
    problem
}

#[track_caller]
fn check(problem: &Problem, starts: &[Result<Minutes, Unplaced>]) -> Plan {
    let plan = plan(problem, STEPS, &|| false);
    assert_eq!(checker::faults(problem, &plan), [""; 0]);
    let found: Vec<_> = plan
        .bookings
        .iter()
        .map(|booking| booking.map(|at| at.start))
        .collect();
    assert_eq!(found, starts);
    plan
}

#[test]
fn a_final_and_the_match_for_third_place_may_be_played_together() {
    let knockout = |bracket| {
        let last = after(&[0, 1], job(60, &[0, 1, 2, 3]));
        let jobs = [job(60, &[0, 1]), job(60, &[2, 3]), last.clone(), last];
        Problem {
            rest: 15,
            ..on_courts(2, jobs.map(|job| Job { bracket, ..job }))
        }
    };
    check(&knockout(Some(0)), &[Ok(0), Ok(0), Ok(75), Ok(75)]);
    check(&knockout(None), &[Ok(0), Ok(0), Ok(75), Ok(150)]);
}

#[test]
fn the_search_finds_what_longest_first_misses() {
    let problem = on_courts(2, [30, 30, 20, 20, 20].map(|length| job(length, &[])));
    assert_eq!(plan(&problem, 0, &|| false).end, 70);
    assert_eq!(plan(&problem, u64::MAX, &|| true).end, 70);
    assert_eq!(plan(&problem, STEPS, &|| false).end, 60);
}

#[test]
fn what_does_not_fit_is_reported_with_its_reason() {
    let jobs = [
        job(90, &[0]),
        after(&[0], job(60, &[0])),
        after(&[1], job(60, &[0])),
        after(&[2], job(10, &[0])),
    ];
    let problem = Problem {
        hours: vec![window(1440, 1540), window(0, 120)],
        ..on_courts(1, jobs)
    };
    use Unplaced::*;
    let plan = check(&problem, &[Ok(0), Ok(1440), Err(NoRoom), Err(Feeder)]);
    assert_eq!(plan.end, 1500);
    check(&on_courts(0, [job(60, &[])]), &[Err(NoRoom)]);
    check(
        &Problem {
            now: Minutes::MAX - 5,
            ..on_courts(1, [job(60, &[])])
        },
        &[Err(NoRoom)],
    );
    check(&Problem::default(), &[]);
}

#[test]
fn the_feeder_of_a_pin_goes_before_a_longer_job() {
    let pinned = being(State::Pinned(at(0, 30)), after(&[1], job(30, &[])));
    let problem = on_courts(1, [job(25, &[]), job(20, &[]), pinned]);
    check(&problem, &[Ok(60), Ok(0), Ok(30)]);
}

#[test]
fn a_pin_that_cannot_keep_its_time_keeps_its_court() {
    let playing = |court| being(State::Playing(at(court, 0)), job(65, &[]));
    let pinned = |feeders| being(State::Pinned(at(1, 60)), after(feeders, job(60, &[])));
    for (now, jobs, start) in [
        (10, [playing(0), pinned(&[])], 60),
        (10, [playing(0), pinned(&[0])], 65),
        (10, [playing(1), pinned(&[])], 65),
        (62, [playing(0), pinned(&[])], 62),
    ] {
        let plan = check(
            &Problem {
                now,
                ..on_courts(3, jobs)
            },
            &[Ok(0), Ok(start)],
        );
        assert_eq!(plan.bookings[1], Ok(at(1, start)));
    }
}

#[test]
fn a_pin_that_can_just_keep_its_time_keeps_it_over_a_clash() {
    let pinned = |feeders| being(State::Pinned(at(1, 60)), after(feeders, job(60, &[0])));
    let playing = being(State::Playing(at(0, 0)), job(60, &[]));
    for (now, pinned) in [(60, pinned(&[])), (10, pinned(&[0]))] {
        let mut problem = on_courts(2, [playing.clone(), pinned]);
        (problem.now, problem.people[0]) = (now, vec![window(60, 90)]);
        assert_eq!(retime(&problem).bookings[1], Ok(at(1, 60)), "at {now}");
    }
}

#[test]
fn a_new_plan_keeps_a_jobs_court_unless_another_is_free_sooner() {
    let planned = Job {
        planned: Some(at(1, 60)),
        ..job(60, &[])
    };
    let mut problem = on_courts(3, [planned]);
    assert_eq!(check(&problem, &[Ok(0)]).bookings, [Ok(at(1, 0))]);
    problem.courts[1].closed = vec![window(0, 5)];
    assert_eq!(check(&problem, &[Ok(0)]).bookings, [Ok(at(0, 0))]);
}

#[test]
fn with_time_running_backwards_pins_and_absences_stay_where_they_are() {
    let pinned = being(State::Pinned(at(0, 300)), job(40, &[]));
    let mut problem = on_courts(1, [pinned, job(60, &[0])]);
    problem.people[0] = vec![window(150, 280)];
    let mirror = Model::new(&problem, Courts::Pooled, &[]).mirrored();
    let mut pass = Pass::new(&mirror);
    pass.only(0..2, -350);
    let ends = pass.slots.iter().map(|slot| -slot.unwrap().start);
    assert_eq!(Vec::from_iter(ends), [340, 150]);
}

#[test]
fn retiming_keeps_the_order_and_the_promises() {
    let planned = |court, start, job| Job {
        planned: Some(at(court, start)),
        ..job
    };
    let jobs = [
        job(10, &[]),
        planned(
            0,
            300,
            Job {
                not_before: 300,
                ..job(60, &[])
            },
        ),
        planned(0, 120, job(90, &[])),
        planned(0, 60, job(20, &[])),
        being(State::Playing(at(0, 0)), job(75, &[])),
    ];
    let retimed = retime(&Problem {
        now: 70,
        ..on_courts(1, jobs)
    });
    assert_eq!(
        retimed.bookings,
        [185, 300, 95, 75, 0].map(|start| Ok(at(0, start)))
    );
}

#[test]
fn retiming_changes_a_court_only_to_save_ten_minutes() {
    for (overrun, next) in [(0, at(0, 60)), (9, at(0, 69)), (10, at(1, 60))] {
        let jobs = [
            being(State::Playing(at(0, 0)), job(60 + overrun, &[])),
            being(State::Playing(at(1, 0)), job(60, &[])),
            Job {
                planned: Some(at(0, 60)),
                ..job(60, &[])
            },
        ];
        assert_eq!(retime(&on_courts(2, jobs)).bookings[2], Ok(next));
    }
}

#[test]
fn each_kind_of_clash_is_named() {
    let jobs = [
        job(60, &[0, 1]),
        being(State::Pinned(at(1, 200)), job(60, &[2, 3])),
        Job {
            not_before: 30,
            ..after(&[0], job(60, &[0, 1, 2]))
        },
    ];
    let mut problem = Problem {
        rest: 10,
        hours: vec![window(0, 600)],
        ..on_courts(2, jobs)
    };
    problem.people[1] = vec![window(400, 410)];
    problem.courts[1].closed = vec![window(480, 500)];
    let plan = check(&problem, &[Ok(0), Ok(200), Ok(70)]);
    let with = |job, person| Clash::Job { job, person };
    for (place, expected) in [
        (at(0, 70), vec![]),
        (at(0, 69), vec![Clash::Feeder(0)]),
        (
            at(0, 29),
            vec![Clash::Feeder(0), with(0, None), Clash::NotBefore],
        ),
        (at(1, 30), vec![Clash::Feeder(0)]),
        (at(0, 130), vec![]),
        (at(0, 131), vec![with(1, Some(2))]),
        (at(0, 269), vec![with(1, Some(2))]),
        (at(1, 259), vec![with(1, Some(2)), with(1, None)]),
        (at(1, 270), vec![]),
        (at(0, 341), vec![Clash::Unavailable(1)]),
        (at(1, 421), vec![Clash::CourtClosed]),
        (at(0, 541), vec![Clash::OutsideHours]),
    ] {
        assert_eq!(clashes(&problem, &plan, 2, place), expected, "{place:?}");
    }
}
