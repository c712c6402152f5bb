//! The numbers by which the parts of a draw are known.

macro_rules! counted_from_one {
    ($(#[$doc:meta] $name:ident),+) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);

        impl $name {
            pub(crate) fn at(index: usize) -> Self {
                Self(index as u32 + 1)
            }

            /// Its place in a list. Zero falls outside every list.
            pub(crate) fn index(self) -> usize {
                (self.0 as usize).wrapping_sub(1)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}

counted_from_one! {
    /// An event's place in the list of events.
    EventId,
    /// An entrant's place in their event's list, which is neither their seeding nor their line.
    Seed,
    /// A match's number in the draw. Its feeders have lower numbers.
    Number,
    /// A court's place in the list of courts.
    CourtId
}

/// Counts the tennis matches that a draw has asked for. None is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attempt(pub u32);
