use std::{cmp::Reverse, collections::HashSet};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

#[test]
fn nobody_meets_twice_and_the_table_goes_by_wins_then_buchholz() {
    for entrants in 6..30 {
        let (mut draw, mut rng) = (club_draw(swiss(0), entrants, 0), StdRng::seed_from_u64(7));
        while let Some(&number) = draw.playable().first() {
            draw.run(report(
                number.0,
                Report::SideWon(*Side::BOTH.choose(&mut rng).unwrap()),
                false,
            ));
        }
        let rounds = (entrants as f64).log2().ceil() as usize;
        assert_eq!(draw.numbers().count(), rounds * entrants.div_ceil(2));
        let sorted = |it| {
            draw[it]
                .entrants()
                .collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(
            HashSet::<_>::from_iter(draw.numbers().map(sorted)).len(),
            draw.numbers().count()
        );

        let wins = |seed| {
            draw.numbers()
                .filter(|&it| draw[it].winner() == Some(seed))
                .count() as u32
        };
        let merit = |row: &Standing| {
            let met = draw
                .matches_of(E, row.seed)
                .into_iter()
                .flat_map(|it| draw[it].entrants());
            let buchholz: u32 = met.filter(|&it| it != row.seed).map(wins).sum();
            assert_eq!((row.wins, row.buchholz), (wins(row.seed), 2 * buchholz));
            Reverse((row.wins, buchholz))
        };
        assert!(draw.standings(E).iter().map(merit).is_sorted());
    }
}

#[test]
fn head_to_head_comes_before_the_seed() {
    let mut draw = club_draw(swiss(3), 4, 0);
    let winners = [(1, 3), (4, 2), (4, 1), (3, 2), (2, 1), (3, 4)];
    for (winner, loser) in winners {
        draw.run(won(draw.meeting(winner, loser), winner));
    }
    assert_eq!(draw.order(), [3, 4, 2, 1]);
    assert_eq!(
        draw.standing(2).decided_by,
        Some(Decider::TieBreak(TieBreak::HeadToHead))
    );
}

#[test]
fn a_correction_pairs_the_next_round_again_until_it_is_played_in() {
    let mut draw = club_draw(swiss(3), 8, 2);
    draw.play_where(|it| it.round == 0);
    let before = ["1 v 3", "2 v 4", "5 v 7", "6 v 8"];
    assert_eq!(draw.pairings(1), before);

    let mut kept = draw.clone();
    kept.run(Command::Report {
        number: Number(4),
        report: Report::Won(Seed(8)),
        score: String::new(),
        strict: false,
        cascade: false,
        keep_pairings: true,
    });
    assert_eq!(kept.pairings(1), before);

    draw.run(won(4, 8));
    assert_eq!(draw.pairings(1), ["1 v 3", "2 v 8", "5 v 7", "4 v 6"]);
    let mut cleared = draw.clone();
    cleared.run(clear(4, false));
    assert!(cleared.pairings(1).is_empty());

    draw.play(&[(5, 1), (4, 4)]);
    assert_eq!(draw.pairing(6), "2 v 8");
}

#[test]
fn people_join_late_sit_out_and_leave() {
    let mut draw = club_draw(swiss(4), 6, 0);
    draw.play(&[(1, 1)]);
    draw.run(mend(Mend::Add(entry("Late"), None)));
    draw.run(sit_out(2, None, false));
    assert_eq!(
        draw.refusal(sit_out(2, Some(0), false)),
        Refusal::RoundBegun(1)
    );
    draw.play_where(|it| it.round == 0);
    let rounds_of = |draw: &Draw, seed| {
        Vec::from_iter(
            draw.matches_of(E, Seed(seed))
                .iter()
                .map(|&it| draw.fixture(it).round),
        )
    };
    assert_eq!(
        (rounds_of(&draw, 7), rounds_of(&draw, 2)),
        (vec![1], vec![0])
    );

    let listed = draw.pairings(1);
    draw.run(withdraw(Seed(3)));
    assert_eq!(draw.pairings(1), listed);
    draw.play_where(|it| it.round == 1);
    draw.play_where(|it| it.round == 2);
    draw.run(reinstate(3));
    draw.play_to_form();
    assert_eq!(
        (rounds_of(&draw, 2), rounds_of(&draw, 3)),
        (vec![0, 2, 3], vec![0, 1, 3])
    );
    assert!(draw.is_finished());
}

#[test]
fn it_can_play_on_or_end_early() {
    let rounds = |count, cascade| {
        Command::UpdateEvent(
            E,
            NewSettings {
                rounds: Some(count),
                cascade,
                ..NewSettings::default()
            },
        )
    };
    let mut draw = club_draw(swiss(1), 4, 0);
    draw.play_to_form();
    draw.run(rounds(3, false));
    draw.play(&[(3, 1)]);
    assert_eq!(
        draw.refusal(rounds(1, false)),
        Refusal::WouldLosePlay(numbers(&[3]))
    );
    draw.run(rounds(1, true));
    assert!(draw.is_finished() && draw.last_number() == Number(2));
}

#[test]
fn a_tie_is_half_a_win_and_buchholz_is_named_where_it_decides() {
    let mut draw = club_draw(swiss(2), 4, 0);
    draw.run(won(draw.meeting(1, 3), 1));
    draw.run(scored(draw.meeting(2, 4), Report::AsScored, "1-1"));
    draw.run(won(draw.meeting(1, 2), 1));
    draw.run(scored(draw.meeting(3, 4), Report::AsScored, "1-1"));
    let rows = draw.standings(E);
    let rows = rows
        .iter()
        .map(|it| (it.seed.0, it.buchholz, it.decided_by));
    let level = Some(Decider::Seed);
    assert_eq!(
        Vec::from_iter(rows),
        [(1, 2, None), (4, 2, None), (2, 6, level), (3, 6, level)]
    );

    let mut draw = club_draw(swiss(2), 6, 0);
    draw.play_to_form();
    let (first, second) = (draw.standings(E)[0], draw.standings(E)[1]);
    assert_eq!((first.wins, second.wins), (2, 2));
    assert_eq!(
        (first.seed, first.decided_by),
        (Seed(1), Some(Decider::Buchholz))
    );
}

#[test]
fn the_bye_is_listed_last_and_a_round_made_again_forgets_its_own() {
    let mut draw = club_draw(swiss(3), 5, 0);
    assert_eq!(draw.pairings(0), ["1 v 3", "2 v 4", "5 v bye"]);
    draw.play_where(|it| it.round == 0);
    let listed = draw.pairings(1);
    draw.play(&[(1, 3), (1, 1)]);
    assert_eq!(draw.pairings(1), listed);
}

#[test]
fn two_can_play_a_round_and_one_cannot() {
    let draw = club_draw(swiss(1), 2, 0);
    assert_eq!(draw.pairings(0), ["1 v 2"]);
    let refusal = draw.refusal(sit_out(2, Some(0), false));
    assert!(matches!(refusal, Refusal::Unworkable("seed", _)));
}

#[test]
fn whoever_is_removed_from_a_round_in_play_leaves_a_bye_that_nobody_can_take() {
    let mut draw = club_draw(swiss(2), 6, 0);
    draw.play(&[(1, 1)]);
    draw.run(mend(Mend::Remove(Seed(6))));
    assert_eq!(draw.pairings(0), ["1 v 4", "2 v 5", "3 v bye"]);
    let late = mend(Mend::Add(entry("Late"), Some(Number(3))));
    assert_eq!(draw.refusal(late), Refusal::NoLines);
}
