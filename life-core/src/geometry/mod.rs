//! Places and shapes. x grows to the right and y downwards.

mod rect;
mod suffix;
mod symmetry;
mod topology;
mod viewport;

pub(crate) use rect::Area;
pub use rect::Rect;
pub use symmetry::Symmetry;
pub(crate) use topology::Seam;
pub use topology::Topology;
pub use viewport::Viewport;
