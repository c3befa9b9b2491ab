//! Which tiles exist, where they are, and who their neighbours are.

use hashbrown::HashMap;

use super::visit::Direction::{Back, Forward};
use super::visit::{Direction, Neighbours, TileId, Window};
use crate::geometry::Area;
use crate::{Budget, Error};

/// A tile's column and row among tiles.
pub(super) type TilePlace = (i64, i64);

/// The tile that is not there.
pub(super) const MISSING: TileId = 0;

/// The steps to a tile's [`Neighbours`] in the forward direction.
const STEPS: [TilePlace; 3] = [(1, 0), (0, 1), (1, 1)];

/// Each list has an entry for each tile, and where there are two, one is for each direction.
pub(super) struct TileMap {
    pub(super) windows: [Vec<Window>; 2],
    pub(super) neighbours: [Vec<Neighbours>; 2],
    pub(super) places: Vec<TilePlace>,
    index: HashMap<TilePlace, TileId>,
    /// Covers every place that a tile has had, counted in tiles.
    pub(super) extent: Option<Area>,
}

impl TileMap {
    /// A map with only the missing tile.
    pub(super) fn new() -> Self {
        Self {
            windows: [vec![Window::default()], vec![Window::default()]],
            neighbours: [vec![[MISSING; 3]], vec![[MISSING; 3]]],
            places: vec![(0, 0)],
            index: HashMap::new(),
            extent: None,
        }
    }

    /// Makes room for `more` tiles. Growing copies every window, so it pays to ask for enough at once.
    pub(super) fn reserve(&mut self, more: usize, budget: Budget) -> Result<(), Error> {
        self.windows.iter_mut().try_for_each(|windows| budget.reserve(windows, more))?;
        self.neighbours.iter_mut().try_for_each(|neighbours| budget.reserve(neighbours, more))?;
        budget.reserve(&mut self.places, more)?;
        let bytes = (self.len() + more) * size_of::<(TilePlace, TileId)>();
        self.index.try_reserve(more).map_err(|_| Error::Refused(bytes.into()))
    }

    /// How many links lead to no tile. A round adds no more tiles than that.
    pub(super) fn loose_ends(&self) -> usize {
        self.neighbours.iter().flatten().flatten().filter(|&&tile| tile == MISSING).count()
    }

    /// One more than the highest tile number.
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn ids(&self) -> std::ops::Range<TileId> {
        1..self.len() as TileId
    }

    pub(super) fn find(&self, place: TilePlace) -> Option<TileId> {
        self.index.get(&place).copied()
    }

    pub(super) fn find_or_add(&mut self, place: TilePlace) -> TileId {
        self.find(place).unwrap_or_else(|| self.add(place))
    }

    /// One of a tile's neighbours, which is added if it is missing.
    pub(super) fn neighbour(&mut self, tile: TileId, direction: Direction, which: usize) -> TileId {
        match self.neighbours[direction as usize][tile as usize][which] {
            MISSING => self.add(step(self.places[tile as usize], direction, which)),
            neighbour => neighbour,
        }
    }

    fn add(&mut self, place: TilePlace) -> TileId {
        let tile = self.len() as TileId;
        self.index.insert(place, tile);
        self.places.push(place);
        self.extent = self.extent.take().into_iter().chain([Area::of_cell(place)]).reduce(Area::union);
        for direction in [Forward, Back] {
            let neighbours =
                [0, 1, 2].map(|which| self.find(step(place, direction, which)).unwrap_or(MISSING));
            for (which, neighbour) in neighbours.into_iter().enumerate().filter(|&(_, id)| id != MISSING) {
                self.neighbours[direction.reversed() as usize][neighbour as usize][which] = tile;
            }
            self.neighbours[direction as usize].push(neighbours);
            self.windows[direction as usize].push(Window::default());
        }
        tile
    }

    /// Drops the empty tiles that no live one touches, keeps the order of the rest, and renumbers `awake`.
    pub(super) fn prune(&mut self, awake: &mut [TileId]) {
        let inhabited = |tile: usize| self.windows.iter().any(|windows| !windows[tile].is_empty());
        let mut kept: Vec<bool> = vec![false; self.len()];
        for tile in (1..self.len()).filter(|&tile| inhabited(tile)) {
            kept[tile] = true;
            self.neighbours
                .iter()
                .flat_map(|neighbours| neighbours[tile])
                .for_each(|id| kept[id as usize] = true);
        }
        awake.iter().chain(&[MISSING]).for_each(|&tile| kept[tile as usize] = true);

        let mut numbers = vec![MISSING; self.len()];
        let mut count = 0;
        for tile in (0..self.len()).filter(|&tile| kept[tile]) {
            numbers[tile] = count as TileId;
            self.places[count] = self.places[tile];
            for direction in [Forward, Back] {
                self.windows[direction as usize][count] = self.windows[direction as usize][tile];
                self.neighbours[direction as usize][count] = self.neighbours[direction as usize][tile];
            }
            count += 1;
        }
        self.places.truncate(count);
        self.windows.iter_mut().for_each(|windows| windows.truncate(count));
        self.neighbours.iter_mut().for_each(|neighbours| neighbours.truncate(count));
        for tile in self.neighbours.iter_mut().flatten().flatten().chain(awake) {
            *tile = numbers[*tile as usize];
        }
        self.index.retain(|_, tile| {
            *tile = numbers[*tile as usize];
            *tile != MISSING
        });
    }
}

fn step((x, y): TilePlace, direction: Direction, which: usize) -> TilePlace {
    let ((dx, dy), sign) = (STEPS[which], if direction == Forward { 1 } else { -1 });
    (x + sign * dx, y + sign * dy)
}
