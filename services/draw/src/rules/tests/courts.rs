use super::*;

fn move_to(number: u32, court: &str) -> Command {
    move_match(Number(number), name(court))
}

fn set_open(court: &str, open: bool) -> Command {
    Command::SetCourtOpen(name(court), open)
}

#[test]
fn a_free_court_takes_the_match_with_the_longest_chain_behind_it() {
    // Match 10, of 4 and 5, is ready from the start, but is a round ahead of matches 2, 6 and 8.
    let mut draw = opened(SINGLE, false, 11, 2);
    assert_eq!(draw.on_courts(), [2, 6]);
    draw.play(&[(6, 7)]);
    assert_eq!(draw.on_courts(), [2, 8]);
    assert_eq!(draw.last_match_on(CourtId(2)), Some(Number(6)));
    assert_eq!(draw.queue().collect::<Vec<_>>(), numbers(&[10, 11]));
}

#[test]
fn the_losers_bracket_goes_first_when_it_has_further_to_go() {
    let mut draw = opened(DOUBLE, false, 8, 1);
    let mut order = Vec::new();
    while let Some(number) = draw.match_on(CourtId(1)) {
        order.push(number.0);
        draw.run(won(number.0, draw[number].entrants().min().unwrap().0));
    }
    assert_eq!(order, [1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 7, 12, 13, 14]);
}

#[test]
fn without_courts_ready_matches_start_only_in_a_tennis_draw() {
    assert!(opened(SINGLE, false, 8, 0).index.playing.is_empty());
    assert_eq!(
        opened(SINGLE, true, 8, 0).playable(),
        numbers(&[1, 2, 3, 4])
    );
    assert_eq!(opened(ROUND_ROBIN, true, 5, 0).playable(), numbers(&[1, 2]));
}

#[test]
fn a_paused_draw_starts_nothing() {
    let mut draw = opened(SINGLE, false, 8, 1);
    draw.run(Command::SetPaused(true));
    draw.play(&[(1, 1)]);
    draw.run(Command::AddCourt(name("2")));
    assert_eq!(draw.on_courts(), [0, 0]);
    assert_eq!(draw.refusal(move_to(2, "1")), Refusal::Paused);
    draw.run(Command::SetPaused(false));
    assert_eq!(draw.on_courts(), [2, 3]);
}

#[test]
fn a_closed_court_finishes_its_match_and_takes_no_other() {
    let mut draw = opened(SINGLE, false, 8, 2);
    draw.run(set_open("1", false));
    assert_eq!(draw.on_courts(), [1, 2]);
    draw.play(&[(1, 1)]);
    assert_eq!(draw.on_courts(), [0, 2]);
    assert_eq!(
        draw.refusal(move_to(3, "1")),
        Refusal::CourtClosed(name("1"))
    );
    draw.run(set_open("1", true));
    assert_eq!(draw.on_courts(), [3, 2]);
}

#[test]
fn a_moved_match_swaps_places_with_the_one_on_that_court() {
    let mut draw = opened(SINGLE, false, 8, 2);
    draw.run(move_to(1, "2"));
    assert_eq!(draw.on_courts(), [2, 1]);
    draw.run(move_to(4, "1"));
    assert_eq!(draw.on_courts(), [4, 1]);
    assert_eq!(draw.queue().collect::<Vec<_>>(), numbers(&[2, 3]));
    assert_eq!(draw.refusal(move_to(5, "1")), Refusal::Waiting(Number(5)));
}

#[test]
fn no_move_puts_an_entrant_on_two_courts() {
    let draw = opened(ROUND_ROBIN, false, 4, 3);
    assert_eq!(draw.on_courts(), [1, 2, 0]);
    let (number, other) = (Number(3), Number(1));
    assert_eq!(
        draw.refusal(move_to(3, "3")),
        Refusal::EntrantBusy { number, other }
    );
}
