//! Minesweeper sessions, board generation and hints.
