//! The answers to "what becomes of it?"

use std::collections::BTreeMap;

use crate::Int;

/// What becomes of a pattern. Generations count as the pattern's own do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Nothing is left.
    Dies {
        /// The first empty generation.
        from_generation: Int,
    },
    /// The whole pattern comes back: a still life, an oscillator or a spaceship.
    Repeats(Cycle),
    /// Stable ash and escaping ships, none of which can meet again.
    Settles {
        /// The first generation that holds nothing but those objects, on their final courses.
        from_generation: Int,
        /// The least period that all of them share.
        period: Int,
        /// How many there are of each, by apgcode.
        objects: BTreeMap<String, u64>,
    },
    /// Nothing else was found within the limit.
    Unknown {
        /// The population at a few generations, the last of them the limit.
        trend: Vec<(Int, Int)>,
    },
}

impl Fate {
    /// `dies`, `still life`, `oscillator`, `spaceship`, `settles` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dies { .. } => "dies",
            Self::Repeats(Cycle { period: 1, dx: 0, dy: 0, .. }) => "still life",
            Self::Repeats(Cycle { dx: 0, dy: 0, .. }) => "oscillator",
            Self::Repeats(_) => "spaceship",
            Self::Settles { .. } => "settles",
            Self::Unknown { .. } => "unknown",
        }
    }
}

/// How a pattern comes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first generation that comes back.
    pub from_generation: Int,
    /// The fewest generations after which it does.
    pub period: u64,
    /// How far to the right it has moved by then.
    pub dx: i64,
    /// How far down.
    pub dy: i64,
    /// Its canonical apgcode, if it is on the plane and not enormous.
    pub apgcode: Option<String>,
}

impl Cycle {
    /// A spaceship's speed, as in `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let (major, minor) = (dx.max(dy), dx.min(dy));
        let common = gcd(gcd(major, minor), self.period);
        let (major, minor, period) = (major / common, minor / common, self.period / common);
        let cells = if major == 1 { String::new() } else { major.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match (major, minor) {
            (0, _) => None,
            (_, 0) => Some(format!("{cells}c{per} orthogonal")),
            _ if major == minor => Some(format!("{cells}c{per} diagonal")),
            _ => Some(format!("({major},{minor})c{per} oblique")),
        }
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
