//! Macrocell: Golly's quadtree, a node to a line.
//!
//! ```text
//! [M2]
//! #R B3/S23
//! #G 4             the generation
//! .*$..*$***$      node 1: a leaf of 8×8 cells
//! 4 0 0 0 1        node 2: level 4, so 16×16, with its four quarters; 0 is empty
//! ```
//!
//! The last node is the root, and its centre is where our trees have theirs. Our leaves are 16×16, so the
//! file's lowest levels are packed into them and cut out of them. No other node is ever expanded.

mod read;
mod timeline;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// The cells of one of the file's leaves: a byte to a row from the top, with its leftmost cell lowest.
type Block = u64;

const BLOCK_LEVEL: usize = 3;
