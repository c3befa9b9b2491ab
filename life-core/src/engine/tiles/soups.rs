//! Several small patterns at once, far apart in one set of tiles.
//!
//! One soup keeps only a handful of tiles awake, so its rounds are mostly overhead, and each waits for the one
//! before. Together, a few soups make rounds that are worth starting.

use super::Tiles;
use super::map::{TileMap, TilePlace};
use super::read::Patch;
use super::visit::Direction::Forward;
use super::visit::{SIDE, Window};
use crate::Board;
use crate::board::bits::ones;
use crate::cells::Readable;
use crate::engine::Setup;
use crate::kernel::dispatch;

/// A slot's width in tiles, as a power of two. At the speed of light, a cell stays in its slot for 14 million generations.
const LOG2_SLOT: u32 = 20;

/// Patterns on the infinite plane, each in a slot of its own.
pub(crate) struct SoupBatch(Tiles);

fn slot_of((column, _): TilePlace) -> usize {
    ((column + (1 << (LOG2_SLOT - 1))) >> LOG2_SLOT) as usize % SoupBatch::SLOTS
}

impl SoupBatch {
    pub(crate) const SLOTS: usize = 8;

    pub(crate) fn new(setup: &Setup) -> Self {
        Self(Tiles::of_map(TileMap::new(), setup))
    }

    /// Puts a board that fits one tile into an empty slot.
    pub(crate) fn insert(&mut self, slot: usize, board: &Board) {
        let Tiles { map, schedule, lanes, fresh, .. } = &mut self.0;
        let (column, left, top) =
            ((slot as i64) << LOG2_SLOT, (SIDE - board.width()) / 2, (SIDE - board.height()) / 2);
        let tile = map.find_or_add((column, 0));
        for (y, row) in (top..).zip(board.rows()) {
            map.windows[Forward as usize][tile as usize].0[Window::index(y, *lanes)] =
                (row[0] << left) as u32;
        }
        let readers = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| map.find_or_add((column - x, -y)));
        for reader in readers {
            if let Err(rank) = schedule.awake.binary_search(&reader) {
                schedule.awake.insert(rank, reader);
            }
        }
        *fresh = true;
    }

    pub(crate) fn clear(&mut self, slot: usize) {
        let map = &mut self.0.map;
        for (tile, _) in map.places.iter().enumerate().filter(|&(_, &place)| slot_of(place) == slot) {
            map.windows.iter_mut().for_each(|windows| windows[tile] = Window::default());
        }
    }

    /// Advances every slot by a multiple of four generations.
    pub(crate) fn advance(&mut self, generations: u64) {
        debug_assert!(generations.is_multiple_of(4));
        (0..generations / 2).for_each(|_| self.0.round());
    }

    pub(crate) fn bytes(&self) -> usize {
        Readable::bytes(&self.0)
    }

    pub(crate) fn populations(&self) -> [u64; Self::SLOTS] {
        let Tiles { map, setup, .. } = &self.0;
        dispatch!(setup.kernel.isa, machine => {
            let mut populations = [0; Self::SLOTS];
            for (window, &place) in map.windows[Forward as usize].iter().zip(&map.places) {
                populations[slot_of(place)] += u64::from(window.population(machine));
            }
            populations
        })
    }

    /// A slot's live cells in reading order.
    pub(crate) fn cells(&self, slot: usize) -> Vec<(i64, i64)> {
        let map = &self.0.map;
        let inhabited = |&tile: &u32| {
            slot_of(map.places[tile as usize]) == slot
                && !map.windows[Forward as usize][tile as usize].is_empty()
        };
        let mut patches: Vec<_> = map.ids().filter(inhabited).map(|tile| self.0.read(tile)).collect();
        patches.sort_unstable_by_key(|patch| (patch.y, patch.x));
        let mut cells = Vec::with_capacity(16 * patches.len());
        for abreast in patches.chunk_by(|a, b| a.y == b.y) {
            let live_rows = |any, patch: &Patch| {
                any | patch.rows.iter().rfold(0, |rows, &row| rows << 1 | u64::from(row != 0))
            };
            for down in ones(abreast.iter().fold(0, live_rows)) {
                for patch in abreast {
                    ones(patch.rows[down].into())
                        .for_each(|x| cells.push((patch.x + x as i64, patch.y + down as i64)));
                }
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Topology;
    use crate::kernel::{Isa, Kernel};
    use crate::testing::{LiveSet, any_rule, next_set, seeded};

    proptest! {
        #![proptest_config(seeded(25))]

        #[test]
        fn each_slot_follows_the_reference_while_others_are_refilled(
            rule in any_rule(), isa in prop::sample::select(Isa::all()),
            fillings in prop::collection::vec((0..SoupBatch::SLOTS, any::<u64>()), 1..6),
        ) {
            let kernel = Kernel { isa, ..Kernel::new(rule) };
            let setup = Setup { kernel, ..Setup::new(rule, Topology::PLANE, crate::Settings::default()) };
            let (mut batch, mut expected) = (SoupBatch::new(&setup), <[LiveSet; SoupBatch::SLOTS]>::default());
            for (slot, seed) in fillings {
                let (soup, left) = (Board::soup(16, 16, 0.5, seed), (slot as i64 * SIDE as i64) << LOG2_SLOT);
                batch.clear(slot);
                batch.insert(slot, &soup);
                expected[slot] = soup.live_cells().map(|(x, y)| (left + 6 + x as i64, 6 + y as i64)).collect();
                batch.advance(8);
                for (slot, alive) in expected.iter_mut().enumerate() {
                    (0..8).for_each(|now| *alive = next_set(alive, rule, Topology::PLANE, now));
                    let mut in_order = Vec::from_iter(alive.iter().copied());
                    in_order.sort_by_key(|&(x, y)| (y, x));
                    prop_assert_eq!(batch.populations()[slot], in_order.len() as u64);
                    prop_assert_eq!(batch.cells(slot), in_order);
                }
            }
        }
    }
}
