//! Changing a pattern's cells. Nothing here expands a quadtree.

use std::borrow::Borrow;
use std::ops::BitOr;

use crate::cells::{Cells, PlacedBoard};
use crate::geometry::Seam;
use crate::{Budget, Error, Int, Pattern, Rect, Symmetry, Topology};

impl Pattern {
    /// Makes the cell at (`x`, `y`) live or dead.
    ///
    /// ```
    /// let mut blinker = life_core::Pattern::default();
    /// (0..3).try_for_each(|x| blinker.set(x, 0, true))?;
    /// assert_eq!(blinker, "3o!".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell to be brought to life is not on the grid, or the cell is more than 2⁶¹ from the origin.
    pub fn set(&mut self, x: impl Into<Int>, y: impl Into<Int>, alive: bool) -> Result<(), Error> {
        let cell = Rect::new(x, y, 1, 1);
        if self.get(&cell.x, &cell.y) == alive {
            return Ok(());
        }
        self.header.toggle(&mut self.cells, &cell, Budget::new(u64::MAX))
    }

    /// The same pattern, turned or mirrored.
    ///
    /// On the plane, the top-left corner of the live cells' box stays put. A bounded grid is turned with its cells,
    /// except for a sphere's fold and the shift of a Klein bottle. Golly's grids have those one way round only, so
    /// there the turned cells may meet others across the edges, and have another future.
    ///
    /// ```
    /// use life_core::Symmetry;
    /// use life_macros::pattern;
    ///
    /// let turned = pattern!("3o$o!").transformed(Symmetry::RotateRight);
    /// assert_eq!(turned, pattern!("2o$bo$bo!"));
    /// ```
    ///
    /// # Panics
    ///
    /// If the cells would then reach past 2²⁰⁴⁴ from the origin.
    #[must_use]
    pub fn transformed(mut self, symmetry: Symmetry) -> Self {
        let (live, grid) = (self.bounds().unwrap_or_default(), self.topology());
        let turned_grid = turned_grid(grid, symmetry);
        // Along each axis, the corner of the grid or else of the live cells is what the others are counted from.
        let (from, corner) = (grid.span(live.clone()), turned_grid.span(live.clone()));
        let turned = |rect: &Rect| turned_within(rect, &from, symmetry).translated(&corner.x, &corner.y);
        self.cells = Budget::unlimited(|budget| {
            let mut cells = match &self.cells {
                Cells::Board(placed) => {
                    Cells::Board(PlacedBoard { board: placed.board.transformed(symmetry), x: 0, y: 0 })
                }
                Cells::Tree(tree) => Cells::Tree(tree.transformed(symmetry, budget)?),
            };
            if let Some(now) = cells.bounds() {
                let wanted = turned(&live);
                cells.translate(&(wanted.x - now.x), &(wanted.y - now.y), budget)?;
            }
            Ok(cells)
        });
        (self.header.frame, self.header.topology) = (self.header.frame.as_ref().map(turned), turned_grid);
        self
    }

    /// Only the cells inside `rect`, where they are. On the plane, that becomes [its own rectangle](Pattern::rect).
    ///
    /// ```
    /// use life_core::Rect;
    /// use life_macros::pattern;
    ///
    /// assert_eq!(pattern!("5o!").cropped(&Rect::new(3, -1, 9, 9)), pattern!("3b2o!"));
    /// ```
    #[must_use]
    pub fn cropped(mut self, rect: &Rect) -> Self {
        Budget::unlimited(|budget| self.cells.clip(rect, budget));
        self.header.frame = Some(rect.padded(0));
        self
    }

    /// This pattern with the live cells of `other` added, each at its own position. All else is this pattern's.
    ///
    /// ```
    /// use life_macros::pattern;
    ///
    /// assert_eq!(pattern!("2o!").union(&pattern!("b2o!"))?, pattern!("3o!"));
    /// assert_eq!(pattern!("2o!") | pattern!("b2o!"), pattern!("3o!"));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell of `other` is not on this pattern's grid, or the result does not fit the default [`Budget`].
    pub fn union(mut self, other: &Self) -> Result<Self, Error> {
        let topology = self.topology();
        self.header.frame = Some(self.rect().union(&other.rect()));
        self.cells = self.cells.union(&other.cells, Budget::default())?;
        self.with_topology(topology)
    }
}

/// [`Pattern::union`], which panics where that fails.
impl<Other: Borrow<Pattern>> BitOr<Other> for Pattern {
    type Output = Pattern;

    #[track_caller]
    fn bitor(self, other: Other) -> Pattern {
        match self.union(other.borrow()) {
            Ok(both) => both,
            Err(error) => panic!("cannot unite the patterns: {error}"),
        }
    }
}

impl<Other: Borrow<Pattern>> BitOr<Other> for &Pattern {
    type Output = Pattern;

    #[track_caller]
    fn bitor(self, other: Other) -> Pattern {
        self.clone() | other
    }
}

/// Where `rect` lies once `whole` has been turned, counted from the top-left corner that `whole` then has.
fn turned_within(rect: &Rect, whole: &Rect, symmetry: Symmetry) -> Rect {
    let (exchange, mirror_x, mirror_y) = symmetry.steps();
    let mut axes =
        [(&rect.x - &whole.x, &rect.width, &whole.width), (&rect.y - &whole.y, &rect.height, &whole.height)];
    if exchange {
        axes.reverse();
    }
    let [across, down] = axes;
    let start = |(start, length, room): &(Int, &Int, &Int), mirror| {
        if mirror { *room - *length - start } else { start.clone() }
    };
    Rect::new(start(&across, mirror_x), start(&down, mirror_y), across.1, down.1)
}

/// A grid's sides and seams, once it has been turned.
fn turned_grid(grid: Topology, symmetry: Symmetry) -> Topology {
    let (exchange, mirror_x, mirror_y) = symmetry.steps();
    let turned = |seam| match seam {
        Seam::Joined { mirrored: false, shift } if mirror_x != mirror_y => {
            Seam::Joined { mirrored: false, shift: -shift }
        }
        other => other,
    };
    let (left_right, top_bottom) = (turned(grid.left_right), turned(grid.top_bottom));
    if exchange {
        Topology { width: grid.height, height: grid.width, left_right: top_bottom, top_bottom: left_right }
    } else {
        Topology { left_right, top_bottom, ..grid }
    }
}
