//! Writing RLE as Golly does: the live cells' box, in lines of at most 70 columns that break between runs.
//!
//! A run starts wherever a cell differs from the one before it, so one XOR finds all the starts in a word. The
//! short runs that follow a start come from a table, several at once, and lines are broken afterwards.

use std::io::{self, Write};
use std::ops::Range;

use crate::Pattern;
use crate::board::bits::low_mask;
use crate::formats::draft::{AUTHOR, default_origin};
use crate::formats::output::Output;
use crate::geometry::Area;
use crate::pattern::Header;

const COLUMNS: usize = 70;

/// For each count below 100: its digits in the low bytes, and how many bytes it takes with its tag.
static COUNTS: [(u32, u8); 100] = {
    let (mut counts, mut count) = ([(0, 0); 100], 1);
    while count < 100 {
        let (tens, units) = (b'0' as u32 + count / 10, b'0' as u32 + count % 10);
        counts[count as usize] = match count {
            1 => (0, 1),
            2..10 => (units, 2),
            _ => (tens | units << 8, 3),
        };
        count += 1;
    }
    counts
};

/// For eight cells of which the first starts a run: the text of the runs that also end among them, and then
/// its length. Bit 0 of the index says whether the first run is alive, and the others where later runs start.
static SHORT_RUNS: [[u8; 8]; 256] = {
    let (mut texts, mut index) = ([[0; 8]; 256], 0);
    while index < 256 {
        let (mut alive, mut start, mut length, mut cell) = (index % 2 == 1, 0, 0, 1);
        while cell < 8 {
            if index >> cell & 1 == 1 {
                if cell - start > 1 {
                    texts[index][length] = b'0' + cell - start;
                    length += 1;
                }
                texts[index][length] = tag(alive);
                (alive, start, length) = (!alive, cell, length + 1);
            }
            cell += 1;
        }
        texts[index][7] = length as u8;
        index += 1;
    }
    texts
};

const fn tag(alive: bool) -> u8 {
    b'b' + alive as u8 * (b'o' - b'b')
}

/// `area` is the box around the live cells.
pub(in crate::formats) fn write(pattern: &Pattern, area: &Area, output: &mut Output) -> io::Result<()> {
    write_header(&pattern.header, area, output)?;
    let mut lines = Lines { output, pending: Vec::new() };
    let mut runs = Output::new(&mut lines);
    let (left, mut row) = (area.xs.start, area.ys.start);
    // The last live run. It is not yet written, because the next word may continue it.
    let mut live = left..left;
    pattern.cells.try_for_each_word(area, |x, y, word| {
        if y != row {
            put(&mut runs, live.end - live.start, b'o');
            put(&mut runs, y - row, b'$');
            (row, live) = (y, left..left);
        }
        live = put_word(&mut runs, live.clone(), x, word);
        runs.spill()
    })?;
    put(&mut runs, live.end - live.start, b'o');
    runs.finish()?;
    lines.write_all(b"!")?;
    lines.output.push(lines.pending);
    lines.output.push("\n");
    Ok(())
}

fn write_header(header: &Header, area: &Area, output: &mut Output) -> io::Result<()> {
    let Header { rule, topology, generation, name, comments, .. } = header;
    let (x, y, width, height) = (area.xs.start, area.ys.start, area.width(), area.height());
    let moved = width > 0 && (x, y) != default_origin(*topology, width as i64, height as i64);
    // Golly heeds this line only if it is the first.
    if *generation != 0 {
        output.push(format!("#CXRLE Pos={x},{y} Gen={generation}\n"));
    } else if moved {
        output.push(format!("#CXRLE Pos={x},{y}\n"));
    }
    if let Some(name) = name {
        output.push_comment("#N ", name)?;
    }
    for comment in comments.iter() {
        match comment.strip_prefix(AUTHOR) {
            Some(author) => output.push_comment("#O ", author)?,
            None => output.push_comment("#C ", comment)?,
        }
    }
    output.push(format!("x = {width}, y = {height}, rule = {rule}{topology}\n"));
    Ok(())
}

/// Writes the runs from `live` on, up to the word's last live run, which it returns.
#[inline(always)]
fn put_word(runs: &mut Output, live: Range<i64>, x: i64, word: u64) -> Range<i64> {
    let width = 64 - word.leading_zeros();
    let (mut starts, mut start) = ((word ^ word << 1) & low_mask(width as usize), live.start);
    if x + i64::from(word.trailing_zeros()) == live.end {
        starts &= starts - 1;
    } else {
        put(runs, live.end - live.start, b'o');
        start = live.end;
    }
    while starts != 0 {
        let at = starts.trailing_zeros();
        let (near, alive) = ((starts >> at) as u8, word >> at & 1 == 1);
        put(runs, x + i64::from(at) - start, tag(!alive));
        let text = SHORT_RUNS[usize::from(near & !1 | u8::from(alive))];
        runs.push_first(text[7].into(), text);
        start = x + i64::from(at + (near | 1).ilog2());
        starts &= !(0xff << at);
    }
    start..x + i64::from(width)
}

/// Writes one run, unless it is empty.
#[inline(always)]
fn put(runs: &mut Output, count: i64, tag: u8) {
    if let Some(&(digits, length)) = COUNTS.get(count as usize) {
        let text = digits | u32::from(tag) << (8 * length) >> 8;
        runs.push_first(length.into(), text.to_le_bytes());
    } else {
        runs.push_number(count);
        runs.push([tag]);
    }
}

/// Breaks runs into lines.
struct Lines<'a, 'b> {
    output: &'a mut Output<'b>,
    /// The last line so far.
    pending: Vec<u8>,
}

impl Write for Lines<'_, '_> {
    fn write(&mut self, runs: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(runs);
        let mut rest = &self.pending[..];
        while let Some((line, [_, ..])) = rest.split_first_chunk::<COLUMNS>() {
            let length = COLUMNS - line.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            self.output.push_first(length, *line);
            self.output.push("\n");
            rest = &rest[length..];
        }
        self.pending = rest.to_vec();
        self.output.spill().and(Ok(runs.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
