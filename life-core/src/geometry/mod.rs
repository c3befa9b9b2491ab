//! Places and shapes. x grows to the right and y downwards.

mod rect;
mod suffix;
mod symmetry;
mod topology;

pub(crate) use rect::Area;
pub use rect::Rect;
pub use symmetry::Symmetry;
pub(crate) use topology::Seam;
pub use topology::{Edges, Topology};

/// A cell and its eight neighbours, in reading order.
pub(crate) fn square_around((x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1))
}
