//! Chips that are sold and taken back, and who is in a tournament.

use super::*;

fn tournament(players: u32) -> Night {
    Night::open(true, Pace::default(), players)
}

#[test]
fn the_dealer_takes_back_no_more_than_was_bought() {
    let mut night = Night::cash(3);
    night.positions();
    let take_back = |table: &Table, chips| table.take_back(Role::Dealer, Seat(3), Chips(chips));
    assert_eq!(night.table.stack(Seat(3)), Some(Chips(105)));
    let refusal = take_back(&night.table, 101).err();
    assert_eq!(refusal, Some(Refusal::TooMuch("amount", Chips(100))));
    night.run(|table| take_back(table, 60));
    assert_eq!(night.table.stack(Seat(3)), Some(Chips(45)));
    assert_eq!(night.evening().ledger.sold(), Chips(240));
}

#[test]
fn antes_rise_with_the_big_blind() {
    let mut stakes = tournament(0).evening().stakes;
    stakes.blinds.ante = Chips(3);
    let levels = Schedule::usual_levels(&stakes);
    let antes: Vec<_> = levels.iter().map(|it| (it.big.0, it.ante.0)).collect();
    assert_eq!(antes[..4], [(14, 4), (20, 6), (30, 9), (40, 12)]);
}

#[test]
fn leaving_a_tournament_and_coming_back_brings_no_new_stack() {
    let mut night = tournament(3);
    night.positions();
    night.run(|table| table.leave(Seat(3)));
    night.run(|table| join(table, 3));
    assert_eq!(night.table.stack(Seat(3)), Some(Chips::NONE));
    assert_eq!(night.places(), [(3, "Player 3".into())]);
}

#[test]
fn whoever_leaves_before_the_first_hand_has_no_place() {
    let mut night = tournament(2);
    night.run(|table| table.leave(Seat(2)));
    assert_eq!((night.places(), night.evening().is_won()), (vec![], false));
}

#[test]
fn whoever_leaves_with_chips_is_ahead_of_one_who_loses_theirs_in_that_hand() {
    let mut night = tournament(3);
    night.deal();
    night.run(|table| table.leave(Seat(1)));
    night.act(Action::RaiseTo(Chips(100)));
    night.act(Action::CheckOrCall);
    assert_eq!(night.places()[1], (2, "Player 1".into()));
}
