//! Generator 1: any name or score of a tournament, straight from its seed.
//!
//! Stored tournaments hold only the seed, so nothing here may ever change its output. That is also
//! why it uses no crate's random numbers.

use super::{
    Score,
    words::{CREATURES, TOWN_ENDS, TOWN_STARTS},
};

/// A name is a number of twice this many bits.
const HALF_BITS: usize = 9;
const NAMES: usize = 1 << (2 * HALF_BITS);
const _: () = assert!(NAMES == TOWN_STARTS.len() * TOWN_ENDS.len() * CREATURES.len());
const _: () = assert!(NAMES >= umpire_core::knockout::MAX_TEAMS);

#[derive(Clone, Copy)]
pub(super) struct Generator {
    pub(super) seed: u64,
}

/// Keeps the numbers for one use apart from those for another.
#[derive(Clone, Copy)]
enum Sequence {
    TeamScores = 1,
    MatchScores = 2,
    Names = 3,
}

impl Generator {
    pub(super) fn team_score(self, team: usize) -> Score {
        Score::wrapping(self.number(Sequence::TeamScores, team))
    }

    /// `position` counts matches through all the rounds.
    pub(super) fn match_score(self, position: usize) -> Score {
        Score::wrapping(self.number(Sequence::MatchScores, position))
    }

    pub(super) fn team_name(self, team: usize) -> String {
        let name = self.shuffled(team);
        let (town, creature) = (name / CREATURES.len(), name % CREATURES.len());
        let (start, end) = (town / TOWN_ENDS.len(), town % TOWN_ENDS.len());
        [TOWN_STARTS[start], TOWN_ENDS[end], " ", CREATURES[creature]].concat()
    }

    /// A Feistel network. It can be run backwards, so no two teams get the same name.
    fn shuffled(self, team: usize) -> usize {
        let mask = (1 << HALF_BITS) - 1;
        let (mut left, mut right) = (team >> HALF_BITS, team & mask);
        for round in 0..4 {
            let noise = self.number(Sequence::Names, (round << HALF_BITS) | right) as usize;
            (left, right) = (right, left ^ (noise & mask));
        }
        (left << HALF_BITS) | right
    }

    fn number(self, sequence: Sequence, index: usize) -> u64 {
        split_mix(split_mix(self.seed, sequence as u64), index as u64 + 1)
    }
}

/// The `step`th output of Steele, Lea and Flood's SplitMix64, which can jump to any step.
fn split_mix(seed: u64, step: u64) -> u64 {
    let state = seed.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use sha2::{Digest, Sha256};

    use super::*;

    /// If this fails, stored tournaments have changed. Add a generator; do not mend the digest.
    #[test]
    fn the_largest_tournament_never_changes_and_repeats_no_name() {
        let generator = Generator { seed: 2026 };
        let (mut digest, mut names) = (Sha256::new(), HashSet::new());
        for index in 0..NAMES {
            let name = generator.team_name(index);
            digest.update(&name);
            digest.update([
                generator.team_score(index).0,
                generator.match_score(index).0,
            ]);
            names.insert(name);
        }
        assert_eq!(names.len(), NAMES);
        assert_eq!(
            hex::encode(digest.finalize()),
            "d7f392fbfaea9455bc788c67f11ee2bce397320ba7f52b28495b3d7e32e8d2cc"
        );
    }

    #[test]
    fn scores_cover_their_range_evenly() {
        let mut counts = [0; 101];
        for team in 0..101_000 {
            counts[usize::from(Generator { seed: 0 }.team_score(team).0)] += 1;
        }
        // Five standard deviations either side of 1,000.
        assert!(
            counts.iter().all(|count| (843..1157).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn neighbouring_seeds_share_nothing() {
        let names = |seed| (0..64).map(move |team| Generator { seed }.team_name(team));
        assert_eq!(names(1).chain(names(2)).collect::<HashSet<_>>().len(), 128);
    }
}
