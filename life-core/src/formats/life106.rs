//! Life 1.06: the line `#Life 1.06`, and then `x y` for each live cell.

use std::io;

use super::draft::Draft;
use super::error::Parsed;
use super::life105::read_note;
use super::output::Output;
use super::text::coordinates;
use crate::Pattern;
use crate::board::bits::ones;
use crate::geometry::Area;

pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    let mut canvas = draft.canvas();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            read_note(line, draft)?;
        } else {
            let (x, y) = coordinates(line)?;
            canvas.add_word(x, y, 1).map_err(|error| draft.limit(error))?;
        }
    }
    draft.set_positioned(canvas)
}

/// `area` is the box around the live cells.
pub(super) fn write(pattern: &Pattern, area: &Area, output: &mut Output) -> io::Result<()> {
    output.push("#Life 1.06\n");
    pattern.cells.try_for_each_word(area, |x, y, word| {
        for bit in ones(word) {
            output.push_number(x + bit as i64);
            output.push(" ");
            output.push_number(y);
            output.push("\n");
        }
        output.spill()
    })
}
