//! Chaos on the plane: small tiles only where there is life, visited only where there is change.
//!
//! A round [visits](visit) the tiles that are awake and advances them two generations; what changed then
//! [wakes](wake) the tiles of the next round. Still lifes and blinkers sleep, and cost nothing.

mod map;
mod nursery;
mod read;
mod visit;
mod wake;

use super::{Engine, Run, Setup, Spread, Watch};
use crate::cells::Cells;
use crate::kernel::Parity;
use crate::{Board, Error, Int, Rect, Viewport, threads};
use map::{MISSING, TileMap};
pub(crate) use nursery::Nursery;
use visit::{BACK, Direction, FORWARD, Round, SIDE, Window};
use wake::Roster;

/// What a tile takes, with room to hand its cells back as a tree.
const TILE_BYTES: f64 = 600.0;

/// About how many tiles a square of 32×32 meets, counting the empty ones around the pattern.
const TILES_A_SQUARE: f64 = 2.0;

/// About a moment's work, in visits.
const MOMENT: usize = 1 << 15;

/// Fewer visits than this do not pay for waking a thread.
const THREAD_VISITS: usize = 1500;

/// Tiles know nothing of edges. On a bounded grid they run only while the cells stay this far from them.
const LEAST_CLEARANCE: u64 = 128;

pub(super) struct Tiles {
    setup: Setup,
    map: TileMap,
    roster: Roster,
    /// The next round's, and so that of the windows that hold the newest cells.
    direction: Direction,
    /// The parity of the generation in those windows.
    parity: Parity,
    /// Whether the pattern is one generation past them. It is computed only for a reader.
    halfway: bool,
    /// Whether the other windows have yet to be written, so that comparing with them proves nothing.
    fresh: bool,
    lanes: usize,
    prune_at: usize,
    /// Generations that are known to stay clear of the grid's edges.
    clearance: u64,
}

impl Tiles {
    pub(super) fn admits(from: &dyn Run, setup: &Setup) -> Result<(), Error> {
        if !setup.topology.is_plane() && !setup.shortcuts {
            return Err(BOUNDED);
        }
        Error::check_memory((from.spread().squares * TILES_A_SQUARE * TILE_BYTES) as u128, setup.memory)?;
        let bounds = from.bounds();
        bounds.as_ref().map(Rect::to_area).transpose()?;
        clearance(setup, bounds).map(drop)
    }

    pub(super) fn new(cells: &Cells, setup: &Setup) -> Self {
        let room = (Spread::of(cells).squares * TILES_A_SQUARE) as usize + 64;
        let (mut map, lanes) = (TileMap::with_capacity(room), setup.kernel.isa.lanes().1);
        let area = cells.bounds().unwrap_or_default().to_area().expect("the cells were admitted");
        // A tile comes up again in each of its rows, and this spares most of those look-ups.
        let mut recent = vec![MISSING; (area.width() as usize / SIDE + 2).min(1 << 12).next_power_of_two()];
        cells.for_each_word(&area, |x, y, word| {
            let side = SIDE as i64;
            let index = Window::index(y.rem_euclid(side) as usize, lanes);
            let (mut column, mut rest) = (x.div_euclid(side), u128::from(word) << x.rem_euclid(side));
            while rest != 0 {
                let part = rest as u32 & ((1 << SIDE) - 1);
                if part != 0 {
                    let (place, slot) = ((column, y.div_euclid(side)), column as usize & (recent.len() - 1));
                    if recent[slot] == MISSING || map.places[recent[slot] as usize] != place {
                        recent[slot] = map.find_or_add(place);
                    }
                    map.windows[FORWARD][recent[slot] as usize].0[index] |= part;
                }
                (column, rest) = (column + 1, rest >> SIDE);
            }
        });
        // It is as if a round back had just written every tile.
        let mut roster = Roster::default();
        roster.awake = map.ids().collect();
        roster.begin(map.len(), 1);
        roster.assume_change(&map, BACK);
        roster.finish(setup.kernel.isa, &mut map, BACK);
        Self {
            setup: setup.clone(),
            prune_at: 2 * map.len() + 64,
            map,
            roster,
            direction: FORWARD,
            parity: 0,
            halfway: false,
            fresh: true,
            lanes,
            clearance: 0,
        }
    }

    /// Advances two generations.
    fn round(&mut self) {
        let threads = self.setup.threads.share(self.roster.awake.len() / THREAD_VISITS);
        let (awake, alarms) = self.roster.begin(self.map.len(), threads);
        let (direction, [forward, back]) = (self.direction, &mut self.map.windows);
        let (windows, mut results) =
            if direction == FORWARD { (forward, &mut back[..]) } else { (back, &mut forward[..]) };
        let neighbours = &self.map.neighbours[direction];
        let round = Round {
            kernel: &self.setup.kernel,
            direction,
            parity: self.parity,
            generations: 2,
            windows,
            neighbours,
        };
        if let [alarms] = alarms {
            round.visit(awake, 0, results, alarms);
        } else {
            let mut first = 0;
            let parts = awake.chunks(awake.len().div_ceil(threads)).zip(alarms).map(|(tiles, alarms)| {
                let start = std::mem::replace(&mut first, tiles[tiles.len() - 1] as usize + 1);
                (tiles, start, results.split_off_mut(..first - start).expect("tiles are in order"), alarms)
            });
            threads::for_each(parts.collect(), |(tiles, first, results, alarms)| {
                round.visit(tiles, first, results, alarms)
            });
        }
        if std::mem::take(&mut self.fresh) {
            self.roster.assume_change(&self.map, direction);
        }
        self.roster.finish(self.setup.kernel.isa, &mut self.map, direction);
        self.direction = 1 - direction;
        if self.map.len() >= self.prune_at {
            self.map.prune(&mut self.roster.awake);
            self.prune_at = self.map.len() + self.map.len() / 2 + 256;
        }
    }

    fn check_memory(&self) -> Result<(), Error> {
        Error::check_memory((self.map.len() as f64 * TILE_BYTES) as u64, self.setup.memory)
    }
}

const BOUNDED: Error = Error::WrongEngine { engine: Engine::Tiles.name(), what: "a bounded grid" };

fn clearance(setup: &Setup, live: Option<Rect>) -> Result<u64, Error> {
    let generations = live.and_then(|live| setup.topology.clearance(&live)).unwrap_or(u64::MAX);
    if generations < LEAST_CLEARANCE { Err(BOUNDED) } else { Ok(generations) }
}

impl Run for Tiles {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, most: &Int, parity: Parity, _: Watch) -> Result<Int, Error> {
        self.check_memory()?;
        self.parity = parity ^ usize::from(self.halfway);
        if self.roster.awake.is_empty() && self.setup.topology.is_plane() && *most >= 4 {
            // Everything sleeps, so every fourth generation is the same.
            return Ok(most - most % 4);
        }
        if self.clearance == 0 {
            let live = if self.setup.topology.is_plane() { None } else { self.bounds() };
            self.clearance = clearance(&self.setup, live)?;
        }
        let wanted = most.to_u64().unwrap_or(u64::MAX).min(self.clearance);
        let (mut done, mut visits, crowded) = (0, 0, self.map.len() + self.map.len() / 8 + 256);
        while done < wanted && visits < MOMENT && self.map.len() < crowded {
            if self.halfway {
                visits += self.roster.awake.len() + 2;
                self.round();
            }
            self.halfway = !self.halfway;
            done += 1;
        }
        self.clearance -= done;
        Ok(done.into())
    }

    fn allow_memory(&mut self, bytes: u64) {
        self.setup.memory = bytes;
    }

    fn population(&self) -> Int {
        self.count_cells().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.live_area().map(Rect::from)
    }

    fn view(&self, viewport: &Viewport) -> Option<Board> {
        (viewport.zoom() == 0).then(|| self.window(viewport))
    }

    fn spread(&self) -> Spread {
        Spread::unshared(self.map.windows[self.direction].iter().filter(|tile| !tile.is_empty()).count())
    }

    fn busy_cells(&self, _: Parity) -> Option<f64> {
        Some((self.roster.awake.len() * SIDE * SIDE) as f64)
    }

    fn to_cells(&self) -> Cells {
        self.cells()
    }

    fn into_cells(self: Box<Self>) -> Cells {
        self.cells()
    }
}
