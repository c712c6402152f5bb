//! Scores as they are written: `6-4 6-7(5) [10-8]`.

use std::fmt;

use umpire_tennis_format::{Format, Race};

use super::{
    EarlyEnd, Score, Side, Sides, Tally,
    game::{Game, Points},
};

/// The largest figure that can be entered, which keeps every later tally within its type.
const LARGEST_FIGURE: u16 = 999;

/// Why a written score cannot be one of this match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadScore {
    /// A set is written wrongly, or cannot occur.
    #[error("{0:?} {1}")]
    Set(String, &'static str),
    /// The current game is written wrongly, or cannot occur.
    #[error("{0:?} {1}")]
    Game(String, &'static str),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for set in self.sets() {
            match (set.tiebreak, set.winner) {
                (Some(points), _) if set.match_tiebreak && points != Tally::LOVE => {
                    write!(f, "{gap}[{points}]")?
                }
                (Some(points), Some(winner)) => {
                    write!(f, "{gap}{}({})", set.games, points[winner.other()])?
                }
                _ if set.games != Tally::LOVE => write!(f, "{gap}{}", set.games)?,
                _ => continue,
            }
            gap = " ";
        }
        match self.outcome().and_then(|outcome| outcome.early) {
            Some(EarlyEnd::Retired) => write!(f, "{gap}ret."),
            Some(EarlyEnd::Defaulted) => write!(f, "{gap}def."),
            Some(EarlyEnd::Walkover) => write!(f, "{gap}w/o"),
            None => Ok(()),
        }
    }
}

impl Score {
    /// Reads the `sets`, written as `Display` writes them, and the points of the current `game`.
    /// Side 1 is taken to serve that game.
    pub(super) fn parse(format: &Format, sets: &str, game: &str) -> Result<Self, BadScore> {
        let mut score = Self::new(format, Side::One);
        let mut open = true;
        for text in sets.split([' ', ',']).filter(|text| !text.is_empty()) {
            let bad = |why| BadScore::Set(excerpt(text), why);
            if score.outcome().is_some() {
                return Err(bad("comes after the end of the match"));
            }
            if !open {
                return Err(bad("comes after a set that is not finished"));
            }
            open = score.enter_set(format, text).map_err(bad)?;
        }
        let game = game.trim();
        if !game.is_empty() {
            score
                .enter_game(format, game)
                .map_err(|why| BadScore::Game(excerpt(game), why))?;
        }
        Ok(score)
    }

    /// Returns whether the set is finished.
    fn enter_set(&mut self, format: &Format, text: &str) -> Result<bool, &'static str> {
        let rules = self.set_format(format);
        if let Some(tiebreak) = rules.tiebreak.filter(|_| rules.is_match_tiebreak()) {
            let bare = enclosed(text, '[', ']').unwrap_or(text);
            let points =
                parse_tally(bare).ok_or("is not a match tiebreak: write it like [10-8]")?;
            if !points.is_reachable(tiebreak) {
                return Err("cannot be reached in this format's match tiebreak");
            }
            self.put_tiebreak(points);
            let Some(winner) = points.winner(tiebreak) else {
                return Ok(false);
            };
            self.put_games(format, Tally::LOVE.plus_one(winner));
            return Ok(true);
        }

        const SHAPE: &str = "is not a set: write it like 6-4 or 7-6(5)";
        let (games, losers_points) = text.split_at(text.find('(').unwrap_or(text.len()));
        let games = parse_tally(games).ok_or(SHAPE)?;
        if !games.is_reachable(rules.games) {
            return Err("cannot be reached in this format's set");
        }
        let winner = games.winner(rules.games);
        if !losers_points.is_empty() {
            let points = enclosed(losers_points, '(', ')')
                .and_then(parse_figure)
                .ok_or(SHAPE)?;
            let (tiebreak, winner) = rules
                .tiebreak
                .zip(winner)
                .filter(|(_, winner)| rules.games.decider == Some(games[winner.other()]))
                .ok_or("did not end in a tiebreak")?;
            let points = finished_tiebreak(tiebreak, winner, points);
            self.put_tiebreak(points.ok_or("has more points than its tiebreak allows")?);
        }
        self.put_games(format, games);
        Ok(winner.is_some())
    }

    fn enter_game(&mut self, format: &Format, text: &str) -> Result<(), &'static str> {
        if self.outcome().is_some() {
            return Err("comes after the end of the match");
        }
        let race = self.race(format);
        if let Game::Tiebreak(entered) = self.game {
            let points =
                parse_tally(text).ok_or("is not a tiebreak's points: write them like 5-3")?;
            if entered != Tally::LOVE && entered != points {
                return Err("differs from the match tiebreak in the score");
            }
            self.put_tiebreak(points);
        } else {
            self.game = parse_game(text)
                .ok_or("is not a game's points: write them like 30-15, 40-40 or AD-40")?;
        }
        let points = self.game.points();
        let in_play = points.is_reachable(race) && points.winner(race).is_none();
        in_play
            .then_some(())
            .ok_or("would have ended the game in this format")
    }

    fn put_tiebreak(&mut self, points: Tally) {
        self.game = Game::Tiebreak(points);
        self.set_mut().tiebreak = Some(points);
    }
}

/// The one way for `winner` to have won `tiebreak` against `losers_points`.
fn finished_tiebreak(tiebreak: Race, winner: Side, losers_points: u16) -> Option<Tally> {
    let mut points = Sides([losers_points; 2]);
    while points.is_reachable(tiebreak) && points.winner(tiebreak).is_none() {
        points[winner] += 1;
    }
    points.is_reachable(tiebreak).then_some(points)
}

fn parse_game(text: &str) -> Option<Game> {
    let points = |text| {
        Points::ALL
            .into_iter()
            .find(|points| points.figure() == text)
    };
    match text.to_ascii_uppercase().split_once('-')? {
        ("AD", "40") => Some(Game::Advantage {
            side: Side::One,
            nth: 1,
        }),
        ("40", "AD") => Some(Game::Advantage {
            side: Side::Two,
            nth: 1,
        }),
        (one, two) => Some(Game::opening(Sides([points(one)?, points(two)?]))),
    }
}

fn parse_tally(text: &str) -> Option<Tally> {
    let (one, two) = text.split_once('-')?;
    Some(Sides([parse_figure(one)?, parse_figure(two)?]))
}

fn parse_figure(text: &str) -> Option<u16> {
    text.parse().ok().filter(|&figure| figure <= LARGEST_FIGURE)
}

fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

/// As much of a user's text as an error repeats.
fn excerpt(text: &str) -> String {
    text.chars().take(20).collect()
}
