//! What the pilot has seen of a run so far.

use super::pilot::MOMENT_SECONDS;
use crate::Int;

/// A count as a float that can still be multiplied.
pub(super) fn finite(count: &Int) -> f64 {
    count.to_f64().min(1e200)
}

/// Generations a second, weighted towards the latest.
#[derive(Default)]
pub(super) struct Speed {
    generations: f64,
    seconds: f64,
}

impl Speed {
    pub(super) fn record(&mut self, generations: &Int, seconds: f64) {
        let kept = if self.seconds > MOMENT_SECONDS { 0.5 } else { 1.0 };
        (self.generations, self.seconds) =
            (self.generations * kept + finite(generations), self.seconds * kept + seconds);
    }

    pub(super) fn rate(&self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }
}

/// The generation, the population and the busy cells at each look.
#[derive(Default)]
pub(super) struct Trend(Vec<(f64, f64, Option<f64>)>);

impl Trend {
    /// Takes a look, and says whether there is clearly less going on than when the run was half as old.
    pub(super) fn is_fading(&mut self, generation: f64, population: f64, busy: Option<f64>) -> bool {
        const CLEARLY_LESS: f64 = 0.9;
        let earlier = self.0.iter().rfind(|(then, ..)| 2.0 * then <= generation).copied();
        self.0.push((generation, population, busy));
        earlier.is_some_and(|(_, old_population, old_busy)| {
            population < CLEARLY_LESS * old_population
                || busy.zip(old_busy).is_some_and(|(now, then)| now < CLEARLY_LESS * then)
        })
    }
}
