//! What happens by itself: a turn that runs out, the next deal and the rising blinds.

use super::*;

#[test]
fn the_clock_checks_or_folds_and_then_sits_a_player_out() {
    let mut night = Night::paced(false, 2);
    night.deal();
    night.act(Action::CheckOrCall);
    night.wait(TURN - Duration::from_secs(1));
    assert!(night.hand().board().is_empty());
    night.wait(Duration::from_secs(1));
    assert_eq!(
        (night.hand().board().len(), night.to_act()),
        (3, Some(Seat(2)))
    );

    night.wait(TURN);
    assert!(night.table.players[&Seat(2)].sitting_out);
    night.act(Action::RaiseTo(Chips(10)));
    let plays = night.hand().wagers().unwrap().betting.plays();
    let automatic: Vec<_> = plays
        .iter()
        .filter(|it| it.automatic)
        .map(|it| it.kind)
        .collect();
    assert_eq!(automatic, [Kind::Check, Kind::Check, Kind::Fold]);
    assert_eq!(night.table.next_alarm(), None);
}

#[test]
fn a_turn_that_ran_out_while_the_server_was_down_starts_again() {
    let mut night = Night::paced(false, 2);
    night.deal();
    night.now += 10 * TURN;
    night.wait(Duration::ZERO);
    assert_eq!(night.to_act(), Some(Seat(1)));
    assert_eq!(night.table.turn_deadline(), Some(night.now + TURN));
}

#[test]
fn hands_follow_each_other_until_everyone_is_away() {
    let mut night = Night::paced(true, 3);
    assert_eq!(night.table.next_alarm(), None);
    night.positions();
    night.wait(NEXT_HAND);
    assert_eq!(night.table.hands.len(), 2);
    night.wait(100 * LEVEL);
    assert!(night.table.hands.len() < 8 && night.table.next_alarm().is_none());
}

#[test]
fn blinds_rise_on_a_clock_that_can_be_paused() {
    let mut night = Night::open(true, Pace::default(), 3);
    night.wait(5 * LEVEL);
    night.deal();
    night.wait(LEVEL / 2);
    night.run(|table| table.pause(true));
    night.wait(5 * LEVEL);
    night.run(|table| table.pause(false));
    night.wait(LEVEL / 2 - Duration::from_secs(1));
    assert_eq!(night.evening().stakes.blinds.big, Chips(10));
    night.wait(Duration::from_secs(1));
    assert_eq!(night.evening().stakes.blinds.big, Chips(14));
    assert_eq!(night.hand().wagers().unwrap().blinds.big, Chips(10));

    let levels = night.evening().tournament.as_ref().unwrap().levels();
    let big_blinds: Vec<_> = levels.iter().map(|it| it.big.0).collect();
    assert_eq!(big_blinds, [10, 14, 20, 30, 40, 60, 100, 150, 200]);
}
