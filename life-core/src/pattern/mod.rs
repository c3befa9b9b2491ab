//! What a pattern file holds.

mod compare;
mod edit;
mod place;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

pub use place::Placement;

use crate::cells::{Cells, PlacedBoard};
use crate::geometry::Area;
use crate::quadtree::TreeBuilder;
use crate::{Board, Budget, Error, Int, Rect, Rule, Topology, Viewport};

/// Cells of any extent at their position, with their rule, grid, generation, name and comments. The default is the
/// empty plane under Conway's rule.
///
/// Its memory follows its content and never its bounding box. Every live cell lies on its grid. Under a rule with B0,
/// "live" means different from the [background](Rule::background).
///
/// ```
/// use life_core::{Pattern, Rect, Topology};
///
/// let blinker: Pattern = "#CXRLE Pos=5,2 Gen=40\n#N Blinker\n#C Period 2.\nx = 3, y = 1\n3o!".parse()?;
/// assert_eq!((blinker.name(), blinker.comments()), (Some("Blinker"), &["Period 2.".to_owned()][..]));
/// assert_eq!((blinker.rule().to_string(), blinker.topology()), ("B3/S23".into(), Topology::PLANE));
/// assert_eq!((blinker.generation(), blinker.population()), (40.into(), 3.into()));
/// assert_eq!(blinker.bounds(), Some(Rect::new(5, 2, 3, 1)));
/// assert!(blinker.get(7, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) cells: Cells,
    pub(crate) header: Header,
}

/// All that a pattern or a universe knows besides its cells.
#[derive(Clone, Default)]
pub(crate) struct Header {
    /// The rectangle that the cells were drawn in, dead margins included.
    pub(crate) frame: Option<Rect>,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: Int,
    pub(crate) name: Option<Arc<str>>,
    /// Copies share them, since a file may be mostly comments.
    pub(crate) comments: Arc<Vec<String>>,
}

impl Header {
    /// The memory that the name and the comments take.
    pub(crate) fn bytes(&self) -> usize {
        let texts = self.comments.iter().map(String::as_str).chain(self.name.as_deref());
        texts.map(|text| Self::text_bytes(text.len())).sum()
    }

    /// Flips one of the cells that this header belongs to. `budget` does not count them.
    pub(crate) fn toggle(&mut self, cells: &mut Cells, cell: &Rect, budget: Budget) -> Result<(), Error> {
        if !self.topology.contains(cell) {
            return Err(Error::OffGrid { x: cell.x.clone(), y: cell.y.clone() });
        }
        let Area { xs, ys } = cell.to_area()?;
        cells.toggle((xs.start, ys.start), budget.holding(cells.bytes()))?;
        self.frame = self.frame.take().map(|frame| frame.union(cell));
        Ok(())
    }

    /// The memory that a comment of this length takes, with its share of the list and of the allocator's records.
    pub(crate) fn text_bytes(length: usize) -> usize {
        length + 4 * size_of::<String>()
    }
}

/// The board's cells on the infinite plane under Conway's rule, its top-left corner at (0, 0).
impl From<Board> for Pattern {
    fn from(board: Board) -> Self {
        let placed = PlacedBoard { board, x: 0, y: 0 };
        Self {
            header: Header { frame: Some(placed.area().into()), ..Header::default() },
            cells: Cells::Board(placed),
        }
    }
}

impl Pattern {
    /// The live cells at these (x, y), on the infinite plane under Conway's rule.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let far_apart = Pattern::from_cells([(1_000_000_000, 7), (-3, 0)])?;
    /// assert_eq!(far_apart.live_cells()?, [(-3, 0), (1_000_000_000, 7)]);
    /// assert!(Pattern::from_cells([(i64::MAX, 0)]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for a cell that is more than 2⁶¹ from the origin, and [`Error::OutOfMemory`] past the
    /// default [`Budget`].
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        let (mut builder, budget) = (TreeBuilder::default(), Budget::default());
        for (x, y) in cells {
            Area::check_reach([x, y, x.saturating_add(1), y.saturating_add(1)])?;
            builder.add_word(x, y, 1);
            budget.check(builder.bytes())?;
        }
        Ok(Self { cells: Cells::Tree(builder.finish(budget)?), ..Self::default() })
    }

    /// The (x, y) of each live cell, in reading order.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let blinker: Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.live_cells()?, [(0, 0), (1, 0), (2, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is more than 2⁶¹ from the origin, or the list would not fit the default [`Budget`].
    pub fn live_cells(&self) -> Result<Vec<(i64, i64)>, Error> {
        self.cells.to_list(Budget::default())
    }

    /// The (x, y) of each live cell, in no promised order. It holds almost nothing, however many there are or how far out.
    ///
    /// ```
    /// let blinker = life_macros::pattern!("3o!");
    /// assert!(blinker.iter().all(|(x, y)| x < 3 && y == 0) && blinker.iter().count() == 3);
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Int, Int)> + Send + Sync + '_ {
        self.cells.iter()
    }

    /// The cells of [its own rectangle](Pattern::rect), as a board.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let pattern: Pattern = "x = 4, y = 2\n3o!".parse()?;
    /// assert_eq!(pattern.to_board()?.to_string(), "OOO.\n....\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Pattern::window`].
    pub fn to_board(&self) -> Result<Board, Error> {
        self.window(&self.rect())
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.header.rule
    }

    /// The plane or grid that it lies on.
    pub fn topology(&self) -> Topology {
        self.header.topology
    }

    /// How many generations it has already run.
    pub fn generation(&self) -> Int {
        self.header.generation.clone()
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.header.name.as_deref()
    }

    /// Its comments, a line each.
    pub fn comments(&self) -> &[String] {
        &self.header.comments
    }

    /// The number of live cells.
    pub fn population(&self) -> Int {
        self.cells.population()
    }

    /// The box around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    /// The pattern's own rectangle: its grid, or on the plane the one that it was drawn in, dead margins
    /// included. Once it has run on the plane, that is the box around the live cells.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect};
    /// let pattern: Pattern = "x = 9, y = 2\n3o!".parse()?;
    /// assert_eq!(pattern.rect(), Rect::new(0, 0, 9, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rect(&self) -> Rect {
        let drawn = || self.header.frame.clone().or_else(|| self.bounds()).unwrap_or_default();
        self.header.topology.rect().unwrap_or_else(|| self.header.topology.span(drawn()))
    }

    /// Whether the cell at (`x`, `y`) is alive.
    pub fn get(&self, x: impl Into<Int>, y: impl Into<Int>) -> bool {
        self.view(&Viewport::new(x, y, 0, 1, 1)).get(0, 0)
    }

    /// The cells of a rectangle, as a board.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect};
    /// let blinker: Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.window(&Rect::new(-1, 0, 3, 1))?.to_string(), ".OO\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the board would not fit the default [`Budget`].
    pub fn window(&self, rect: &Rect) -> Result<Board, Error> {
        self.cells.window(rect, Budget::default())
    }

    /// A picture at any scale: a board with a live cell for each pixel that covers one.
    ///
    /// ```
    /// # use life_core::{Pattern, Viewport};
    /// let blinker: Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.view(&Viewport::new(0, 0, 1, 3, 1)).to_string(), "OO.\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn view(&self, viewport: &Viewport) -> Board {
        self.cells.view(viewport)
    }

    /// The same pattern under another rule.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let pattern = Pattern::default().with_rule("Seeds".parse()?);
    /// assert_eq!(pattern.rule().to_string(), "B2/S");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.header.rule = rule;
        self
    }

    /// The same pattern with another name.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!(Pattern::default().with_name("Void").name(), Some("Void"));
    /// ```
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.header.name = Some(name.into().into());
        self
    }

    /// The same pattern with more comments, one for each line of `text`.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!(Pattern::default().with_comment("one\ntwo").comments(), ["one", "two"]);
    /// ```
    #[must_use]
    pub fn with_comment(mut self, text: &str) -> Self {
        Arc::make_mut(&mut self.header.comments).extend(text.lines().map(String::from));
        self
    }

    /// About the memory that it takes, for a [`Budget`] to [hold](Budget::holding).
    pub fn bytes(&self) -> usize {
        self.cells.bytes() + self.header.bytes()
    }

    /// A copy, within a budget that counts this one.
    pub(crate) fn try_clone(&self, budget: Budget) -> Result<Self, Error> {
        Ok(Self { cells: self.cells.to_cells(budget)?, header: self.header.clone() })
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("name", &self.header.name)
            .field("rule", &self.header.rule)
            .field("topology", &self.header.topology)
            .field("generation", &self.header.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
