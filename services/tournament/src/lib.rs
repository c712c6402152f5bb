//! Simulated knockouts: teams, matches and winners.
