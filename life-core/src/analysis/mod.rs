//! What becomes of a pattern, and the objects that it leaves.
//!
//! ```
//! use life_core::analysis::{self, Fate};
//! use life_core::Pattern;
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! let Fate::Repeats(cycle) = analysis::identify(&glider, 100)? else {
//!     panic!("a glider repeats");
//! };
//! assert_eq!((cycle.period, cycle.speed().as_deref()), (4, Some("c/4 diagonal")));
//! assert_eq!(cycle.apgcode.as_deref(), Some("xq4_153"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ash;
mod census;
mod cluster;
mod collisions;
mod course;
mod fate;
mod groups;
mod identify;
mod names;
mod orbit;
mod orientation;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod separate;
mod settle;
#[cfg(test)]
mod tests;
mod work;

pub use census::{Batch, Census, MergeError, Soup, Tally};
pub use fate::{Cycle, Fate};
pub use identify::{identify, identify_with};
pub use names::common_name;
#[cfg(feature = "serde")]
pub use saved::ReadCensusError;
pub use search::{search_soups, search_soups_with};
pub use settle::{objects_left, objects_left_with};
