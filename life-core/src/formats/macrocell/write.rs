//! Writing macrocell: each distinct square once, after its quarters.

use std::io;

use hashbrown::HashMap;

use super::{BLOCK_LEVEL, Block};
use crate::Pattern;
use crate::cells::Cells;
use crate::formats::output::Output;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, Store};

/// A node's number in the file.
type Number = u32;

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

pub(in crate::formats) fn write(pattern: &Pattern, output: &mut Output) -> io::Result<()> {
    let Pattern { cells, rule, topology, generation, name, comments, .. } = pattern;
    output.push(format!("[M2] (life {})\n#R {rule}{topology}\n", env!("CARGO_PKG_VERSION")));
    if *generation != 0 {
        output.push(format!("#G {generation}\n"));
    }
    if let Some(name) = name {
        output.push_comment("#N ", name);
    }
    for comment in comments {
        output.push_comment("#C ", comment);
    }
    let tree = match cells {
        Cells::Board(placed) => &placed.to_tree(),
        Cells::Tree(tree) => tree,
    };
    let (blocks, fours, squares) = Default::default();
    let mut writer = Writer { output, store: &tree.store, last: 0, blocks, fours, squares };
    writer.square(tree.level, tree.root).map(drop)
}

struct Writer<'a, 'b> {
    output: &'a mut Output<'b>,
    store: &'a Store,
    /// The number of the last node written.
    last: Number,
    /// The nodes written so far: of level 3, of level 4, and the tree's own.
    blocks: HashMap<Block, Number>,
    fours: HashMap<[Number; 4], Number>,
    squares: HashMap<(usize, Id), Number>,
}

impl Writer<'_, '_> {
    fn square(&mut self, level: usize, id: Id) -> io::Result<Number> {
        if id == EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.squares.get(&(level, id)) {
            return Ok(number);
        }
        let mut quarters = [0; 4];
        for (at, quarter) in quarters.iter_mut().enumerate() {
            *quarter = match level {
                LEAF_LEVEL => self.four(self.store.leaf(id), at),
                _ => self.square(level - 1, self.store.quad(level, id)[at])?,
            };
        }
        self.branch(level, quarters);
        self.squares.insert((level, id), self.last);
        self.output.spill().and(Ok(self.last))
    }

    /// One quarter of a leaf.
    fn four(&mut self, leaf: &Leaf, at: usize) -> Number {
        let quarters = [0, 1, 2, 3].map(|inner| {
            let (x, y) = (at % 2 * 16 + inner % 2 * 8, at / 2 * 16 + inner / 2 * 8);
            self.block(Block::from_le_bytes(std::array::from_fn(|down| (leaf[y + down] >> x) as u8)))
        });
        if quarters == [0; 4] {
            return 0;
        }
        let number = *self.fours.entry(quarters).or_insert(self.last + 1);
        if number > self.last {
            self.branch(BLOCK_LEVEL + 1, quarters);
        }
        number
    }

    fn block(&mut self, block: Block) -> Number {
        if block == 0 {
            return 0;
        }
        let number = *self.blocks.entry(block).or_insert(self.last + 1);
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
