//! What the tests share: random rules and grids, and a per-cell oracle for them.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::cells::{Cells, PlacedBoard};
use crate::geometry::Seam;
use crate::quadtree::TreeBuilder;
use crate::{Board, Budget, Clock, Pattern, Rule, Settings, Symmetry, Topology};

pub(crate) type LiveSet = HashSet<(i64, i64)>;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    }
}

/// The default settings, with a clock that moves on by two milliseconds each time that a thread reads it.
pub(crate) fn scripted() -> Settings {
    thread_local!(static READINGS: Cell<u32> = const { Cell::new(0) });
    let ticking = || Duration::from_millis(2) * READINGS.replace(READINGS.get() + 1);
    Settings { clock: Clock::new(ticking), ..Settings::default() }
}

/// Life, B/S, von Neumann, hexagonal, isotropic and arbitrary rules; half of the others have B0.
pub(crate) fn any_rule() -> impl Strategy<Value = Rule> {
    let turned = |cells: usize, symmetry: Symmetry| -> usize {
        let moved = |bit: i64| symmetry.apply(bit % 3 - 1, bit / 3 - 1);
        (0..9).map(|bit| (cells >> bit & 1) << (moved(bit).1 * 3 + moved(bit).0 + 4)).sum()
    };
    (0..6, any::<[u64; 8]>()).prop_map(move |(family, table)| {
        let arbitrary = Rule::from_table(table);
        let counting = |neighbours: usize| {
            Rule::from_fn(|cells| arbitrary.next((cells & neighbours).count_ones() as usize | cells & 16))
        };
        match family {
            0 => Rule::LIFE,
            1 => counting(0b111_101_111),
            2 => counting(0b010_101_010),
            3 => counting(0b110_101_011),
            4 => Rule::from_fn(|cells| {
                arbitrary
                    .next(Symmetry::ALL.map(|symmetry| turned(cells, symmetry)).into_iter().min().unwrap())
            }),
            _ => arbitrary,
        }
    })
}

/// Every kind of finite grid.
pub(crate) fn grids(width: u32, height: u32, shift: i64) -> [Topology; 11] {
    let joined = |mirrored, shift| Seam::Joined { mirrored, shift };
    let grid =
        |left_right, top_bottom| Topology { left_right, top_bottom, ..Topology::walled(width, height) };
    [
        Topology::walled(width, height),
        Topology::torus(width, height),
        grid(Seam::WRAP, Seam::Wall),
        grid(Seam::Wall, Seam::WRAP),
        grid(Seam::WRAP, joined(false, shift % i64::from(width))),
        grid(joined(false, shift % i64::from(height)), Seam::WRAP),
        grid(Seam::WRAP, joined(true, 0)),
        grid(Seam::WRAP, joined(true, i64::from(1 - width % 2))),
        grid(joined(true, i64::from(1 - height % 2)), Seam::WRAP),
        grid(joined(true, 0), joined(true, 0)),
        Topology { height: Some(width), ..grid(Seam::Folded, Seam::Folded) },
    ]
}

/// The stored cells after one more generation, worked out from the true ones a cell at a time.
pub(crate) fn next_set(alive: &LiveSet, rule: Rule, topology: Topology, generation: u64) -> LiveSet {
    let background = |generation: u64| rule.next(0) && (rule.next(511) || generation % 2 == 1);
    let around = |(x, y): (i64, i64)| (0..9).map(move |at| topology.locate(x + at % 3 - 1, y + at / 3 - 1));
    let mut next = HashMap::new();
    for cell in alive.iter().flat_map(|&cell| around(cell)).flatten() {
        next.entry(cell).or_insert_with(|| {
            let state =
                |cell: Option<_>| cell.is_some_and(|cell| alive.contains(&cell)) != background(generation);
            let cells = around(cell).fold(0, |cells, cell| cells << 1 | usize::from(state(cell)));
            rule.next(cells) != background(generation + 1)
        });
    }
    next.into_iter().filter_map(|(cell, lives)| lives.then_some(cell)).collect()
}

pub(crate) fn placed(board: Board, x: i64, y: i64) -> Pattern {
    Pattern { cells: Cells::Board(PlacedBoard { board, x, y }), ..Pattern::default() }
}

pub(crate) fn live_set(cells: &Cells) -> LiveSet {
    cells.to_list(Budget::default()).unwrap().into_iter().collect()
}

pub(crate) fn cells_of(alive: impl IntoIterator<Item = (i64, i64)>) -> Cells {
    let mut builder = TreeBuilder::default();
    alive.into_iter().for_each(|(x, y)| builder.add_word(x, y, 1));
    Cells::Tree(builder.finish(Budget::default()).unwrap())
}

/// A kind of ship, and the way that it goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream {
    ship: &'static str,
    heading: (i64, i64),
}

impl Stream {
    pub(crate) const GLIDERS: Self = Self { ship: "bo$2bo$3o!", heading: (1, 1) };
    pub(crate) const SHIPS: Self = Self { ship: "o2bo$4bo$o3bo$b4o!", heading: (1, 0) };

    /// The cell that far along the stream from the origin, and that many rows below it.
    pub(crate) fn place(self, along: i64, across: i64) -> (i64, i64) {
        (along * self.heading.0, along * self.heading.1 + across)
    }

    /// Two streams of `count` ships, at random gaps and phases, that are about to pass each other `across` rows apart.
    pub(crate) fn opposed(self, count: usize, across: i64, seed: u64) -> LiveSet {
        let (mut random, mut cells) = (Xoshiro256PlusPlus::seed_from_u64(seed), LiveSet::new());
        let ship = live_set(&self.ship.parse::<Pattern>().unwrap().cells);
        for (sign, across) in [(1, 0), (-1, across)] {
            let mut along = -40;
            for _ in 0..count {
                along -= 12 + i64::from(random.next_u32() % 40);
                let phase = (0..random.next_u32() % 4)
                    .fold(ship.clone(), |ship, _| crate::reference::live_set(&ship));
                let (x, y) = self.place(sign * along, across);
                cells.extend(phase.into_iter().map(|(i, j)| (x + sign * i, y + sign * j)));
            }
        }
        cells
    }
}
