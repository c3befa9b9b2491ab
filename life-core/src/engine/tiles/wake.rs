//! Deciding which tiles the next round visits.
//!
//! A visit's result depends only on its window, so a tile needs another only if it changed, or if the strip
//! that it reads from a neighbour did. Which of those happened is unpredictable, so nothing here branches
//! on it.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::map::TileMap;
use super::visit::{Direction, Neighbours, TileId};
use crate::kernel::{Isa, Machine, dispatch};

/// The flags that are scanned at once.
const GROUP: usize = 64;

/// With fewer than one tile in this many awake, following their links beats scanning all the flags.
const SPARSE: usize = 512;

/// The tiles that one thread's visits have woken.
#[derive(Default)]
pub(super) struct WakeFlags {
    /// 1 for a tile that has been woken. All 0 between rounds.
    flags: Vec<u8>,
    /// Tiles that would have woken a neighbour that they lack, each with which.
    lacking: Vec<(TileId, usize)>,
}

impl WakeFlags {
    #[inline(always)]
    pub(super) fn waker(&mut self) -> Waker<'_> {
        Waker { flags: self.flags.get_mut(1..).unwrap_or_default(), lacking: &mut self.lacking }
    }

    /// Makes room for that many tiles, and for a last flag that belongs to none.
    #[inline]
    fn cover(&mut self, tiles: usize) {
        if self.flags.len() <= tiles {
            self.flags.pop();
            self.flags.resize(tiles.next_multiple_of(GROUP) + 1, 0);
        }
    }
}

/// [`WakeFlags`], borrowed in a form that stays in registers.
pub(super) struct Waker<'a> {
    /// The flags from tile 1 on, so that one comparison checks the bounds and notices a missing tile.
    flags: &'a mut [u8],
    lacking: &'a mut Vec<(TileId, usize)>,
}

impl Waker<'_> {
    /// Wakes the tile and each of its neighbours, where `changed` says that it must.
    #[inline(always)]
    pub(super) fn wake(&mut self, tile: TileId, neighbours: &Neighbours, changed: [bool; 4]) {
        let nobody = self.flags.len();
        self.flags[select_unpredictable(changed[0], tile as usize, nobody) - 1] = 1;
        for (which, &neighbour) in neighbours.iter().enumerate() {
            let woken = select_unpredictable(changed[1 + which], neighbour as usize, nobody);
            match self.flags.get_mut(woken.wrapping_sub(1)) {
                Some(flag) => *flag = 1,
                None => note(self.lacking, tile, which),
            }
        }
    }
}

#[cold]
fn note(lacking: &mut Vec<(TileId, usize)>, tile: TileId, which: usize) {
    lacking.push((tile, which));
}

#[derive(Default)]
pub(super) struct Schedule {
    /// The tiles to visit, in rising order, which is their order in memory.
    pub(super) awake: Vec<TileId>,
    /// A set of flags for each thread of this round, and perhaps more from earlier rounds.
    wake_flags: Vec<WakeFlags>,
    threads: usize,
    visited: Vec<TileId>,
}

impl Schedule {
    /// The tiles of a round, and wake flags for each of its threads.
    #[inline]
    pub(super) fn begin(&mut self, tiles: usize, threads: usize) -> (&[TileId], &mut [WakeFlags]) {
        if self.wake_flags.len() < threads {
            self.wake_flags.resize_with(threads, WakeFlags::default);
        }
        self.threads = threads;
        self.wake_flags[..threads].iter_mut().for_each(|wake_flags| wake_flags.cover(tiles));
        (&self.awake, &mut self.wake_flags[..threads])
    }

    /// Wakes whatever a visit to each tile that is awake could have woken.
    pub(super) fn assume_change(&mut self, map: &TileMap, direction: Direction) {
        for &tile in &self.awake {
            self.wake_flags[0].waker().wake(
                tile,
                &map.neighbours[direction as usize][tile as usize],
                [true; 4],
            );
        }
    }

    /// Replaces the tiles just visited by those that they woke, adding any that are missing.
    #[inline]
    pub(super) fn finish(&mut self, isa: Isa, map: &mut TileMap, direction: Direction) {
        let (all, others) = self.wake_flags[..self.threads].split_first_mut().expect("a round has a thread");
        for other in others {
            all.flags[..map.len()]
                .iter_mut()
                .zip(&mut other.flags)
                .for_each(|(all, flag)| *all |= std::mem::take(flag));
            all.lacking.append(&mut other.lacking);
        }
        for index in 0..all.lacking.len() {
            let (tile, which) = all.lacking[index];
            let neighbour = map.neighbour(tile, direction, which);
            all.cover(map.len());
            all.flags[neighbour as usize] = 1;
        }
        all.lacking.clear();
        if self.awake.len() * SPARSE < map.len() {
            self.collect_by_links(map, direction);
        } else {
            dispatch!(isa, machine => self.collect_by_scan(machine, map.len()));
        }
    }

    fn collect_by_links(&mut self, map: &TileMap, direction: Direction) {
        std::mem::swap(&mut self.awake, &mut self.visited);
        self.awake.clear();
        let flags = &mut self.wake_flags[0].flags;
        for &tile in &self.visited {
            let candidates = map.neighbours[direction as usize][tile as usize].into_iter().chain([tile]);
            self.awake.extend(candidates.filter(|&id| std::mem::take(&mut flags[id as usize]) != 0));
        }
        self.awake.sort_unstable();
    }

    #[inline(always)]
    fn collect_by_scan<M: Machine>(&mut self, machine: M, tiles: usize) {
        const BURST: usize = 8;
        let groups = self.wake_flags[0].flags[..tiles.next_multiple_of(GROUP)].as_chunks_mut::<GROUP>().0;
        self.awake.clear();
        for (first, group) in (0..).step_by(GROUP).zip(groups) {
            let mut set = u8x64::from_slice(machine, group).simd_ne(0).to_bitmask();
            group.fill(0);
            // Taking too many and dropping the surplus is quicker than a branch for each.
            let count = self.awake.len() + set.count_ones() as usize;
            while self.awake.len() < count {
                let mut burst = [first; BURST];
                for tile in &mut burst {
                    *tile += set.trailing_zeros();
                    set &= set.wrapping_sub(1);
                }
                self.awake.extend_from_slice(&burst);
            }
            self.awake.truncate(count);
        }
    }
}
