//! Noticing that a bounded grid has fallen into a cycle.
//!
//! Brent's method: keep one earlier state, compare each new one with it, and replace it after twice as
//! many looks each time. States are compared whole, so a jump is never a guess.

use crate::Int;

pub(super) struct CycleFinder<State> {
    saved: Option<State>,
    /// Generations since it was saved. If that overflows, it stays at an odd number, which is never a lap.
    age: u64,
    /// How many states have been looked at since, and at how many it is replaced.
    looks: u64,
    patience: u64,
    /// A multiple of the period. It is even, because some rules tell odd generations from even ones.
    lap: Option<u64>,
}

impl<State: Clone + PartialEq> CycleFinder<State> {
    /// Saves nothing for the first `patience` looks.
    pub(super) fn new(patience: u64) -> Self {
        Self { saved: None, age: 0, looks: 0, patience, lap: None }
    }

    pub(super) fn pass(&mut self, generations: u64) {
        self.age = self.age.saturating_add(generations);
    }

    /// Looks at the state after the generations passed so far.
    pub(super) fn observe(&mut self, state: &State) {
        self.looks += 1;
        if self.lap.is_some() {
            self.saved = None;
        } else if self.age > 0 && self.age.is_multiple_of(2) && self.saved.as_ref() == Some(state) {
            self.lap = Some(self.age);
        } else if self.looks >= self.patience {
            self.saved = None;
            (self.saved, self.age, self.looks) = (Some(state.clone()), 0, 0);
            self.patience = self.patience.saturating_mul(2);
        }
    }

    /// The saved state, for an owner whose states refer to storage that moves.
    pub(super) fn saved_mut(&mut self) -> Option<&mut State> {
        self.saved.as_mut()
    }

    /// The most of `generations` that can be skipped as whole laps, if any can.
    pub(super) fn whole_laps(&self, generations: &Int) -> Option<Int> {
        self.lap.filter(|&lap| *generations >= lap).map(|lap| generations - generations % lap)
    }
}
