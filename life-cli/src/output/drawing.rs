//! A pattern drawn in the terminal, as large as fits, or summed up if it would flood the screen.

use std::io::Write;

use anyhow::Result;
use life_core::{Board, Pattern};

use crate::facts::Facts;
use crate::terminal::{self, DIM, LIVE};

/// A drawing may be taller than the window, but not by more than is pleasant to scroll.
const MOST_LINES: usize = 100;

/// Returns a hint if the pattern was too large to draw.
pub(super) fn write(pattern: &Pattern, columns: usize, out: &mut impl Write) -> Result<Option<String>> {
    let rect = pattern.topology().rect().or_else(|| pattern.bounds()).unwrap_or_default();
    let fits = rect.width <= columns && rect.height <= 2 * MOST_LINES;
    if !fits || rect.width == 0 {
        Facts::from(pattern).write(out)?;
        return Ok(
            (!fits).then(|| "too large to draw here: try `life play`, `-o picture.png` or `--to rle`".into())
        );
    }
    let board = pattern.window(&rect)?;
    if 2 * board.width() <= columns && board.height() <= MOST_LINES / 2 {
        write_spaced(&board, out)?;
    } else {
        write_halves(&board, out)?;
    }
    Ok(None)
}

/// As `board!` draws it, so that what is seen can be pasted into a file and read back.
fn write_spaced(board: &Board, out: &mut impl Write) -> Result<()> {
    for y in 0..board.height() {
        let cell = |x| if board.get(x, y) { format!("{LIVE}O{LIVE:#}") } else { format!("{DIM}.{DIM:#}") };
        writeln!(out, "{}", (0..board.width()).map(cell).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

fn write_halves(board: &Board, out: &mut impl Write) -> Result<()> {
    for y in (0..board.height()).step_by(2) {
        let line: String = (0..board.width()).map(|x| terminal::half_block(board, x, y)).collect();
        writeln!(out, "{LIVE}{}{LIVE:#}", line.trim_end())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use anstream::StripStream;

    use life_core::catalogue;

    use super::*;

    fn glider_in(columns: usize) -> (String, bool) {
        let mut out = StripStream::new(Vec::new());
        let hint = write(&catalogue::find("glider").unwrap().pattern(), columns, &mut out).unwrap();
        (String::from_utf8(out.into_inner()).unwrap(), hint.is_some())
    }

    #[test]
    fn a_drawing_shrinks_to_fit_and_then_gives_way_to_a_summary() {
        assert_eq!(glider_in(6), (". O .\n. . O\nO O O\n".into(), false));
        assert_eq!(glider_in(5), (" ▀▄\n▀▀▀\n".into(), false));
        let summary = "rule        B3/S23\ngeneration  0\npopulation  5\nbounds      3 x 3 at (0, 0)\n";
        assert_eq!(glider_in(2), (summary.into(), true));
    }
}
