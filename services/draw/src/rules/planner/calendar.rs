//! When a person is busy, and how many courts are free.

use std::ops::Range;

use super::{Minutes, Window};

/// Minutes with a sign, so that time can be mirrored, and with room for any sum of lengths.
pub(super) type Time = i64;

/// No job may end after this.
pub(super) const END_OF_TIME: Time = Minutes::MAX as Time;

impl Window {
    pub(super) fn span(&self) -> Range<Time> {
        self.start.into()..self.end.into()
    }
}

/// The times at which one person cannot be on court, sorted by their starts. They may overlap.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Diary(Vec<Busy>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Busy {
    start: Time,
    end: Time,
    /// The jobs of this bracket are free to ignore it.
    bracket: Option<usize>,
}

impl Diary {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn add(&mut self, Range { start, end }: Range<Time>, bracket: Option<usize>) {
        if start < end {
            let earlier = self.0.iter().rposition(|busy| busy.start <= start);
            let place = earlier.map_or(0, |index| index + 1);
            self.0.insert(
                place,
                Busy {
                    start,
                    end,
                    bracket,
                },
            );
        }
    }

    /// The first time, no earlier than `from`, at which the person is free for `length`.
    pub(super) fn first_free(&self, mut from: Time, length: Time, bracket: Option<usize>) -> Time {
        for busy in &self.0 {
            if busy.start >= from + length {
                break;
            }
            if busy.end > from && (bracket.is_none() || busy.bracket != bracket) {
                from = busy.end;
            }
        }
        from
    }

    /// Becomes a copy of `other`, without allocating.
    pub(super) fn reset(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    pub(super) fn mirrored(&self) -> Self {
        let mut mirror = Self::default();
        for busy in self.0.iter().rev() {
            mirror.add(-busy.end..-busy.start, busy.bracket);
        }
        mirror
    }
}

/// How many of some courts are free. Each step lasts until the next, and differs from it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Capacity(Vec<Step>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Step {
    from: Time,
    free: usize,
}

impl Capacity {
    /// One court, which is free until the end of time.
    pub(super) fn one_court() -> Self {
        Self(vec![
            Step {
                from: Time::MIN,
                free: 1,
            },
            Step {
                from: END_OF_TIME,
                free: 0,
            },
        ])
    }

    /// As many courts as `count`, each free when this one is.
    pub(super) fn times(mut self, count: usize) -> Self {
        self.0.iter_mut().for_each(|step| step.free *= count);
        self
    }

    /// Takes one court for a while, wherever one is free.
    pub(super) fn take(&mut self, Range { start, end }: Range<Time>) {
        if start >= end {
            return;
        }
        let (first, after) = (self.split(start), self.split(end));
        for step in &mut self.0[first..after] {
            step.free = step.free.saturating_sub(1);
        }
        for index in (first..=after).rev() {
            if self.0[index].free == self.0[index - 1].free {
                self.0.remove(index);
            }
        }
    }

    /// The first of these starts at which a court is free for `length`. It adds the steps that it
    /// looked at to `work`.
    pub(super) fn first_free(
        &self,
        starts: Range<Time>,
        length: Time,
        work: &mut u64,
    ) -> Option<Time> {
        let (mut from, mut index) = (starts.start, self.step_at(starts.start));
        while from < starts.end {
            *work += 1;
            let until = self.0.get(index + 1).map(|next| next.from);
            if self.0[index].free == 0 {
                from = until?;
            } else if until.is_none_or(|until| until >= from + length) {
                return Some(from);
            }
            index += 1;
        }
        None
    }

    /// Becomes a copy of `other`, without allocating.
    pub(super) fn reset(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    pub(super) fn mirrored(&self) -> Self {
        let mut from = Time::MIN;
        let steps = self.0.iter().rev().map(|step| Step {
            from: std::mem::replace(&mut from, step.from.saturating_neg()),
            free: step.free,
        });
        Self(steps.collect())
    }

    fn step_at(&self, time: Time) -> usize {
        self.0.partition_point(|step| step.from <= time) - 1
    }

    /// Makes a step begin at this time, and returns its index.
    fn split(&mut self, time: Time) -> usize {
        let index = self.step_at(time);
        let Step { from, free } = self.0[index];
        if from == time {
            return index;
        }
        self.0.insert(index + 1, Step { from: time, free });
        index + 1
    }
}

/// The times that lie in none of the hours of play. With no hours given, there are none.
pub(super) fn outside(hours: &[Window]) -> Vec<Range<Time>> {
    let mut hours: Vec<_> = hours.iter().map(Window::span).collect();
    hours.sort_by_key(|open| open.start);
    let (mut gaps, mut closed_from) = (Vec::new(), 0);
    for open in &hours {
        gaps.push(closed_from..open.start);
        closed_from = closed_from.max(open.end);
    }
    if !hours.is_empty() {
        gaps.push(closed_from..END_OF_TIME);
    }
    gaps.retain(|gap| !gap.is_empty());
    gaps
}
