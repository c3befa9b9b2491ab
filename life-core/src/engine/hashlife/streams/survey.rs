//! Looking for opposing streams in a small sample. What it finds only chooses the engine, so it needs no proof.

use super::super::HashLife;
use super::motion::{Motion, Way};
use crate::quadtree::{EMPTY, Id, Quad, grid, is_leaf, quad_at};

/// How many of the newest squares are looked at, and how many patches of each.
const SQUARES: usize = 64;
const PATCHES_A_SQUARE: usize = 24;

/// Squares this far above the leaves are passed over, so that a survey of a deep tree takes no longer.
const MOST_LEVELS: usize = 40;

impl HashLife {
    /// The share of the newest squares that hold opposing streams and nothing else.
    pub(in super::super) fn survey(&self) -> f64 {
        let (store, len) = (&self.tree.store, self.tree.store.branches.len());
        let newest = (len - len / 4..len).step_by(len / 4 / SQUARES + 1).map(|id| store.quad(id as Id));
        let newest = Vec::from_iter(newest.filter(|&square| square != [EMPTY; 4]));
        let streams = newest.iter().filter(|&&square| are_opposing_streams(&self.sample(square)));
        streams.count() as f64 / newest.len().max(1) as f64
    }

    /// The motions of a few of the overlapping patches in a square.
    fn sample(&self, square: Quad) -> Vec<Motion> {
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
            let count = PATCHES_A_SQUARE.min(smaller.len());
            squares = (0..count).map(|at| smaller[(2 * at + 1) * smaller.len() / (2 * count)]).collect();
        }
        Vec::new()
    }
}

fn are_opposing_streams(patches: &[Motion]) -> bool {
    let headings = Vec::from_iter(patches.iter().filter_map(|patch| patch.heading()));
    let is_opposed =
        |&(axis, way): &(usize, Way)| way == Way::Forwards && headings.contains(&(axis, Way::Backwards));
    headings.iter().any(is_opposed) && !patches.iter().any(|patch| patch.is_blocked())
}
