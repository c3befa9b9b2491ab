//! Chaos on the plane: small tiles only where there is life, visited only where there is change.
//!
//! A round [visits](visit) the tiles that are awake and advances them two generations; what changed then
//! [wakes](wake) the tiles of the next round. Still lifes and blinkers sleep, and cost nothing.

mod map;
mod read;
mod soups;
mod visit;
mod wake;

use super::{Algorithm, Engine, Runner, Setup, Storage, Watch};
use crate::cells::{Cells, Readable};
use crate::geometry::Area;
use crate::kernel::Parity;
use crate::quadtree::TreeBuilder;
use crate::{Budget, Error, Int, Rect, Topology, threads};
use map::{MISSING, TileMap};
pub(crate) use soups::SoupBatch;
use visit::Direction::{Back, Forward};
use visit::{Direction, Round, SIDE, STRIP, Window};
use wake::Schedule;

/// What a tile takes, with room for its lists to be copied as they grow, or for its cells to be gathered into leaves.
const TILE_BYTES: usize = 600;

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
    schedule: Schedule,
    /// The direction of the next round. The windows of that direction hold the newest cells.
    direction: Direction,
    /// The parity of the generation in those windows.
    parity: Parity,
    /// Whether the pattern is one generation past those windows. That generation is computed only for a reader.
    halfway: bool,
    /// Whether the other windows have yet to be written, so that comparing with them proves nothing.
    fresh: bool,
    /// The rows in a vector, which decide their order in a window.
    lanes: usize,
    /// The number of tiles at which the empty ones are next dropped.
    prune_at: usize,
    /// The number of tiles that was last found to fit the budget, since the last pruning.
    checked: usize,
    /// Generations that are known to stay clear of the grid's edges.
    clearance: u64,
}

impl Tiles {
    pub(super) fn start(from: &mut Storage, setup: &Setup, watch: Watch) -> Result<Self, Error> {
        let bounds = from.cells().bounds();
        if !setup.topology.is_plane() && !setup.may_ignore_far_edges {
            return Err(BOUNDED);
        }
        clearance(setup.topology, bounds.as_ref())?;
        let area = bounds.unwrap_or_default().to_area()?;
        let tiles = (from.cells().spread().squares * TILES_A_SQUARE) as u64;
        let tiles = setup.budget.check_huge(Int::from(tiles) * TILE_BYTES)? / TILE_BYTES;

        let cells = from.rest();
        let (mut map, budget) = (TileMap::new(), setup.budget.holding(cells.bytes()));
        budget.check(tiles * TILE_BYTES)?;
        map.reserve(tiles + 64, budget)?;
        let lanes = setup.kernel.isa.lanes().1;
        // A tile comes up again in each of its rows, and this spares most of those look-ups.
        let mut recent = vec![MISSING; (area.width() as usize / SIDE + 2).min(1 << 12).next_power_of_two()];
        cells.try_for_each_word(&area, |x, y, word| {
            let side = SIDE as i64;
            let index = Window::index(y.rem_euclid(side) as usize, lanes);
            let (mut column, mut rest) = (x.div_euclid(side), u128::from(word) << x.rem_euclid(side));
            while rest != 0 {
                let part = rest as u32 & ((1 << SIDE) - 1);
                if part != 0 {
                    let (place, slot) = ((column, y.div_euclid(side)), column as usize & (recent.len() - 1));
                    if recent[slot] == MISSING || map.places[recent[slot] as usize] != place {
                        budget.check(map.len() * TILE_BYTES)?;
                        (!map.len().is_multiple_of(MOMENT) || watch()).ok_or(Error::Stopped)?;
                        recent[slot] = map.find_or_add(place);
                    }
                    map.windows[Forward as usize][recent[slot] as usize].0[index] |= part;
                }
                (column, rest) = (column + 1, rest >> SIDE);
            }
            Ok(())
        })?;
        // Scattered cells need several empty tiles around each.
        budget.check((map.len() + map.loose_ends()) * TILE_BYTES)?;
        let tiles = Self::of_map(map, setup);
        tiles.check_memory(tiles.map.len()).and(Ok(tiles))
    }

    fn of_map(mut map: TileMap, setup: &Setup) -> Self {
        // It is as if a round back had just written every tile.
        let mut schedule = Schedule::default();
        schedule.awake = map.ids().collect();
        schedule.begin(map.len(), 1);
        schedule.assume_change(&map, Back);
        schedule.finish(setup.kernel.isa, &mut map, Back);
        Self {
            setup: setup.clone(),
            checked: 0,
            prune_at: 2 * map.len() + 64,
            map,
            schedule,
            direction: Forward,
            parity: Parity::Even,
            halfway: false,
            fresh: true,
            lanes: setup.kernel.isa.lanes().1,
            clearance: 0,
        }
    }

    /// Advances two generations.
    fn round(&mut self) {
        let threads = self.setup.threads.share(self.schedule.awake.len() / THREAD_VISITS);
        let (awake, wake_flags) = self.schedule.begin(self.map.len(), threads);
        let (direction, [forward, back]) = (self.direction, &mut self.map.windows);
        let (windows, mut results) =
            if direction == Forward { (forward, &mut back[..]) } else { (back, &mut forward[..]) };
        let neighbours = &self.map.neighbours[direction as usize];
        let round = Round {
            kernel: &self.setup.kernel,
            direction,
            parity: self.parity,
            generations: 2,
            windows,
            neighbours,
        };
        if let [wake_flags] = wake_flags {
            round.visit(awake, 0, results, wake_flags);
        } else {
            let mut first = 0;
            let parts =
                awake.chunks(awake.len().div_ceil(threads)).zip(wake_flags).map(|(tiles, wake_flags)| {
                    let start = std::mem::replace(&mut first, tiles[tiles.len() - 1] as usize + 1);
                    (
                        tiles,
                        start,
                        results.split_off_mut(..first - start).expect("tiles are in order"),
                        wake_flags,
                    )
                });
            threads::for_each(parts.collect(), |(tiles, first, results, wake_flags)| {
                round.visit(tiles, first, results, wake_flags)
            });
        }
        if std::mem::take(&mut self.fresh) {
            self.schedule.assume_change(&self.map, direction);
        }
        self.schedule.finish(self.setup.kernel.isa, &mut self.map, direction);
        self.direction = direction.reversed();
        if self.map.len() >= self.prune_at {
            self.map.prune(&mut self.schedule.awake);
            (self.prune_at, self.checked) = (self.map.len() + self.map.len() / 2 + 256, 0);
        }
    }

    /// Whether that many tiles fit, and the tree that they may be asked to hand back.
    fn check_memory(&self, tiles: usize) -> Result<(), Error> {
        let budget = self.setup.budget;
        budget.check(tiles * TILE_BYTES)?;
        let Some(Area { xs, ys }) = &self.map.extent else { return Ok(()) };
        let cells =
            |places: &std::ops::Range<i64>| 0..(places.end - places.start) * SIDE as i64 + STRIP as i64;
        let tree_fits =
            |leaves| budget.check(TreeBuilder::most_bytes(leaves, &Area { xs: cells(xs), ys: cells(ys) }));
        // Counting the tiles that are not empty takes time, so it is left until the rough bound fails.
        tree_fits(tiles).or_else(|_| tree_fits(tiles.min(self.spread().squares as usize * 3 / 2)))
    }
}

const BOUNDED: Error = Error::WrongEngine { engine: Engine::Tiles.name(), what: "a bounded grid" };

/// Whether cells within `live` are far enough from the grid's edges for tiles.
pub(crate) fn is_clear_for_tiles(grid: Topology, live: Option<&Rect>) -> bool {
    clearance(grid, live).is_ok()
}

fn clearance(grid: Topology, live: Option<&Rect>) -> Result<u64, Error> {
    let generations = live.and_then(|live| grid.clearance(live)).unwrap_or(u64::MAX);
    if generations < LEAST_CLEARANCE { Err(BOUNDED) } else { Ok(generations) }
}

impl Runner for Tiles {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Tiles
    }

    fn advance(&mut self, most: &Int, parity: Parity, watch: Watch) -> Result<Int, Error> {
        // Starting on very many tiles has taken long enough, and the first round adds as many again.
        if self.fresh && self.map.len() > MOMENT && !watch() {
            return Err(Error::Stopped);
        }
        self.parity = parity.after(self.halfway.into());
        if self.schedule.awake.is_empty() && *most >= 4 {
            // Everything sleeps, so every fourth generation is the same. No cell has yet come near an edge.
            return Ok(most - most % 4);
        }
        if self.clearance == 0 {
            let live = if self.setup.topology.is_plane() { None } else { self.bounds() };
            self.clearance = clearance(self.setup.topology, live.as_ref())?;
        }
        let wanted = most.to_u64().unwrap_or(u64::MAX).min(self.clearance);
        let (mut done, mut visits, crowded) = (0, 0, self.map.len() + self.map.len() / 8 + 256);
        if crowded > self.checked {
            self.check_memory(crowded)?;
            self.map.reserve(crowded - self.map.len(), self.setup.budget)?;
            self.checked = crowded;
        }
        while done < wanted && visits < MOMENT && self.map.len() < crowded {
            if self.halfway {
                visits += (self.schedule.awake.len() + 2) * self.setup.kernel.cost() as usize;
                self.round();
            }
            self.halfway = !self.halfway;
            done += 1;
        }
        self.clearance -= done;
        Ok(done.into())
    }

    fn set_budget(&mut self, budget: Budget) {
        self.setup.budget = budget;
    }

    fn cells(&self) -> &(dyn Readable + 'static) {
        self
    }

    fn bytes(&self) -> usize {
        Readable::bytes(self)
    }

    fn busy_cells(&self, _: Parity) -> Option<f64> {
        Some((self.schedule.awake.len() * SIDE * SIDE) as f64)
    }

    fn into_cells(self: Box<Self>) -> Cells {
        Budget::unlimited(|budget| {
            let gathered = self.gather(budget)?;
            drop(self);
            gathered.finish(budget)
        })
    }
}
