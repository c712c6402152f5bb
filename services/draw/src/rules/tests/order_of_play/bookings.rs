//! Which matches are given a time, and what they have to keep clear of.

use super::*;

fn of(format: Format, entrants: usize, court_count: usize) -> Draw {
    planned(vec![plain_event(format, entrants)], court_count, 0, &[])
}

fn booked(draw: &Draw) -> Vec<Booking> {
    draw.timings().filter_map(|(_, it)| it.booking).collect()
}

/// In order of time.
fn starts(draw: &Draw) -> Vec<i64> {
    let mut starts = Vec::from_iter(
        booked(draw)
            .iter()
            .map(|it| (it.start - START) / Time::MINUTE),
    );
    starts.sort_unstable();
    starts
}

#[test]
fn byes_and_the_matches_of_a_league_with_a_deadline_get_no_time() {
    let league = Groups {
        deadline: Some(minute(DAY)),
        ..Groups::default()
    };
    for (format, entrants, due) in [
        (DOUBLE, 5, 8),
        (WITH_THIRD_PLACE, 3, 2),
        (Format::Groups(league), 4, 0),
    ] {
        assert_eq!(booked(&of(format, entrants, 2)).len(), due, "{format:?}");
    }
}

#[test]
fn a_losers_round_is_played_beside_the_winners_but_third_place_is_not_beside_the_final() {
    assert_eq!(starts(&of(DOUBLE, 4, 2)), [0, 0, 60, 60, 120, 180]);
    assert_eq!(starts(&of(WITH_THIRD_PLACE, 4, 2)), [0, 0, 60, 120]);
}

#[test]
fn an_americanos_rounds_follow_each_other_even_with_courts_to_spare() {
    let one_match_a_round = Social {
        courts: 1,
        ..with(Partners::Fixed, americano(4))
    };
    let bookings = booked(&of(Format::Social(one_match_a_round), 8, 4));
    assert_eq!(bookings.len(), 4);
    assert!(bookings.windows(2).all(|it| it[0].end <= it[1].start));
}

#[test]
fn nothing_is_planned_on_a_court_while_it_is_unavailable() {
    let mut draw = knockout(8, 2, 0);
    draw.at(
        0,
        Command::SetAvailability(Whose::Court(name("2")), away(60, DAY)),
    );
    assert_eq!(starts(&draw), [0, 0, 60, 120, 180, 240, 300]);
}

#[test]
fn a_new_event_goes_round_the_matches_that_have_times_even_if_the_day_is_longer_for_it() {
    let mut draw = knockout(8, 2, 0);
    let (before, mut marathon) = (booked(&draw), event("Marathon", SINGLE, &["Ann", "Bo"]));
    marathon.settings.match_minutes = 600;
    draw.at(0, Command::AddEvent(marathon));
    assert_eq!((&booked(&draw)[..7], draw.start_of(8)), (&before[..], 180));
}

#[test]
fn time_that_is_gained_moves_only_the_next_three_hours() {
    let mut draw = knockout(8, 1, 0);
    draw.finish_on(1, 0);
    assert_eq!(starts(&draw), [0, 60, 120, 240, 300, 360]);
}

#[test]
fn with_no_plan_a_match_still_waits_for_someone_who_is_away() {
    let mut draw = club_draw(SINGLE, 4, 1);
    draw.at(
        0,
        Command::SetAvailability(Whose::Person(name("Player 2")), away(30, 100)),
    );
    draw.finish_on(1, 50);
    assert_eq!(
        (draw.on_courts(), draw.alarm()),
        (vec![0], Some(minute(100)))
    );
    assert_eq!(draw.schedule().in_words(Time::NEVER), "further notice");
}
