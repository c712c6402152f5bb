//! What is known of a knockout so far, and which call is worth most next. It does no I/O.
//!
//! Teams and match scores depend on nothing, so they are fetched ahead, in the order of the matches
//! that need them. Asking for a winner, once a match's inputs are in, goes before any fetch. Among
//! calls of one kind the earlier round goes first, since the longest chain of calls depends on it.
//! So results arrive from the start, and even under a tight limit there are calls to make in
//! parallel until the last few matches.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use tonic::Status;
use umpire_kit::knockout::Shape;

use super::Team;

/// A call to the source. Matches and slots are counted as in [`Shape`].
#[derive(Debug)]
pub(super) enum Call {
    Team {
        slot: usize,
        id: i32,
    },
    MatchScore {
        position: usize,
    },
    Winner {
        position: usize,
        team_scores: Vec<i32>,
        match_score: i32,
    },
}

/// What a [`Call`] brought back.
pub(super) enum Answer {
    Team { slot: usize, entrant: Entrant },
    MatchScore { position: usize, score: i32 },
    Winner { position: usize, score: i32 },
}

#[derive(Clone)]
pub(super) struct Entrant {
    pub(super) id: i32,
    pub(super) team: Team,
}

/// A match that has its winner.
pub(super) struct Decided {
    pub(super) position: usize,
    pub(super) winner: Entrant,
}

pub(super) struct Bracket {
    shape: Shape,
    fetches: Box<dyn Iterator<Item = Call> + Send>,
    /// Matches whose inputs are all in, and whose winner is not yet asked for.
    ready: BinaryHeap<Reverse<usize>>,
    matches: Vec<Match>,
    champion: Option<Entrant>,
}

#[derive(Clone, Default)]
struct Match {
    score: Option<i32>,
    /// Those who have arrived, each with its slot. Empty again once the match is decided.
    entrants: Vec<(usize, Entrant)>,
}

impl Bracket {
    pub(super) fn new(shape: Shape, first_round: Vec<Vec<i32>>) -> Result<Self, Status> {
        let (teams, per_match) = (shape.teams(), shape.teams_per_match());
        let distinct: HashSet<_> = first_round.iter().flatten().collect();
        if first_round.len() != shape.round(0).len()
            || first_round.iter().any(|ids| ids.len() != per_match)
            || distinct.len() != teams
        {
            return Err(Status::unknown(format!(
                "the first round that the server gave is not {teams} different teams, {per_match} to a match"
            )));
        }

        let mut first_round = first_round.into_iter();
        let fetches = (0..shape.matches()).flat_map(move |position| {
            let teams = shape
                .slots(position)
                .zip(first_round.next().unwrap_or_default());
            teams
                .map(|(slot, id)| Call::Team { slot, id })
                .chain([Call::MatchScore { position }])
        });
        Ok(Self {
            shape,
            fetches: Box::new(fetches),
            ready: BinaryHeap::new(),
            matches: vec![Match::default(); shape.matches()],
            champion: None,
        })
    }

    /// The most urgent call that can be made now. Each is given out once.
    pub(super) fn next_call(&mut self) -> Option<Call> {
        let Some(Reverse(position)) = self.ready.pop() else {
            return self.fetches.next();
        };
        let Match { score, entrants } = &mut self.matches[position];
        entrants.sort_unstable_by_key(|(slot, _)| *slot);
        Some(Call::Winner {
            position,
            team_scores: entrants
                .iter()
                .map(|(_, entrant)| entrant.team.score)
                .collect(),
            match_score: score.expect("a match is ready only with its score"),
        })
    }

    pub(super) fn record(&mut self, answer: Answer) -> Result<Option<Decided>, Status> {
        match answer {
            Answer::Team { slot, entrant } => self.enter(slot, entrant),
            Answer::MatchScore { position, score } => {
                self.matches[position].score = Some(score);
                self.queue_if_ready(position);
            }
            Answer::Winner { position, score } => return self.decide(position, score).map(Some),
        }
        Ok(None)
    }

    /// The winner of the final, once it is decided.
    pub(super) fn champion(&self) -> Option<Entrant> {
        self.champion.clone()
    }

    /// The source names the winning score. Of the teams that have it, the lowest id goes through.
    fn decide(&mut self, position: usize, score: i32) -> Result<Decided, Status> {
        let entrants = std::mem::take(&mut self.matches[position].entrants);
        let with_score = entrants
            .into_iter()
            .map(|(_, entrant)| entrant)
            .filter(|entrant| entrant.team.score == score);
        let winner = with_score.min_by_key(|entrant| entrant.id).ok_or_else(|| {
            let (round, number) = self.shape.locate(position);
            Status::unknown(format!("the server says that {score} wins match {number} of round {round}, but no team in it has that score"))
        })?;
        match self.shape.next_slot(position) {
            Some(slot) => self.enter(slot, winner.clone()),
            None => self.champion = Some(winner.clone()),
        }
        Ok(Decided { position, winner })
    }

    fn enter(&mut self, slot: usize, entrant: Entrant) {
        let per_match = self.shape.teams_per_match();
        let entrants = &mut self.matches[slot / per_match].entrants;
        entrants.reserve_exact(per_match - entrants.len());
        entrants.push((slot, entrant));
        self.queue_if_ready(slot / per_match);
    }

    fn queue_if_ready(&mut self, position: usize) {
        let Match { score, entrants } = &self.matches[position];
        if score.is_some() && entrants.len() == self.shape.teams_per_match() {
            self.ready.push(Reverse(position));
        }
    }
}
