//! What sifting may take: memory, work, and the caller's patience.

use crate::engine::Watch;
use crate::{Budget, Error};

/// How much work passes between questions to the caller. It takes a millisecond or so.
const ASK_EVERY: usize = 1 << 16;

/// Work is counted in words of cells that are stepped, or in what takes as long.
pub(super) struct WorkBudget<'a> {
    /// The memory that is left beside the cells and whatever else the sifter is holding just now.
    pub(super) memory: Budget,
    /// How much more may go on cells that turn out not to repeat.
    waste_left: u64,
    watch: Watch<'a>,
    spent: usize,
    /// The value of `spent` at which the caller is next asked.
    next_question: usize,
}

impl<'a> WorkBudget<'a> {
    pub(super) fn new(memory: Budget, most_waste: u64, watch: Watch<'a>) -> Self {
        Self { memory, waste_left: most_waste, watch, spent: 0, next_question: ASK_EVERY }
    }

    /// Counts work, and now and then asks the caller whether to go on.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.spent += work;
        if self.spent >= self.next_question {
            self.next_question = self.spent + ASK_EVERY;
            (self.watch)().ok_or(Error::Stopped)?;
        }
        Ok(())
    }

    /// All the work so far.
    pub(super) fn spent(&self) -> usize {
        self.spent
    }

    /// Counts work that led nowhere, and says whether more can be afforded.
    pub(super) fn waste(&mut self, work: usize) -> bool {
        self.waste_left = self.waste_left.saturating_sub(work as u64);
        self.waste_left > 0
    }

    /// Does a job while that many more bytes are held.
    pub(super) fn holding<T>(
        &mut self,
        bytes: usize,
        job: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.memory;
        before.check(bytes)?;
        self.memory = before.holding(bytes);
        let outcome = job(self);
        self.memory = before;
        outcome
    }
}
