//! Looking for opposing streams in a small sample. What it finds only chooses the engine, so it needs no proof.

use super::super::HashLife;
use super::motion::{AXES, Motion, Way};
use crate::engine::Streams;
use crate::quadtree::{EMPTY, Id, Quad, grid, is_leaf, quad_at};

/// How many of the newest squares are looked at, and how many patches of each.
const SQUARES: usize = 64;
const PATCHES_A_SQUARE: usize = 24;

/// How many patches of the whole pattern are looked at.
const PATCHES_OF_PATTERN: usize = 128;

/// Levels above this are not sampled, so that a survey of a deep tree takes no longer.
const MOST_LEVELS: usize = 40;

impl HashLife {
    pub(in super::super) fn survey(&self) -> Streams {
        let (store, len) = (&self.tree.store, self.tree.store.branches.len());
        let newest = (len - len / 4..len).step_by(len / 4 / SQUARES + 1).map(|id| store.quad(id as Id));
        let newest = Vec::from_iter(newest.filter(|&square| square != [EMPTY; 4]));
        let is_all_streams = |&&square: &&Quad| {
            let motions = self.sample(square, PATCHES_A_SQUARE);
            opposed(&motions) > 0 && !motions.iter().any(|motion| motion.is_blocked())
        };
        let whole = self.sample(store.quad(self.tree.root), PATCHES_OF_PATTERN);
        Streams {
            share_of_work: newest.iter().filter(is_all_streams).count() as f64 / newest.len().max(1) as f64,
            share_of_cells: opposed(&whole) as f64 / whole.len().max(1) as f64,
        }
    }

    /// The motions of at most that many of the overlapping patches in a square.
    fn sample(&self, square: Quad, most: usize) -> Vec<Motion> {
        let (store, mut squares) = (&self.tree.store, vec![square]);
        for _ in 0..MOST_LEVELS {
            if squares.as_flattened().iter().any(|&id| is_leaf(id)) {
                let patches = squares.iter().map(|square| square.map(|id| bytemuck::cast(*store.leaf(id))));
                return Motion::of_patches(&self.setup.kernel, &Vec::from_iter(patches)).collect();
            }
            let nine = |square: &Quad| {
                let grid = grid(square.map(|id| store.quad(id)));
                (0..9).map(move |at| quad_at(&grid, at % 3, at / 3))
            };
            let smaller =
                Vec::from_iter(squares.iter().flat_map(nine).filter(|&square| square != [EMPTY; 4]));
            let count = most.min(smaller.len());
            squares = (0..count).map(|at| smaller[(2 * at + 1) * smaller.len() / (2 * count)]).collect();
        }
        Vec::new()
    }
}

/// How many of the patches can be paired with one that goes the opposite way.
fn opposed(motions: &[Motion]) -> usize {
    let count = |way, axis| motions.iter().filter(|motion| motion.heading() == Some((axis, way))).count();
    (0..AXES.len()).map(|axis| 2 * count(Way::Forwards, axis).min(count(Way::Backwards, axis))).sum()
}
