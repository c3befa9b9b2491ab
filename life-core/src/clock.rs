//! The one place that reads the time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Tells the time. It decides which engine runs and how often progress is reported, and never a result.
///
/// ```
/// use std::time::Duration;
/// use life_core::{Clock, Settings};
///
/// let frozen = Settings { clock: Clock::new(|| Duration::ZERO), ..Settings::default() };
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Clock(fn() -> Duration);

/// The system's monotonic clock.
impl Default for Clock {
    fn default() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self(|| START.elapsed())
    }
}

impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

impl Clock {
    /// A clock that asks `elapsed` for the time since some fixed moment.
    pub const fn new(elapsed: fn() -> Duration) -> Self {
        Self(elapsed)
    }

    /// Seconds since the fixed moment.
    pub(crate) fn now(self) -> f64 {
        self.0().as_secs_f64()
    }
}
