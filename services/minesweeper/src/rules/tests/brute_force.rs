//! The solver beside one that tries every layout of a small board, and shares no code with it.

use std::collections::{BTreeMap, HashMap};

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// A board of up to 20 cells. A set of them is a bit for each, row by row.
#[derive(Clone, Copy, Debug)]
struct Small {
    width: u32,
    height: u32,
}

impl Small {
    fn bit(self, at: Position) -> u32 {
        1 << (at.y * self.width + at.x)
    }

    fn cells(self) -> impl Iterator<Item = Position> {
        (0..self.width * self.height).map(move |index| at(index % self.width, index / self.width))
    }

    fn around(self, at: Position) -> u32 {
        let touches = |next: &Position| next.x.abs_diff(at.x).max(next.y.abs_diff(at.y)) == 1;
        self.cells()
            .filter(touches)
            .map(|next| self.bit(next))
            .sum()
    }

    fn session(self, mines: u32) -> Session {
        let symbol = |x, y| {
            if mines & self.bit(at(x, y)) == 0 {
                '.'
            } else {
                '*'
            }
        };
        let row = |y| (0..self.width).map(|x| symbol(x, y)).collect();
        Session::on(Layout::parse(&(0..self.height).map(row).collect::<Vec<String>>()).unwrap())
    }

    fn numbers(self, session: &Session) -> Vec<(Position, u8)> {
        let faces = session.view().rows().concat().into_bytes();
        self.cells()
            .zip(faces)
            .filter(|(_, face)| face.is_ascii_digit())
            .map(|(at, face)| (at, face - b'0'))
            .collect()
    }

    /// Every set of mines within `cells`, of any size, that the numbers allow.
    fn layouts(self, cells: u32, numbers: &[(Position, u8)]) -> impl Iterator<Item = u32> + use<> {
        let numbers: Vec<_> = numbers
            .iter()
            .map(|&(at, number)| (self.around(at), number))
            .collect();
        std::iter::successors(Some(cells), move |&set| Some(set.checked_sub(1)? & cells)).filter(
            move |set| {
                numbers
                    .iter()
                    .all(|&(around, number)| (set & around).count_ones() == u32::from(number))
            },
        )
    }

    /// In how many of the layouts the best of all strategies wins.
    fn most_wins(
        self,
        open: u32,
        layouts: Vec<u32>,
        known: &mut HashMap<(u32, Vec<u32>), usize>,
    ) -> usize {
        if layouts.len() == 1 {
            return 1;
        }
        if let Some(&wins) = known.get(&(open, layouts.clone())) {
            return wins;
        }
        let mut most = 0;
        for cell in self.cells().filter(|&cell| open & self.bit(cell) == 0) {
            let (mut outcomes, around) = (BTreeMap::<_, Vec<_>>::new(), self.around(cell));
            for &layout in layouts
                .iter()
                .filter(|&&layout| layout & self.bit(cell) == 0)
            {
                outcomes
                    .entry((layout & around).count_ones())
                    .or_default()
                    .push(layout);
            }
            let wins = outcomes
                .into_values()
                .map(|left| self.most_wins(open | self.bit(cell), left, known));
            most = most.max(wins.sum());
        }
        known.insert((open, layouts), most);
        most
    }
}

fn check(board: Small, mines: u32, reveals: u32, flags: u32) {
    let play = |mines| {
        let mut session = board.session(mines);
        board
            .cells()
            .filter(|&at| reveals & board.bit(at) != 0)
            .for_each(|at| reveal(&mut session, at));
        session
    };
    let mut session = play(mines);
    if session.state() != State::Playing {
        return;
    }
    let hint = whole_hint(&session);
    let numbers = board.numbers(&session);
    let open: u32 = numbers.iter().map(|&(at, _)| board.bit(at)).sum();
    let covered = (1 << (board.width * board.height)) - 1 - open;
    let has_total = |layout: &u32| layout.count_ones() == mines.count_ones();
    let layouts: Vec<_> = board.layouts(covered, &numbers).filter(has_total).collect();

    assert!(hint.exact);
    let mined_in = |at| {
        layouts
            .iter()
            .filter(|&&layout| layout & board.bit(at) != 0)
            .count()
    };
    for (at, &chance) in board.cells().zip(&hint.probabilities) {
        let expected = mined_in(at) as f64 / layouts.len() as f64;
        assert!(
            (chance - expected).abs() < 1e-12,
            "{at}: {chance}, not {expected}"
        );
        assert_eq!(
            (chance == 0.0, chance == 1.0),
            (expected == 0.0, expected == 1.0)
        );
    }

    let target = board.bit(hint.cell);
    let proves = |numbers: &[_]| {
        board
            .layouts(covered, numbers)
            .all(|layout| layout & target == 0)
    };
    assert_ne!(covered & target, 0);
    match &hint.reason {
        Reason::Numbers(proof) => {
            assert!(proof.iter().all(|number| numbers.contains(number)) && proves(proof));
            for spared in 0..proof.len() {
                assert!(!proves(&[&proof[..spared], &proof[spared + 1..]].concat()));
            }
        }
        Reason::Total(proof) => {
            assert!(!proves(&numbers));
            assert!(
                board
                    .layouts(covered, proof)
                    .filter(has_total)
                    .all(|layout| layout & target == 0)
            );
        }
        Reason::Guess(_) => assert!(
            board
                .cells()
                .all(|at| open & board.bit(at) != 0 || mined_in(at) > 0)
        ),
        Reason::FirstMove => panic!("a given layout promises nothing"),
    }

    // Neither the layout behind the view nor the flags on it make any difference.
    assert_eq!(whole_hint(&play(layouts[layouts.len() / 2])), hint);
    for at in board
        .cells()
        .filter(|&at| flags & covered & board.bit(at) != 0)
    {
        session.apply(Event::Flagged(at));
    }
    assert_eq!(whole_hint(&session), hint);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn hints_agree_with_brute_force(width in 1..=6u32, height in 1..=4u32, bits: [u32; 4]) {
        let board = Small { width, height: height.min(18 / width) };
        let mines = bits[0] & bits[1] & ((1 << (width * board.height)) - 2);
        check(board, mines, (bits[2] | 1) & !mines, bits[3]);
    }
}

#[test]
fn the_endgame_is_played_perfectly() {
    for (width, height, mines) in [(3, 3, 2), (4, 2, 3), (7, 1, 2), (3, 3, 4)] {
        let board = Small { width, height };
        let all = board.layouts((1 << (width * height)) - 1, &[]);
        let layouts: Vec<_> = all.filter(|layout| layout.count_ones() == mines).collect();
        let won = |&&layout: &&u32| {
            let mut session = board.session(layout);
            play_out(&mut session);
            session.state() == State::Won
        };
        let wins = layouts.iter().filter(won).count();
        assert_eq!(
            wins,
            board.most_wins(0, layouts, &mut HashMap::new()),
            "{board:?}"
        );
    }
}
