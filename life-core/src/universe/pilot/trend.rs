//! What the pilot has seen of a run so far.

use super::tuning::{MOMENT_SECONDS, STINT};

/// Generations a second, weighted towards the latest.
#[derive(Default)]
pub(super) struct Speed {
    generations: f64,
    seconds: f64,
}

impl Speed {
    pub(super) fn record(&mut self, generations: f64, seconds: f64) {
        let kept = if self.seconds > MOMENT_SECONDS { 0.5 } else { 1.0 };
        (self.generations, self.seconds) =
            (self.generations * kept + generations, self.seconds * kept + seconds);
    }

    pub(super) fn rate(&self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }
}

/// How much was going on at one review.
#[derive(Clone, Copy)]
pub(super) struct Activity {
    pub(super) generation: f64,
    pub(super) population: f64,
    pub(super) busy_cells: Option<f64>,
}

/// The activity at each review so far.
#[derive(Default)]
pub(super) struct Trend(Vec<Activity>);

impl Trend {
    /// Adds the latest activity, and says whether it is clearly less than when the run was half as old.
    pub(super) fn is_fading(&mut self, now: Activity) -> bool {
        let earlier = self.0.iter().rfind(|then| 2.0 * then.generation <= now.generation).copied();
        self.0.push(now);
        let is_less = |(now, then)| now < STINT.fading_below * then;
        earlier.is_some_and(|then| {
            is_less((now.population, then.population))
                || now.busy_cells.zip(then.busy_cells).is_some_and(is_less)
        })
    }
}
