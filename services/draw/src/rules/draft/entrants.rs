//! Withdrawing, renaming and replacing entrants.

use umpire_core::Name;

use super::Draft;
use crate::rules::{Decision, Entrant, Match, Proposal, Refusal, Seed, Status};

impl Draft<'_> {
    pub(in crate::rules) fn withdraw(&mut self, seed: Seed) {
        self.set_withdrawn(seed, true);
        for number in self.draw.matches_of(seed) {
            if self[number].outcome().is_none()
                && let Some(walkover) = self.automatic(self[number].slots)
            {
                self.enter(number, Some(walkover));
            }
        }
    }

    pub(in crate::rules) fn reinstate(&mut self, seed: Seed, cascade: bool) -> Result<(), Refusal> {
        self.set_withdrawn(seed, false);
        let mut played = Vec::new();
        for number in self.draw.matches_of(seed) {
            let state = &self[number];
            let given_away = (state.outcome())
                .is_some_and(|it| it.decision == Decision::Withdrawal)
                && state.side_of(seed).is_some()
                && state.winner() != Some(seed);
            if given_away
                && let Err(Refusal::PlayedSince(more)) = self.correct(number, None, cascade)
            {
                played.extend(more);
            }
        }
        played.sort();
        played.dedup();
        if played.is_empty() {
            Ok(())
        } else {
            Err(Refusal::PlayedSince(played))
        }
    }

    pub(in crate::rules) fn rename(&mut self, seed: Seed, name: Name) -> Result<(), Refusal> {
        let holder = self.draw.seeds().find(|&it| self.entrant(it).name == name);
        if holder.is_some_and(|holder| holder != seed) {
            return Err(Refusal::NameTaken {
                field: "name",
                name,
            });
        }
        let Entrant {
            name: old,
            withdrawn,
        } = self.draw.entrant(seed).clone();
        // Compared as text, because names that differ only in case are equal.
        if old.as_str() != name.as_str() {
            self.entrants.insert(seed, Entrant { name, withdrawn });
        }
        Ok(())
    }

    pub(in crate::rules) fn propose(&mut self, entrants: Vec<Entrant>) -> Result<(), Refusal> {
        if self.draw.entrants_are_fixed() {
            return Err(Refusal::EntrantsFixed);
        }
        self.proposal = Some(Proposal::Waiting(entrants));
        Ok(())
    }

    pub(super) fn is_proposing(&self) -> bool {
        matches!(self.proposal(), Proposal::Waiting(_))
    }

    /// The proposed entrants, once no scorer can score. A result or a point refuses them.
    pub(super) fn take_clear_proposal(&mut self) -> Option<Vec<Entrant>> {
        let Proposal::Waiting(entrants) = self.proposal() else {
            return None;
        };
        let all = || self.draw.numbers().map(|number| &self[number]);
        if all().any(Match::fixes_entrants) {
            self.proposal = Some(Proposal::Refused);
            return None;
        }
        if all().any(|state| state.status() == Some(&Status::Unplayed)) {
            return None;
        }
        let entrants = entrants.clone();
        self.proposal = None;
        Some(entrants)
    }

    pub(super) fn entrant(&self, seed: Seed) -> &Entrant {
        self.entrants.get(&seed).unwrap_or(self.draw.entrant(seed))
    }

    fn proposal(&self) -> &Proposal {
        self.proposal.as_ref().unwrap_or(&self.draw.proposal)
    }

    fn set_withdrawn(&mut self, seed: Seed, withdrawn: bool) {
        if self.entrant(seed).withdrawn != withdrawn {
            let name = self.entrant(seed).name.clone();
            self.entrants.insert(seed, Entrant { name, withdrawn });
        }
    }
}
