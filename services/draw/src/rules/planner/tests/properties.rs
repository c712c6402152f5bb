//! What holds of the plans of random problems.

use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};

use super::{checker, *};

const PEOPLE: usize = 12;
const COURTS: usize = 4;
const FEW_STEPS: u64 = 20_000;

fn windows(longest: Minutes) -> impl Strategy<Value = Vec<Window>> {
    let one = (0..500_u32, 0..longest).prop_map(|(start, length)| window(start, start + length));
    prop_oneof![Just(Vec::new()), vec(one, 1..4)]
}

fn bookings() -> impl Strategy<Value = Booking> {
    (0..COURTS, 0..400_u32).prop_map(|(court, start)| at(court, start))
}

prop_compose! {
    /// A job, and its feeders as choices among the jobs that follow it in the list.
    fn jobs()(
        length in 1..70_u32,
        people in vec(0..PEOPLE, 0..4),
        feeders in vec(any::<Index>(), 0..3),
        bracket in option::of(0..2_usize),
        not_before in prop_oneof![4 => Just(0), 1 => 0..300_u32],
        state in prop_oneof![
            20 => Just(State::Free),
            2 => bookings().prop_map(State::Pinned),
            2 => bookings().prop_map(|far| State::Playing(at(far.court, far.start / 8))),
        ],
        planned in option::of(bookings()),
    ) -> (Job, Vec<Index>) {
        (Job { bracket, not_before, state, planned, ..job(length, &people) }, feeders)
    }
}

prop_compose! {
    fn problems()(
        now in 0..100_u32,
        rest in prop_oneof![Just(0), 0..30_u32],
        hours in windows(600),
        closed in vec(windows(100), COURTS),
        people in vec(windows(60), PEOPLE),
        jobs in vec(jobs(), 0..24),
    ) -> Problem {
        let count = jobs.len();
        let jobs = jobs.into_iter().enumerate().map(|(index, (job, feeders))| {
            let feeders = feeders.iter().map(|choice| choice.index(count));
            Job { feeders: feeders.filter(|&feeder| feeder > index).collect(), ..job }
        });
        let courts = closed.into_iter().map(|closed| Court { closed }).collect();
        Problem { now, rest, hours, courts, people, jobs: jobs.collect() }
    }
}

fn unpinned(mut problem: Problem) -> Problem {
    problem
        .jobs
        .iter_mut()
        .filter(|job| matches!(job.state, State::Pinned(_)))
        .for_each(|job| job.state = State::Free);
    problem
}

fn cost(plan: &Plan) -> (usize, Minutes) {
    (
        plan.bookings
            .iter()
            .filter(|booking| booking.is_err())
            .count(),
        plan.end,
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_plan_keeps_every_constraint(problem in problems()) {
        for plan in [plan(&problem, FEW_STEPS, &|| false), plan(&problem, u64::MAX, &|| true), retime(&problem)] {
            prop_assert_eq!(checker::faults(&problem, &plan), [""; 0]);
        }
    }

    #[test]
    fn more_effort_never_gives_a_worse_plan(problem in problems().prop_map(unpinned)) {
        let (little, more) = (plan(&problem, 0, &|| false), plan(&problem, FEW_STEPS, &|| false));
        prop_assert!(cost(&more) <= cost(&little));
    }

    #[test]
    fn a_job_has_no_room_only_if_it_fits_nowhere(problem in problems().prop_map(unpinned)) {
        let plan = retime(&problem);
        for job in (0..problem.jobs.len()).filter(|&job| plan.bookings[job] == Err(Unplaced::NoRoom)) {
            for place in (0..COURTS).flat_map(|court| (0..1100).step_by(7).map(move |start| at(court, start))) {
                prop_assert!(checker::obstacle(&problem, &plan, job, place).is_some(), "{} fits {:?}", job, place);
            }
        }
    }

    #[test]
    fn retiming_moves_nothing_if_nothing_has_happened(problem in problems().prop_map(unpinned)) {
        let plan = plan(&problem, FEW_STEPS, &|| false);
        prop_assert_eq!(retime(&following(&plan, problem)), plan);
    }

    #[test]
    fn a_place_has_clashes_exactly_if_it_breaks_a_constraint(problem in problems(), job: Index, place in bookings()) {
        prop_assume!(!problem.jobs.is_empty());
        let (plan, job) = (retime(&problem), job.index(problem.jobs.len()));
        let place = at(place.court, problem.now + place.start);
        let obstacle = checker::obstacle(&problem, &plan, job, place);
        prop_assert_eq!(clashes(&problem, &plan, job, place).is_empty(), obstacle.is_none());
    }
}
