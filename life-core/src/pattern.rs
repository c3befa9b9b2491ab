//! What a pattern file holds.

use std::fmt;

use crate::cells::{Cells, PlacedBoard};
use crate::{Board, Error, Int, Rect, Rule, Topology, Viewport};

/// Cells of any extent at their position, with their rule, grid, generation, name and comments.
///
/// Its memory follows its content and never its bounding box. Every live cell lies on its grid.
///
/// ```
/// use life_core::{Board, Pattern, Rect, Topology};
///
/// let blinker = Pattern::from(Board::from_rows(&[[1, 1, 1]])?).centred_on(Topology::torus(8, 8))?;
/// assert_eq!(blinker.bounds(), Some(Rect::new(-1, 0, 3, 1)));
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
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the board would take more than a gibibyte.
    pub fn window(&self, rect: &Rect) -> Result<Board, Error> {
        Ok(self.view(&Viewport::exactly(rect)?))
    }

    /// A picture at any scale: a board with a live cell for each pixel that covers one.
    pub fn view(&self, viewport: &Viewport) -> Board {
        self.cells.view(viewport)
    }

    /// The same pattern under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same pattern with another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same pattern with more comments, one for each line of `text`.
    #[must_use]
    pub fn with_comment(mut self, text: &str) -> Self {
        self.comments.extend(text.lines().map(String::from));
        self
    }

    /// The same pattern on another grid, with every cell where it is.
    ///
    /// # Errors
    ///
    /// [`Error::DoesNotFit`] if a live cell would lie outside the grid.
    pub fn with_topology(self, topology: Topology) -> Result<Self, Error> {
        match self.bounds() {
            Some(live) if !holds(topology, &live) => {
                let side = |cells: Option<u32>| cells.map_or("∞".into(), |cells| cells.to_string());
                let grid = format!("{}x{}", side(topology.width()), side(topology.height()));
                Err(Error::DoesNotFit { width: live.width, height: live.height, grid })
            }
            _ => Ok(Self { topology, ..self }),
        }
    }

    /// The same pattern in the middle of another grid. Its dead margins are kept if they fit.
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
        let whole = Some(self.rect()).filter(|rect| holds(topology, &centred(rect)));
        let from = whole.or_else(|| self.bounds()).unwrap_or_default();
        let to = centred(&from);
        let cells = self.cells.translated(&(&to.x - from.x), &(&to.y - from.y))?;
        Self { cells, frame: Some(to), ..self }.with_topology(topology)
    }

    /// The same pattern, moved `dx` to the right and `dy` down.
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

/// Whether all of `rect` lies on the grid.
fn holds(topology: Topology, rect: &Rect) -> bool {
    let grid = topology.span(rect.clone());
    grid.union(rect) == grid
}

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
