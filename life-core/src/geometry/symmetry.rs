//! The eight ways to lay a square down.

/// A rotation or a reflection.
///
/// ```
/// use life_core::{Board, Symmetry};
///
/// let row = Board::from_rows(&[[1, 1, 0]])?;
/// assert_eq!(row.transformed(Symmetry::RotateRight).to_rows::<u8>(), [[1], [1], [0]]);
/// # Ok::<(), life_core::MatrixError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Symmetry {
    /// No change.
    Identity,
    /// A quarter turn clockwise.
    RotateRight,
    /// A half turn.
    RotateHalf,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Left and right change places.
    FlipLeftRight,
    /// Top and bottom change places.
    FlipTopBottom,
    /// Rows become columns: a mirror on the diagonal from the top left.
    Transpose,
    /// A mirror on the diagonal from the top right.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::RotateRight,
        Self::RotateHalf,
        Self::RotateLeft,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Whether to exchange the axes, and then whether to mirror x and y.
    pub(crate) fn steps(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::RotateRight => (true, true, false),
            Self::RotateHalf => (false, true, true),
            Self::RotateLeft => (true, false, true),
            Self::FlipLeftRight => (false, true, false),
            Self::FlipTopBottom => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        }
    }

    /// Where the cell (`x`, `y`) goes when the origin stays put.
    pub fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let (exchange, mirror_x, mirror_y) = self.steps();
        let (x, y) = if exchange { (y, x) } else { (x, y) };
        (if mirror_x { -x } else { x }, if mirror_y { -y } else { y })
    }
}
