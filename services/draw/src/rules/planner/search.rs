//! Looks for the order of jobs that gives the best plan.
//!
//! Each try moves a few jobs in the current order, and then tightens the result: all the jobs are
//! pushed as late as they can go, and pulled early again in the order that this gave, which closes
//! gaps. A try that is no worse is kept, so the search can wander among equally long plans.

use std::cmp::Reverse;

use super::{
    calendar::{END_OF_TIME, Time},
    model::{Kind, Model},
    pass::Pass,
};

/// One try moves up to this many jobs.
const MOST_MOVES: usize = 4;
/// The search gives up after this many tries for each job have brought no shorter plan.
const TRIES_A_JOB: usize = 150;

/// What makes a plan bad, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    unplaced: usize,
    late_pins: usize,
    end: Time,
}

#[derive(Clone)]
struct Candidate {
    order: Vec<usize>,
    cost: Cost,
    /// Of two plans that cost the same, the better gets its jobs done earlier.
    sum_of_ends: Time,
}

struct Search<'a> {
    forward: Pass<'a>,
    backward: Pass<'a>,
    best: Candidate,
}

/// The order that gives the best plan found. That is `planned` unless another is better.
pub(super) fn best_order(
    model: &Model,
    planned: Vec<usize>,
    steps: u64,
    stop: &dyn Fn() -> bool,
) -> Vec<usize> {
    let mirror = model.mirrored();
    let (mut forward, backward) = (Pass::new(model), Pass::new(&mirror));
    let bound = lower_bound(model, &mut forward, &planned);
    let urgent = most_urgent_first(&mirror, &planned);
    let best = Candidate::of(planned, &mut forward);
    let mut search = Search {
        forward,
        backward,
        best,
    };
    search.place(urgent);

    let (mut current, mut random) = (search.best.clone(), SplitMix(0));
    let (jobs, mut in_vain) = (model.tasks.len(), 0);
    while search.best.cost > bound
        && in_vain < TRIES_A_JOB * jobs
        && search.steps() < steps
        && !stop()
    {
        let (mut order, to_beat) = (current.order.clone(), search.best.cost);
        for _ in 0..=random.below(MOST_MOVES) {
            let job = order.remove(random.below(jobs));
            order.insert(random.below(jobs), job);
        }
        let tried = search.tighten(order);
        in_vain = if search.best.cost < to_beat {
            0
        } else {
            in_vain + 1
        };
        if tried.cost <= current.cost {
            current = tried;
        }
    }
    search.best.order
}

impl Search<'_> {
    fn steps(&self) -> u64 {
        self.forward.steps + self.backward.steps
    }

    fn place(&mut self, order: Vec<usize>) -> Candidate {
        let placed = Candidate::of(order, &mut self.forward);
        if (placed.cost, placed.sum_of_ends) < (self.best.cost, self.best.sum_of_ends) {
            self.best = placed.clone();
        }
        placed
    }

    fn tighten(&mut self, order: Vec<usize>) -> Candidate {
        let loose = self.place(order);
        let (mut order, early) = (loose.order.clone(), &self.forward.slots);
        order.sort_by_key(|&job| early[job].map_or(Time::MAX, |slot| slot.end));
        let booked = order
            .iter()
            .rev()
            .copied()
            .filter(|&job| early[job].is_ok());
        self.backward.only(booked, -loose.cost.end);
        let late = &self.backward.slots;
        order.sort_by_key(|&job| late[job].map_or(Time::MAX, |slot| -slot.end));
        let tight = self.place(order);
        if tight.cost <= loose.cost {
            tight
        } else {
            loose
        }
    }
}

impl Candidate {
    fn of(order: Vec<usize>, pass: &mut Pass) -> Self {
        pass.forward(&order);
        let sum_of_ends = pass.slots.iter().flatten().map(|slot| slot.end).sum();
        Self {
            order,
            cost: Cost::of(pass),
            sum_of_ends,
        }
    }
}

impl Cost {
    fn of(pass: &Pass) -> Self {
        Self {
            unplaced: pass.slots.iter().filter(|slot| slot.is_err()).count(),
            late_pins: pass.late_pins.len(),
            end: pass.end(),
        }
    }
}

/// No plan costs less than this: each job must wait for its feeders, and the courts must hold all.
fn lower_bound(model: &Model, pass: &mut Pass, jobs: &[usize]) -> Cost {
    pass.unhindered(jobs);
    let pooled = pass
        .slots
        .iter()
        .flatten()
        .filter(|slot| slot.pool.is_some());
    let minutes: Time = pooled.map(|slot| slot.end - slot.start).sum();
    let courts: usize = model.pools.iter().map(|pool| pool.courts.len()).sum();
    let alone = Cost::of(pass);
    Cost {
        end: alone.end.max(model.now + minutes / courts.max(1) as Time),
        ..alone
    }
}

/// Orders the jobs by how late they could start: first those that lead to a pin, and then those
/// with the longest chain of jobs still to follow.
fn most_urgent_first(mirror: &Model, jobs: &[usize]) -> Vec<usize> {
    let mut feeders_left = vec![0_usize; jobs.len()];
    for task in &mirror.tasks {
        task.feeders
            .iter()
            .for_each(|&next| feeders_left[next] += 1);
    }
    // A job joins the list once all of its feeders are in it.
    let mut feeders_first: Vec<_> = jobs
        .iter()
        .copied()
        .filter(|&job| feeders_left[job] == 0)
        .collect();
    let mut done = 0;
    while let Some(&job) = feeders_first.get(done) {
        done += 1;
        for &next in &mirror.tasks[job].feeders {
            feeders_left[next] -= 1;
            if feeders_left[next] == 0 {
                feeders_first.push(next);
            }
        }
    }

    let mut urgency = vec![0; jobs.len()];
    for &job in feeders_first.iter().rev() {
        let task = &mirror.tasks[job];
        let after = task
            .feeders
            .iter()
            .map(|&next| urgency[next] + mirror.rest)
            .max();
        urgency[job] = task.length
            + match task.kind {
                Kind::Playing(start) => END_OF_TIME + start,
                _ => after.unwrap_or(0),
            };
    }
    let mut order = jobs.to_vec();
    order.sort_by_key(|&job| Reverse(urgency[job]));
    order
}

/// The SplitMix64 generator. It is written out here so that no update of a crate changes a plan.
struct SplitMix(u64);

impl SplitMix {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }
}
