//! Every cell of every generation, in one board. Along an infinite axis the board keeps ahead of the cells,
//! and `auto` treats the length of a long, thin grid as infinite while the cells are far from its ends.

use std::ops::Range;

use super::cycle::CycleFinder;
use super::{Algorithm, Engine, Runner, Setup, Storage, Watch};
use crate::board::step::Stepper;
use crate::cells::{Cells, PlacedBoard, Readable};
use crate::geometry::{Area, Seam};
use crate::kernel::Parity;
use crate::{Board, Budget, Error, Int, Rect, Topology};

/// The generations of one call are a multiple of this, which many common periods divide. Only a board that would
/// take far longer than a moment gets fewer.
const STRIDE: u64 = 60;

/// Looking for a cycle takes a copy of the board, which a run of fewer calls than this is spared.
const FIRST_LOOKS: u64 = 16;

/// About a moment's work, in cell updates under Conway's rule.
const MOMENT: u64 = 1 << 33;

/// The empty cells that a growing board puts around the live ones, and the fewest that it makes do with.
const ROOM: u64 = 64;
const LEAST_ROOM: u64 = 24;

/// A grid is thin if it is this many times as long as wide, and as long as the cells need.
const THIN: u32 = 4;

pub(super) struct Dense {
    placed: PlacedBoard,
    /// The true grid, of which the stepper's may leave one axis open.
    topology: Topology,
    stepper: Stepper,
    budget: Budget,
    /// Generations that are known to stay clear of the edges that are not really there.
    room: u64,
    cycle: Option<CycleFinder<PlacedBoard>>,
}

impl Dense {
    pub(super) fn start(from: &mut Storage, setup: &Setup) -> Result<Self, Error> {
        let (stepper, rect) = plan(setup, || from.cells().bounds());
        let (area, bytes) = footprint(&stepper, &rect, setup.budget)?;
        let placed = match from.rest() {
            Cells::Board(placed) if placed.area() == area => std::mem::take(placed),
            cells => {
                let budget = setup.budget.holding(cells.bytes());
                PlacedBoard::painted(&area, budget, |viewport, board| cells.paint(viewport, board))?
            }
        };
        let has_room_for_a_copy = setup.budget.check(bytes + placed.bytes()).is_ok();
        let may_jump = setup.may_skip_laps && !setup.topology.is_plane() && has_room_for_a_copy;
        let cycle = may_jump.then(|| CycleFinder::new(FIRST_LOOKS));
        Ok(Self { placed, topology: setup.topology, stepper, budget: setup.budget, room: 0, cycle })
    }

    /// The generations of one call.
    fn moment(&self) -> u64 {
        let (cells, cost) = (64 * self.placed.board.words().len() as u64 + 1, self.stepper.kernel.cost());
        let generations = MOMENT / cells.saturating_mul(cost);
        // Each call copies the board twice, which only a costly rule dwarfs in a few generations.
        let fewest = (STRIDE / cost).max(1).next_multiple_of(2);
        if generations >= STRIDE {
            generations.min(10 * STRIDE) / STRIDE * STRIDE
        } else {
            fewest.max(generations & !1)
        }
    }

    /// How many generations can pass before a cell could reach an edge that is not really there.
    fn room_around(&self, live: &Area) -> u64 {
        let (board, grid) = (&self.placed.board, self.stepper.grid);
        let gap = |live: &Range<i64>, side: usize| live.start.min(side as i64 - live.end) as u64;
        let across = grid.width().map_or(gap(&live.xs, board.width()), |_| u64::MAX);
        across.min(grid.height().map_or(gap(&live.ys, board.height()), |_| u64::MAX))
    }

    /// Refits the board if the cells are near its edge, and returns their room.
    fn make_room(&mut self) -> Result<u64, Error> {
        if self.stepper.grid.rect().is_some() {
            return Ok(u64::MAX);
        }
        let Some(live) = self.placed.board.live_area() else { return Ok(u64::MAX) };
        let room = self.room_around(&live);
        if room >= LEAST_ROOM {
            return Ok(room);
        }
        let rect = around(self.stepper.grid, self.placed.bounds());
        if !self.topology.contains(&rect) {
            return Err(Error::WrongEngine { engine: Engine::Dense.name(), what: "all of this grid" });
        }
        let (area, bytes) = footprint(&self.stepper, &rect, self.budget)?;
        // The old board, the new one and a saved one must fit together.
        if self.budget.share(3).check(bytes).is_err() {
            self.cycle = None;
        }
        let budget = self.budget.holding(self.placed.bytes());
        self.placed =
            PlacedBoard::painted(&area, budget, |viewport, board| self.placed.paint(viewport, board))?;
        Ok(ROOM)
    }
}

/// The board that this engine would give cells within `live`.
pub(crate) fn dense_board(setup: &Setup, live: Option<Rect>) -> Rect {
    plan(setup, || live).1
}

/// How to step cells within `live`, and on what board.
fn plan(setup: &Setup, live: impl FnOnce() -> Option<Rect>) -> (Stepper, Rect) {
    let whole = setup.topology;
    let stepper = |grid| Stepper { kernel: setup.kernel.clone(), grid, threads: setup.threads };
    let Some(all) = whole.rect() else { return (stepper(whole), around(whole, live())) };
    if setup.may_ignore_far_edges && whole.is_plain() {
        let open = if all.width > &all.height * THIN {
            Some(Topology { width: None, left_right: Seam::Wall, ..whole })
        } else {
            (all.height > &all.width * THIN).then_some(Topology {
                height: None,
                top_bottom: Seam::Wall,
                ..whole
            })
        };
        if let Some((open, part)) = open.map(|open| (open, around(open, live())))
            && &part.width * &part.height * THIN <= &all.width * &all.height
            && all.contains(&part)
        {
            return (stepper(open), part);
        }
    }
    (stepper(whole), all)
}

/// The grid, cut down along each infinite axis to the live cells and their room.
fn around(topology: Topology, live: Option<Rect>) -> Rect {
    topology.span(live.unwrap_or_default().padded(ROOM))
}

/// Where a board that covers `rect` lies, and the memory that running it takes.
fn footprint(stepper: &Stepper, rect: &Rect, budget: Budget) -> Result<(Area, usize), Error> {
    let (width, height) = Rect::board_size(&rect.width, &rect.height, budget)?;
    let bytes = budget
        .check_huge(Int::from(width.div_ceil(64) * 8 * height) + stepper.scratch_bytes(width, height))?;
    Ok((rect.to_area()?, bytes))
}

impl Runner for Dense {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Dense
    }

    fn advance(&mut self, most: &Int, parity: Parity, _: Watch) -> Result<Int, Error> {
        if let Some(laps) = self.cycle.as_ref().and_then(|cycle| cycle.whole_laps(most)) {
            return Ok(laps);
        }
        if self.room < STRIDE.min(most.to_u64().unwrap_or(u64::MAX)) {
            self.room = self.make_room()?;
        }
        let moment = self.moment();
        // A short remainder would cost a whole pass over the board.
        let generations = most
            .to_u64()
            .filter(|&most| most <= moment + moment.min(STRIDE) / 2)
            .unwrap_or(moment)
            .min(self.room);
        self.room -= generations;
        self.stepper.advance(&mut self.placed.board, parity, generations);
        if let Some(cycle) = &mut self.cycle {
            cycle.pass(generations);
            cycle.observe(&self.placed);
        }
        Ok(generations.into())
    }

    fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    fn cells(&self) -> &(dyn Readable + 'static) {
        &self.placed
    }

    fn bytes(&self) -> usize {
        let board = &self.placed.board;
        let scratch = self.stepper.scratch_bytes(board.width(), board.height());
        board.bytes() * (1 + usize::from(self.cycle.is_some())) + scratch as usize
    }

    /// Runs a lattice of samples for four generations, and counts those that changed.
    fn busy_cells(&self, parity: Parity) -> Option<f64> {
        const ACROSS: usize = 12;
        const SIDE: usize = 32;
        const RIM: usize = 4;
        const FULL: usize = SIDE + 2 * RIM;
        let board = &self.placed.board;
        let mut samples = Board::new(FULL, FULL * ACROSS * ACROSS);
        for index in 0..ACROSS * ACROSS {
            let corner =
                |at: usize, side: usize| (side * (2 * at + 1) / (2 * ACROSS)) as i64 - FULL as i64 / 2;
            let (x, y) = (corner(index % ACROSS, board.width()), corner(index / ACROSS, board.height()));
            samples.paste(&board.cropped(x, y, FULL, FULL), 0, (index * FULL) as i64);
        }
        let mut later = samples.clone();
        Stepper { grid: Topology::PLANE, ..self.stepper.clone() }.advance(&mut later, parity, RIM as u64);
        let pairs = samples.words().chunks(FULL).zip(later.words().chunks(FULL));
        let changed =
            pairs.filter(|(now, then)| (RIM..RIM + SIDE).any(|y| ((now[y] ^ then[y]) >> RIM) as u32 != 0));
        Some(changed.count() as f64 / (ACROSS * ACROSS) as f64 * board.width() as f64 * board.height() as f64)
    }

    fn into_cells(self: Box<Self>) -> Cells {
        Cells::Board(self.placed)
    }
}
