//! Deciding which tiles the next round visits.
//!
//! A visit's result depends only on its window, so a tile needs another only if it changed, or if the strip
//! that it reads from a neighbour did. Which of those happened is unpredictable, so nothing here branches
//! on it.

use super::map::{MISSING, TileMap};
use super::visit::{Change, Direction, TileId};

/// With fewer than one tile in this many awake, following their links beats scanning all the flags.
const SPARSE: usize = 128;

#[derive(Default)]
pub(super) struct Roster {
    /// The tiles to visit, in rising order, which is their order in memory.
    pub(super) awake: Vec<TileId>,
    /// What each visit changed.
    pub(super) changes: Vec<Change>,
    /// 1 for a tile that has been woken. All 0 between rounds.
    flags: Vec<u8>,
    visited: Vec<TileId>,
}

impl Roster {
    /// Replaces the tiles just visited by those that their changes wake, adding any that are missing.
    pub(super) fn wake(&mut self, map: &mut TileMap, direction: Direction, alarms: [Change; 4]) {
        // Each visit may add three tiles.
        let most = (map.len() + 3 * self.awake.len()).next_multiple_of(8);
        if self.flags.len() < most {
            self.flags.resize(most, 0);
        }
        let flags = &mut self.flags[..];
        for (&tile, change) in self.awake.iter().zip(&self.changes) {
            flags[tile as usize] |= u8::from(change.sets_off(alarms[0]));
            for (which, neighbour) in map.neighbours[direction][tile as usize].into_iter().enumerate() {
                flags[neighbour as usize] |= u8::from(change.sets_off(alarms[1 + which]));
            }
            if flags[MISSING as usize] != 0 {
                flags[MISSING as usize] = 0;
                for which in (0..3).filter(|&which| change.sets_off(alarms[1 + which])) {
                    if map.neighbours[direction][tile as usize][which] == MISSING {
                        flags[map.add_neighbour(tile, direction, which) as usize] = 1;
                    }
                }
            }
        }
        if self.awake.len() * SPARSE < map.len() {
            self.collect_by_links(map, direction);
        } else {
            self.collect_by_scan(map.len());
        }
    }

    fn collect_by_links(&mut self, map: &TileMap, direction: Direction) {
        std::mem::swap(&mut self.awake, &mut self.visited);
        self.awake.clear();
        for &tile in &self.visited {
            let candidates = map.neighbours[direction][tile as usize].into_iter().chain([tile]);
            self.awake.extend(candidates.filter(|&id| std::mem::take(&mut self.flags[id as usize]) != 0));
        }
        self.awake.sort_unstable();
    }

    fn collect_by_scan(&mut self, tiles: usize) {
        let groups = self.flags[..tiles.next_multiple_of(8)].as_chunks_mut::<8>().0;
        self.awake.resize((4 * self.awake.len()).min(tiles) + 8, MISSING);
        let mut count = 0;
        for (first, group) in (0..).step_by(8).zip(groups) {
            // The product gathers the eight flags in its top byte.
            let set = u64::from_le_bytes(std::mem::take(group)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let (positions, ones) = &SET_BITS[set as usize];
            self.awake[count..count + 8]
                .copy_from_slice(&positions.map(|position| first + TileId::from(position)));
            count += usize::from(*ones);
        }
        self.awake.truncate(count);
    }
}

/// For each byte, the positions of its set bits and how many there are.
static SET_BITS: [([u8; 8], u8); 256] = {
    let (mut table, mut case) = ([([0; 8], 0); 256], 0);
    while case < 256 * 8 {
        let ((positions, ones), bit) = (&mut table[case / 8], case % 8);
        if (case / 8) >> bit & 1 == 1 {
            positions[*ones as usize] = bit as u8;
            *ones += 1;
        }
        case += 1;
    }
    table
};
