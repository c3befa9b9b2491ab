//! What a pattern file holds.

use std::fmt;

use crate::cells::{Cells, PlacedBoard};
use crate::geometry::Area;
use crate::quadtree::TreeBuilder;
use crate::{Board, Error, Int, Rect, Rule, Topology, Viewport};

/// Cells of any extent at their position, with their rule, grid, generation, name and comments.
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
#[derive(Clone)]
pub struct Pattern {
    pub(crate) cells: Cells,
    /// The rectangle that the cells were drawn in, dead margins included.
    pub(crate) frame: Option<Rect>,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: Int,
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
}

impl Default for Pattern {
    /// The empty plane, under Conway's rule.
    fn default() -> Self {
        Self {
            cells: Cells::default(),
            frame: None,
            rule: Rule::LIFE,
            topology: Topology::PLANE,
            generation: Int::ZERO,
            name: None,
            comments: Vec::new(),
        }
    }
}

/// The board's cells on the infinite plane under Conway's rule, its top-left corner at (0, 0).
impl From<Board> for Pattern {
    fn from(board: Board) -> Self {
        let placed = PlacedBoard { board, x: 0, y: 0 };
        Self { frame: Some(placed.rect()), cells: Cells::Board(placed), ..Self::default() }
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
    /// [`Error::TooLarge`] for a cell that is more than 2⁶¹ from the origin.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        let mut builder = TreeBuilder::default();
        for (x, y) in cells {
            Area::check_reach([x, y, x.saturating_add(1), y.saturating_add(1)])?;
            builder.add_word(x, y, 1);
        }
        Ok(Self { cells: Cells::Tree(builder.finish()), ..Self::default() })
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
    /// If a cell is more than 2⁶¹ from the origin, or the list would take more than a gibibyte.
    pub fn live_cells(&self) -> Result<Vec<(i64, i64)>, Error> {
        Error::check_memory(self.population() * size_of::<(i64, i64)>(), 1 << 30)?;
        self.cells.to_list()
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
        self.rule
    }

    /// The plane or grid that it lies on.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// How many generations it has already run.
    pub fn generation(&self) -> Int {
        self.generation.clone()
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its comments, a line each.
    pub fn comments(&self) -> &[String] {
        &self.comments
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
        let drawn = || self.frame.clone().or_else(|| self.bounds()).unwrap_or_default();
        self.topology.rect().unwrap_or_else(|| self.topology.span(drawn()))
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
    /// [`Error::OutOfMemory`] if the board would take more than a gibibyte.
    pub fn window(&self, rect: &Rect) -> Result<Board, Error> {
        Ok(self.view(&Viewport::exactly(rect)?))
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
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same pattern with another name.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!(Pattern::default().with_name("Void").name(), Some("Void"));
    /// ```
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same pattern with more comments, one for each line of `text`.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!(Pattern::default().with_comment("one\ntwo").comments(), ["one", "two"]);
    /// ```
    #[must_use]
    pub fn with_comment(mut self, text: &str) -> Self {
        self.comments.extend(text.lines().map(String::from));
        self
    }

    /// The same pattern on another grid, with every cell where it is.
    ///
    /// ```
    /// # use life_core::{Error, Pattern, Topology};
    /// let blinker: Pattern = "3o!".parse()?;
    /// assert!(blinker.clone().with_topology(Topology::torus(6, 6)).is_ok()); // columns -3 to 2
    /// assert_eq!(blinker.with_topology(Topology::torus(4, 4)), Err(Error::OverEdge));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::DoesNotFit`] or [`Error::OverEdge`] if a live cell would lie outside the grid.
    pub fn with_topology(self, topology: Topology) -> Result<Self, Error> {
        let Some(live) = self.bounds().filter(|live| !topology.contains(live)) else {
            return Ok(Self { topology, ..self });
        };
        let room = topology.span(live.clone());
        if live.width <= room.width && live.height <= room.height {
            return Err(Error::OverEdge);
        }
        let side = |cells: Option<u32>| cells.map_or("∞".into(), |cells| cells.to_string());
        let grid = format!("{}x{}", side(topology.width()), side(topology.height()));
        Err(Error::DoesNotFit { width: live.width, height: live.height, grid })
    }

    /// The same pattern in the middle of another grid. Its dead margins are kept if they fit.
    ///
    /// ```
    /// # use life_core::{Board, Pattern, Topology, Universe};
    /// let glider: Board = ".O..\n..O.\nOOO.\n....".parse()?;
    /// let board = glider.padded(2);
    /// let mut torus = Universe::from(Pattern::from(board.clone()).centred_on(Topology::torus(8, 8))?);
    /// torus.advance(32)?; // once round
    /// assert_eq!(torus.into_pattern().to_board()?, board);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::DoesNotFit`] if the live cells are wider or taller than the grid.
    pub fn centred_on(self, topology: Topology) -> Result<Self, Error> {
        let centred = |rect: &Rect| Rect {
            x: if topology.width().is_some() { -(&rect.width >> 1) } else { rect.x.clone() },
            y: if topology.height().is_some() { -(&rect.height >> 1) } else { rect.y.clone() },
            ..rect.clone()
        };
        let whole = Some(self.rect()).filter(|rect| topology.contains(&centred(rect)));
        let from = whole.or_else(|| self.bounds()).unwrap_or_default();
        let to = centred(&from);
        let cells = self.cells.translated(&(&to.x - from.x), &(&to.y - from.y))?;
        Self { cells, frame: Some(to), ..self }.with_topology(topology)
    }

    /// The same pattern, moved `dx` to the right and `dy` down.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let blinker: Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.translated(-1, 9)?, Pattern::from_cells([(-1, 9), (0, 9), (1, 9)])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a live cell would leave the grid, or the largest extent that a pattern can have.
    pub fn translated(self, dx: impl Into<Int>, dy: impl Into<Int>) -> Result<Self, Error> {
        let (dx, dy, topology) = (dx.into(), dy.into(), self.topology);
        let frame = self.frame.map(|frame| Rect { x: frame.x + &dx, y: frame.y + &dy, ..frame });
        Self { cells: self.cells.translated(&dx, &dy)?, frame, ..self }.with_topology(topology)
    }
}

/// Patterns are equal if they have the same live cells in the same places, rule, grid and generation. Names, comments
/// and dead margins do not count.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (self.rule, self.topology, &self.generation) == (other.rule, other.topology, &other.generation)
            && self.cells.clone().into_tree().has_same_cells(other.cells.clone().into_tree())
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("name", &self.name)
            .field("rule", &self.rule)
            .field("topology", &self.topology)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
