//! Tennis scoring and the live scoreboard.
