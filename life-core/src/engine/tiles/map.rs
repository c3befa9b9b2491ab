//! Which tiles exist, where they are, and who their neighbours are.

use hashbrown::HashMap;

use super::visit::{BACK, Direction, FORWARD, Neighbours, TileId, Window};

/// A tile's column and row among tiles.
pub(super) type Place = (i64, i64);

/// The tile that is not there.
pub(super) const MISSING: TileId = 0;

/// The steps to a tile's [`Neighbours`] in the forward direction.
const STEPS: [Place; 3] = [(1, 0), (0, 1), (1, 1)];

/// Each field but the index has an entry for each tile, and those with two have one for each direction.
pub(super) struct TileMap {
    pub(super) windows: [Vec<Window>; 2],
    pub(super) neighbours: [Vec<Neighbours>; 2],
    pub(super) places: Vec<Place>,
    index: HashMap<Place, TileId>,
}

impl TileMap {
    /// Growing copies every window, so it pays to ask for about enough `room` at the start.
    pub(super) fn with_capacity(room: usize) -> Self {
        /// A list with the missing tile's entry.
        fn list<T: Default>(room: usize) -> Vec<T> {
            let mut list = Vec::with_capacity(room);
            list.push(T::default());
            list
        }
        Self {
            windows: [list(room), list(room)],
            neighbours: [list(room), list(room)],
            places: list(room),
            index: HashMap::with_capacity(room),
        }
    }

    /// One more than the highest tile number.
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn ids(&self) -> std::ops::Range<TileId> {
        1..self.len() as TileId
    }

    pub(super) fn find(&self, place: Place) -> Option<TileId> {
        self.index.get(&place).copied()
    }

    pub(super) fn find_or_add(&mut self, place: Place) -> TileId {
        self.find(place).unwrap_or_else(|| self.add(place))
    }

    /// One of a tile's neighbours, which is added if it is missing.
    pub(super) fn neighbour(&mut self, tile: TileId, direction: Direction, which: usize) -> TileId {
        match self.neighbours[direction][tile as usize][which] {
            MISSING => self.add(step(self.places[tile as usize], direction, which)),
            neighbour => neighbour,
        }
    }

    fn add(&mut self, place: Place) -> TileId {
        let tile = self.len() as TileId;
        self.index.insert(place, tile);
        self.places.push(place);
        for direction in [FORWARD, BACK] {
            let neighbours =
                [0, 1, 2].map(|which| self.find(step(place, direction, which)).unwrap_or(MISSING));
            for (which, neighbour) in neighbours.into_iter().enumerate().filter(|&(_, id)| id != MISSING) {
                self.neighbours[1 - direction][neighbour as usize][which] = tile;
            }
            self.neighbours[direction].push(neighbours);
            self.windows[direction].push(Window::default());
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
            for direction in [FORWARD, BACK] {
                self.windows[direction][count] = self.windows[direction][tile];
                self.neighbours[direction][count] = self.neighbours[direction][tile];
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

fn step((x, y): Place, direction: Direction, which: usize) -> Place {
    let ((dx, dy), sign) = (STEPS[which], if direction == FORWARD { 1 } else { -1 });
    (x + sign * dx, y + sign * dy)
}
