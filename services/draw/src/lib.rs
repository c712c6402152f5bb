//! Real draws: named entrants, results and courts.
