//! Writing RLE as Golly does: the live cells' box, in lines of at most 70 columns that break between runs.

use std::io;
use std::ops::Range;

use crate::Pattern;
use crate::board::bits::ones;
use crate::formats::draft::{AUTHOR, default_origin};
use crate::formats::output::Output;
use crate::geometry::Area;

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

/// `area` is the box around the live cells.
pub(in crate::formats) fn write(pattern: &Pattern, area: &Area, output: &mut Output) -> io::Result<()> {
    write_header(pattern, area, output);
    let (left, top) = (area.xs.start, area.ys.start);
    let mut writer = Writer { output, column: 0, y: top, live: left..left };
    pattern.cells.try_for_each_word(area, |x, y, word| {
        if y != writer.y {
            writer.put(writer.live.end - writer.live.start, b'o');
            writer.put(y - writer.y, b'$');
            (writer.y, writer.live) = (y, left..left);
        }
        writer.put_word(x, word);
        writer.output.spill()
    })?;
    writer.put(writer.live.end - writer.live.start, b'o');
    writer.put(1, b'!');
    output.push("\n");
    Ok(())
}

fn write_header(pattern: &Pattern, area: &Area, output: &mut Output) {
    let Pattern { rule, topology, generation, name, comments, .. } = pattern;
    let (x, y, width, height) = (area.xs.start, area.ys.start, area.width(), area.height());
    let moved = width > 0 && (x, y) != default_origin(*topology, width as i64, height as i64);
    // Golly heeds this line only if it is the first.
    if *generation != 0 {
        output.push(format!("#CXRLE Pos={x},{y} Gen={generation}\n"));
    } else if moved {
        output.push(format!("#CXRLE Pos={x},{y}\n"));
    }
    if let Some(name) = name {
        output.push_comment("#N ", name);
    }
    for comment in comments {
        match comment.strip_prefix(AUTHOR) {
            Some(author) => output.push_comment("#O ", author),
            None => output.push_comment("#C ", comment),
        }
    }
    output.push(format!("x = {width}, y = {height}, rule = {rule}{topology}\n"));
}

struct Writer<'a, 'b> {
    output: &'a mut Output<'b>,
    column: usize,
    y: i64,
    /// The last live run. It is not yet written, because the next word may continue it.
    live: Range<i64>,
}

impl Writer<'_, '_> {
    /// Finds a word's runs from their first and last cells, without looking at those in between.
    #[inline(always)]
    fn put_word(&mut self, x: i64, word: u64) {
        for (first, last) in ones(word & !(word << 1)).zip(ones(word & !(word >> 1))) {
            let start = x + first as i64;
            if start != self.live.end {
                self.put(self.live.end - self.live.start, b'o');
                self.put(start - self.live.end, b'b');
                self.live.start = start;
            }
            self.live.end = x + last as i64 + 1;
        }
    }

    /// Writes one run, unless it is empty.
    #[inline(always)]
    fn put(&mut self, count: i64, tag: u8) {
        let Some(&(digits, length)) = COUNTS.get(count as usize) else {
            self.make_room(count.ilog10() as usize + 2);
            self.output.push_number(count);
            return self.output.push([tag]);
        };
        self.make_room(length.into());
        let text = digits | u32::from(tag) << (8 * length) >> 8;
        self.output.push_first(length.into(), text.to_le_bytes());
    }

    #[inline(always)]
    fn make_room(&mut self, length: usize) {
        self.column += length;
        if self.column > COLUMNS {
            self.output.push("\n");
            self.column = length;
        }
    }
}
