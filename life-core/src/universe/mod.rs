//! A pattern in motion.

mod auto;
mod pilot;
#[cfg(test)]
mod tests;

use std::fmt;
use std::mem;
use std::ops::ControlFlow;

use crate::cells::Readable;
use crate::engine::{Setup, Storage};
use crate::kernel::Parity;
use crate::pattern::Header;
use crate::{Board, Budget, Engine, Error, Int, Pattern, Rect, Rule, Settings, Topology, Viewport};
use pilot::Pilot;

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
    header: Header,
    storage: Storage,
    settings: Settings,
    setup: Setup,
    pilot: Pilot,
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
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        let budget = settings.budget().holding(pattern.header.bytes());
        Self::within(pattern, settings, budget)
    }

    /// A universe that shares the memory with others. `budget` does not count the cells.
    pub(crate) fn within(Pattern { cells, header }: Pattern, settings: Settings, budget: Budget) -> Self {
        let setup = Setup { budget, ..Setup::new(header.rule, header.topology, settings) };
        Self { header, storage: Storage::Resting(cells), settings, setup, pilot: Pilot::default() }
    }

    /// Advances one generation.
    ///
    /// ```
    /// let mut universe = life_core::Universe::from(life_macros::pattern!("3o!"));
    /// universe.step()?;
    /// assert!(universe.generation() == 1 && universe.get(1, -1));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`advance`](Universe::advance).
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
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
            && (&self.header.generation + generations).bits() > Self::LOG2_MAX_GENERATIONS as u64
        {
            return Err(Error::TooLarge { what: "the generation", log2_limit: Self::LOG2_MAX_GENERATIONS });
        }
        let mut done = Int::ZERO;
        while done < *generations {
            let (left, parity) = (generations - &done, Parity::of(&self.header.generation));
            let watch = &mut || progress(&done).is_continue();
            let Self { storage, setup, pilot, settings, .. } = self;
            let advanced = match settings.engine.forced() {
                Some(algorithm) => storage.start(algorithm, setup, watch)?.advance(&left, parity, watch)?,
                None => auto::Call { pilot, storage, setup, left: &left, parity, watch }.advance()?,
            };
            self.header.frame = None;
            self.header.generation += &advanced;
            done += advanced;
            if progress(&done).is_break() && done < *generations {
                return Err(Error::Stopped);
            }
        }
        Ok(())
    }

    /// How many generations have passed, counting those that the pattern came with.
    pub fn generation(&self) -> Int {
        self.header.generation.clone()
    }

    /// The number of live cells.
    pub fn population(&self) -> Int {
        self.cells().population()
    }

    /// The box around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells().bounds()
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.header.rule
    }

    /// The plane or grid that it lies on.
    pub fn topology(&self) -> Topology {
        self.header.topology
    }

    /// The engine that is running. Before the first step and after an edit none is, and this is the one asked for.
    pub fn engine(&self) -> Engine {
        self.storage.algorithm().map_or(self.settings.engine, Engine::from)
    }

    /// The name of the pattern that it started from.
    pub fn name(&self) -> Option<&str> {
        self.header.name.as_deref()
    }

    /// The comments of the pattern that it started from.
    pub fn comments(&self) -> &[String] {
        &self.header.comments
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
        if self.get(&cell.x, &cell.y) != alive {
            self.pilot = Pilot::default();
            self.header.toggle(self.storage.rest(), &cell, self.setup.budget)?;
        }
        Ok(())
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
    /// [`Error::OutOfMemory`] if the board would take more than [`Settings::memory`].
    pub fn window(&self, rect: &Rect) -> Result<Board, Error> {
        self.cells().window(rect, self.settings.budget())
    }

    /// A picture at any scale: a board with a live cell for each pixel that covers one.
    ///
    /// It costs as much as its pixels. Outside HashLife, a zoomed-out view also reads the cells that it covers.
    ///
    /// ```
    /// use life_core::{Board, Universe, Viewport};
    ///
    /// let universe = Universe::from(Board::soup(512, 512, 0.5, 1));
    /// assert_eq!(universe.view(&Viewport::new(0, 1, 8, 3, 1)).to_string(), "OO.\n");
    /// ```
    pub fn view(&self, viewport: &Viewport) -> Board {
        self.cells().view(viewport)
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
        Budget::unlimited(|budget| self.to_pattern_within(budget))
    }

    /// [`Universe::to_pattern`], if the copy fits a budget of its own.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if it does not.
    pub fn to_pattern_within(&self, budget: Budget) -> Result<Pattern, Error> {
        Ok(Pattern { cells: self.cells().to_cells(budget)?, header: self.header.clone() })
    }

    /// Shows `look` the current generation, as for saving it, without passing [`Settings::memory`].
    ///
    /// `look` is also given the budget in which that pattern lies. If there is no room for a copy, the engine hands its
    /// cells over, and has to start again at the next step.
    ///
    /// ```
    /// # use life_core::{Board, Universe};
    /// let mut universe = Universe::from(Board::soup(9, 9, 1.0, 1));
    /// assert_eq!(universe.with_pattern(|pattern, _| pattern.population()), 81);
    /// ```
    pub fn with_pattern<T>(&mut self, look: impl FnOnce(&Pattern, Budget) -> T) -> T {
        let beside = self.setup.budget.holding(self.storage.bytes());
        // Half is left for `look`.
        if let Some(Ok(copy)) = self.storage.runner().map(|_| self.to_pattern_within(beside.share(2))) {
            return look(&copy, beside.releasing(self.header.bytes()));
        }
        let lent = Pattern { cells: mem::take(self.storage.rest()), header: self.header.clone() };
        let seen = look(&lent, self.setup.budget.releasing(self.header.bytes()));
        self.storage = Storage::Resting(lent.cells);
        seen
    }

    /// The current generation. A board's cells are moved and not copied.
    pub fn into_pattern(self) -> Pattern {
        Pattern { cells: self.storage.into_cells(), header: self.header }
    }

    /// Gives up that many bytes of its memory, but no more than half, and returns the budget of whoever gets them.
    #[cfg(feature = "pictures")]
    pub(crate) fn give_up_memory(&mut self, bytes: usize) -> Budget {
        let (whole, left) =
            (self.setup.budget, usize::try_from(self.setup.budget.left()).unwrap_or(usize::MAX));
        let given = bytes.min(left / 2);
        self.setup.budget = whole.holding(given);
        if let Storage::Running(runner) = &mut self.storage {
            runner.set_budget(self.setup.budget);
        }
        whole.holding(left - given)
    }

    /// Tells `auto` that the calls to come will add up to that many generations, so that it chooses for the whole run.
    pub(crate) fn plan_for(&mut self, generations: u64) {
        self.pilot.plan_for(generations as f64);
    }

    pub(crate) fn cells(&self) -> &dyn Readable {
        self.storage.cells()
    }
}

/// A copy of the current generation, with the same settings. What an engine has remembered is not copied.
impl Clone for Universe {
    fn clone(&self) -> Self {
        Self::new(self.to_pattern(), self.settings)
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
