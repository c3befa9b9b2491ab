//! Building a tree: from a board, or from cells that arrive in any order.

use hashbrown::HashMap;

use super::{EMPTY, Id, PATCH_LEVEL, PATCH_SIDE, Patch, Quad, Quadtree, Store};
use crate::board::bits::word_at;
use crate::budget::push_sparingly;
use crate::geometry::Area;
use crate::{Board, Budget, Error, Viewport};

/// The most that a patch takes while a [`TreeBuilder`] finishes, and that a branch takes with its share of the tables.
const PATCH_BYTES: usize = 560;
const BRANCH_BYTES: usize = 72;

impl Quadtree {
    /// The cells of a board whose top-left one is at (`x`, `y`). Equal squares are shared as they are cut out.
    pub(crate) fn of_board(board: &Board, x: i64, y: i64, budget: Budget) -> Result<Self, Error> {
        let ((level, corner), mut store) = (root_around(board, x, y), Store::default());
        Ok(Self { root: store.cut_out(board, level, corner, budget)?, store, level })
    }
}

/// The level of the smallest root that covers a board at (`x`, `y`), and its top-left cell counted from the board's.
pub(crate) fn root_around(board: &Board, x: i64, y: i64) -> (usize, (i64, i64)) {
    let (x, y) = (x - Viewport::CENTRE.0, y - Viewport::CENTRE.1);
    let reach = [-x, -y, x + board.width() as i64, y + board.height() as i64].into_iter().fold(1, i64::max);
    let level = ((reach as u64).next_power_of_two().ilog2() as usize).max(PATCH_LEVEL) + 1;
    let half = 1 << (level - 1);
    (level, (-half - x, -half - y))
}

/// The corners of the quarters of a square whose top-left cell is the board's (`x`, `y`), if it meets the board.
pub(crate) fn quarters_on(board: &Board, level: usize, (x, y): (i64, i64)) -> Option<[(i64, i64); 4]> {
    let half = 1_i64 << (level - 1);
    let meets = |start: i64, room: usize| start < room as i64 && start + half > -half;
    (meets(x, board.width()) && meets(y, board.height()))
        .then(|| [0, 1, 2, 3].map(|at| (x + at % 2 * half, y + at / 2 * half)))
}

/// The patch whose top-left cell is the board's (`x`, `y`), unless it is empty.
#[inline]
pub(crate) fn patch_on(board: &Board, (x, y): (i64, i64)) -> Option<Patch> {
    let (mut patch, mut any) = ([0; PATCH_SIDE], 0);
    for row in y.max(0)..(y + PATCH_SIDE as i64).min(board.height() as i64) {
        let cells = word_at(board.row(row as usize), x) as u32;
        (patch[(row - y) as usize], any) = (cells, any | cells);
    }
    (any != 0).then_some(patch)
}

impl Store {
    /// The square of `level` whose top-left cell is the board's `corner`.
    fn cut_out(
        &mut self,
        board: &Board,
        level: usize,
        corner: (i64, i64),
        budget: Budget,
    ) -> Result<Id, Error> {
        let Some(corners) = quarters_on(board, level, corner) else { return Ok(EMPTY) };
        if level == PATCH_LEVEL {
            return Ok(patch_on(board, corner).map_or(EMPTY, |patch| self.intern_patch(&patch)));
        }
        let mut quad = [EMPTY; 4];
        for (quarter, corner) in quad.iter_mut().zip(corners) {
            *quarter = self.cut_out(board, level - 1, corner, budget)?;
        }
        self.check_now_and_then(budget, 0)?;
        Ok(self.intern(quad))
    }
}

/// Gathers cells into patches, and then the patches into a tree.
#[derive(Default)]
pub(crate) struct TreeBuilder {
    patches: Vec<Patch>,
    /// Each patch's index, by its column and row counted in patches from the tree's centre.
    places: HashMap<(i64, i64), usize>,
}

impl TreeBuilder {
    /// Brings to life the cells of `word`, whose lowest bit is at (`x`, `y`), within `Area::REACH`.
    #[inline]
    pub(crate) fn add_word(&mut self, x: i64, y: i64, word: u64) {
        self.add_column(x, y, &[word]);
    }

    /// Brings to life the cells of words that lie under one another, at one look-up a patch.
    pub(crate) fn add_column(&mut self, x: i64, y: i64, mut words: &[u64]) {
        let (x, mut y) = (x - Viewport::CENTRE.0, y - Viewport::CENTRE.1);
        while !words.is_empty() {
            let (indent, first_row) = (x as usize % PATCH_SIDE, y as usize % PATCH_SIDE);
            let (rows, rest) = words.split_at(words.len().min(PATCH_SIDE - first_row));
            let part =
                |word: u64, across: usize| ((u128::from(word) << indent) >> (across * PATCH_SIDE)) as u32;
            let any = rows.iter().fold(0, |any, word| any | word);
            for across in (0..3).filter(|&across| part(any, across) != 0) {
                let patch = self.patch_at((x >> PATCH_LEVEL) + across as i64, y >> PATCH_LEVEL);
                for (row, &word) in patch[first_row..].iter_mut().zip(rows) {
                    *row |= part(word, across);
                }
            }
            (y, words) = (y + rows.len() as i64, rest);
        }
    }

    fn patch_at(&mut self, column: i64, row: i64) -> &mut Patch {
        let index = *self.places.entry((column, row)).or_insert(self.patches.len());
        if index == self.patches.len() {
            push_sparingly(&mut self.patches, [0; PATCH_SIDE]);
        }
        &mut self.patches[index]
    }

    /// The memory in use, with room for the map to double.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.patches[..]) + 3 * self.places.allocation_size()
    }

    /// The most memory that making a tree of that many patches within `area` can take.
    pub(crate) fn most_bytes(patches: usize, area: &Area) -> usize {
        let squares =
            |level: usize| ((area.width() >> level) + 2).saturating_mul((area.height() >> level) + 2);
        let branches =
            (PATCH_LEVEL + 1..=Area::LOG2_REACH).map(|level| squares(level).min(patches as u64) as usize);
        patches * PATCH_BYTES + branches.sum::<usize>() * BRANCH_BYTES
    }

    /// `budget` does not count this builder.
    pub(crate) fn finish(self, budget: Budget) -> Result<Quadtree, Error> {
        let mut tree = Quadtree::default();
        (tree.root, tree.level) = self.finish_in(&mut tree.store, budget)?;
        Ok(tree)
    }

    /// Adds the cells to a store, and returns their root and its level.
    pub(super) fn finish_in(self, store: &mut Store, budget: Budget) -> Result<(Id, usize), Error> {
        let mut squares: Vec<((i64, i64), Id)> = vec![((0, 0), EMPTY); self.patches.len()];
        let budget = budget.holding(size_of_val(&squares[..]));
        for (place, index) in self.places {
            squares[index].0 = place;
        }
        for (square, patch) in squares.iter_mut().zip(&self.patches) {
            store.check_now_and_then(budget, size_of_val(&self.patches[..]))?;
            square.1 = store.intern_patch(patch);
        }
        drop(self.patches);
        let mut level = PATCH_LEVEL + 1;
        let at_centre = |&((x, y), _): &((i64, i64), Id)| matches!((x, y), (-1 | 0, -1 | 0));
        while !squares.iter().all(at_centre) {
            let mut parents: HashMap<(i64, i64), Quad> = HashMap::new();
            for ((x, y), id) in squares.drain(..) {
                store.check_now_and_then(budget, 3 * parents.allocation_size())?;
                parents.entry((x >> 1, y >> 1)).or_default()[(y & 1) as usize * 2 + (x & 1) as usize] = id;
            }
            for (&place, &quad) in &parents {
                store.check_now_and_then(budget, parents.allocation_size())?;
                squares.push((place, store.intern(quad)));
            }
            level += 1;
        }
        let mut root = [EMPTY; 4];
        for ((x, y), id) in squares {
            root[(y + 1) as usize * 2 + (x + 1) as usize] = id;
        }
        Ok((store.intern(root), level))
    }
}
