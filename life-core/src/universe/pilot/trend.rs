//! What the pilot has seen of a run so far.

use super::tuning::{MOMENT_SECONDS, STINT};

/// Generations a second, weighted towards the latest.
#[derive(Default)]
pub(super) struct Speed {
    generations: f64,
    seconds: f64,
    /// The rates of the last call but one, and of the last.
    latest: [f64; 2],
    calls: u64,
}

impl Speed {
    pub(super) fn record(&mut self, generations: f64, seconds: f64) {
        self.latest = [self.latest[1], generations / seconds.max(1e-9)];
        self.calls += 1;
        let kept = if self.seconds > MOMENT_SECONDS { 0.5 } else { 1.0 };
        (self.generations, self.seconds) =
            (self.generations * kept + generations, self.seconds * kept + seconds);
    }

    /// Whether the last call was clearly faster than the one before, as HashLife's are while it finds repeats.
    pub(super) fn is_rising(&self) -> bool {
        self.latest[0] > 0.0 && self.latest[1] > STINT.rising_above * self.latest[0]
    }

    pub(super) fn calls(&self) -> u64 {
        self.calls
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
    pub(super) squares: f64,
    pub(super) busy_cells: Option<f64>,
}

/// Where a pattern seems to be heading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Course {
    /// It is burning out.
    Fading,
    /// It keeps spreading as fast as it began, as guns and puffers do and methuselahs do not.
    Growing,
    Unclear,
}

/// The activity at each review so far.
#[derive(Default)]
pub(super) struct Trend(Vec<Activity>);

impl Trend {
    /// Adds the latest activity, and compares it with when the run was half as old.
    pub(super) fn course(&mut self, now: Activity) -> Course {
        let earlier = self.0.iter().rfind(|then| 2.0 * then.generation <= now.generation).copied();
        let (first, last) = (self.0.first().copied(), self.0.last().copied());
        self.0.push(now);
        let (Some(first), Some(then), Some(last)) = (first, earlier, last) else { return Course::Unclear };
        let is_less = |(now, then)| now < STINT.fading_below * then;
        if is_less((now.population, then.population))
            || now.busy_cells.zip(then.busy_cells).is_some_and(is_less)
        {
            return Course::Fading;
        }
        let growth =
            |from: Activity, to: Activity| (to.squares - from.squares) / (to.generation - from.generation);
        let has_grown =
            last.generation > first.generation && last.squares > STINT.grown_above * first.squares;
        if has_grown && growth(last, now) > STINT.steady_above * growth(first, last) {
            Course::Growing
        } else {
            Course::Unclear
        }
    }
}
