//! The infinite plane, and the bounded grids with the ways their edges join.

use std::ops::Range;

use super::Area;
use crate::{Int, Rect};

/// What lies across one pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Seam {
    /// Dead cells. An axis with no edges has this too.
    Wall,
    /// The opposite edge, reversed if `mirrored`, and slid along itself by `shift` cells.
    Joined { mirrored: bool, shift: i64 },
    /// The adjacent edge, as on a sphere: top meets left, and bottom meets right.
    Folded,
}

impl Seam {
    pub(crate) const WRAP: Self = Self::Joined { mirrored: false, shift: 0 };

    /// Whether a cell's neighbour across the seam stays in its own row or column.
    pub(crate) fn is_plain(self) -> bool {
        self == Self::Wall || self == Self::WRAP
    }
}

/// What lies beyond the edges of a board.
///
/// ```
/// use life_core::{Edges, Topology};
///
/// assert_eq!(Topology::board(Edges::Wrap, 8, 8), Topology::torus(8, 8));
/// assert_eq!(Topology::walled(8, 8).edges(), Some(Edges::Dead));
/// assert_eq!(Topology::PLANE.edges(), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Edges {
    /// Dead cells.
    #[default]
    Dead,
    /// The opposite edge, as on a torus.
    Wrap,
}

/// The infinite plane, or a bounded grid and how its edges join.
///
/// As in Golly, a grid's top-left cell is (−⌊width/2⌋, −⌊height/2⌋).
///
/// ```
/// use life_core::{Rect, Topology};
///
/// assert_eq!(Topology::torus(30, 21).rect(), Some(Rect::new(-15, -10, 30, 21)));
/// assert_eq!(Topology::PLANE.rect(), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Topology {
    pub(crate) width: Option<u32>,
    pub(crate) height: Option<u32>,
    pub(crate) left_right: Seam,
    pub(crate) top_bottom: Seam,
}

/// The infinite plane.
impl Default for Topology {
    fn default() -> Self {
        Self::PLANE
    }
}

impl Topology {
    /// No edges at all.
    pub const PLANE: Self =
        Self { width: None, height: None, left_right: Seam::Wall, top_bottom: Seam::Wall };

    /// A board beyond whose edges everything is dead.
    ///
    /// With a side of 0 it has no cells. Golly's notation would call such a side infinite, so only a matrix can save it.
    pub const fn walled(width: u32, height: u32) -> Self {
        Self { width: Some(width), height: Some(height), ..Self::PLANE }
    }

    /// A board whose opposite edges meet.
    pub const fn torus(width: u32, height: u32) -> Self {
        Self { left_right: Seam::WRAP, top_bottom: Seam::WRAP, ..Self::walled(width, height) }
    }

    /// A board with these edges.
    pub const fn board(edges: Edges, width: u32, height: u32) -> Self {
        match edges {
            Edges::Dead => Self::walled(width, height),
            Edges::Wrap => Self::torus(width, height),
        }
    }

    /// Its edges, if it is a finite board with walls or a plain torus.
    pub fn edges(&self) -> Option<Edges> {
        let (width, height) = self.width.zip(self.height)?;
        [Edges::Dead, Edges::Wrap].into_iter().find(|&edges| *self == Self::board(edges, width, height))
    }

    /// The number of columns, unless it is infinite.
    pub fn width(&self) -> Option<u32> {
        self.width
    }

    /// The number of rows, unless it is infinite.
    pub fn height(&self) -> Option<u32> {
        self.height
    }

    /// Whether there are no edges at all.
    pub fn is_plane(&self) -> bool {
        *self == Self::PLANE
    }

    /// The whole grid, if both of its sides are finite.
    pub fn rect(&self) -> Option<Rect> {
        Some(Area { xs: self.xs()?, ys: self.ys()? }.into())
    }

    /// Whether every cell of `rect` lies on the grid.
    ///
    /// ```
    /// use life_core::{Rect, Topology};
    ///
    /// let tube: Topology = ":T0,10".parse()?;
    /// assert_eq!((tube.width(), tube.height(), tube.is_plane()), (None, Some(10), false));
    /// assert!(tube.contains(&Rect::new(1000, -5, 1, 10)) && !tube.contains(&Rect::new(0, 5, 1, 1)));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn contains(&self, rect: &Rect) -> bool {
        self.span(rect.clone()).contains(rect)
    }

    /// Whether a side is 0, which Golly's notation would call infinite.
    pub(crate) fn has_no_cells(&self) -> bool {
        [self.width, self.height].contains(&Some(0))
    }

    /// Whether no seam shifts, mirrors or folds.
    pub(crate) fn is_plain(&self) -> bool {
        self.left_right.is_plain() && self.top_bottom.is_plain()
    }

    /// How many generations cells within `live` can run before an edge matters; `None` is for ever.
    pub(crate) fn clearance(&self, live: &Rect) -> Option<u64> {
        let gap = |axis: Range<i64>, start: &Int, end: Int| (start - axis.start).min(-end + axis.end);
        let across = self.xs().map(|xs| gap(xs, &live.x, live.right()));
        let down = self.ys().map(|ys| gap(ys, &live.y, live.bottom()));
        across.into_iter().chain(down).min().map(|gap| gap.to_u64().unwrap_or(0))
    }

    /// The grid's columns, unless they are endless.
    pub(crate) fn xs(&self) -> Option<Range<i64>> {
        self.width.map(centred)
    }

    /// The grid's rows, unless they are endless.
    pub(crate) fn ys(&self) -> Option<Range<i64>> {
        self.height.map(centred)
    }

    /// `rect`, with its extent along each finite axis replaced by the grid's.
    pub(crate) fn span(&self, mut rect: Rect) -> Rect {
        if let Some(xs) = self.xs() {
            (rect.x, rect.width) = (xs.start.into(), (xs.end - xs.start).into());
        }
        if let Some(ys) = self.ys() {
            (rect.y, rect.height) = (ys.start.into(), (ys.end - ys.start).into());
        }
        rect
    }

    /// The cell that a neighbour at (`x`, `y`), at most one step outside the grid, really is. `None` is
    /// beyond a wall. Every engine learns how the edges join from here.
    pub(crate) fn locate(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (xs, ys) = (self.xs(), self.ys());
        if let (Seam::Folded, Some(side)) = (self.top_bottom, &xs) {
            let nearest = |coordinate: i64| coordinate.clamp(side.start, side.end - 1);
            let crossed_one_edge = side.contains(&x) != side.contains(&y);
            return Some(if crossed_one_edge { (nearest(y), nearest(x)) } else { (nearest(x), nearest(y)) });
        }
        let (y, x) = cross(self.top_bottom, (y, &ys), (x, &xs))?;
        let (x, y) = cross(self.left_right, (x, &xs), (y, &ys))?;
        Some((x, wrap(y, &ys)))
    }
}

/// `Topology(plane)`, or Golly's suffix as in `Topology(:T30,20)`.
impl std::fmt::Debug for Topology {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_plane() { f.write_str("Topology(plane)") } else { write!(f, "Topology({self})") }
    }
}

fn centred(side: u32) -> Range<i64> {
    let start = -i64::from(side / 2);
    start..start + i64::from(side)
}

/// A coordinate, and the range that the grid gives its axis.
type OnAxis<'a> = (i64, &'a Option<Range<i64>>);

/// Carries a cell over `seam` if it lies outside, and returns its place across and along the seam.
fn cross(seam: Seam, (across, depth): OnAxis, (along, length): OnAxis) -> Option<(i64, i64)> {
    let inside = wrap(across, depth);
    match (seam, length) {
        _ if inside == across => Some((across, along)),
        (Seam::Joined { mirrored: true, shift }, Some(edge)) => {
            Some((inside, edge.start + edge.end - 1 - along - shift))
        }
        (Seam::Joined { shift, .. }, _) => Some((inside, along + shift * (across - inside).signum())),
        _ => None,
    }
}

fn wrap(coordinate: i64, axis: &Option<Range<i64>>) -> i64 {
    match axis {
        Some(range) if !range.contains(&coordinate) => {
            range.start + (coordinate - range.start).rem_euclid(range.end - range.start)
        }
        _ => coordinate,
    }
}
