use super::*;

pub(super) const WON: Status = Status::Over(Outcome {
    winner: Some(Side::One),
    decision: Decision::Played,
    score: Score {
        text: String::new(),
        tennis_format: String::new(),
        reading: None,
    },
    from_live: true,
});

impl Draw {
    /// The coordinator sees a newer version of a match's tennis match.
    #[track_caller]
    pub(super) fn see(&mut self, number: u32, status: Status) {
        let number = Number(number);
        let Live { attempt, seen, .. } = self[number].live.clone().unwrap();
        let live = Live {
            attempt,
            seen: seen + 2,
            status,
        };
        self.run(news(number, live));
    }

    pub(super) fn to_void(&self) -> Vec<u32> {
        (self
            .instructions()
            .filter(|(.., instruction)| *instruction == Instruction::VoidIfUnplayed))
        .map(|(number, ..)| number.0)
        .collect()
    }

    pub(super) fn attempt(&self, number: u32) -> Attempt {
        self[Number(number)].live.as_ref().unwrap().attempt
    }
}

/// Four entrants on two courts. Both semi-finals are over, and scorers can reach both last matches.
fn before_the_final() -> Draw {
    let mut draw = opened(WITH_THIRD_PLACE, true, 4, 2);
    draw.see(1, WON);
    draw.see(2, WON);
    draw.see(3, Status::Unplayed);
    draw.see(4, Status::Unplayed);
    assert_eq!(draw.on_courts(), [3, 4]);
    draw
}

#[test]
fn a_finished_tennis_match_enters_its_result_and_frees_its_court() {
    let mut draw = opened(SINGLE, true, 8, 1);
    draw.see(1, WON);
    assert_eq!(draw.pairing(5), "1 v ?");
    assert_eq!(draw.on_courts(), [2]);
    assert_ne!(draw.attempt(1), draw.attempt(2));
}

#[test]
fn old_news_and_news_of_other_attempts_change_nothing() {
    let mut draw = opened(SINGLE, true, 2, 1);
    draw.see(1, Status::Underway);
    for (number, attempt, seen) in [(1, 1, 1), (1, 1, 2), (1, 2, 9), (0, 1, 9), (2, 1, 9)] {
        let (number, attempt, status) = (Number(number), Attempt(attempt), WON);
        let live = Live {
            attempt,
            seen,
            status,
        };
        assert_eq!(draw.run(news(number, live)), Changes::default());
    }
}

#[test]
fn an_undone_match_takes_its_court_back_unless_the_next_has_begun() {
    for (next, expected) in [(Status::Unplayed, 1), (Status::Underway, 2)] {
        let mut draw = opened(SINGLE, true, 8, 1);
        draw.see(1, WON);
        draw.see(2, next);
        draw.see(1, Status::Underway);
        assert_eq!(draw.on_courts(), [expected]);
        assert_eq!(draw.pairing(5), "? v ?");

        draw.see(expected, WON);
        assert_eq!(draw.on_courts(), [3 - expected]);
        assert_eq!([draw.attempt(1), draw.attempt(2)], [Attempt(1), Attempt(2)]);
    }
}

#[test]
fn an_undone_result_goes_once_every_dependent_tennis_match_is_void() {
    let mut draw = before_the_final();
    draw.see(1, Status::Underway);
    assert_eq!(draw.to_void(), [3, 4]);
    draw.see(3, Status::Void);
    assert_eq!(draw.pairing(3), "1 v 2");
    draw.see(4, Status::Void);
    assert_eq!(draw.pairing(3), "? v 2");
    assert_eq!(draw.on_courts(), [1, 0]);
    assert_eq!(draw.discarded().count(), 0);
}

#[test]
fn a_point_in_a_dependent_match_makes_an_undone_result_a_conflict() {
    let mut draw = before_the_final();
    let voided = draw.attempt(3);
    draw.see(1, Status::Underway);
    draw.see(3, Status::Void);
    draw.see(4, Status::Underway);
    assert_eq!(
        draw[Number(1)].conflict,
        Some(Conflict::ResultUndone(numbers(&[4])))
    );
    assert_eq!(draw.pairing(3), "1 v 2");
    assert!(draw.attempt(3) > voided);

    let settlements: [fn(&mut Draw); 4] = [
        |draw| draw.see(1, WON),
        |draw| draw.see(4, Status::Unplayed),
        |draw| _ = draw.run(won(1, 1)),
        |draw| _ = draw.run(clear(1, true)),
    ];
    for settle in settlements {
        let mut draw = draw.clone();
        settle(&mut draw);
        assert_eq!(draw[Number(1)].conflict, None);
    }
}

#[test]
fn a_result_reported_by_hand_wins_over_the_live_match() {
    let mut draw = opened(SINGLE, true, 4, 1);
    draw.see(1, Status::Underway);
    draw.play(&[(1, 4)]);
    draw.see(1, WON);
    assert_eq!(draw.pairing(3), "4 v ?");
    assert_eq!(draw[Number(1)].conflict, None);
}

#[test]
fn clearing_a_result_resumes_an_unfinished_tennis_match_and_replaces_a_finished_one() {
    let mut draw = opened(SINGLE, true, 2, 1);
    draw.see(1, Status::Underway);
    draw.play(&[(1, 2)]);
    draw.run(clear(1, false));
    assert_eq!((draw.on_courts(), draw.attempt(1)), (vec![1], Attempt(1)));

    draw.see(1, WON);
    draw.run(clear(1, false));
    assert_eq!((draw.on_courts(), draw.attempt(1)), (vec![1], Attempt(2)));
    assert_eq!(draw.discarded().collect::<Vec<_>>(), [Attempt(1)]);
}

#[test]
fn a_correction_waits_for_the_void_and_is_dropped_if_a_point_comes_first() {
    let mut draw = before_the_final();
    draw.play(&[(1, 4)]);
    assert!(draw.has_pending_change());
    draw.see(3, Status::Void);

    let mut scored = draw.clone();
    scored.see(4, Status::Underway);
    assert_eq!(
        scored[Number(1)].conflict,
        Some(Conflict::CorrectionRefused(numbers(&[4])))
    );
    assert_eq!(
        (scored.pairing(3), scored.has_pending_change()),
        ("1 v 2".into(), false)
    );

    draw.see(4, Status::Void);
    assert_eq!(
        (draw.pairing(3), draw.has_pending_change()),
        ("4 v 2".into(), false)
    );
}

#[test]
fn new_entrants_wait_for_the_void_and_are_dropped_if_a_point_comes_first() {
    let mut draw = opened(SINGLE, true, 4, 2);
    draw.see(1, Status::Unplayed);
    draw.run(set_entrants(names(2)));
    assert_eq!(
        (draw.event(E).entrants.len(), draw.to_void()),
        (4, vec![1, 2])
    );

    let mut scored = draw.clone();
    scored.see(1, Status::Underway);
    assert_eq!(
        (scored.event(E).entrants.len(), scored.proposal()),
        (4, &Proposal::Refused)
    );

    draw.see(1, Status::Void);
    assert_eq!(
        (draw.event(E).entrants.len(), draw.attempt(1)),
        (2, Attempt(3))
    );
    assert_eq!(draw.discarded().collect::<Vec<_>>(), [Attempt(2)]);
}
