//! A budget for heavy work, counted in steps so that a result never depends on the machine.

/// The steps that a computation may still take. One step is a few machine instructions.
pub(super) struct Effort<'a> {
    steps: usize,
    cancelled: &'a dyn Fn() -> bool,
}

/// The budget ran out, or nobody waits for the result any more.
#[derive(Debug, PartialEq)]
pub(super) struct Exhausted;

impl<'a> Effort<'a> {
    pub(super) fn new(steps: usize, cancelled: &'a dyn Fn() -> bool) -> Self {
        Self { steps, cancelled }
    }

    /// Takes the steps for work that is about to be done. If there are too few it takes none, so
    /// smaller work may still fit.
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        if (self.cancelled)() {
            return Err(Exhausted);
        }
        self.steps = self.steps.checked_sub(steps).ok_or(Exhausted)?;
        Ok(())
    }
}
