use super::{live::WON, *};

fn mismatch(draw: &Draw, number: u32, mismatch: Mismatch, status: Status) -> Command {
    let live = Live {
        attempt: draw.attempt(number),
        seen: 1,
        status,
    };
    let mismatch = Some(mismatch);
    Command::Observe(
        Vec::new(),
        vec![TennisUpdate {
            mismatch,
            ..update(Number(number), live)
        }],
    )
}

#[test]
fn a_stray_gives_its_result_only_to_its_own_match() {
    // In the history that was lost, match 2 was a walkover, and attempt 2 went to match 3.
    let mut draw = opened(SINGLE, true, 8, 1);
    draw.see(1, WON);
    let stray = Stray {
        attempt: Attempt(2),
        number: Number(3),
        played: true,
    };
    draw.run(Command::Observe(vec![stray], Vec::new()));
    assert_eq!(draw[Number(2)].conflict, Some(Conflict::TennisAhead));
    assert_eq!((draw.attempt(2), draw.discarded().count()), (Attempt(3), 0));
    assert!(draw.strays().eq([(Attempt(2), Number(3))]));

    draw.run(report(2, Report::Walkover(Seed(4)), false));
    draw.run(news(
        Number(3),
        Live {
            attempt: Attempt(2),
            seen: 9,
            status: WON,
        },
    ));
    assert_eq!(
        (draw[Number(3)].winner(), draw.strays().count()),
        (Some(Seed(2)), 0)
    );
}

#[test]
fn a_result_stays_when_its_tennis_match_goes_back() {
    let mut draw = opened(SINGLE, true, 4, 1);
    draw.see(1, WON);
    draw.run(mismatch(&draw, 1, Mismatch::Behind, Status::Underway));
    assert_eq!(draw.pairing(3), "1 v ?");
    assert_eq!(draw[Number(1)].conflict, Some(Conflict::TennisBehind));
    draw.play(&[(1, 1)]);
    assert_eq!(draw[Number(1)].conflict, None);
}

#[test]
fn a_damaged_tennis_match_troubles_no_other_and_is_replaced_only_when_cleared() {
    let mut draw = opened(SINGLE, true, 8, 2);
    draw.run(mismatch(&draw, 1, Mismatch::Damaged, Status::Ordered));
    draw.see(2, WON);
    assert_eq!(
        (draw.on_courts(), draw.attempt(1)),
        (vec![1, 3], Attempt(1))
    );
    assert_eq!(draw[Number(1)].conflict, Some(Conflict::TennisDamaged));

    draw.run(clear(1, false));
    assert_eq!(
        (draw.on_courts(), draw.attempt(1)),
        (vec![1, 3], Attempt(4))
    );
    assert_eq!(draw[Number(1)].conflict, None);
}
