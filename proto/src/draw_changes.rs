//! Adding up the versions of a draw that hold only what changed.

use std::{collections::BTreeMap, mem};

use crate::draw::v1::Draw;

impl Draw {
    /// Brings the draw up to `next`, its next version. If both hold only changes, so does the result.
    pub fn advance(&mut self, mut next: Self) {
        if next.changes_only {
            next.matches = replaced(&mut self.matches, next.matches, |it| it.number);
            next.matches.retain(|it| it.number <= next.match_count);
            next.standings = replaced(&mut self.standings, next.standings, |it| it.seed);
            next.standings.sort_by_key(|it| it.place);
            next.changes_only = self.changes_only;
        }
        *self = next;
    }
}

/// All of `new`, and those of `old` whose keys it does not have, in the order of their keys.
fn replaced<T>(old: &mut Vec<T>, new: Vec<T>, key: fn(&T) -> u32) -> Vec<T> {
    let all = mem::take(old).into_iter().chain(new);
    let by_key: BTreeMap<_, _> = all.map(|it| (key(&it), it)).collect();
    by_key.into_values().collect()
}
