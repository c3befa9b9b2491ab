//! Building a tree: from a board, or from cells that arrive in any order.

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Quad, Quadtree, Store};
use crate::board::bits::word_at;
use crate::{Board, Viewport};

impl Quadtree {
    /// The cells of a board whose top-left one is at (`x`, `y`). Equal squares are shared as they are cut out.
    pub(crate) fn of_board(board: &Board, x: i64, y: i64) -> Self {
        let (x, y) = (x - Viewport::CENTRE.0, y - Viewport::CENTRE.1);
        let reach =
            [-x, -y, x + board.width() as i64, y + board.height() as i64].into_iter().fold(1, i64::max);
        let mut tree = Self::default();
        tree.level = tree.level.max((reach as u64).next_power_of_two().ilog2() as usize + 1);
        let half = 1 << (tree.level - 1);
        tree.root = tree.store.cut_out(board, tree.level, -half - x, -half - y);
        tree
    }
}

impl Store {
    /// The square of `level` whose top-left cell is the board's (`x`, `y`).
    fn cut_out(&mut self, board: &Board, level: usize, x: i64, y: i64) -> Id {
        let half = 1_i64 << (level - 1);
        let misses = |start: i64, room: usize| start >= room as i64 || start + half <= -half;
        if misses(x, board.width()) || misses(y, board.height()) {
            return EMPTY;
        }
        if level > LEAF_LEVEL {
            let quad =
                [0, 1, 2, 3].map(|at| self.cut_out(board, level - 1, x + at % 2 * half, y + at / 2 * half));
            return self.intern(level, quad);
        }
        let (mut leaf, mut any) = ([0; LEAF_SIDE], 0);
        for row in y.max(0)..(y + LEAF_SIDE as i64).min(board.height() as i64) {
            let cells = word_at(board.row(row as usize), x) as u32;
            (leaf[(row - y) as usize], any) = (cells, any | cells);
        }
        if any == 0 { EMPTY } else { self.intern_leaf(&leaf) }
    }
}

/// Gathers cells into leaves, and then the leaves into a tree.
#[derive(Default)]
pub(crate) struct TreeBuilder {
    leaves: Vec<Leaf>,
    /// Each leaf's index, by its column and row counted in leaves from the tree's centre.
    places: HashMap<(i64, i64), usize>,
}

impl TreeBuilder {
    /// Brings to life the cells of `word`, whose lowest bit is at (`x`, `y`), within `Area::REACH`.
    #[inline]
    pub(crate) fn add_word(&mut self, x: i64, y: i64, word: u64) {
        self.add_column(x, y, &[word]);
    }

    /// The same for words that lie under one another, at one look-up a leaf.
    pub(crate) fn add_column(&mut self, x: i64, y: i64, mut words: &[u64]) {
        let (x, mut y) = (x - Viewport::CENTRE.0, y - Viewport::CENTRE.1);
        while !words.is_empty() {
            let (indent, first_row) = (x as usize % LEAF_SIDE, y as usize % LEAF_SIDE);
            let (rows, rest) = words.split_at(words.len().min(LEAF_SIDE - first_row));
            let part =
                |word: u64, across: usize| ((u128::from(word) << indent) >> (across * LEAF_SIDE)) as u32;
            let any = rows.iter().fold(0, |any, word| any | word);
            for across in (0..3).filter(|&across| part(any, across) != 0) {
                let leaf = self.leaf_at((x >> LEAF_LEVEL) + across as i64, y >> LEAF_LEVEL);
                for (row, &word) in leaf[first_row..].iter_mut().zip(rows) {
                    *row |= part(word, across);
                }
            }
            (y, words) = (y + rows.len() as i64, rest);
        }
    }

    fn leaf_at(&mut self, column: i64, row: i64) -> &mut Leaf {
        let index = *self.places.entry((column, row)).or_insert(self.leaves.len());
        if index == self.leaves.len() {
            self.leaves.push([0; LEAF_SIDE]);
        }
        &mut self.leaves[index]
    }

    /// The memory in use, for callers that enforce a limit.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.leaves[..]) + self.places.allocation_size()
    }

    pub(crate) fn finish(self) -> Quadtree {
        let mut tree = Quadtree::default();
        (tree.root, tree.level) = self.finish_in(&mut tree.store);
        tree
    }

    /// Adds the cells to a store, and returns their root and its level.
    pub(crate) fn finish_in(self, store: &mut Store) -> (Id, usize) {
        let mut squares: Vec<((i64, i64), Id)> = vec![((0, 0), EMPTY); self.leaves.len()];
        for (place, index) in self.places {
            squares[index].0 = place;
        }
        for (square, leaf) in squares.iter_mut().zip(self.leaves) {
            square.1 = store.intern_leaf(&leaf);
        }
        let mut level = LEAF_LEVEL + 1;
        let at_centre = |&((x, y), _): &((i64, i64), Id)| matches!((x, y), (-1 | 0, -1 | 0));
        while !squares.iter().all(at_centre) {
            let mut parents: HashMap<(i64, i64), Quad> = HashMap::new();
            for ((x, y), id) in squares {
                parents.entry((x >> 1, y >> 1)).or_default()[(y & 1) as usize * 2 + (x & 1) as usize] = id;
            }
            squares = parents.into_iter().map(|(place, quad)| (place, store.intern(level, quad))).collect();
            level += 1;
        }
        let mut root = [EMPTY; 4];
        for ((x, y), id) in squares {
            root[(y + 1) as usize * 2 + (x + 1) as usize] = id;
        }
        (store.intern(level, root), level)
    }
}
