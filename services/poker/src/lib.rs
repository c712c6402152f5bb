//! Shuffling, dealing and showdowns.
