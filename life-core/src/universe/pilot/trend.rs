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
    /// Adds the latest activity, and compares it with that when the run was half as old.
    pub(super) fn outlook(&mut self, now: Activity) -> Outlook {
        let earlier = self.0.iter().rfind(|then| 2.0 * then.generation <= now.generation).copied();
        self.0.push(now);
        let Some(then) = earlier else { return Outlook::Steady };
        let is_less = |(now, then)| now < STINT.fading_below * then;
        let gain = (now.population - then.population) / (now.generation - then.generation).max(1.0);
        if is_less((now.population, then.population))
            || now.busy_cells.zip(then.busy_cells).is_some_and(is_less)
        {
            Outlook::Fading
        } else if now.population > STINT.growing_above * then.population && gain > STINT.growing_gain {
            Outlook::Growing
        } else {
            Outlook::Steady
        }
    }
}

/// Where a pattern is heading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    Fading,
    Steady,
    Growing,
}
