//! Live cells one at a time, from either storage.

use super::Cells;
use crate::Int;
use crate::board::bits::ones;
use crate::quadtree::{EMPTY, LEAF_LEVEL, Quadtree};

impl Cells {
    /// The (x, y) of each live cell: of a board in reading order, and of a tree square by square.
    pub(crate) fn iter(&self) -> Box<dyn Iterator<Item = (Int, Int)> + Send + Sync + '_> {
        match self {
            Self::Board(placed) => Box::new(placed.live_cells().map(|(x, y)| (x.into(), y.into()))),
            Self::Tree(tree) => Box::new(leaves(tree).flat_map(|(left, top, rows)| {
                let cells =
                    rows.iter().enumerate().flat_map(|(y, &row)| ones(row.into()).map(move |x| (x, y)));
                cells.map(move |(x, y)| (&left + x, &top + y))
            })),
        }
    }
}

/// Each leaf that is not empty, after its top-left cell. Only the path to the current one is held.
fn leaves(tree: &Quadtree) -> impl Iterator<Item = (Int, Int, &[u16])> {
    let mut unvisited = vec![(tree.level, tree.root, tree.corner())];
    std::iter::from_fn(move || {
        loop {
            let (level, id, (x, y)) = unvisited.pop()?;
            if level == LEAF_LEVEL {
                return Some((x, y, &tree.store.leaf(id)[..]));
            }
            let quarters = tree.store.quad(id).into_iter().enumerate().rev().filter(|&(_, id)| id != EMPTY);
            let along = |start: &Int, half: usize| start + (Int::from(half) << (level - 1));
            unvisited
                .extend(quarters.map(|(at, id)| (level - 1, id, (along(&x, at % 2), along(&y, at / 2)))));
        }
    })
}
