//! Drives other services as fast as their dependencies allow.
