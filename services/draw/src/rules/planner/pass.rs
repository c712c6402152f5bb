//! One pass over the jobs: each in turn takes the first time at which it can be played.

use std::ops::Range;

use super::{
    Unplaced,
    calendar::{Capacity, Diary, END_OF_TIME, Time},
    model::{Courts, Kind, Model, Task},
};

/// The steps that a job costs apart from the calendars that it reads.
const STEPS_A_JOB: u64 = 12;
/// A job that is running late moves to a court that is free this many minutes before its own.
const WORTH_A_MOVE: Time = 10;

/// It can be run again and again, and allocates nothing after the first time.
pub(super) struct Pass<'a> {
    model: &'a Model,
    diaries: Vec<Diary>,
    pools: Vec<Capacity>,
    reached: Vec<bool>,
    /// The jobs that wait for their feeders to be placed, each with the next feeder to look at.
    waiting: Vec<(usize, usize)>,
    /// For each job.
    pub(super) slots: Vec<Result<Slot, Unplaced>>,
    /// The pinned jobs whose feeders do not end in time.
    pub(super) late_pins: Vec<usize>,
    /// The work of all its runs so far.
    pub(super) steps: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) start: Time,
    pub(super) end: Time,
    /// A job that cannot move has its court already, and takes nothing from a pool.
    pub(super) pool: Option<usize>,
}

impl Slot {
    fn new(task: &Task, start: Time, pool: Option<usize>) -> Self {
        Self {
            start,
            end: start + task.length,
            pool,
        }
    }
}

impl<'a> Pass<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        Self {
            model,
            diaries: model.diaries.clone(),
            pools: model
                .pools
                .iter()
                .map(|pool| pool.capacity.clone())
                .collect(),
            reached: vec![false; model.tasks.len()],
            waiting: Vec::new(),
            slots: vec![Err(Unplaced::NoRoom); model.tasks.len()],
            late_pins: Vec::new(),
            steps: 0,
        }
    }

    /// Places all the jobs in this order, except that a job's feeders always go before it.
    pub(super) fn forward(&mut self, order: &[usize]) {
        self.feeders_first(order, true);
    }

    /// Gives each job the time that it would get if only its feeders were in its way.
    pub(super) fn unhindered(&mut self, order: &[usize]) {
        self.feeders_first(order, false);
    }

    /// Places just these jobs, none before `from`. Feeders that are not among them do not count.
    pub(super) fn only(&mut self, order: impl Iterator<Item = usize>, from: Time) {
        self.reset();
        for job in order {
            let task = &self.model.tasks[job];
            let feeders = task
                .feeders
                .iter()
                .filter_map(|&feeder| self.slots[feeder].ok());
            let ready = feeders.fold(from, |ready, slot| ready.max(slot.end + self.model.rest));
            self.slots[job] = self.find(task, ready);
            self.reserve(job);
        }
    }

    /// When the last job ends.
    pub(super) fn end(&self) -> Time {
        let ends = self.slots.iter().flatten().map(|slot| slot.end);
        ends.fold(self.model.now, Time::max)
    }

    fn reset(&mut self) {
        for (diary, original) in self.diaries.iter_mut().zip(&self.model.diaries) {
            diary.reset(original);
        }
        for (capacity, pool) in self.pools.iter_mut().zip(&self.model.pools) {
            capacity.reset(&pool.capacity);
        }
        self.reached.fill(false);
        self.slots.fill(Err(Unplaced::NoRoom));
        self.late_pins.clear();
        self.steps +=
            (self.diaries.len() + self.pools.len()) as u64 + STEPS_A_JOB * self.slots.len() as u64;
    }

    fn feeders_first(&mut self, order: &[usize], reserve: bool) {
        self.reset();
        for &job in order {
            self.reach(job);
            while let Some((job, next)) = self.waiting.last_mut() {
                let job = *job;
                if let Some(&feeder) = self.model.tasks[job].feeders.get(*next) {
                    *next += 1;
                    self.reach(feeder);
                    continue;
                }
                self.waiting.pop();
                self.slots[job] = self.after_feeders(job);
                if reserve {
                    self.reserve(job);
                }
            }
        }
    }

    fn reach(&mut self, job: usize) {
        self.steps += 1;
        if !std::mem::replace(&mut self.reached[job], true) {
            self.waiting.push((job, 0));
        }
    }

    fn after_feeders(&mut self, job: usize) -> Result<Slot, Unplaced> {
        let Model {
            now, rest, tasks, ..
        } = self.model;
        let task = &tasks[job];
        let ready = task.feeders.iter().try_fold(*now, |ready, &feeder| {
            Some(ready.max(self.slots[feeder].ok()?.end + rest))
        });
        if let Kind::Pinned(start) = task.kind
            && ready.is_none_or(|ready| ready > start)
        {
            self.late_pins.push(job);
        }
        self.find(task, ready.ok_or(Unplaced::Feeder)?)
    }

    /// The slot for a task whose feeders let it start at `ready`.
    fn find(&mut self, task: &Task, ready: Time) -> Result<Slot, Unplaced> {
        let (from, all) = (ready.max(task.not_before), 0..self.pools.len());
        let own = task.pool.map_or(0..0, |pool| pool..pool + 1);
        let slot = match task.kind {
            Kind::Playing(start) => Some(Slot::new(task, start, None)),
            Kind::Pinned(start) => Some(Slot::new(task, start.max(ready), None)),
            Kind::OwnCourt => self.first_slot(task, from..END_OF_TIME, own),
            Kind::AnyCourt if self.model.courts == Courts::Pooled => {
                self.first_slot(task, from..END_OF_TIME, all)
            }
            Kind::AnyCourt => match self.first_slot(task, from..END_OF_TIME, own) {
                Some(kept) if Some(kept.start) <= task.planned_start => Some(kept),
                Some(kept) => self
                    .first_slot(task, from..kept.start - WORTH_A_MOVE + 1, all)
                    .or(Some(kept)),
                None => self.first_slot(task, from..END_OF_TIME, all),
            },
        };
        slot.ok_or(Unplaced::NoRoom)
    }

    /// The first of these starts at which all the task's people, and a court in these pools, are free.
    fn first_slot(
        &mut self,
        task: &Task,
        mut starts: Range<Time>,
        pools: Range<usize>,
    ) -> Option<Slot> {
        // The people and the courts put the start off in turn, until they agree on one.
        let mut found: Option<Slot> = None;
        loop {
            starts.start = self.people_free(task, starts.start);
            if found.is_some_and(|slot| slot.start == starts.start) {
                return found;
            }
            let (start, pool) = self.first_court(task, starts.clone(), pools.clone())?;
            found = Some(Slot::new(task, start, Some(pool)));
            if start == starts.start {
                return found;
            }
            starts.start = start;
        }
    }

    fn people_free(&mut self, task: &Task, mut from: Time) -> Time {
        let mut agreed = 0;
        for diary in task
            .diaries
            .iter()
            .cycle()
            .map(|&diary| &self.diaries[diary])
        {
            let free = diary.first_free(from, task.length, task.bracket);
            self.steps += 1 + diary.len() as u64;
            (agreed, from) = (if free == from { agreed + 1 } else { 1 }, free);
            if agreed == task.diaries.len() {
                break;
            }
        }
        from
    }

    /// The first of these starts at which a court is free, and its pool. The task's own wins a tie.
    fn first_court(
        &mut self,
        task: &Task,
        mut starts: Range<Time>,
        pools: Range<usize>,
    ) -> Option<(Time, usize)> {
        let others = pools.filter(|&pool| Some(pool) != task.pool);
        let mut best = None;
        for pool in task.pool.into_iter().chain(others) {
            if starts.is_empty() {
                break;
            }
            self.steps += 3;
            if let Some(start) =
                self.pools[pool].first_free(starts.clone(), task.length, &mut self.steps)
            {
                (best, starts.end) = (Some((start, pool)), start);
            }
        }
        best
    }

    fn reserve(&mut self, job: usize) {
        let (task, rest) = (&self.model.tasks[job], self.model.rest);
        if let Ok(Slot {
            start,
            end,
            pool: Some(pool),
        }) = self.slots[job]
        {
            self.pools[pool].take(start..end);
            for &diary in &task.diaries {
                self.diaries[diary].add(start - rest..end + rest, task.bracket);
            }
            self.steps += 3 * task.diaries.len() as u64;
        }
    }
}
