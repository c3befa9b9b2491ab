//! Writing macrocell: each distinct square once, after its quarters.

use std::hash::{BuildHasher, Hash};
use std::io;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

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
    // Growing a table costs more than filling it, so they start at a size that suits a crowded pattern.
    let leaves = (tree.store.bytes() / size_of::<Leaf>()).min(1 << 16);
    let (blocks, fours) = (Numbers::with_capacity(16 * leaves), Numbers::with_capacity(4 * leaves));
    let squares = HashMap::with_capacity(leaves);
    let mut writer = Writer { output, store: &tree.store, last: 0, blocks, fours, squares };
    writer.square(tree.level, tree.root).map(drop)
}

/// A map to node numbers. Its keys lie in a list, which keeps the part that is probed small enough to cache.
struct Numbers<Key> {
    entries: Vec<(Key, Number)>,
    indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<Key: Copy + Eq + Hash> Numbers<Key> {
    fn with_capacity(keys: usize) -> Self {
        Self { entries: Vec::new(), indices: HashTable::with_capacity(keys), hasher: Default::default() }
    }

    #[inline]
    fn get_or_insert(&mut self, key: Key, number: Number) -> Number {
        let Self { entries, indices, hasher } = self;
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
    store: &'a Store,
    /// The number of the last node written.
    last: Number,
    /// The nodes written so far: of level 3, of level 4, and the tree's own.
    blocks: Numbers<[u8; 8]>,
    fours: Numbers<[Number; 4]>,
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
        let number = self.fours.get_or_insert(quarters, self.last + 1);
        if number > self.last {
            self.branch(BLOCK_LEVEL + 1, quarters);
        }
        number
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
