//! Umpire's one public port.
