//! Rectangles of cells.

use std::ops::Range;

use crate::{Budget, Error, Int};

/// A rectangle of cells, anywhere on the plane.
///
/// ```
/// use life_core::Rect;
///
/// let both = Rect::new(0, 0, 2, 2).union(&Rect::new(-3, 1, 1, 4));
/// assert_eq!(both, Rect::new(-3, 0, 5, 5));
/// assert_eq!((both.right(), both.bottom()), (2.into(), 5.into()));
/// assert_eq!(Rect::new(90, 90, 0, 0).union(&both), both);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: Int,
    /// The top row.
    pub y: Int,
    /// The number of columns.
    pub width: Int,
    /// The number of rows.
    pub height: Int,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`).
    pub fn new(x: impl Into<Int>, y: impl Into<Int>, width: impl Into<Int>, height: impl Into<Int>) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// The first column past the rectangle.
    pub fn right(&self) -> Int {
        &self.x + &self.width
    }

    /// The first row past the rectangle.
    pub fn bottom(&self) -> Int {
        &self.y + &self.height
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether every cell of `other` lies in this one.
    ///
    /// ```
    /// # use life_core::Rect;
    /// assert!(Rect::new(0, 0, 8, 8).contains(&Rect::new(6, 7, 2, 1)));
    /// assert!(!Rect::new(0, 0, 8, 8).contains(&Rect::new(6, 7, 3, 1)));
    /// ```
    pub fn contains(&self, other: &Self) -> bool {
        other.is_empty() || self.intersection(other).as_ref() == Some(other)
    }

    /// The smallest rectangle that covers the cells of both.
    pub fn union(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if other.is_empty() { self } else { other }.clone();
        }
        let (x, y) = ((&self.x).min(&other.x), (&self.y).min(&other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The cells that lie in both, if there are any.
    ///
    /// ```
    /// # use life_core::Rect;
    /// assert_eq!(Rect::new(0, 0, 4, 4).intersection(&Rect::new(3, 2, 9, 9)), Some(Rect::new(3, 2, 1, 2)));
    /// assert_eq!(Rect::new(0, 0, 4, 4).intersection(&Rect::new(4, 0, 9, 9)), None);
    /// ```
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let (x, y) = ((&self.x).max(&other.x), (&self.y).max(&other.y));
        let both =
            Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (!both.is_empty()).then_some(both)
    }

    /// The same rectangle with `margin` more cells on every side.
    ///
    /// ```
    /// # use life_core::Rect;
    /// assert_eq!(Rect::new(0, 0, 2, 1).padded(3), Rect::new(-3, -3, 8, 7));
    /// assert!(Rect::new(0, 0, 2, 1).padded(-3).is_empty());
    /// ```
    pub fn padded(&self, margin: impl Into<Int>) -> Self {
        let margin = margin.into();
        let side = |cells: &Int| (&margin * 2 + cells).max(Int::ZERO);
        Self::new(&self.x - &margin, &self.y - &margin, side(&self.width), side(&self.height))
    }

    /// The same rectangle, moved `dx` to the right and `dy` down.
    ///
    /// ```
    /// # use life_core::Rect;
    /// assert_eq!(Rect::new(0, 0, 2, 1).translated(5, -1), Rect::new(5, -1, 2, 1));
    /// ```
    pub fn translated(&self, dx: impl Into<Int>, dy: impl Into<Int>) -> Self {
        Self { x: &self.x + dx, y: &self.y + dy, ..self.clone() }
    }

    /// The sides of a board, if at one bit a cell and whole words a row it fits the budget.
    pub(crate) fn board_size(width: &Int, height: &Int, budget: Budget) -> Result<(usize, usize), Error> {
        let (width, height) = (width.max(&Int::ZERO).clone(), height.max(&Int::ZERO).clone());
        budget.check_huge(((&width + 63) >> 6) * &height * 8)?;
        let (width, height) = Self::new(0, 0, width, height).sides()?;
        Ok((width as usize, height as usize))
    }

    /// The width and the height, if a board can have them.
    pub(crate) fn sides(&self) -> Result<(u32, u32), Error> {
        let side = |cells: &Int| u32::try_from(cells.to_u64()?).ok();
        side(&self.width)
            .zip(side(&self.height))
            .ok_or(Error::TooLarge { what: "a board's side", log2_limit: 32 })
    }

    /// The same rectangle in machine integers.
    pub(crate) fn to_area(&self) -> Result<Area, Error> {
        let ends =
            [&self.x, &self.right(), &self.y, &self.bottom()].map(|end| end.to_i64().unwrap_or(i64::MAX));
        Area::check_reach(ends)?;
        Ok(Area { xs: ends[0]..ends[1], ys: ends[2]..ends[3] })
    }
}

/// A rectangle near enough to the origin that sums and differences of its coordinates fit an `i64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) xs: Range<i64>,
    pub(crate) ys: Range<i64>,
}

impl Area {
    pub(crate) const LOG2_REACH: usize = 61;
    pub(crate) const REACH: i64 = 1 << Self::LOG2_REACH;

    pub(crate) fn check_reach(coordinates: [i64; 4]) -> Result<(), Error> {
        let near = coordinates.iter().all(|coordinate| coordinate.unsigned_abs() <= Self::REACH as u64);
        near.ok_or(Error::TooLarge {
            what: "a cell's distance from the origin",
            log2_limit: Self::LOG2_REACH,
        })
    }

    #[inline]
    pub(crate) fn of_cell((x, y): (i64, i64)) -> Self {
        Self { xs: x..x + 1, ys: y..y + 1 }
    }

    #[inline]
    pub(crate) fn translated(&self, dx: i64, dy: i64) -> Self {
        Self { xs: self.xs.start + dx..self.xs.end + dx, ys: self.ys.start + dy..self.ys.end + dy }
    }

    /// The smallest area that covers both. Neither may be empty.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        let both = |a: Range<i64>, b: Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        Self { xs: both(self.xs, other.xs), ys: both(self.ys, other.ys) }
    }

    /// The columns, and then the rows.
    #[inline]
    pub(crate) fn axes(&self) -> [&Range<i64>; 2] {
        [&self.xs, &self.ys]
    }

    /// How many words a board of this size has.
    #[inline]
    pub(crate) fn board_words(&self) -> u128 {
        u128::from(self.width().div_ceil(64)) * u128::from(self.height())
    }

    pub(crate) fn width(&self) -> u64 {
        (self.xs.end - self.xs.start) as u64
    }

    pub(crate) fn height(&self) -> u64 {
        (self.ys.end - self.ys.start) as u64
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self::new(area.xs.start, area.ys.start, area.width(), area.height())
    }
}
