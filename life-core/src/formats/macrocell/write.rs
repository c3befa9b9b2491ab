//! Writing macrocell: each distinct square once, after its quarters.
//!
//! A reader does not mind a square that comes twice. So when the tables of small squares have filled the budget, they
//! start afresh, and a pattern that fits the memory can always be saved.

use std::hash::{BuildHasher, Hash};
use std::io;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Block;
use crate::cells::{Cells, PlacedBoard};
use crate::formats::output::Output;
use crate::pattern::Header;
use crate::quadtree::{
    EMPTY, LEAF_LEVEL, Leaf, PATCH_LEVEL, Patch, Quadtree, patch_on, quarters_on, root_around, split_patch,
};
use crate::{Board, Budget, Pattern};

/// A node's number in the file.
type Number = u32;

/// The most that an entry of [`Numbers`] takes while they grow.
const ENTRY_BYTES: u64 = 64;

/// [`Numbers`] hold at least this many entries, whatever the budget.
const FEWEST_ENTRIES: usize = 1 << 14;

/// For each row of a block: its text up to the last live cell and then `$`, and the length of that.
static ROWS: [([u8; 9], u8); 256] = {
    let (mut rows, mut row) = ([([b'$'; 9], 0); 256], 0);
    while row < 256 {
        let mut x = 0;
        while row >> x != 0 {
            rows[row].0[x] = if row >> x & 1 == 1 { b'*' } else { b'.' };
            x += 1;
        }
        rows[row].1 = x as u8 + 1;
        row += 1;
    }
    rows
};

pub(in crate::formats) fn write(pattern: &Pattern, budget: Budget, output: &mut Output) -> io::Result<()> {
    let Header { rule, topology, generation, name, comments, .. } = &pattern.header;
    output.push(format!("[M2] (life {})\n#R {rule}{topology}\n", env!("CARGO_PKG_VERSION")));
    if *generation != 0 {
        output.push(format!("#G {generation}\n"));
    }
    if let Some(name) = name {
        output.push_comment("#N ", name)?;
    }
    for comment in comments.iter() {
        output.push_comment("#C ", comment)?;
    }
    // Growing a table costs more than filling it, so they start at a size that suits a crowded pattern.
    let patches = (pattern.cells.bytes() / size_of::<Patch>()).min(1 << 16);
    let most = ((budget.left() / 2 / ENTRY_BYTES).min(1 << 30) as usize).max(FEWEST_ENTRIES);
    let (blocks, branches) = (Numbers::new(16 * patches, most), Numbers::new(4 * patches, most));
    let mut writer = Writer { output, last: 0, blocks, branches };
    match &pattern.cells {
        Cells::Board(PlacedBoard { board, x, y }) => {
            let (level, corner) = root_around(board, *x, *y);
            writer.square_on(board, level, corner)?;
        }
        Cells::Tree(tree) => writer.tree(tree)?,
    }
    Ok(())
}

/// A map to node numbers. Its keys lie in a list, which keeps the part that is probed small enough to cache.
struct Numbers<Key> {
    entries: Vec<(Key, Number)>,
    indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// At this many entries, all are forgotten.
    most: usize,
}

impl<Key: Copy + Eq + Hash> Numbers<Key> {
    fn new(expected: usize, most: usize) -> Self {
        Self {
            entries: Vec::new(),
            indices: HashTable::with_capacity(expected.min(most)),
            hasher: Default::default(),
            most,
        }
    }

    #[inline]
    fn get_or_insert(&mut self, key: Key, number: Number) -> Number {
        let Self { entries, indices, hasher, most } = self;
        if entries.len() == *most {
            entries.clear();
            indices.clear();
        }
        let key_at = |&index: &u32| entries[index as usize].0;
        let entry =
            indices.entry(hasher.hash_one(key), |at| key_at(at) == key, |at| hasher.hash_one(key_at(at)));
        let index = *entry.or_insert(entries.len() as u32).get() as usize;
        if index == entries.len() {
            entries.push((key, number));
        }
        entries[index].1
    }
}

struct Writer<'a, 'b> {
    output: &'a mut Output<'b>,
    /// The number of the last node written.
    last: Number,
    /// The leaves written so far, and the branches that have no id in a tree.
    blocks: Numbers<[u8; 8]>,
    branches: Numbers<[Number; 4]>,
}

impl Writer<'_, '_> {
    /// Writes each square of a tree once all its quarters are written. A tree may be too deep for recursion.
    fn tree(&mut self, Quadtree { store, root, level: top }: &Quadtree) -> io::Result<()> {
        // The number of each square that has been written, by its place.
        let mut numbers = vec![0; store.places()];
        let mut path = Vec::from_iter(Some(*root).filter(|&root| root != EMPTY));
        while let Some(&id) = path.last() {
            let level = top + 1 - path.len();
            let quarters = if level == LEAF_LEVEL {
                self.blocks_of(store.leaf(id))
            } else {
                let (quad, number) = (store.quad(id), |quarter| numbers[store.place(quarter)]);
                if let Some(next) = quad.into_iter().find(|&quarter| quarter != EMPTY && number(quarter) == 0)
                {
                    path.push(next);
                    continue;
                }
                quad.map(number)
            };
            self.branch(level, quarters);
            numbers[store.place(id)] = self.last;
            path.pop();
            self.spill()?;
        }
        Ok(())
    }

    /// Writes the square whose top-left cell is a board's `corner`.
    fn square_on(&mut self, board: &Board, level: usize, corner: (i64, i64)) -> io::Result<Number> {
        let Some(corners) = quarters_on(board, level, corner) else { return Ok(0) };
        let mut quarters = [0; 4];
        if level > PATCH_LEVEL {
            for (quarter, corner) in quarters.iter_mut().zip(corners) {
                *quarter = self.square_on(board, level - 1, corner)?;
            }
        } else if let Some(patch) = patch_on(board, corner) {
            quarters = split_patch(&patch).map(|leaf| {
                let blocks = self.blocks_of(&leaf);
                self.branch_once(LEAF_LEVEL, blocks)
            });
        }
        let number = self.branch_once(level, quarters);
        self.spill().and(Ok(number))
    }

    fn blocks_of(&mut self, leaf: &Leaf) -> [Number; 4] {
        [0, 1, 2, 3].map(|at| {
            let (x, y) = (at % 2 * 8, at / 2 * 8);
            self.block(Block::from_le_bytes(std::array::from_fn(|down| (leaf[y + down] >> x) as u8)))
        })
    }

    /// Writes a branch, unless it is empty or known. Its quarters' numbers also tell its level.
    fn branch_once(&mut self, level: usize, quarters: [Number; 4]) -> Number {
        if quarters == [0; 4] {
            return 0;
        }
        let number = self.branches.get_or_insert(quarters, self.last + 1);
        if number > self.last {
            self.branch(level, quarters);
        }
        number
    }

    fn spill(&mut self) -> io::Result<()> {
        // No patch adds more nodes than this.
        const ROOM: Number = 32;
        if self.last > Number::MAX - ROOM {
            return Err(io::Error::other("the pattern has more than 2^32 macrocell nodes"));
        }
        self.output.spill()
    }

    fn block(&mut self, block: Block) -> Number {
        if block == 0 {
            return 0;
        }
        let number = self.blocks.get_or_insert(block.to_le_bytes(), self.last + 1);
        if number > self.last {
            for &row in &block.to_le_bytes()[..=block.ilog2() as usize / 8] {
                let (text, length) = ROWS[usize::from(row)];
                self.output.push_first(length.into(), text);
            }
            self.end_node();
        }
        number
    }

    fn branch(&mut self, level: usize, quarters: [Number; 4]) {
        self.output.push_number(level as i64);
        for quarter in quarters {
            self.output.push(" ");
            self.output.push_number(quarter.into());
        }
        self.end_node();
    }

    fn end_node(&mut self) {
        self.output.push("\n");
        self.last += 1;
    }
}
