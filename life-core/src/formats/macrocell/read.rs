//! Reading macrocell.

use super::timeline::Timeline;
use super::{BLOCK_LEVEL, Block};
use crate::board::bits::low_mask;
use crate::budget::push_sparingly;
use crate::cells::{Cells, PlacedBoard};
use crate::formats::Loss;
use crate::formats::draft::{Draft, tagged};
use crate::formats::error::{Fault, ParseErrorKind, Parsed};
use crate::formats::text::{end_of, expect_end, first_char, split_line, take_integer};
use crate::quadtree::{Id, LEAF_LEVEL, Leaf, MAX_LEVEL, PATCH_LEVEL, PATCH_SIDE, Quadtree, Store};
use crate::{Board, Budget, Viewport};

/// The file's nodes by number. Node 0 is empty at every level.
struct Nodes {
    levels: Vec<u16>,
    /// Up to level 3 a [`Block`], and above that an id in `store`.
    values: Vec<u64>,
    store: Store,
}

pub(in crate::formats) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    let mut nodes = Nodes { levels: vec![0], values: vec![0], store: Store::default() };
    let (signature, below) = split_line(text.trim_start());
    // The brackets after `[M2]` name the program that wrote the file.
    let remark = signature["[M2]".len()..].trim_start();
    draft.skip(
        remark.strip_prefix('(').and_then(|program| program.split_once(')')).map_or(remark, |(_, more)| more),
    );
    let (mut rest, mut timeline) = (below.trim_start(), None::<Timeline>);
    while let Some(first) = rest.bytes().next() {
        if let b'.' | b'*' | b'$' = first {
            let block;
            (block, rest) = read_block(rest)?;
            nodes.push(BLOCK_LEVEL, block);
        } else {
            let line;
            (line, rest) = split_line(rest);
            match tagged(line) {
                _ if first != b'#' => nodes.read_branch(line, draft)?,
                _ if line.starts_with("#FRAME ") || line.starts_with("#FRAMES ") => {
                    timeline.get_or_insert_default().read_line(&line["#FRAME".len()..], nodes.last())?;
                }
                Some(('R', rule)) => draft.set_rule(rule)?,
                Some(('G', generation)) => draft.set_generation(generation.trim())?,
                _ => draft.add_note(line)?,
            }
        }
        let scratch = nodes.list_bytes() + timeline.as_ref().map_or(0, Timeline::bytes);
        nodes.store.check_now_and_then(draft.budget, scratch).map_err(|error| draft.limit(error))?;
        rest = rest.trim_start();
    }
    let mut root = nodes.last();
    if let Some(timeline) = &timeline {
        (root, draft.pattern.header.generation) = timeline.root(root, &draft.pattern.header.generation);
        draft.lose(Loss::Timeline);
    } else if nodes.levels[..root].iter().any(|&level| level >= nodes.levels[root]) {
        // The root holds every other node.
        return Err(ParseErrorKind::CutOff("before the root node").at(end_of(text)));
    }
    draft.pattern.cells = nodes.into_cells(root, draft.budget);
    draft.positioned = true;
    Ok(())
}

/// A bit for each of the eight bytes that equals `byte`.
#[inline(always)]
fn matching(bytes: u64, byte: u8) -> u64 {
    const EACH: u64 = u64::MAX / 255;
    const LOW_SEVEN: u64 = EACH * 0x7f;
    let difference = bytes ^ (EACH * u64::from(byte));
    let top_bits = !(((difference & LOW_SEVEN) + LOW_SEVEN) | difference | LOW_SEVEN);
    // The product gathers the eight top bits in its highest byte.
    (top_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Reads a leaf a whole row at a time, and returns it with the text after its line.
#[inline]
fn read_block(text: &str) -> Parsed<'_, (Block, &str)> {
    let (mut block, mut rest) = (0, text.as_bytes());
    for y in 0..8 {
        let short = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        let bytes = u64::from_le_bytes(rest.first_chunk().copied().unwrap_or_else(short));
        let alive = matching(bytes, b'*');
        let width = (alive | matching(bytes, b'.')).trailing_ones() as usize;
        block |= (alive & low_mask(width)) << (8 * y);
        rest = &rest[width..];
        match rest {
            [b'$', after @ ..] => rest = after,
            _ => break,
        }
    }
    let rest = &text[text.len() - rest.len()..];
    if let Some(below) = rest.strip_prefix('\n') {
        return Ok((block, below));
    }
    match split_line(rest) {
        (extra, below) if extra.trim().is_empty() => Ok((block, below)),
        (extra, _) => Err(Fault::unexpected("at most 8 rows of 8 cells, `.` or `*`", first_char(extra))),
    }
}

impl Nodes {
    fn push(&mut self, level: usize, value: u64) {
        push_sparingly(&mut self.levels, level as u16);
        push_sparingly(&mut self.values, value);
    }

    /// The number of the last node.
    fn last(&self) -> usize {
        self.levels.len() - 1
    }

    fn list_bytes(&self) -> usize {
        size_of_val(&self.levels[..]) + size_of_val(&self.values[..])
    }

    /// Reads `level nw ne sw se`.
    fn read_branch<'a>(&mut self, line: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
        let mut rest = line;
        let mut number = || {
            let (number, word) = take_integer(&mut rest)?;
            let number = u64::try_from(number).map_err(|_| Fault::unexpected("0 or more", word))?;
            Ok((number, word))
        };
        let level = match number()? {
            (0, word) => return Err(Fault::unexpected("a node's level, 1 or more", word)),
            (level, _) if level <= MAX_LEVEL as u64 => level as usize,
            (_, word) => return Err(Fault::too_large("this node's side", MAX_LEVEL, word)),
        };
        let mut quarters = [0; 4];
        for quarter in &mut quarters {
            let (number, word) = number()?;
            let value =
                if level == 1 { draft.is_alive(number).map(u64::from) } else { self.get(number, level - 1) };
            *quarter = value.map_err(|kind| kind.at(word))?;
        }
        expect_end(rest)?;
        let value = self.join(level, quarters);
        self.push(level, value);
        Ok(())
    }

    fn get(&self, node: u64, expected: usize) -> Result<u64, ParseErrorKind> {
        let index = usize::try_from(node).unwrap_or(usize::MAX);
        match self.levels.get(index).map(|&level| usize::from(level)) {
            Some(level) if level == expected || node == 0 => Ok(self.values[index]),
            Some(level) => Err(ParseErrorKind::NodeLevel { node, level, expected }),
            None => Err(ParseErrorKind::UndefinedNode(node)),
        }
    }

    /// The value of a node of `level`, from those of its quarters.
    fn join(&mut self, level: usize, quarters: [u64; 4]) -> u64 {
        match level {
            ..=BLOCK_LEVEL => {
                let ([nw, ne, sw, se], half) = (quarters, 1 << (level - 1));
                nw | ne << half | (sw | se << half) << (8 * half)
            }
            LEAF_LEVEL => self.store.intern_leaf(&leaf_of(quarters)).into(),
            _ => self.store.intern(quarters.map(|id| id as Id)).into(),
        }
    }

    fn into_cells(mut self, root: usize, budget: Budget) -> Cells {
        let (level, root) = (usize::from(self.levels[root]), self.values[root]);
        if level == 0 {
            return Cells::default();
        }
        if level > PATCH_LEVEL {
            drop((self.levels, self.values));
            return board_if_crowded(Quadtree { store: self.store, root: root as Id, level }, budget);
        }
        // A root that is too small for a tree becomes the top-left corner of a patch.
        let id = (level.max(BLOCK_LEVEL) + 1..=PATCH_LEVEL)
            .fold(root, |value, up| self.join(up, [value, 0, 0, 0]));
        let mut board = Board::new(PATCH_SIDE, PATCH_SIDE);
        for (word, row) in board.words_mut().iter_mut().zip(self.store.patch(self.store.quad(id as Id))) {
            *word = row.into();
        }
        let ((x, y), half) = (Viewport::CENTRE, 1 << (level - 1));
        Cells::Board(PlacedBoard { board, x: x - half, y: y - half })
    }
}

fn leaf_of(blocks: [Block; 4]) -> Leaf {
    let rows = blocks.map(Block::to_le_bytes);
    std::array::from_fn(|y| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]))
}

/// A board where that suits the cells, and there is room for it beside the tree.
fn board_if_crowded(tree: Quadtree, budget: Budget) -> Cells {
    let bytes = tree.store.used_bytes();
    let live =
        tree.bounds().and_then(|live| live.to_area().ok()).filter(|live| Cells::suit_a_board(live, bytes));
    let board =
        |live| PlacedBoard::painted(&live, budget.holding(bytes), |view, board| tree.paint(view, board)).ok();
    live.and_then(board).map_or(Cells::Tree(tree), Cells::Board)
}
