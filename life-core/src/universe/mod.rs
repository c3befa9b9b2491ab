//! A pattern in motion.

mod pilot;
#[cfg(test)]
mod tests;
mod trend;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::cells::Cells;
use crate::engine::{Run, Setup};
use crate::kernel::{Kernel, Parity};
use crate::quadtree::{Quadtree, TreeBuilder};
use crate::threads::Threads;
use crate::{Board, Engine, Error, Int, Pattern, Rect, Rule, Topology, Viewport};
use pilot::Pilot;

/// What a [`Universe`] may use. None of it changes the result.
///
/// ```
/// use life_core::{Engine, Pattern, Settings, Universe};
///
/// let settings = Settings { engine: Engine::HashLife, memory: 64 << 20, ..Settings::default() };
/// let universe = Universe::new(Pattern::default(), settings);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The engine; by default, whichever is fastest.
    pub engine: Engine,
    /// The most threads; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The most bytes; by default, 4 GiB.
    pub memory: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: None, memory: 4 << 30 }
    }
}

/// A pattern in motion, on the infinite plane or on its grid.
///
/// Under a rule with B0, "live" means different from the [background](Rule::background).
///
/// ```
/// use life_core::{Board, Int, Rect, Universe};
///
/// let glider = Board::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]])?;
/// let mut universe = Universe::from(glider.clone());
/// universe.advance(1000)?;
/// assert_eq!(universe.window(&Rect::new(250, 250, 3, 3))?, glider);
///
/// universe.advance_by(&(Int::from(1) << 200))?;
/// assert_eq!((universe.generation().bits(), universe.population()), (201, 5.into()));
/// assert_eq!(universe.bounds().unwrap().x, (Int::from(1) << 198) + 250);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Universe {
    /// Everything but the cells.
    pattern: Pattern,
    run: Box<dyn Run>,
    setup: Setup,
    /// What the user asked for.
    engine: Engine,
    pilot: Pilot,
    /// This generation as a tree, for zoomed views of an engine that keeps none.
    overview: OnceLock<Quadtree>,
}

impl From<Pattern> for Universe {
    fn from(pattern: Pattern) -> Self {
        Self::new(pattern, Settings::default())
    }
}

/// The board's cells on the infinite plane under Conway's rule, its top-left corner at (0, 0).
impl From<Board> for Universe {
    fn from(board: Board) -> Self {
        Pattern::from(board).into()
    }
}

impl Universe {
    /// Generations count up to two to this power, exclusive.
    pub const LOG2_MAX_GENERATIONS: usize = 2000;

    /// Sets a pattern going. No engine starts before the first [`advance`](Universe::advance).
    ///
    /// ```
    /// # use life_core::{Engine, Settings, Universe};
    /// let settings = Settings { engine: Engine::Tiles, ..Settings::default() };
    /// let mut universe = Universe::new("3o!".parse()?, settings);
    /// universe.advance(1)?;
    /// assert_eq!(universe.engine(), Engine::Tiles);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(mut pattern: Pattern, settings: Settings) -> Self {
        let setup = Setup {
            kernel: Kernel::new(pattern.rule),
            topology: pattern.topology,
            threads: Threads(settings.threads),
            memory: settings.memory,
            shortcuts: settings.engine == Engine::Auto,
        };
        let run = Engine::Auto.start(std::mem::take(&mut pattern.cells), &setup);
        Self {
            pattern,
            run,
            setup,
            engine: settings.engine,
            pilot: Pilot::default(),
            overview: OnceLock::new(),
        }
    }

    /// Advances exactly that many generations.
    ///
    /// ```
    /// # use life_core::{Pattern, Universe};
    /// let mut universe = Universe::from("3o!".parse::<Pattern>()?);
    /// universe.advance(7)?;
    /// assert!(universe.get(1, -1) && !universe.get(0, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pattern outgrows the memory, or a forced engine cannot run it. The universe then holds the
    /// last generation that it reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_by(&generations.into())
    }

    /// [`advance`](Universe::advance) for counts of any size. A negative one does nothing.
    ///
    /// # Errors
    ///
    /// As for `advance`, and if the generation would pass [the limit](Universe::LOG2_MAX_GENERATIONS).
    pub fn advance_by(&mut self, generations: &Int) -> Result<(), Error> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
    }

    /// [`advance_by`](Universe::advance_by), telling `progress` every few milliseconds how many of the
    /// generations are done. It may stop the run.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use life_core::{Board, Error, Int, Universe};
    ///
    /// let mut universe = Universe::from(Board::soup(200, 200, 0.5, 1));
    /// let enough = |done: &Int| if *done > 100 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    /// assert_eq!(universe.advance_with(&Int::from(u64::MAX), enough), Err(Error::Stopped));
    /// assert!(universe.generation() > 100);
    /// ```
    ///
    /// # Errors
    ///
    /// As for `advance_by`, and [`Error::Stopped`] if `progress` breaks.
    pub fn advance_with(
        &mut self,
        generations: &Int,
        mut progress: impl FnMut(&Int) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.drive(generations, &mut progress)
    }

    fn drive(
        &mut self,
        generations: &Int,
        progress: &mut dyn FnMut(&Int) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if *generations > 0
            && (&self.pattern.generation + generations).bits() > Self::LOG2_MAX_GENERATIONS as u64
        {
            return Err(Error::TooLarge { what: "the generation", log2_limit: Self::LOG2_MAX_GENERATIONS });
        }
        let mut done = Int::ZERO;
        while done < *generations {
            let (left, parity) = (generations - &done, Parity::from(self.pattern.generation.bit(0)));
            let watch = &mut || progress(&done).is_continue();
            self.overview.take();
            let advanced = if self.engine == Engine::Auto {
                self.pilot.advance(&mut self.run, &self.setup, &left, parity, watch)?
            } else {
                hand_over(&mut self.run, self.engine, &self.setup)?;
                self.run.advance(&left, parity, watch)?
            };
            self.pattern.frame = None;
            self.pattern.generation += &advanced;
            done += advanced;
            if progress(&done).is_break() && done < *generations {
                return Err(Error::Stopped);
            }
        }
        Ok(())
    }

    /// How many generations have passed, counting those that the pattern came with.
    pub fn generation(&self) -> Int {
        self.pattern.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> Int {
        self.run.population()
    }

    /// The box around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.run.bounds()
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.pattern.rule
    }

    /// The plane or grid that it lies on.
    pub fn topology(&self) -> Topology {
        self.pattern.topology
    }

    /// The engine that holds the cells now; `Auto` before any has run, and after an edit.
    pub fn engine(&self) -> Engine {
        self.run.engine()
    }

    /// Whether the cell at (`x`, `y`) is alive.
    pub fn get(&self, x: impl Into<Int>, y: impl Into<Int>) -> bool {
        self.view(&Viewport::new(x, y, 0, 1, 1)).get(0, 0)
    }

    /// Makes the cell at (`x`, `y`) live or dead.
    ///
    /// ```
    /// let mut universe = life_core::Universe::from(life_core::Pattern::default());
    /// (-1..=1).try_for_each(|x| universe.set(x, 0, true))?;
    /// universe.advance(1)?;
    /// assert!(universe.get(0, -1) && !universe.get(1, 0));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cell is not on the grid, or is more than 2⁶¹ from the origin.
    pub fn set(&mut self, x: impl Into<Int>, y: impl Into<Int>, alive: bool) -> Result<(), Error> {
        let cell = Rect::new(x, y, 1, 1);
        if self.get(&cell.x, &cell.y) == alive {
            return Ok(());
        }
        if !self.topology().contains(&cell) {
            return Err(Error::OffGrid { x: cell.x, y: cell.y });
        }
        let (x, y) = cell.to_area().map(|area| (area.xs.start, area.ys.start))?;
        let (cells, outcome) = match take_cells(&mut self.run, &self.setup) {
            Cells::Board(mut placed) if placed.rect().contains(&cell) => {
                placed.board.set((x - placed.x) as usize, (y - placed.y) as usize, alive);
                (Cells::Board(placed), Ok(()))
            }
            cells => {
                let (mut tree, mut flipped) = (cells.into_tree(), TreeBuilder::default());
                flipped.add_word(x, y, 1);
                let outcome = tree.toggle(flipped);
                (Cells::Tree(tree), outcome)
            }
        };
        self.run = Engine::Auto.start(cells, &self.setup);
        self.pattern.frame = self.pattern.frame.take().map(|frame| frame.union(&cell));
        (self.pilot, self.overview) = Default::default();
        outcome
    }

    /// The cells of a rectangle, as a board.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect, Universe};
    /// let mut universe = Universe::from("3o!".parse::<Pattern>()?);
    /// universe.advance(1)?;
    /// assert_eq!(universe.window(&Rect::new(0, -1, 2, 3))?.to_string(), ".O\n.O\n.O\n");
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
    /// It costs as much as its pixels. Only outside HashLife does a generation's first zoomed-out view
    /// also read all the cells once.
    ///
    /// ```
    /// use life_core::{Board, Universe, Viewport};
    ///
    /// let universe = Universe::from(Board::soup(512, 512, 0.5, 1));
    /// assert_eq!(universe.view(&Viewport::new(0, 1, 8, 3, 1)).to_string(), "OO.\n");
    /// ```
    pub fn view(&self, viewport: &Viewport) -> Board {
        let overview = || self.overview.get_or_init(|| self.run.to_cells().into_tree()).view(viewport);
        self.run.view(viewport).unwrap_or_else(overview)
    }

    /// A copy of the current generation.
    ///
    /// ```
    /// # use life_core::{Pattern, Universe};
    /// let mut universe = Universe::from("3o!".parse::<Pattern>()?);
    /// let mut twin = universe.clone();
    /// universe.advance(5)?;
    /// twin.advance(5)?;
    /// assert_eq!(universe.to_pattern(), twin.into_pattern());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_pattern(&self) -> Pattern {
        Pattern { cells: self.run.to_cells(), ..self.pattern.clone() }
    }

    /// The current generation. A board's cells are moved and not copied.
    pub fn into_pattern(self) -> Pattern {
        Pattern { cells: self.run.into_cells(), ..self.pattern }
    }
}

fn take_cells(run: &mut Box<dyn Run>, setup: &Setup) -> Cells {
    std::mem::replace(run, Engine::Auto.start(Cells::default(), setup)).into_cells()
}

/// Moves the cells into `engine`, unless they are there already. After an error they are where they were.
fn hand_over(run: &mut Box<dyn Run>, engine: Engine, setup: &Setup) -> Result<(), Error> {
    if run.engine() != engine {
        engine.admits(&**run, setup)?;
        *run = engine.start(take_cells(run, setup), setup);
    }
    Ok(())
}

/// A copy of the current generation, with the same settings. What an engine has remembered is not copied.
impl Clone for Universe {
    fn clone(&self) -> Self {
        let Setup { threads, memory, .. } = self.setup;
        Self::new(self.to_pattern(), Settings { engine: self.engine, threads: threads.0, memory })
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule())
            .field("topology", &self.topology())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}
