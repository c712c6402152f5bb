//! Tables with stakes. Every event goes through its stored form, and the table is checked after it.

mod chips;
mod clocks;

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use proptest::{prelude::*, test_runner::RngSeed};
use umpire_proto::poker::stored::v1 as stored;

use super::{super::decide::Decision, *};
use crate::rules::{
    betting::{Action, Kind, Limit},
    evening::{Blinds, Pace, Schedule, Stakes, Update},
    phh,
};

const TURN: Duration = Duration::from_secs(30);
const NEXT_HAND: Duration = Duration::from_secs(8);
const LEVEL: Duration = Duration::from_secs(600);

struct Night {
    table: Table,
    now: SystemTime,
}

impl Night {
    /// Blinds of 5 and 10, and 100 chips each. The players are called by the seat that they took.
    fn open(is_tournament: bool, pace: Pace, players: u32) -> Self {
        let stakes = Stakes {
            limit: Limit::None,
            blinds: Blinds {
                small: Chips(5),
                big: Chips(10),
                ante: Chips::NONE,
            },
            big_blind_ante: is_tournament,
            starting_stack: Chips(100),
            max_buy_in: Chips(200),
        };
        let schedule = is_tournament.then(|| Schedule {
            level_time: LEVEL,
            later_levels: Schedule::usual_levels(&stakes),
        });
        let mut table = open(Variant::Holdem);
        table.settings.seat_count = 10;
        table.evening = Some(Evening::new(stakes, pace, schedule));
        let now = UNIX_EPOCH;
        let mut night = Night { table, now };
        (1..=players).for_each(|number| night.run(|table| join(table, number)));
        night
    }

    fn cash(players: u32) -> Self {
        Night::open(false, Pace::default(), players)
    }

    fn paced(is_tournament: bool, players: u32) -> Self {
        let (turn, next_hand) = (TURN, NEXT_HAND);
        Night::open(is_tournament, Pace { turn, next_hand }, players)
    }

    fn apply(&mut self, event: Event) {
        let event = stored::Event::from(event).try_into().unwrap();
        self.table.apply(event, self.now).unwrap();
        check_chips(&self.table);
    }

    #[track_caller]
    fn run(&mut self, decide: impl FnOnce(&Table) -> Decision) {
        self.apply(decide(&self.table).unwrap().unwrap());
    }

    fn seed(&self) -> Seed {
        Seed::repeatable(self.table.events.into())
    }

    fn deal(&mut self) {
        let seed = self.seed();
        self.run(|table| table.deal_hand(seed));
    }

    fn hand(&self) -> &Hand {
        self.table.hands.last().unwrap()
    }

    fn to_act(&self) -> Option<Seat> {
        let hand = self.table.hand_in_play()?;
        Some(hand.entrants()[hand.turn()?.player].seat)
    }

    fn act(&mut self, action: Action) {
        let seat = self.to_act().unwrap();
        self.run(|table| table.act(seat, action));
    }

    fn play_out(&mut self, action: Action) {
        while self.to_act().is_some() {
            self.act(action);
        }
    }

    /// Plays a hand, and gives its button, its small blind or else 0, and its big blind.
    fn positions(&mut self) -> [u32; 3] {
        self.deal();
        self.play_out(Action::Fold);
        let hand = self.hand();
        let small = hand.small_blind().map_or(0, |it| it.seat.0);
        [hand.button().0, small, hand.big_blind().unwrap().seat.0]
    }

    /// Lets time pass, with every alarm on time.
    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(alarm) = self.table.next_alarm().filter(|&alarm| alarm <= end) {
            self.now = self.now.max(alarm);
            self.apply(self.table.due(self.now, self.seed()).unwrap());
        }
        self.now = end;
    }

    fn evening(&self) -> &Evening {
        self.table.evening().unwrap()
    }

    fn places(&self) -> Vec<(usize, String)> {
        let places = self.evening().tournament.as_ref().unwrap().places();
        places
            .iter()
            .map(|it| (it.place, it.name.to_string()))
            .collect()
    }
}

/// The chips that were sold are in a stack, in the hand or cashed out, and the debts square everyone.
fn check_chips(table: &Table) {
    let ledger = &table.evening().unwrap().ledger;
    let in_hand = table.hand_in_play().map_or(Chips::NONE, |hand| {
        let betting = &hand.wagers().unwrap().betting;
        betting.unpaid() + betting.players().iter().map(Bettor::stack).sum()
    });
    let at_seats = table
        .players
        .iter()
        .map(|(&seat, player)| match table.is_dealt_in(seat) {
            true => player.waiting,
            false => player.stack + player.waiting,
        });
    let on_table = in_hand + at_seats.sum();
    let accounts = ledger.accounts().iter();
    assert_eq!(on_table, accounts.clone().map(|it| it.stack).sum());
    assert_eq!(
        on_table + accounts.map(|it| it.cashed_out).sum(),
        ledger.sold()
    );

    let debts = ledger.debts();
    for account in ledger.accounts() {
        let owed = debts.iter().map(|debt| match debt.amount.0.cast_signed() {
            amount if *debt.creditor == account.name => amount,
            amount if *debt.debtor == account.name => -amount,
            _ => 0,
        });
        assert_eq!(owed.sum::<i64>(), account.net());
    }
}

/// A hand waits only for someone who is there, and one that is over replays from its export.
fn check_hand(table: &Table) {
    let Some(hand) = table.hands.last() else {
        return;
    };
    if hand.outcome().is_none() {
        let entrant = &hand.entrants()[hand.turn().unwrap().player];
        assert_eq!(table.players[&entrant.seat].name, entrant.name);
    } else if let Some(text) = phh::write(table, table.hands.len() - 1, None) {
        let (replay, _) = phh::replay(&text, 1).unwrap();
        // A result that differed from the file's own would be noted.
        assert!(
            replay.finishing_stacks().is_some() && replay.notes.is_empty(),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn no_commands_make_or_lose_a_chip(
        is_tournament in any::<bool>(),
        commands in prop::collection::vec((0..40, 1..6_u32, 1..150_u64), 0..250),
    ) {
        let mut night = Night::paced(is_tournament, 4);
        for (kind, number, amount) in commands {
            let (table, seat, chips) = (&night.table, Seat(number), Chips(amount));
            let (to_act, fresh) = (night.to_act().unwrap_or(seat), token(table.tokens.count()));
            let reissued = table.tokens.serial(Role::InvitedBack(seat)).is_some();
            let decision = match kind {
                0 => table.remove(seat),
                1 => table.reissue(seat, fresh),
                2..=5 if reissued => table.rejoin(seat, fresh),
                2..=5 => join(table, number),
                6..=7 => table.sit_out(seat, amount < 40),
                8..=9 => table.buy_in(Role::Dealer, seat, Some(chips)),
                10 => table.take_back(Role::Dealer, seat, chips),
                11 => table.move_seat(seat, Seat(1 + amount as u32 % 6)),
                12 => table.void_hand(),
                13 => table.pause(amount < 40),
                14 => table.show_cards(seat, None),
                15 => table.update_settings(Update {
                    variant: Some([Variant::Holdem, Variant::Omaha][amount as usize % 2]),
                    limit: Some([Limit::None, Limit::Pot, Limit::Fixed][amount as usize % 3]),
                    blinds: (!is_tournament).then_some(Blinds {
                        small: Chips(amount % 11),
                        big: Chips(10),
                        ante: Chips(amount % 4),
                    }),
                    ..Update::default()
                }),
                16..=17 => {
                    night.wait(Duration::from_secs(amount));
                    Ok(None)
                }
                _ if night.to_act().is_none() => table.deal_hand(night.seed()),
                18 => table.fold_for(to_act),
                19..=20 => table.fold(to_act),
                21..=27 => table.act(to_act, Action::RaiseTo(chips)),
                _ => table.act(to_act, Action::CheckOrCall),
            };
            if let Ok(Some(event)) = decision {
                night.apply(event);
            }
            check_hand(&night.table);
        }
    }

    #[test]
    fn nobody_misses_or_repeats_a_big_blind(sitting_out in prop::collection::vec(0..64_u32, 1..12)) {
        let (mut night, mut last) = (Night::cash(6), None);
        for seats in sitting_out.into_iter().filter(|seats| seats.count_ones() < 5) {
            let is_out = |seat: u32| seats >> (seat - 1) & 1 == 1;
            for seat in 1..=6 {
                if let Some(event) = night.table.sit_out(Seat(seat), is_out(seat)).unwrap() {
                    night.apply(event);
                }
            }
            let [.., big] = night.positions();
            if let Some(last) = last.replace(big) {
                let mut clockwise = (last..last + 6).map(|seat| seat % 6 + 1);
                prop_assert_eq!(clockwise.find(|&seat| !is_out(seat)), Some(big));
            }
        }
    }
}

#[test]
fn the_button_and_the_small_blind_follow_from_the_big_blind() {
    for (players, leaver, next) in [
        (3, 1, [3, 3, 2]),
        (3, 2, [3, 3, 1]),
        (3, 3, [2, 2, 1]),
        (4, 3, [2, 0, 4]),
        (4, 4, [2, 3, 1]),
    ] {
        let mut night = Night::cash(players);
        assert_eq!(night.positions(), [1, 2, 3]);
        night.run(|table| table.leave(Seat(leaver)));
        assert_eq!(night.positions(), next, "seat {leaver} of {players} left");
    }
}

#[test]
fn a_newcomer_in_the_last_big_blinds_seat_posts_the_small_one() {
    let mut night = Night::cash(3);
    night.positions();
    night.run(|table| table.leave(Seat(3)));
    night.run(|table| join(table, 4));
    assert_eq!(night.positions(), [2, 3, 1]);
}

#[test]
fn whoever_sits_out_their_big_blind_waits_for_the_next() {
    let mut night = Night::cash(4);
    night.positions();
    night.run(|table| table.sit_out(Seat(4), true));
    assert_eq!(night.positions(), [2, 3, 1]);
    night.run(|table| table.sit_out(Seat(4), false));
    for due in [(2, false), (3, false), (4, true), (1, true)] {
        let [.., big] = night.positions();
        assert_eq!((big, night.hand().position(Seat(4)).is_some()), due);
    }

    let mut night = Night::cash(3);
    night.positions();
    night.run(|table| table.sit_out(Seat(1), true));
    night.positions();
    night.run(|table| table.sit_out(Seat(1), false));
    night.run(|table| table.leave(Seat(2)));
    assert_eq!(night.positions(), [1, 1, 3]);
}

#[test]
fn the_pot_limit_counts_a_dead_small_blind() {
    let mut night = Night::cash(4);
    let update = Update {
        limit: Some(Limit::Pot),
        ..Update::default()
    };
    night.run(|table| table.update_settings(update));
    night.positions();
    night.run(|table| table.leave(Seat(3)));
    night.deal();
    assert_eq!(night.hand().turn().unwrap().raise.unwrap().most, Chips(35));
    night.act(Action::RaiseTo(Chips(35)));
    night.play_out(Action::Fold);
    check_hand(&night.table);
}

#[test]
fn a_misdeal_gives_every_chip_back_and_leaves_the_blinds() {
    let mut night = Night::cash(3);
    night.positions();
    night.deal();
    night.act(Action::RaiseTo(Chips(50)));
    night.run(Table::void_hand);
    let stacks = [1, 2, 3].map(|seat| night.table.stack(Seat(seat)).unwrap().0);
    assert_eq!(stacks, [100, 95, 105]);
    assert_eq!(night.positions(), [2, 3, 1]);
}

#[test]
fn a_beaten_hand_is_mucked_and_one_that_leads_is_shown() {
    let (mut night, mut mucked) = (Night::cash(4), 0);
    for _ in 0..5 {
        night.deal();
        night.play_out(Action::CheckOrCall);
        let hands = night.hand().compare(|_| true).0;
        for (player, entrant) in night.hand().entrants().iter().enumerate() {
            let is_beaten = hands[..player]
                .iter()
                .any(|it| it.score() > hands[player].score());
            assert_eq!((entrant.mucked, entrant.shown), (is_beaten, !is_beaten));
            mucked += usize::from(is_beaten);
        }
    }
    assert!(mucked > 0);
}

#[test]
fn an_all_in_player_who_leaves_still_wins_their_pot() {
    let mut nets = Vec::new();
    for leaver in [1, 2] {
        let mut night = Night::cash(3);
        night.deal();
        night.act(Action::RaiseTo(Chips(100)));
        night.act(Action::CheckOrCall);
        night.run(|table| table.leave(Seat(leaver)));
        night.act(Action::Fold);
        let name = Name::new(&format!("Player {leaver}")).unwrap();
        let mut accounts = night.evening().ledger.accounts().iter();
        nets.push(accounts.find(|it| it.name == name).unwrap().cashed_out.0);
    }
    // The deck is the same, so one of the two had the better hand.
    nets.sort_unstable();
    assert_eq!(nets, [0, 210]);
}

#[test]
fn of_those_who_go_out_together_the_bigger_stack_is_placed_higher() {
    let mut night = Night::open(true, Pace::default(), 4);
    // A table with the same deck finds out who would win.
    let mut trial = Night::open(true, Pace::default(), 4);
    trial.deal();
    trial.play_out(Action::CheckOrCall);
    let [winner] = trial.hand().winners()[..] else {
        panic!("this deck has one winner");
    };
    let losers: Vec<_> = (1..=4).filter(|&seat| seat != winner.0).collect();
    for (seat, more) in [(winner.0, 100), (losers[1], 50)] {
        night.run(|table| table.buy_in(Role::Dealer, Seat(seat), Some(Chips(more))));
    }
    night.deal();
    while let Some(turn) = night.hand().turn() {
        night.act(
            turn.raise
                .map_or(Action::CheckOrCall, |it| Action::RaiseTo(it.most)),
        );
    }
    let mut places = night.places();
    places.sort();
    let due = [
        (1, winner.0),
        (2, losers[1]),
        (3, losers[0]),
        (3, losers[2]),
    ];
    assert_eq!(
        places,
        due.map(|(place, seat)| (place, format!("Player {seat}")))
    );
    assert_eq!(
        night.table.deal_hand(night.seed()).err(),
        Some(Refusal::TournamentOver)
    );

    night.run(|table| table.buy_in(Role::Dealer, Seat(losers[0]), None));
    assert_eq!(
        night.places().iter().map(|it| it.0).collect::<Vec<_>>(),
        [3, 4]
    );
    night.deal();
}

/// Thirty hours at a brisk pace, which is past both limits of a table with no stakes.
#[test]
fn a_long_evening_never_meets_the_limit_on_events() {
    let mut table = Night::cash(10).table;
    let run = |table: &mut Table, decision: Decision| {
        let event = decision.unwrap().unwrap();
        assert!(table.has_room_for(&event));
        table.apply(event, UNIX_EPOCH).unwrap();
    };
    for seat in (1..=10).map(Seat) {
        let decision = table.buy_in(Role::Dealer, seat, Some(Chips(100_000)));
        run(&mut table, decision);
    }
    for number in 0..1300 {
        let decision = table.deal_hand(Seed::repeatable(number));
        run(&mut table, decision);
        while let Some(hand) = table.hand_in_play() {
            let seat = hand.entrants()[hand.turn().unwrap().player].seat;
            let decision = table.act(seat, Action::CheckOrCall);
            run(&mut table, decision);
        }
    }
    assert!(table.events > 50_000);
}
