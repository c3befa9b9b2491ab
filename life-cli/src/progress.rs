//! Working while someone waits: a progress bar once it takes a while, and an ear for Ctrl-C.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use life_core::Int;

use crate::interrupt::{self, Deferral};
use crate::values::brief;

const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
/// The bar's length, since the count of generations may not fit its integers.
const TICKS: u64 = 10_000;

/// A run of so many generations or soups. Dropping it clears the bar.
pub(crate) struct Progress {
    unit: &'static str,
    total: Int,
    start: Instant,
    next_draw: Duration,
    bar: Option<ProgressBar>,
    _deferral: Deferral,
}

impl Progress {
    pub(crate) fn new(total: &Int) -> Self {
        Self::counting("generation", total)
    }

    pub(crate) fn counting(unit: &'static str, total: &Int) -> Self {
        Self {
            unit,
            total: total.clone(),
            start: Instant::now(),
            next_draw: PATIENCE,
            bar: None,
            _deferral: Deferral::new(),
        }
    }

    /// Clears the bar, so that something else can be printed. It comes back by itself.
    pub(crate) fn hide(&mut self) {
        self.bar = None;
    }

    /// Notes how many are done, and says whether to go on.
    pub(crate) fn reached(&mut self, done: &Int) -> ControlFlow<()> {
        self.show(done);
        if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn show(&mut self, done: &Int) {
        let elapsed = self.start.elapsed();
        if elapsed < self.next_draw || self.total == 0 || !io::stderr().is_terminal() {
            return;
        }
        self.next_draw = elapsed + REDRAW;
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{wide_bar:.green/dim} {msg}").expect("a fixed template");
            ProgressBar::new(TICKS)
                .with_style(style.progress_chars("━╸─"))
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_message(describe(self.unit, done, &self.total, elapsed));
        bar.set_position((done * TICKS / &self.total).to_u64().unwrap_or(TICKS));
    }
}

fn describe(unit: &str, done: &Int, total: &Int, elapsed: Duration) -> String {
    let reached = format!("{unit} {} of {}", brief(done), brief(total));
    if *done == 0 {
        return reached;
    }
    let millis = elapsed.as_millis().max(1);
    let left = match ((total - done) * millis / done).to_u64() {
        Some(left) => HumanDuration(Duration::from_millis(left)).to_string(),
        None => "ages".into(),
    };
    format!("{reached}, {}/s, {left} left", brief(&(done * 1000 / millis)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_gives_generation_rate_and_time_left() {
        let after_two_seconds =
            |done: i32, total: Int| describe("generation", &done.into(), &total, Duration::from_secs(2));
        assert_eq!(
            after_two_seconds(4000, 24_000.into()),
            "generation 4,000 of 24,000, 2,000/s, 10 seconds left"
        );
        assert_eq!(after_two_seconds(0, 10.into()), "generation 0 of 10");
        assert_eq!(after_two_seconds(8, Int::from(1) << 1999), "generation 8 of 5.74e601, 4/s, ages left");
    }
}
