//! What can go wrong with input that is well formed.

use crate::{Int, Topology};

/// A limit that was reached, or a request that cannot be met. Whatever reported it is left whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The job does not fit its [`Budget`](crate::Budget).
    #[error("this needs at least {} of memory, and the limit is {}", size(.needed), size(&Int::from(*.limit)))]
    OutOfMemory {
        /// The bytes that were asked for.
        needed: Int,
        /// The bytes that may be used.
        limit: u64,
    },
    /// The system would not give that many bytes, though they are under the cap.
    #[error("this needs {} of memory, which the system does not have", size(.0))]
    Refused(Int),
    /// The live cells do not fit on the grid that was asked for.
    #[error("the pattern is {width}x{height} and does not fit on a {grid} board")]
    DoesNotFit {
        /// The width of the live cells' box.
        width: Int,
        /// The height of the live cells' box.
        height: Int,
        /// The grid's size, as `WxH`.
        grid: String,
    },
    /// A grid was given a size, but not told what edges to have at that size.
    #[error("the grid {0} cannot be resized, unless it is given other edges")]
    CannotResize(Topology),
    /// The live cells would fit on the grid, but not where they are.
    #[error("live cells would lie outside the grid, whose middle is (0, 0); `centred_on` moves them onto it")]
    OverEdge,
    /// A cell is not on the grid.
    #[error("the cell ({x}, {y}) is not on the grid")]
    OffGrid {
        /// Its column.
        x: Int,
        /// Its row.
        y: Int,
    },
    /// A number is past one of the stated limits.
    #[error("{what} is too large: the limit is 2^{log2_limit}")]
    TooLarge {
        /// The quantity, in words.
        what: &'static str,
        /// The limit, as a power of two.
        log2_limit: usize,
    },
    /// The engine that was forced cannot run this pattern.
    #[error("the {engine} engine cannot run {what}; `auto` picks one that can")]
    WrongEngine {
        /// The engine's name.
        engine: &'static str,
        /// What it cannot run, in words.
        what: &'static str,
    },
    /// Objects were to be counted on a bounded grid.
    #[error("objects are counted on the infinite plane, and this pattern is on a bounded grid")]
    NeedsPlane,
    /// The caller asked to stop before the last generation.
    #[error("stopped before the last generation")]
    Stopped,
}

fn size(bytes: &Int) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let log2 = bytes.bits().saturating_sub(1) as usize;
    match UNITS.get(log2 / 10) {
        Some(unit) => {
            let amount = bytes.to_f64() / (1_u64 << (log2 / 10 * 10)) as f64;
            format!("{} {unit}", (amount * 10.0).round() / 10.0)
        }
        None => format!("2^{log2} bytes"),
    }
}
