//! What Umpire's services share.
