//! The reader of scores, from the text to what a table counts.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::Value;
use umpire_tennis_format::{
    EarlyEnd, Format, GamePoints, PRESETS, Reading, ScoreProblem, Side, Sides, Totals,
};

fn typed(text: &str, format: &str, winner: u32) -> Result<Reading, ScoreProblem> {
    let format: Option<Format> = (format != "-").then(|| format.parse().unwrap());
    Reading::typed(text, format.as_ref(), Side::numbered(winner))
}

fn counted(Totals { sets, games }: Totals) -> String {
    let ([a, b], [c, d]) = (sets.0, games.0);
    format!("{a}-{b} {c}-{d}")
}

/// Each line is `format | winner | text | expected`, where `-` is no format and 0 no winner.
/// Expected is `score = sets games`, or the start of the problem.
fn check(table: &str) {
    for line in table.lines().map(str::trim).filter(|it| !it.is_empty()) {
        let [format, winner, text, expected] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        match typed(text, format, winner.parse().unwrap()) {
            Ok(read) => assert_eq!(
                format!("{read} = {}", counted(read.totals())),
                expected,
                "{line}"
            ),
            Err(problem) => assert!(
                problem.to_string().starts_with(expected),
                "{line}: {problem}"
            ),
        }
    }
}

#[test]
fn any_dash_slash_colon_or_spacing_gives_the_same_score() {
    let ways = "6-4 7-6(5)\n6/4 7/6(5)\n6:4; 7:6 (5)\n64 76(5)\n6 4 7 6 (5)\n6.4 7.6(5)\n\
        6 – 4 , 7 – 6 (7–5)\n6-4/7-6[5]\n6-4-7-6⁵\n6−4\u{a0}7⁷−6⁵\n6-4 7(7)-6(5)\n６－４ ７－６（５）\n\
        \u{feff}6-4 and 7-6 [7-5].\n4-6 6(5)-7\n4-6 6-7 (7-5)\n46,67(5)\n6-4\t7-6 TB (7:5)";
    for text in ways.lines() {
        for format in ["-", "best-of-3", "doubles"] {
            let read = typed(text, format, 1).map(|it| it.to_string());
            assert_eq!(read.as_deref(), Ok("6-4 7-6(5)"), "{text} in {format}");
        }
    }
}

#[test]
fn a_match_tiebreak_is_one_set_and_one_game() {
    check(
        "- | 1 | 6-4 3-6 10-2 | 6-4 3-6 [10-2] = 2-1 10-10
        - | 1 | 64 36 108 | 6-4 3-6 [10-8] = 2-1 10-10
        - | 0 | 6-4 6-7 (8-10) | 6-4 6-7 [8-10] = 1-2 12-12
        - | 1 | 6-4 6-7(5-7) 1-0(8) | 6-4 6-7(5) [10-8] = 2-1 13-11
        - | 1 | 4-2 2-4 12-10 | 4-2 2-4 [12-10] = 2-1 7-6
        - | 1 | 6-4 3-6 8-6 | 6-4 3-6 8-6 = 2-1 17-16
        - | 1 | 6-4 3-6 6-4 3-6 12-10 | 6-4 3-6 6-4 3-6 12-10 = 3-2 30-30
        doubles | 1 | 6-4 6-7 [10-8] | 6-4 6-7 [10-8] = 2-1 13-11
        doubles | 1 | 6-4 6-7 [5-7] [10-8] | 6-4 6-7(5) [10-8] = 2-1 13-11
        doubles | 2 | 46 63 1210 | 6-4 3-6 [10-12] = 1-2 9-11
        doubles | 1 | 6-4 3-6 1-0 | 6-4 3-6 1-0 = 2-1 10-10
        doubles | 1 | 6-4 3-6 1-0 [10-7] | 6-4 3-6 [10-7] = 2-1 10-10
        SET1-S:TB10 | 0 | 10 12 | [10-12] = 0-1 0-1",
    );
}

#[test]
fn figures_in_brackets_are_a_sets_tiebreak_or_the_deciding_one() {
    check(
        "- | 0 | 6-4 6-7 (5-7) | nobody has won
        - | 0 | 6-4 6-7(8-10) | nobody has won
        - | 0 | 6-4 6-7 [5-7] | 6-4 6-7 [5-7] = 1-2 12-12
        - | 0 | 6-4 3-6 (7-5) | 6-4 3-6 [7-5] = 2-1 10-10
        doubles | 0 | 7-6(7-5) 6-4 | 7-6(5) 6-4 = 2-0 13-10",
    );
}

#[test]
fn figures_that_are_run_together_are_split_only_where_that_gives_a_set() {
    check(
        r#"- | 0 | 64 36 102 | 6-4 3-6 [10-2] = 2-1 10-10
        - | 0 | 64 36 810 | 6-4 3-6 [8-10] = 1-2 9-11
        - | 0 | 64 36 1010 | "1010" is not a set
        - | 0 | 108 | "108" is not a set
        - | 0 | 64 15 | 64-15 = 1-0 64-15
        pro-set | 0 | 85 | 8-5 = 1-0 8-5"#,
    );
}

#[test]
fn the_winner_says_whose_view_it_is() {
    check(
        "best-of-3 | 2 | 6-4 6-2 | 4-6 2-6 = 0-2 6-12
        best-of-3 | 2 | 4-6 2-6 | 4-6 2-6 = 0-2 6-12
        best-of-3 | 0 | 4-6 2-6 | 4-6 2-6 = 0-2 6-12
        best-of-3 | 2 | 6-4 3-2 ret. | 4-6 2-3 ret. = 0-2 6-12
        best-of-3 | 1 | 4-6 2-3 ret. | 4-6 2-3 ret. = 2-1 16-9",
    );
    let printed = |text| Reading::printed(text, None, Some(Side::Two)).map(|it| it.to_string());
    assert_eq!(printed("6-4 3-2 ret.").unwrap(), "6-4 3-2 ret.");
    assert_eq!(printed("6-4 6-2"), Err(ScoreProblem::OtherWinner));
}

#[test]
fn an_early_end_is_completed_in_the_winners_favour() {
    check(
        "- | 1 | 6-0 5-0 ret. | 6-0 5-0 ret. = 2-0 12-0
        - | 1 | 0-6 0-5 (Retired) | 0-6 0-5 ret. = 2-1 13-11
        - | 1 | 64 32 rtd | 6-4 3-2 ret. = 2-0 12-6
        - | 1 | 6-6 ret | 6-6 ret. = 2-0 13-6
        - | 1 | 7-5 ret | 7-5 ret. = 2-0 13-5
        best-of-3 | 1 | 6-4 0-0 ret. | 6-4 ret. = 2-0 12-4
        - | 1 | 6-4 3-6 5-8 ret. | 6-4 3-6 [5-8] ret. = 2-1 10-10
        - | 1 | 0-6 0-6 1-1 ret. | 0-6 0-6 1-1 ret. = 3-2 18-13
        - | 1 | 15-21 11-3 ret. | 15-21 11-3 ret. = 2-1 57-24
        - | 1 | 9-15 ret. | 9-15 ret. = 1-0 17-15
        best-of-5 | 1 | 6-1 def. | 6-1 def. = 3-0 18-1
        best-of-3 | 1 | 6-1 6-6(3-5) ret. | 6-1 6-6 ret. = 2-0 13-7
        doubles | 1 | 1-6 ret. | 1-6 ret. = 2-1 8-6
        fast4 | 1 | 0-3 ret. | 0-3 ret. = 2-0 8-3
        pro-set | 2 | W.O. | w/o = 0-1 0-8
        - | 1 | 6-0 6-0 walkover | w/o = 2-0 12-0",
    );
}

#[test]
fn other_games_count_as_they_are_written() {
    check(
        "- | 2 | 21-15 21-18 | 15-21 18-21 = 0-2 33-42
        - | 1 | 11-9 9-11 11-2 | 11-9 9-11 11-2 = 2-1 31-22
        - | 1 | 6-4 10-2 | 6-4 10-2 = 2-0 16-6
        - | 1 | 21-15 15-21 10-2 | 21-15 15-21 10-2 = 2-1 46-38
        - | 1 | 21 15 | 21-15 = 1-0 21-15
        - | 1 | 3:1 (2:0) | 3-1 = 1-0 3-1
        - | 0 | 9-15 | 9-15 = 0-1 9-15
        - | 0 | 12-12 | 12-12 = 0-0 12-12
        - | 0 | 0-0 | 0-0 = 0-0 0-0
        - | 1 | 4-2 0-0 ret. | 4-2 0-0 ret. = 2-0 8-2
        - | 1 | 6-4 4-6 [0-0] ret. | 6-4 4-6 [0-0] ret. = 2-1 11-10
        - | 0 | 21-15 15-21 | 21-15 15-21 = 1-1 36-36",
    );
    assert_eq!(typed("12-12", "-", 0).unwrap().winner(), None);
}

#[test]
fn what_cannot_have_happened_is_refused_with_its_reason() {
    check(
        r#"- | 1 | banana | "banana" is not a set
        - | 1 | 6-4 6 | "6" is not a set
        - | 1 | 6-4 (5) (6) | "(6)" is not a set
        - | 1 | 99999-1 | "99999-1" is not a set
        - | 1 | , | there is no score
        - | 0 | 6-4 4-6 | nobody has won
        - | 1 | 6-6 9-1 | "6-6" is a level set
        - | 1 | 2-2 | the score is level
        - | 0 | 6-4 3-2 ret. | the score does not say who won
        - | 1 | 6-4 3-2 w/o | a walkover has no play
        best-of-3 | 1 | 6-4 3-2 | nobody has won
        best-of-3 | 1 | 66-4 6-2 | "66-4" cannot be reached
        best-of-3 | 1 | 6-4 3-6 [10-8] | "[10-8]" is a match tiebreak, but
        best-of-3 | 1 | 6-4 7-6 (9-5) | "7-6 (9-5)" has points at which
        best-of-3 | 1 | 6-4(5) 6-2 | "6-4(5)" did not end in a tiebreak
        best-of-3 | 1 | 5-5(3-2) ret. | "5-5(3-2)" did not end in a tiebreak
        best-of-3 | 1 | 6-6(7-3) ret. | "6-6(7-3)" did not end in a tiebreak
        fast4 | 1 | 4-3(5) 4-1 | "4-3(5)" has more points than
        fast4 | 1 | 4-1 4-3(7) | "4-3(7)" has more points than
        doubles | 1 | 6-4 3-6 10-8(5) | "10-8(5)" is not a match tiebreak
        best-of-3 | 1 | 6-4 6-4 6-4 | "6-4" comes after the end
        best-of-3 | 1 | 6-4 6-4 ret. | the match was over"#,
    );
}

#[test]
fn a_score_has_at_most_64_sets_and_a_format_takes_figures_up_to_999() {
    assert!(typed(&"3-1 ".repeat(64), "-", 0).is_ok());
    let problem = typed(&"3-1 ".repeat(65), "-", 0).unwrap_err().to_string();
    assert!(problem.contains("more sets than any match"), "{problem}");
    check(
        r#"SET1-S:6 | 0 | 999-997 | 999-997 = 1-0 999-997
        SET1-S:6 | 0 | 1000-998 | "1000-998" is not a set"#,
    );
}

#[test]
fn only_finished_sets_that_are_level_make_a_tie() {
    let format: Format = "best-of-3".parse().unwrap();
    let tie = |text| Reading::level(text, Some(&format)).map(|it| counted(it.totals()));
    assert_eq!(tie("6-4 3-6").unwrap(), "1-1 9-10");
    for text in ["", "3-3", "6-4", "6-4 3-6 2-1", "6-4 3-6 ret."] {
        assert_eq!(tie(text), None, "{text}");
    }
}

#[test]
fn the_sets_so_far_may_end_with_one_in_play() {
    let format: Format = "best-of-3".parse().unwrap();
    let sets = format.read_sets("4-6 3-2").unwrap();
    let sets: Vec<_> = sets.iter().map(|set| (set.games.0, set.winner)).collect();
    assert_eq!(sets, [([4, 6], Some(Side::Two)), ([3, 2], None)]);
    assert_eq!(format.read_sets("4-6 ret").unwrap_err().part, "ret");
}

#[test]
fn a_walkover_is_the_widest_win() {
    for (format, played, expected) in [
        (Some("best-of-5"), &[][..], "0-3 0-18"),
        (Some("SET3-S:TB10"), &[], "0-2 0-2"),
        (None, &["6-4 6-4", "7-6 3-6 10-8", "4-1 4-1"], "0-2 0-12"),
        (None, &["21-15 21-18", "21-2 19-21 21-3"], "0-2 0-35"),
        (None, &["11-9 11-9", "12-10 11-9"], "0-2 0-4"),
        (None, &["3-1", "0-4", "6-1"], "0-1 0-5"),
        (None, &[], "0-0 0-0"),
    ] {
        let format: Option<Format> = format.map(|it| it.parse().unwrap());
        let played: Vec<_> = played.iter().map(|it| typed(it, "-", 0).unwrap()).collect();
        let widest = Totals::widest_win(Side::Two, format.as_ref(), &played);
        assert_eq!(counted(widest), expected, "{played:?}");
    }
}

#[test]
fn a_games_points_are_read_in_figures_or_in_words() {
    let figures = |one, two| Some(GamePoints::Figures(Sides([one, two])));
    for (text, expected) in [
        ("30 – 15", figures(30, 15)),
        ("Love-Forty", figures(0, 40)),
        ("15all", figures(15, 15)),
        ("Deuce", Some(GamePoints::Deuce)),
        ("40:ad", Some(GamePoints::Advantage(Side::Two))),
        ("A-40", Some(GamePoints::Advantage(Side::One))),
        ("thirty fifteen", figures(30, 15)),
        ("40-15", figures(40, 15)),
        ("A-30", None),
        ("30-A", None),
        ("30", None),
    ] {
        assert_eq!(GamePoints::read(text), expected, "{text}");
    }
}

#[test]
fn a_preset_is_known_however_its_name_is_typed_or_printed() {
    for preset in PRESETS {
        let format: Format = preset.code.parse().unwrap();
        let name = preset.name.to_uppercase().replace('-', " ");
        for text in [&name, preset.description, &format.description()] {
            assert_eq!(text.parse().as_ref(), Ok(&format), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 5000, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_reads_back_as_it_is_printed(
        text in r"([(\[]?([0-7]|1[0-2]|6553[45]|[0-9]{2,4})[-/ ]?([0-7]|10|65535)?[)\]⁵]?[ ,]?){0,4}(ret\.|w/o|.)?",
        format in prop::sample::select(&["-", "-", "best-of-3", "doubles", "fast4", "SET3-S:TB7", "SET1-S:6"]),
        winner in 0..3_u32,
    ) {
        if let Ok(read) = typed(&text, format, winner) {
            let format: Option<Format> = (format != "-").then(|| format.parse().unwrap());
            let again = Reading::printed(&read.to_string(), format.as_ref(), read.winner());
            prop_assert_eq!(again.map(|it| it.totals()), Ok(read.totals()), "{}", read);
            prop_assert_eq!(Sides(read.totals().sets.0.map(|it| it as u16)).leader(), read.winner());
        }
    }
}

#[test]
#[ignore = "needs the corpus, in the folder that UMPIRE_CORPUS names"]
fn corpus_results_are_read_as_they_were_meant() {
    let folder = std::env::var("UMPIRE_CORPUS").unwrap();
    let cases = std::fs::read_to_string(format!("{folder}/typed.jsonl")).unwrap();
    let mut checked = 0;
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [place, input, right] =
            ["where", "input", "right"].map(|key| case[key].as_str().unwrap_or_default());
        let lead = |Sides([one, two]): Sides<u32>| i64::from(one) - i64::from(two);
        let read = |format, winner| typed(input, format, winner);
        if place == "tennis format" {
            assert_eq!(input.parse::<Format>(), right.parse(), "{line}");
        } else if place.starts_with("umpire draw report") {
            let winner = if place.ends_with("winner Ann") { 1 } else { 2 };
            assert!(
                right.contains(&read("-", winner).unwrap().to_string()),
                "{line}"
            );
        } else if !place.starts_with("ReportResult") {
            continue;
        } else if right.is_empty() {
            let Totals { sets, games } = read("-", 1).unwrap().totals();
            let expected = ["sets", "games"].map(|key| case["right"][key].as_i64().unwrap());
            assert_eq!([lead(sets), lead(games)], expected, "{line}");
        } else if place.contains("tennis draw") || right.contains("tennis draw") {
            assert!(read("best-of-3", 1).is_err(), "{line}");
        } else if right.starts_with("refused") || right.contains("will not count") {
            assert!(read("-", 1).is_err(), "{line}");
        } else if right.contains("WALKOVER") {
            assert_eq!(read("-", 1).unwrap().early_end(), Some(EarlyEnd::Walkover));
        } else {
            let least: Vec<i64> = right.split(' ').flat_map(str::parse).collect();
            let Totals { sets, games } = read("-", 1).unwrap().totals();
            assert!(lead(sets) >= least[0] && lead(games) >= least[1], "{line}");
        }
        checked += 1;
    }
    assert!(checked >= 34, "only {checked} cases were found");
}
