//! Pins that were possible when they were made, and no longer are.
//!
//! The planner keeps a pin whatever it clashes with. But hours, lengths, absences and entrants can
//! all change afterwards, and the organiser has been told of no such clash.

use crate::rules::planner::{Booking, Job, Minutes, Problem, State, Window};

/// Frees the pinned jobs that clash and `can_give_way`. Of two pins that clash, the later goes.
pub(super) fn release_impossible(problem: &mut Problem, can_give_way: impl Fn(usize) -> bool) {
    let (mut firm, mut pins) = (Vec::new(), Vec::new());
    for (index, job) in problem.jobs.iter().enumerate() {
        match job.state {
            // The planner itself finds a new time for a pin that has passed.
            State::Pinned(at) if at.start < problem.now => {}
            State::Pinned(at) if can_give_way(index) => pins.push((index, at)),
            State::Pinned(at) | State::Playing(at) => firm.push((index, at)),
            _ => {}
        }
    }
    pins.sort_by_key(|(_, at)| at.start);
    for (index, at) in pins {
        let job = &problem.jobs[index];
        let is_clear = |&(other, its): &(usize, Booking)| {
            !clash(problem.rest, (job, at), (&problem.jobs[other], its))
        };
        if is_available(problem, job, at) && firm.iter().all(is_clear) {
            firm.push((index, at));
        } else {
            problem.jobs[index].state = State::Free;
        }
    }
}

/// Whether it is in the hours, and the court and everyone who could be in it are available.
fn is_available(problem: &Problem, job: &Job, at: Booking) -> bool {
    let end = at.start + job.length;
    let holds = |hours: &Window| hours.start <= at.start && end <= hours.end;
    let people = job
        .people
        .iter()
        .flat_map(|&person| &problem.people[person]);
    let mut absences = people.chain(&problem.courts[at.court].closed);
    (problem.hours.is_empty() || problem.hours.iter().any(holds))
        && absences.all(|away| away.end <= at.start || end <= away.start)
}

fn clash(rest: Minutes, (one, here): (&Job, Booking), (other, there): (&Job, Booking)) -> bool {
    let are_within = |gap: Minutes| {
        here.start < there.start + other.length + gap && there.start < here.start + one.length + gap
    };
    let may_share = || {
        (one.bracket.is_none() || one.bracket != other.bracket)
            && one
                .people
                .iter()
                .any(|it| other.people.binary_search(it).is_ok())
    };
    (here.court == there.court && are_within(0)) || (are_within(rest) && may_share())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::planner::Court;

    fn pinned(court: usize, start: Minutes, person: usize) -> Job {
        Job {
            length: 60,
            people: vec![person],
            state: State::Pinned(Booking { court, start }),
            ..Job::default()
        }
    }

    /// Whether the second job keeps its pin at minute 100, with 15 minutes of rest. The first cannot
    /// give way, and person 2 is away until minute 100 and from 400 to 500.
    fn is_kept(jobs: [Job; 2]) -> bool {
        let away = [(0, 100), (400, 500)].map(|(start, end)| Window { start, end });
        let mut problem = Problem {
            now: 100,
            rest: 15,
            courts: vec![Court::default(); 2],
            people: vec![vec![], vec![], away.into()],
            jobs: jobs.to_vec(),
            ..Problem::default()
        };
        release_impossible(&mut problem, |job| job == 1);
        assert_eq!(problem.jobs[0], jobs[0]);
        problem.jobs[1] == jobs[1]
    }

    #[test]
    fn a_pin_gives_way_to_a_firm_job_on_its_court_or_with_its_people() {
        for (court, person, free_until, free_from) in [(0, 1, 140, 260), (1, 0, 125, 275)] {
            let starts = [free_until, free_until + 1, free_from - 1, free_from];
            let kept =
                starts.map(|start| is_kept([pinned(0, 200, 0), pinned(court, start, person)]));
            assert_eq!(kept, [true, false, false, true], "court {court}");
        }
        assert!(is_kept([pinned(0, 200, 0), pinned(1, 200, 1)]));
    }

    #[test]
    fn jobs_of_one_bracket_may_list_the_same_people() {
        for (other, kept) in [(0, true), (1, false)] {
            let mut jobs = [pinned(0, 200, 0), pinned(1, 200, 0)];
            (jobs[0].bracket, jobs[1].bracket) = (Some(0), Some(other));
            assert_eq!(is_kept(jobs), kept);
        }
    }

    #[test]
    fn a_pin_gives_way_to_an_absence_unless_its_time_has_passed() {
        for (start, kept) in [
            (99, true),
            (100, true),
            (340, true),
            (341, false),
            (500, true),
        ] {
            assert_eq!(
                is_kept([pinned(0, 900, 0), pinned(1, start, 2)]),
                kept,
                "{start}"
            );
        }
        assert!(!is_kept([pinned(0, 100, 0), pinned(0, 100, 1)]));
    }
}
