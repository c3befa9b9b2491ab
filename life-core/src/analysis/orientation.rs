//! The ways to lay an object down that its rule cannot tell apart.
//!
//! A square grid has eight. A hexagonal rule runs on squares too, but ignores the north-east and south-west
//! neighbours, and the six that are left can be turned in steps of 60°:
//!
//! ```text
//!   a b .        f a .
//!   f x c   →    e x b        (x, y) goes to (x − y, x)
//!   . e d        . d c
//! ```

use crate::cells::PlacedBoard;
use crate::{Board, Rule, Symmetry};

/// A symmetry of the square, and then some turns of 60°.
#[derive(Clone, Copy)]
pub(super) struct Orientation {
    symmetry: Symmetry,
    sixths: usize,
}

impl Orientation {
    /// All those under which a pattern evolves as before.
    pub(super) fn all_of(rule: Rule) -> Vec<Self> {
        use Symmetry::{AntiTranspose, Identity, RotateHalf, Transpose};

        let holds = |orientation: &Self| rule.is_unchanged_by(|x, y| orientation.apply((x, y)));
        let square = Vec::from_iter(
            Symmetry::ALL.map(|symmetry| Self { symmetry, sixths: 0 }).into_iter().filter(holds),
        );
        if square.len() == Symmetry::ALL.len() {
            return square;
        }
        let turns = |symmetry| (0..3).map(move |sixths| Self { symmetry, sixths });
        let hexagonal = [Identity, RotateHalf, Transpose, AntiTranspose].into_iter().flat_map(turns);
        let hexagonal = Vec::from_iter(hexagonal.filter(holds));
        if hexagonal.len() > square.len() { hexagonal } else { square }
    }

    /// Whether only a hexagonal grid has it.
    pub(super) fn shears(self) -> bool {
        self.sixths > 0
    }

    fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        (0..self.sixths).fold(self.symmetry.apply(x, y), |(x, y), _| (x - y, x))
    }

    /// A board that has no dead margins, laid down this way.
    pub(super) fn of(self, board: &Board) -> Board {
        if !self.shears() {
            return board.transformed(self.symmetry);
        }
        PlacedBoard::from_cells(board.live_cells().map(|(x, y)| self.apply((x as i64, y as i64)))).board
    }
}
