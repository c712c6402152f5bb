use proptest::{prelude::*, test_runner::RngSeed};

use super::{turn::NoRaise, *};
use crate::rules::evening::{Blinds, Stakes};

/// A hand with blinds of 5 and 10, which have been posted.
fn deal(limit: Limit, ante: u64, big_blind_ante: bool, stacks: &[u64]) -> Betting {
    let stakes = Stakes {
        limit,
        blinds: Blinds {
            small: Chips(5),
            big: Chips(10),
            ante: Chips(ante),
        },
        big_blind_ante,
        starting_stack: Chips::NONE,
        max_buy_in: Chips::NONE,
    };
    let stacks: Vec<_> = stacks.iter().copied().map(Chips).collect();
    let mut betting = Betting::new(stakes.structure(&stacks, false), &stacks);
    betting.post();
    betting
}

/// Returns bets and deals streets, up to the next turn or the payout.
fn next_turn(betting: &mut Betting) -> Option<Turn> {
    loop {
        match betting.stage() {
            Stage::Turn(turn) => return Some(turn),
            Stage::Return(play) => betting.make(play),
            Stage::Street => betting.make(Play::STREET),
            Stage::Payout | Stage::Over => return None,
        }
    }
}

/// `f` folds, `c` checks or calls, and a number raises to it.
fn play(betting: &mut Betting, actions: &str) -> Option<Turn> {
    for word in actions.split_whitespace() {
        let action = match word {
            "f" => Action::Fold,
            "c" => Action::CheckOrCall,
            to => Action::RaiseTo(Chips(to.parse().unwrap())),
        };
        let turn = next_turn(betting).unwrap();
        betting.make(turn.take(action).unwrap());
    }
    next_turn(betting)
}

/// The stacks, the actions so far, and then who is to act, their price and their raises.
type Case<'a> = (&'a [u64], &'a str, usize, u64, Result<(u64, u64), NoRaise>);

fn check_turns(limit: Limit, cases: &[Case]) {
    for &(stacks, actions, player, to_call, raise) in cases {
        let turn = play(&mut deal(limit, 0, false, stacks), actions).unwrap();
        let range = turn.raise.map(|it| (it.least.0, it.most.0));
        let found = (turn.player, turn.to_call.0, range);
        assert_eq!(found, (player, to_call, raise), "{stacks:?}: {actions}");
    }
}

fn stacks(betting: &Betting) -> Vec<u64> {
    betting.players().iter().map(|it| it.stack().0).collect()
}

#[test]
fn the_button_speaks_first_before_the_flop_only_heads_up() {
    check_turns(
        Limit::None,
        &[
            (&[100, 100, 100, 100], "", 2, 10, Ok((20, 100))),
            (&[100, 100, 100], "c c", 1, 0, Ok((20, 100))),
            (&[100, 100, 100], "c c c", 0, 0, Ok((10, 90))),
            (&[100, 100], "", 1, 5, Ok((20, 100))),
            (&[100, 100], "c c", 0, 0, Ok((10, 90))),
        ],
    );
}

#[test]
fn a_raise_adds_at_least_as_much_as_the_largest_before_it() {
    check_turns(
        Limit::None,
        &[
            (&[500, 500, 500], "35", 0, 30, Ok((60, 500))),
            (&[45, 500, 500], "35", 0, 30, Ok((45, 45))),
            (&[45, 500, 500], "35 45", 1, 35, Ok((70, 500))),
            (&[35, 500, 500], "35", 0, 30, Err(NoRaise::TooShort)),
            (&[500, 20, 35], "35", 0, 30, Err(NoRaise::NobodyToCall)),
            // A short big blind is still called in full.
            (&[500, 3, 500], "", 2, 10, Ok((20, 500))),
        ],
    );
}

#[test]
fn short_all_ins_reopen_the_betting_only_if_they_add_up_to_a_raise() {
    check_turns(
        Limit::None,
        &[
            (&[59, 500, 500], "35 59 c", 2, 24, Err(NoRaise::NotReopened)),
            (&[60, 500, 500], "35 60 c", 2, 25, Ok((85, 500))),
            (&[60, 500, 500, 48], "35 48 60 c", 2, 25, Ok((85, 500))),
            // Whoever checked before a short bet may only call it.
            (
                &[500, 14, 500],
                "c c c c 4 c",
                0,
                4,
                Err(NoRaise::NotReopened),
            ),
        ],
    );
}

#[test]
fn the_pot_limit_counts_the_call_and_whole_blinds() {
    check_turns(
        Limit::Pot,
        &[
            (&[500, 500, 500], "", 2, 10, Ok((20, 35))),
            (&[500, 500, 500], "35", 0, 30, Ok((60, 115))),
            (&[2, 500, 500], "", 2, 10, Ok((20, 35))),
            (&[500, 500, 500], "c c c", 0, 0, Ok((10, 30))),
            (&[500, 500, 500], "c c c 30", 1, 30, Ok((60, 120))),
        ],
    );
}

#[test]
fn fixed_limit_has_two_sizes_a_cap_and_the_half_bet_rule() {
    check_turns(
        Limit::Fixed,
        &[
            (&[500, 500, 500], "20 30", 1, 20, Ok((40, 40))),
            (&[500, 500, 500], "20 30 40", 2, 20, Err(NoRaise::Capped)),
            (&[500, 500, 500], "c c c", 0, 0, Ok((10, 10))),
            (&[500, 500, 500], "c c c c c c", 0, 0, Ok((20, 20))),
            (&[14, 500, 500], "c c c 4", 1, 4, Ok((10, 10))),
            (&[15, 500, 500], "c c c 5", 1, 5, Ok((15, 15))),
            (&[25, 500, 500], "20 25 c", 2, 5, Ok((35, 35))),
            (&[24, 500, 500], "20 24 c", 2, 4, Err(NoRaise::NotReopened)),
        ],
    );
}

#[test]
fn each_pot_goes_to_the_best_hand_that_paid_into_it() {
    let mut betting = deal(Limit::None, 0, false, &[20, 50, 300, 100]);
    assert_eq!(play(&mut betting, "300 c c c"), None);
    let pots = betting
        .pots()
        .into_iter()
        .map(|it| (it.amount.0, it.players.len()));
    assert_eq!(pots.collect::<Vec<_>>(), [(80, 4), (90, 3), (100, 2)]);
    assert_eq!(betting.run_out_from(), Some(0));
    betting.pay_out(|player| [4, 3, 1, 2][player]);
    assert_eq!(stacks(&betting), [80, 90, 200, 100]);
}

#[test]
fn chips_that_nobody_still_in_has_matched_go_to_the_pot_below() {
    let mut betting = deal(Limit::None, 0, false, &[100, 100, 20]);
    play(&mut betting, "20 50 c");
    for player in [0, 1] {
        betting.make(Play::new(Kind::Fold, player, Chips::NONE));
    }
    betting.pay_out(|_| ());
    assert_eq!(stacks(&betting), [50, 50, 120]);
    assert_eq!(betting.record(Play::new(Kind::Bet, 0, Chips(10))), None);
}

#[test]
fn each_play_is_recorded_by_its_name() {
    use Kind::{Bet, Blind, Call, Check, Fold, Raise, Street};

    let mut betting = deal(Limit::None, 0, false, &[100, 100, 100]);
    play(&mut betting, "20 c c  c 10 20 f");
    let kinds: Vec<_> = betting.plays().iter().map(|it| it.kind).collect();
    let due = [
        Blind, Blind, Raise, Call, Call, Street, Check, Bet, Raise, Fold,
    ];
    assert_eq!(kinds, due);
}

#[test]
fn equal_blinds_are_posted_from_the_buttons_left() {
    let mut structure = deal(Limit::None, 0, false, &[100; 3]).structure;
    structure.blinds[0] = Chips(10);
    let mut betting = Betting::new(structure, &[Chips(100); 3]);
    betting.post();
    let posters: Vec<_> = betting.plays().iter().map(|it| it.player).collect();
    assert_eq!(posters, [0, 1]);
}

#[test]
fn the_streets_that_follow_an_all_in_are_counted() {
    for (actions, streets) in [("100 c", 3), ("c c 90 c", 2), ("c c c c c c 90 c", 0)] {
        let mut betting = deal(Limit::None, 0, false, &[100, 100]);
        play(&mut betting, actions);
        assert_eq!(betting.streets_run_out(), streets, "{actions}");
    }
}

#[test]
fn only_the_last_with_chips_who_has_not_spoken_has_an_idle_turn() {
    let fold = |player| Play::new(Kind::Fold, player, Chips::NONE);
    let call = |player, chips| Play::new(Kind::Call, player, Chips(chips));
    let to_flop = [call(2, 10), call(0, 5), call(1, 0), Play::STREET];
    let cases: [(&[u64], Vec<Play>, &[usize]); 7] = [
        (&[100, 100, 100], vec![], &[]),
        (&[100, 100, 100], vec![fold(2), fold(0)], &[]),
        (&[100, 100, 10], vec![call(2, 10), fold(0)], &[1]),
        (&[100, 100, 10], vec![call(2, 10), fold(0), call(1, 0)], &[]),
        // The small blind is all in before anyone has spoken.
        (&[100, 5], vec![], &[0]),
        (&[100, 100, 10], [&to_flop[..], &[fold(0)]].concat(), &[1]),
        (&[10, 100, 10], to_flop.to_vec(), &[]),
    ];
    for (stacks, plays, due) in cases {
        let mut betting = deal(Limit::None, 0, false, stacks);
        plays.iter().for_each(|&play| betting.make(play));
        let idle = (0..stacks.len()).filter(|&player| betting.idle_turn(player).is_some());
        assert_eq!(idle.collect::<Vec<_>>(), due, "{stacks:?}: {plays:?}");
    }
}

#[test]
fn odd_chips_go_one_each_from_the_left_of_the_button() {
    let mut betting = deal(Limit::None, 0, false, &[100, 20, 20, 20]);
    play(&mut betting, "20 c f c");
    betting.pay_out(|_| ());
    assert_eq!(stacks(&betting), [95, 22, 22, 21]);
}

#[test]
fn a_short_ante_wins_its_share_and_a_big_blinds_ante_is_dead() {
    let mut betting = deal(Limit::None, 4, false, &[100, 100, 3]);
    play(&mut betting, "f");
    betting.pay_out(|player| player);
    assert_eq!(stacks(&betting), [91, 103, 9]);

    let mut betting = deal(Limit::None, 10, true, &[100, 14, 3]);
    play(&mut betting, "c f");
    betting.pay_out(|player| player);
    assert_eq!(stacks(&betting), [95, 9, 13]);
}

#[test]
fn the_last_to_bet_on_the_river_shows_first() {
    for (river, order) in [("c c c", [0, 1, 2]), ("c 10 c c", [1, 2, 0])] {
        let mut betting = deal(Limit::None, 0, false, &[100, 100, 100]);
        play(&mut betting, &format!("c c c  c c c  c c 10 c c  {river}"));
        assert_eq!(betting.order_of_showing(), order);
    }
}

/// The pots stated another way: everybody's nth chip goes to the best hand that put in n or more.
fn winnings_chip_by_chip(betting: &Betting, merits: &[u8]) -> Vec<u64> {
    let staked: Vec<_> = betting.players().iter().map(|it| it.staked.0).collect();
    let best_of = |nth| {
        let rivals = betting.still_in().filter(|&player| staked[player] >= nth);
        rivals.max_by_key(|&player| merits[player]).unwrap()
    };
    let mut won = vec![0; staked.len()];
    won[best_of(0)] += betting.dead.0;
    for nth in staked.iter().flat_map(|&chips| 1..=chips) {
        won[best_of(nth)] += 1;
    }
    won
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 500, ..ProptestConfig::default() })]

    #[test]
    fn no_chip_is_ever_made_or_lost(
        limit in prop::sample::select(vec![Limit::None, Limit::Pot, Limit::Fixed]),
        (ante, big_blind_ante) in (0..4_u64, any::<bool>()),
        start in prop::collection::vec(prop_oneof![1..25_u64, 25..200_u64], 2..=10),
        choices in prop::collection::vec((0..6, any::<u64>()), 0..40),
        merits in Just((0..10).collect::<Vec<u8>>()).prop_shuffle(),
    ) {
        let (mut betting, chips) = (deal(limit, ante, big_blind_ante, &start), start.iter().sum::<u64>());
        let mut choices = choices.into_iter();
        while let Some(turn) = next_turn(&mut betting) {
            let action = match (choices.next(), turn.raise) {
                (Some((0, _)), _) => Action::Fold,
                (Some((1, _)), Ok(raise)) => Action::RaiseTo(raise.least),
                (Some((2, more)), Ok(raise)) => {
                    Action::RaiseTo(raise.least + Chips(more % (1 + (raise.most - raise.least).0)))
                }
                _ => Action::CheckOrCall,
            };
            betting.make(turn.take(action).unwrap());
            let in_pots: u64 = betting.pots().iter().map(|pot| pot.amount.0).sum();
            prop_assert_eq!(stacks(&betting).iter().sum::<u64>() + in_pots, chips);
        }

        let mut with_ties = betting.clone();
        with_ties.pay_out(|player| merits[player] / 4);
        prop_assert!(with_ties.is_over());
        prop_assert_eq!(stacks(&with_ties).iter().sum::<u64>(), chips);

        let due = winnings_chip_by_chip(&betting, &merits);
        betting.pay_out(|player| merits[player]);
        prop_assert_eq!(betting.players().iter().map(|it| it.won.0).collect::<Vec<_>>(), due);
    }
}
