mod bookings;

use super::*;

const DAY: u32 = 24 * 60;

fn period(start: u32, end: u32) -> Period {
    Period {
        start: minute(start),
        end: minute(end),
    }
}

fn away(start: u32, end: u32) -> Availability {
    Availability {
        not_before: None,
        unavailable: vec![period(start, end)],
    }
}

/// Its matches take an hour.
fn planned(events: Vec<NewEvent>, court_count: usize, rest_minutes: u32, days: &[Period]) -> Draw {
    open(Opening {
        events,
        courts: courts(court_count),
        schedule: Schedule {
            start: Some(START),
            days: days.into(),
            rest_minutes,
            ..Schedule::default()
        },
        ..Opening::default()
    })
}

fn knockout(entrants: usize, court_count: usize, rest_minutes: u32) -> Draw {
    planned(
        vec![plain_event(SINGLE, entrants)],
        court_count,
        rest_minutes,
        &[],
    )
}

fn reschedule(number: u32, change: impl FnOnce(&mut Rescheduling)) -> Command {
    let mut rescheduling = Rescheduling::default();
    change(&mut rescheduling);
    Command::Reschedule(Number(number), rescheduling)
}

fn call(number: u32, force: bool) -> Command {
    Command::Call {
        number: Number(number),
        court: None,
        force,
    }
}

impl Draw {
    /// Lets the clock run to this minute, waking the draw as the journal does.
    fn wait_until(&mut self, minutes: u32) {
        while let Some(alarm) = self.alarm().filter(|&it| it <= minute(minutes)) {
            self.try_at(alarm, Command::Wake).unwrap();
        }
    }

    #[track_caller]
    fn at(&mut self, minutes: u32, command: Command) {
        self.wait_until(minutes);
        self.try_at(minute(minutes), command).unwrap();
    }

    /// The first side wins the match on a court.
    #[track_caller]
    fn finish_on(&mut self, court: u32, minutes: u32) {
        self.wait_until(minutes);
        let number = self.match_on(CourtId(court)).unwrap();
        self.at(minutes, report(number.0, Report::SideWon(Side::One), false));
    }

    /// The minute at which a match is expected to start.
    fn start_of(&self, number: u32) -> i64 {
        (self.timing(Number(number)).booking.unwrap().start - START) / Time::MINUTE
    }

    #[track_caller]
    fn clash(&self, minutes: u32, command: Command) -> String {
        match self.changes(command, minute(minutes)) {
            Err(Refusal::Clash(clashes)) => clashes.join("; "),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn nobody_is_called_to_two_courts_or_before_their_rest_is_over() {
    let events = vec![
        event("Singles", SINGLE, &["Ann", "Bo"]),
        event("Doubles", SINGLE, &["ann / Cy", "Di / Ed"]),
    ];
    let schedule = Schedule {
        rest_minutes: 30,
        ..Schedule::default()
    };
    let mut draw = open(Opening {
        events,
        courts: courts(2),
        schedule,
        ..Opening::default()
    });
    assert_eq!(draw.on_courts(), [1, 0]);
    let (number, other) = (Number(2), Number(1));
    assert_eq!(
        draw.refusal(call(2, true)),
        Refusal::EntrantBusy { number, other }
    );

    draw.finish_on(1, 50);
    assert_eq!(
        draw.clash(60, call(2, false)),
        "Ann is resting until Saturday 10:20 UTC"
    );
    draw.wait_until(79);
    assert_eq!(draw.on_courts(), [0, 0]);
    draw.wait_until(80);
    assert_eq!((draw.on_courts(), draw.alarm()), (vec![2, 0], None));
}

#[test]
fn times_follow_results_and_overruns() {
    let mut draw = knockout(4, 2, 15);
    assert_eq!(draw.start_of(3), 75);
    draw.finish_on(1, 40);
    assert_eq!(draw.start_of(3), 75);

    let mut early = draw.clone();
    early.finish_on(2, 45);
    assert_eq!(early.start_of(3), 60);
    early.wait_until(60);
    assert!(early[Number(3)].is_playing());

    draw.wait_until(82);
    assert_eq!(draw.start_of(3), 85 + 15);
    draw.wait_until(DAY);
    assert_eq!(draw.alarm(), None);
}

#[test]
fn a_live_score_moves_the_times_only_when_it_has_moved_itself() {
    let mut event = plain_event(SINGLE, 3);
    event.settings.tennis_format = "best-of-3".into();
    let mut draw = planned(vec![event], 1, 0, &[]);
    draw.see(2, Status::Underway);
    draw.at(30, Command::Progress(Number(2), Attempt(1), 80));
    assert_eq!(draw.start_of(3), 30 + 48);
    let small_step = Command::Progress(Number(2), Attempt(1), 75);
    assert_eq!(draw.changes(small_step, minute(34)), Ok(Changes::default()));
}

#[test]
fn a_match_is_called_early_but_not_before_a_promised_time() {
    let mut draw = knockout(3, 1, 0);
    draw.at(
        0,
        reschedule(3, |it| it.not_before = Some(Some(minute(45)))),
    );
    draw.finish_on(1, 20);
    assert_eq!(
        (draw.on_courts(), draw.start_of(3), draw.alarm()),
        (vec![0], 45, Some(minute(45)))
    );
    assert!(
        draw.clash(30, call(3, false))
            .contains("not before Saturday 09:45")
    );
    draw.at(30, reschedule(3, |it| it.not_before = Some(None)));
    assert_eq!(draw.on_courts(), [3]);
}

#[test]
fn an_absence_puts_off_only_the_matches_that_its_person_could_be_in() {
    let mut draw = knockout(8, 1, 0);
    let (first, second) = (draw.queue().next().unwrap(), draw.queue().nth(1).unwrap());
    let person = draw.entrants_in(first).next().unwrap().entry.name.clone();
    let away = away(90, 200);
    draw.at(10, Command::SetAvailability(Whose::Person(person), away));
    assert!(draw.start_of(first.0) >= 200);
    draw.finish_on(1, 60);
    assert_eq!(draw.on_courts(), [second.0]);
}

#[test]
fn a_match_keeps_to_its_day_and_what_does_not_fit_is_marked() {
    let days = [period(0, 150), period(DAY, DAY + 30)];
    let mut draw = planned(vec![plain_event(SINGLE, 4)], 1, 0, &days);
    let last = draw.timing(Number(3)).booking.unwrap();
    assert!(last.start == minute(DAY) && draw.is_past_hours(last));

    draw.finish_on(1, 10);
    draw.finish_on(1, 20);
    assert_eq!(
        (draw.on_courts(), draw.alarm()),
        (vec![0], Some(minute(DAY)))
    );
    draw.at(25, Command::Replan);
    assert_eq!(draw.on_courts(), [3]);
}

#[test]
fn a_suspension_calls_nobody_and_shifts_the_plan() {
    let mut draw = knockout(4, 1, 0);
    let suspend = Command::Suspend {
        until: Some(minute(120)),
        reason: "Rain".into(),
    };
    draw.at(20, suspend);
    assert_eq!(draw.start_of(3), 120 + 100);

    let mut early = draw.clone();
    early.at(50, Command::Resume);
    assert_eq!((early.suspension(), early.start_of(3)), (None, 120 + 30));

    draw.finish_on(1, 30);
    draw.wait_until(119);
    assert_eq!(draw.on_courts(), [0]);
    draw.wait_until(120);
    assert!(draw.suspension().is_none() && draw.on_courts() != [0]);
}

#[test]
fn a_held_match_leaves_its_court_and_can_be_called_while_paused() {
    let mut draw = opened(SINGLE, false, 8, 1);
    draw.run(Command::Hold(Number(1), true));
    draw.play(&[(2, 4)]);
    assert_eq!(draw.on_courts(), [3]);
    draw.run(Command::SetPaused(true));
    assert_eq!(draw.refusal(call(1, false)), Refusal::NoFreeCourt);
    draw.play(&[(3, 2)]);
    draw.run(call(1, false));
    assert_eq!(
        (draw.on_courts(), draw.timing(Number(1))),
        (vec![1], Timing::default())
    );
}

#[test]
fn a_move_is_explained_and_then_the_others_make_way() {
    let mut draw = knockout(8, 1, 0);
    let order: Vec<_> = draw.queue().map(|it| it.0).collect();
    let (next, last) = (order[0], order[2]);
    let bring_forward =
        |force| reschedule(last, |it| (it.time, it.force) = (Some(minute(60)), force));
    let expected = format!("\"1\" has match {next} (Saturday 10:00 UTC) then");
    assert_eq!(draw.clash(0, bring_forward(false)), expected);

    draw.at(0, bring_forward(true));
    assert_eq!([draw.start_of(last), draw.start_of(next)], [60, 120]);
    draw.finish_on(1, 70);
    assert_eq!((draw.on_courts(), draw.start_of(next)), (vec![last], 130));
}

#[test]
fn a_pin_keeps_its_court_and_time_through_results_and_replanning() {
    let mut draw = knockout(4, 2, 0);
    let pin = |it: &mut Rescheduling| {
        (it.court, it.time, it.pinned) = (Some(name("2")), Some(minute(300)), Some(true))
    };
    draw.at(0, reschedule(3, pin));
    draw.finish_on(1, 30);
    draw.finish_on(2, 40);
    draw.at(50, Command::Replan);
    draw.wait_until(299);
    assert_eq!((draw.on_courts(), draw.start_of(3)), (vec![0, 0], 300));
    draw.wait_until(300);
    assert_eq!(draw.on_courts(), [0, 3]);
}

#[test]
fn a_late_entry_and_a_new_event_get_times_and_leave_the_order_alone() {
    let mut draw = knockout(7, 2, 0);
    let starts = |draw: &Draw| [2, 3, 4, 5, 6, 7].map(|it| draw.start_of(it));
    let before = starts(&draw);
    let mut grown = draw.clone();
    grown.at(0, Command::AddEvent(event("Plate", SINGLE, &["Ann", "Bo"])));
    assert_eq!(starts(&grown), before);
    assert!(grown.start_of(8) <= before[5]);

    draw.at(0, mend(Mend::Add(entry("Late"), None)));
    assert!(draw.start_of(1) + 60 <= draw.start_of(5));
    assert!(draw.start_of(7) <= before[5] + 60);
}

#[test]
fn a_pin_gives_way_to_what_has_changed_since_it_was_made() {
    let mut pinned = planned(vec![plain_event(SINGLE, 4)], 1, 0, &[]);
    let next = pinned.queue().next().unwrap();
    for number in [next.0, 3] {
        pinned.at(0, reschedule(number, |it| it.pinned = Some(true)));
    }
    let finalist = pinned.entrants_in(next).next().unwrap().entry.name.clone();
    let away = away(120, 200);
    let longer = NewSettings {
        match_minutes: Some(90),
        ..NewSettings::default()
    };
    let days = vec![period(0, 120), period(DAY, DAY + 600)];
    for (change, expected) in [
        (Command::SetAvailability(Whose::Person(finalist), away), 200),
        (Command::UpdateEvent(E, longer), 150),
        (
            Command::SetSchedule(Schedule {
                days,
                ..pinned.schedule().clone()
            }),
            DAY.into(),
        ),
    ] {
        let mut draw = pinned.clone();
        draw.at(0, change);
        assert_eq!(draw.start_of(3), expected);
    }
}
