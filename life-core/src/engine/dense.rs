//! Every cell of every generation, in one board. Along an infinite axis the board keeps ahead of the cells,
//! and `auto` treats the length of a long, thin grid as infinite while the cells are far from its ends.

use std::ops::Range;

use super::cycle::Cycle;
use super::{Engine, Run, Setup, Spread, Watch};
use crate::board::step::Stepper;
use crate::cells::{Cells, PlacedBoard};
use crate::geometry::{Area, Seam};
use crate::kernel::Parity;
use crate::{Board, Error, Int, Rect, Topology, Viewport};

/// The generations of one call are a multiple of this, which many common periods divide.
const STRIDE: u64 = 60;

/// About a moment's work, in cell updates.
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
    memory: u64,
    /// Generations that are known to stay clear of the edges that are not really there.
    room: u64,
    cycle: Option<Cycle<PlacedBoard>>,
}

impl Dense {
    pub(super) fn admits(from: &dyn Run, setup: &Setup) -> Result<(), Error> {
        let (stepper, rect) = plan(setup, || from.bounds());
        let (_, bytes) = footprint(&stepper, &rect, setup.memory)?;
        let copied = from.board().filter(|source| source.rect() != rect);
        Error::check_memory(
            bytes + copied.map_or(0, |source| size_of_val(source.board.words()) as u64),
            setup.memory,
        )
    }

    pub(super) fn new(cells: Cells, setup: &Setup) -> Self {
        let (stepper, rect) = plan(setup, || cells.bounds());
        let (area, bytes) = footprint(&stepper, &rect, setup.memory).expect("the cells were admitted");
        let placed = match cells {
            Cells::Board(placed) if placed.rect() == rect => placed,
            _ => place(area, |viewport| cells.view(viewport)),
        };
        let may_jump = setup.shortcuts && !setup.topology.is_plane() && bytes <= setup.memory / 2;
        let cycle = may_jump.then(|| Cycle::new(20 * STRIDE));
        Self { placed, topology: setup.topology, stepper, memory: setup.memory, room: 0, cycle }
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
        let (area, bytes) = footprint(&self.stepper, &rect, self.memory)?;
        if bytes > self.memory / 3 {
            self.cycle = None;
        }
        Error::check_memory(bytes + size_of_val(self.placed.board.words()) as u64, self.memory)?;
        self.placed = place(area, |viewport| self.placed.view(viewport));
        Ok(ROOM)
    }
}

/// The board that this engine would give the cells of `run`.
pub(crate) fn dense_board(run: &dyn Run, setup: &Setup) -> Rect {
    plan(setup, || run.bounds()).1
}

/// How to step cells within `live`, and on what board.
fn plan(setup: &Setup, live: impl FnOnce() -> Option<Rect>) -> (Stepper, Rect) {
    let whole = setup.topology;
    let stepper = |grid| Stepper { kernel: setup.kernel.clone(), grid, threads: setup.threads };
    let Some(all) = whole.rect() else { return (stepper(whole), around(whole, live())) };
    if setup.shortcuts && whole.is_plain() {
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
fn footprint(stepper: &Stepper, rect: &Rect, memory: u64) -> Result<(Area, u64), Error> {
    let (width, height) = Rect::board_size(&rect.width, &rect.height, memory)?;
    let bytes = (width.div_ceil(64) * 8 * height) as u64 + stepper.scratch_bytes(width, height);
    Error::check_memory(bytes, memory)?;
    Ok((rect.to_area()?, bytes))
}

fn place(area: Area, view: impl FnOnce(&Viewport) -> Board) -> PlacedBoard {
    let (x, y) = (area.xs.start, area.ys.start);
    PlacedBoard { board: view(&Viewport::new(x, y, 0, area.width() as usize, area.height() as usize)), x, y }
}

impl Run for Dense {
    fn engine(&self) -> Engine {
        Engine::Dense
    }

    fn advance(&mut self, most: &Int, parity: Parity, _: Watch) -> Result<Int, Error> {
        if let Some(laps) = self.cycle.as_ref().and_then(|cycle| cycle.whole_laps(most)) {
            return Ok(laps);
        }
        if self.room < STRIDE.min(most.to_u64().unwrap_or(u64::MAX)) {
            self.room = self.make_room()?;
        }
        let board = &mut self.placed.board;
        let moment = (MOMENT / STRIDE / (64 * board.words().len() as u64 + 1)).clamp(1, 10) * STRIDE;
        // A short remainder would cost a whole pass over the board.
        let generations =
            most.to_u64().filter(|&most| most <= moment + STRIDE / 2).unwrap_or(moment).min(self.room);
        self.room -= generations;
        self.stepper.advance(board, parity, generations);
        if let Some(cycle) = &mut self.cycle {
            cycle.pass(generations);
            cycle.observe(&self.placed);
        }
        Ok(generations.into())
    }

    fn allow_memory(&mut self, bytes: u64) {
        self.memory = bytes;
    }

    fn population(&self) -> Int {
        self.placed.board.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.placed.bounds()
    }

    fn view(&self, viewport: &Viewport) -> Option<Board> {
        (viewport.zoom() == 0).then(|| self.placed.view(viewport))
    }

    fn spread(&self) -> Spread {
        Spread::of_board(&self.placed.board)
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

    fn to_cells(&self) -> Cells {
        Cells::Board(self.placed.clone())
    }

    fn into_cells(self: Box<Self>) -> Cells {
        Cells::Board(self.placed)
    }
}
