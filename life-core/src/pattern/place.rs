//! Putting a pattern on a grid, and moving it about.

use crate::{Budget, Edges, Error, Int, Pattern, Rect, Topology};

/// Where a pattern is to lie.
///
/// ```
/// use life_core::{Budget, Edges, Pattern, Placement, Topology};
///
/// let wrapped = Placement::Board { edges: Some(Edges::Wrap), size: None };
/// let pattern = "x = 5, y = 4\n3o!".parse::<Pattern>()?.placed(wrapped, Budget::default())?;
/// assert_eq!(pattern.topology(), Topology::torus(5, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// In the middle of this grid. Along an infinite axis, the cells stay where they are.
    Grid(Topology),
    /// In the middle of a board.
    Board {
        /// By default, those that the pattern has; dead ones if it is on the plane.
        edges: Option<Edges>,
        /// The width and height; by default, those of [its own rectangle](Pattern::rect).
        size: Option<(u32, u32)>,
    },
}

impl Pattern {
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
    pub fn with_topology(mut self, topology: Topology) -> Result<Self, Error> {
        self.header.topology = topology;
        let Some(live) = self.bounds_if_off_grid() else { return Ok(self) };
        let room = topology.span(live.clone());
        if live.width <= room.width && live.height <= room.height {
            return Err(Error::OverEdge);
        }
        let side = |cells: Option<u32>| cells.map_or("∞".into(), |cells| cells.to_string());
        let grid = format!("{}x{}", side(topology.width()), side(topology.height()));
        Err(Error::DoesNotFit { width: live.width, height: live.height, grid })
    }

    /// The box around the live cells, if one of them lies outside the grid.
    pub(crate) fn bounds_if_off_grid(&self) -> Option<Rect> {
        let grid = self.topology();
        if grid.is_plane() { None } else { self.bounds().filter(|live| !grid.contains(live)) }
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
        let budget = self.default_budget();
        self.placed(Placement::Grid(topology), budget)
    }

    /// [`Pattern::centred_on`] a grid that may be described only in part, within a budget.
    ///
    /// # Errors
    ///
    /// As for `centred_on`, and [`Error::CannotResize`] for a size without edges, if the pattern's own are neither dead
    /// nor plainly wrapped.
    pub fn placed(mut self, placement: Placement, budget: Budget) -> Result<Self, Error> {
        let topology = match placement {
            Placement::Grid(topology) => topology,
            Placement::Board { edges, size } => self.board(edges, size)?,
        };
        let centred = |rect: &Rect| Rect {
            x: if topology.width().is_some() { -(&rect.width >> 1) } else { rect.x.clone() },
            y: if topology.height().is_some() { -(&rect.height >> 1) } else { rect.y.clone() },
            ..rect.clone()
        };
        let whole = Some(self.rect()).filter(|rect| topology.contains(&centred(rect)));
        let from = whole.or_else(|| self.bounds()).unwrap_or_default();
        let (to, budget) = (centred(&from), budget.holding(self.bytes()));
        self.cells.translate(&(&to.x - from.x), &(&to.y - from.y), budget)?;
        self.header.frame = Some(to);
        self.with_topology(topology)
    }

    fn board(&self, edges: Option<Edges>, size: Option<(u32, u32)>) -> Result<Topology, Error> {
        let own = self.topology();
        let edges = edges.or(own.edges()).or(own.is_plane().then_some(Edges::Dead));
        let own_size = || self.rect().sides();
        let (width, height) = size.map_or_else(own_size, Ok)?;
        Ok(Topology::board(edges.ok_or(Error::CannotResize(own))?, width, height))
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
    pub fn translated(mut self, dx: impl Into<Int>, dy: impl Into<Int>) -> Result<Self, Error> {
        let (dx, dy, topology) = (dx.into(), dy.into(), self.topology());
        self.cells.translate(&dx, &dy, Budget::default())?;
        self.header.frame = self.header.frame.map(|frame| frame.translated(dx, dy));
        self.with_topology(topology)
    }

    /// For a method that takes no budget: the default one, beside what the pattern already holds.
    pub(crate) fn default_budget(&self) -> Budget {
        Budget::new(Budget::default().limit() + self.bytes() as u64)
    }
}
