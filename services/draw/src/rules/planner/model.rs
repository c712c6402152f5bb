//! A problem in the form that a pass reads: calendars that already hold all that cannot move.

use std::collections::BTreeSet;

use super::{
    Booking, Job, Problem, State,
    calendar::{self, Capacity, Diary, Time},
};

/// How much a job's planned court counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Courts {
    /// Any court that is free sooner is better.
    Pooled,
    /// People have read the plan, so a job keeps its court if it can. Each court is a pool.
    Kept,
}

pub(super) struct Model {
    pub(super) courts: Courts,
    pub(super) now: Time,
    pub(super) rest: Time,
    /// One for each job.
    pub(super) tasks: Vec<Task>,
    /// Only of the people who can get in a job's way.
    pub(super) diaries: Vec<Diary>,
    pub(super) pools: Vec<Pool>,
}

#[derive(Clone)]
pub(super) struct Task {
    pub(super) length: Time,
    pub(super) not_before: Time,
    pub(super) feeders: Vec<usize>,
    pub(super) diaries: Vec<usize>,
    pub(super) bracket: Option<usize>,
    pub(super) kind: Kind,
    /// The pool of its pinned or planned court.
    pub(super) pool: Option<usize>,
    pub(super) planned_start: Option<Time>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    AnyCourt,
    /// A pin that lost its time. It may use only its own pool, which holds only its court.
    OwnCourt,
    Pinned(Time),
    Playing(Time),
}

/// Courts that are open at the same times. A pass only counts how many of them are taken, because
/// naming one for each job as it goes would leave gaps that are too short to use.
pub(super) struct Pool {
    pub(super) courts: Vec<usize>,
    pub(super) capacity: Capacity,
}

impl Model {
    /// `late_pins` are the pinned jobs that are known to be unable to keep their times.
    pub(super) fn new(problem: &Problem, courts: Courts, late_pins: &[usize]) -> Self {
        let tasks = problem.jobs.iter().enumerate();
        let mut tasks: Vec<_> = tasks
            .map(|(index, job)| task(problem, job, late_pins.contains(&index)))
            .collect();
        let (diaries, pools) = (
            diaries(problem, &mut tasks),
            pools(problem, courts, &mut tasks),
        );
        Self {
            courts,
            now: problem.now.into(),
            rest: problem.rest.into(),
            tasks,
            diaries,
            pools,
        }
    }

    /// The same problem with time running backwards, so that a job waits for those that it feeds.
    pub(super) fn mirrored(&self) -> Self {
        let mirror = |task: &Task| Task {
            not_before: Time::MIN,
            feeders: Vec::new(),
            kind: match task.kind {
                Kind::Pinned(start) | Kind::Playing(start) => Kind::Playing(-start - task.length),
                kind => kind,
            },
            ..task.clone()
        };
        let mut tasks: Vec<_> = self.tasks.iter().map(mirror).collect();
        for (index, task) in self.tasks.iter().enumerate() {
            for &feeder in &task.feeders {
                tasks[feeder].feeders.push(index);
            }
        }
        let pools = self.pools.iter().map(|pool| Pool {
            courts: pool.courts.clone(),
            capacity: pool.capacity.mirrored(),
        });
        Self {
            tasks,
            diaries: self.diaries.iter().map(Diary::mirrored).collect(),
            pools: pools.collect(),
            ..*self
        }
    }
}

impl Task {
    fn fixed_start(&self) -> Option<Time> {
        match self.kind {
            Kind::Pinned(start) | Kind::Playing(start) => Some(start),
            Kind::AnyCourt | Kind::OwnCourt => None,
        }
    }
}

impl Job {
    /// The court that it must be on.
    pub(super) fn fixed_court(&self) -> Option<usize> {
        match self.state {
            State::Pinned(at) | State::Playing(at) => Some(at.court),
            State::Free => None,
        }
    }

    /// How long it takes, which is at least a minute.
    pub(super) fn time(&self) -> Time {
        self.length.max(1).into()
    }
}

fn task(problem: &Problem, job: &Job, is_late: bool) -> Task {
    let (kind, not_before) = match job.state {
        State::Free => (Kind::AnyCourt, job.not_before),
        State::Playing(at) => (Kind::Playing(at.start.into()), 0),
        State::Pinned(at) if is_late || at.start < problem.now || is_in_use(problem, at) => {
            (Kind::OwnCourt, at.start.max(job.not_before))
        }
        State::Pinned(at) => (Kind::Pinned(at.start.into()), 0),
    };
    Task {
        length: job.time(),
        not_before: not_before.into(),
        feeders: match kind {
            Kind::Playing(_) => Vec::new(),
            _ => job.feeders.clone(),
        },
        diaries: Vec::new(),
        bracket: job.bracket,
        kind,
        pool: None,
        planned_start: job.planned.map(|at| at.start.into()),
    }
}

/// Whether a job in play will still be on this court at this time.
fn is_in_use(problem: &Problem, wanted: Booking) -> bool {
    problem.jobs.iter().any(|job| {
        matches!(job.state, State::Playing(at)
            if at.court == wanted.court && Time::from(at.start) + job.time() > wanted.start.into())
    })
}

/// Makes the diaries, and tells each task which of them to look in.
fn diaries(problem: &Problem, tasks: &mut [Task]) -> Vec<Diary> {
    let mut jobs_of = vec![Vec::new(); problem.people.len()];
    for (index, job) in problem.jobs.iter().enumerate() {
        for &person in &job.people {
            if jobs_of[person].last() != Some(&index) {
                jobs_of[person].push(index);
            }
        }
    }

    // The set leaves one diary for a pair who play only together.
    let (rest, mut needed) = (Time::from(problem.rest), BTreeSet::new());
    for (jobs, unavailable) in jobs_of.into_iter().zip(&problem.people) {
        let mut diary = Diary::default();
        for window in unavailable.iter().filter(|window| window.end > problem.now) {
            diary.add(window.span(), None);
        }
        let one_bracket = jobs.windows(2).all(|pair| {
            let bracket = tasks[pair[0]].bracket;
            bracket.is_some() && bracket == tasks[pair[1]].bracket
        });
        // Feeders alone keep most people's matches apart: those who entered only one knockout.
        if one_bracket && diary.len() == 0 {
            continue;
        }
        for task in jobs.iter().map(|&job| &tasks[job]) {
            if let Some(start) = task.fixed_start() {
                diary.add(start - rest..start + task.length + rest, task.bracket);
            }
        }
        needed.insert((jobs, diary));
    }

    let numbered = needed
        .into_iter()
        .enumerate()
        .map(|(number, (jobs, diary))| {
            jobs.into_iter()
                .for_each(|job| tasks[job].diaries.push(number));
            diary
        });
    numbered.collect()
}

/// Sorts the courts into pools, and tells each task which is its own.
fn pools(problem: &Problem, courts: Courts, tasks: &mut [Task]) -> Vec<Pool> {
    let mut in_hours = Capacity::one_court();
    calendar::outside(&problem.hours)
        .into_iter()
        .for_each(|gap| in_hours.take(gap));
    let open = problem.courts.iter().map(|court| {
        let mut open = in_hours.clone();
        court
            .closed
            .iter()
            .for_each(|window| open.take(window.span()));
        open
    });
    let mut open: Vec<_> = open.collect();
    let mut stands_alone = vec![courts == Courts::Kept; open.len()];
    for (job, task) in problem.jobs.iter().zip(&*tasks) {
        match (
            job.fixed_court().filter(|&court| court < open.len()),
            task.fixed_start(),
        ) {
            (Some(court), Some(start)) => open[court].take(start..start + task.length),
            (Some(court), None) => stands_alone[court] = true,
            (None, _) => {}
        }
    }

    let (mut pools, mut pool_of) = (Vec::<Pool>::new(), Vec::new());
    for (court, capacity) in open.into_iter().enumerate() {
        let alike = pools.iter().position(|pool| {
            !stands_alone[court] && !stands_alone[pool.courts[0]] && pool.capacity == capacity
        });
        pool_of.push(alike.unwrap_or(pools.len()));
        match alike {
            Some(pool) => pools[pool].courts.push(court),
            None => pools.push(Pool {
                courts: vec![court],
                capacity,
            }),
        }
    }
    for (job, task) in problem.jobs.iter().zip(tasks) {
        let court = job.fixed_court().or(job.planned.map(|at| at.court));
        task.pool = court.and_then(|court| pool_of.get(court).copied());
    }
    let whole = pools.into_iter().map(|Pool { courts, capacity }| Pool {
        capacity: capacity.times(courts.len()),
        courts,
    });
    whole.collect()
}
