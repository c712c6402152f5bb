//! Schedules that are known to be as good as can be, for people who are there from first to last.
//!
//! People are counted from 0, and a schedule goes on for ever by repeating itself.

/// The first round of a whist schedule for each number of people, `4n` and `4n + 1` in turn. Each
/// table is two pairs. The other rounds add 1, 2, 3 and so on to everybody.
#[rustfmt::skip]
const STARTERS: [&[[usize; 4]]; 15] = [
    &[[0, 1, 2, 3]],
    &[[0, 3, 2, 1]],
    &[[4, 5, 2, 6], [0, 7, 1, 3]],
    &[[8, 3, 7, 4], [0, 2, 6, 5]],
    &[[0, 10, 6, 8], [9, 4, 3, 7], [5, 2, 1, 11]],
    &[[11, 6, 5, 8], [9, 7, 4, 0], [3, 10, 1, 2]],
    &[[1, 0, 10, 12], [4, 7, 2, 11], [13, 15, 14, 6], [5, 9, 3, 8]],
    &[[12, 11, 4, 7], [9, 2, 10, 15], [6, 0, 3, 5], [8, 16, 14, 1]],
    &[[16, 5, 12, 3], [2, 6, 7, 13], [4, 1, 9, 10], [17, 15, 0, 14], [18, 11, 8, 19]],
    &[[1, 18, 11, 16], [15, 0, 12, 14], [5, 6, 10, 2], [9, 19, 17, 8], [13, 20, 4, 7]],
    &[[23, 17, 15, 13], [11, 14, 4, 22], [12, 1, 16, 7], [20, 21, 18, 8], [5, 9, 0, 6],
      [10, 2, 19, 3]],
    &[[13, 0, 8, 16], [4, 22, 23, 12], [14, 18, 2, 11], [21, 20, 6, 1], [17, 19, 5, 15],
      [3, 9, 10, 7]],
    &[[13, 17, 27, 19], [3, 6, 7, 22], [21, 26, 4, 23], [15, 16, 1, 11], [8, 2, 20, 9],
      [12, 14, 25, 5], [10, 24, 18, 0]],
    &[[14, 24, 1, 12], [22, 25, 3, 11], [15, 9, 8, 17], [2, 6, 10, 26], [0, 5, 18, 19],
      [4, 16, 28, 13], [27, 20, 21, 23]],
    &[[31, 17, 24, 13], [3, 0, 6, 10], [18, 27, 29, 12], [16, 9, 21, 8], [11, 19, 28, 2],
      [1, 22, 14, 20], [7, 5, 4, 23], [25, 26, 15, 30]],
];

/// A round of a schedule in which everyone partners everyone once and opposes them twice, if there
/// is one for this many people.
pub(super) fn whist(people: usize, round: usize) -> Option<Vec<[usize; 4]>> {
    let index = (2 * (people / 4) + people % 4).checked_sub(2);
    let starter = STARTERS.get(index.filter(|_| people % 4 < 2)?)?;
    // Of 4n people, the last stays put while the others go round.
    let moving = people - usize::from(people.is_multiple_of(4));
    let moved = |person: usize| match people {
        _ if person == moving => person,
        // No schedule for nine goes round a circle, but one goes round a three by three grid.
        9 => (person / 3 + round / 3) % 3 * 3 + (person + round) % 3,
        _ => (person + round) % moving,
    };
    Some(starter.iter().map(|table| table.map(moved)).collect())
}

/// The pair at `index` in a list of all the pairs of `people`. Wherever the list is cut off, no
/// person has been in two more pairs than another, and nobody is twice in a run of pairs that
/// leaves somebody out.
///
/// An even number take the rounds of the circle method, and an odd number go twice round each of
/// Walecki's zigzag cycles.
pub(super) fn pair(people: usize, index: usize) -> [usize; 2] {
    let last = people - 1;
    if people.is_multiple_of(2) {
        let (turn, step) = (index / (people / 2), index % (people / 2));
        let one = if step == 0 {
            last
        } else {
            (turn + step) % last
        };
        return [one, (turn + last - step) % last];
    }
    let turn = index / people;
    [2 * index, 2 * index + 1].map(|step| match step % people {
        0 => last,
        step if step % 2 == 0 => (turn + step / 2) % last,
        step => (turn + last - step / 2) % last,
    })
}

/// Likewise for pairs of one from each pool. Both pools go round, and whenever they are back at the
/// start together, the larger moves on by one.
pub(super) fn mixed_pair([one, other]: [usize; 2], index: usize) -> [usize; 2] {
    let lap = (1..=other).map(|it| it * one).find(|it| it % other == 0);
    let moved_on = index + index / lap.unwrap_or(1);
    match one > other {
        true => [moved_on % one, index % other],
        false => [index % one, moved_on % other],
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn mixed_pairs_use_every_partnership_once_and_each_pool_in_turn() {
        for sizes in (2..=9).flat_map(|one| (2..=9).map(move |other| [one, other])) {
            let (mut seen, mut games) = (BTreeSet::new(), sizes.map(|size| vec![0; size]));
            for pair in (0..sizes[0] * sizes[1]).map(|index| mixed_pair(sizes, index)) {
                assert!(seen.insert(pair), "{sizes:?}");
                for (games, person) in games.iter_mut().zip(pair) {
                    games[person] += 1;
                    assert!(games.iter().all(|&it| it + 1 >= games[person]), "{sizes:?}");
                }
            }
        }
    }
}
