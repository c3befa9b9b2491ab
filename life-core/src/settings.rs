//! What a job may use.

use std::num::NonZeroUsize;

use crate::{Budget, Clock, Engine};

/// What a [`Universe`](crate::Universe) or an [analysis](crate::analysis) may use. None of it changes a result.
///
/// ```
/// use life_core::{Engine, Pattern, Settings, Universe};
///
/// let settings = Settings { engine: Engine::HashLife, memory: 64 << 20, ..Settings::default() };
/// let universe = Universe::new(Pattern::default(), settings);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The engine; by default, whichever is fastest.
    pub engine: Engine,
    /// The most threads; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The cap of its [`Budget`], in bytes. The pattern that it is given counts too.
    pub memory: u64,
    /// The clock; by default, the system's.
    pub clock: Clock,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            threads: None,
            memory: Budget::default().limit(),
            clock: Clock::default(),
        }
    }
}

impl Settings {
    /// All of the memory, none of it in use.
    pub fn budget(&self) -> Budget {
        Budget::new(self.memory)
    }
}
