//! Grids drawn side by side, under their headings and after their rows' numbers.
//!
//! ```text
//!    input   expected   actual
//! 0  O O O   . O .      1 3 1
//! ```

use std::ops::Range;

use crate::Board;

/// The most columns that all the panels show together: three glider guns abreast on a wide terminal.
const TOTAL_WIDTH: usize = 120;
pub(super) const WINDOW_HEIGHT: usize = 24;

/// Up to this width, a space after each cell makes a drawing look square.
const SPACED_WIDTH: usize = 16;

/// One grid of a picture.
pub(crate) struct Panel<'a> {
    label: &'a str,
    width: usize,
    height: usize,
    /// What to show at (x, y), if the grid has a cell there.
    mark: Box<dyn Fn(usize, usize) -> Option<&'a str> + 'a>,
}

impl<'a> Panel<'a> {
    pub(crate) fn board((label, board): super::Labelled<'a>) -> Self {
        let (width, height) = (board.width(), board.height());
        let mark = move |x, y| (x < width && y < height).then(|| if board.get(x, y) { "O" } else { "." });
        Self { label, width, height, mark: Box::new(mark) }
    }

    /// Rows of any lengths and values, shown as they are.
    pub(crate) fn matrix(label: &'a str, rows: &'a [Vec<String>]) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mark = |x: usize, y: usize| Some(rows.get(y)?.get(x)?.as_str());
        Self { label, width, height: rows.len(), mark: Box::new(mark) }
    }

    pub(super) fn difference(left: &'a Board, right: &'a Board) -> Self {
        let (width, height) = (left.width().max(right.width()), left.height().max(right.height()));
        let mark = |x, y| match (left.get(x, y), right.get(x, y)) {
            (true, false) => Some("-"),
            (false, true) => Some("+"),
            _ => Some("."),
        };
        Self { label: "difference", width, height, mark: Box::new(mark) }
    }

    /// The heading and the rows of a window, all padded to one width.
    fn lines(&self, xs: &Range<usize>, ys: &Range<usize>) -> Vec<String> {
        let marks = |y| xs.clone().map(move |x| (self.mark)(x, y).unwrap_or(""));
        let digits = ys.clone().flat_map(marks).map(str::len).fold(1, usize::max);
        let gap = if xs.len() <= SPACED_WIDTH || digits > 1 { " " } else { "" };
        let row = |y| Vec::from_iter(marks(y).map(|mark| format!("{mark:>digits$}"))).join(gap);
        let lines = Vec::from_iter([self.label.into()].into_iter().chain(ys.clone().map(row)));
        let width = lines.iter().map(String::len).max().unwrap_or(0);
        lines.iter().map(|line| format!("{line:width$}")).collect()
    }
}

/// A blank line, then the panels. Large ones are cut down to a window around (`x`, `y`), which a first line names.
pub(crate) fn draw(panels: &[Panel], (x, y): (usize, usize)) -> String {
    let width = panels.iter().map(|panel| panel.width).max().unwrap_or(0);
    let height = panels.iter().map(|panel| panel.height).max().unwrap_or(0);
    let (xs, ys) = (window(x, TOTAL_WIDTH / panels.len(), width), window(y, WINDOW_HEIGHT, height));
    let mut text = String::new();
    if (xs.len(), ys.len()) != (width, height) {
        text += &format!("showing columns {xs:?} and rows {ys:?} of {width}x{height}\n");
    }

    let panels = Vec::from_iter(panels.iter().map(|panel| panel.lines(&xs, &ys)));
    let digits = ys.end.saturating_sub(1).to_string().len();
    let numbers = [String::new()].into_iter().chain(ys.map(|y| y.to_string()));
    for (index, number) in numbers.enumerate() {
        let row = Vec::from_iter(panels.iter().map(|lines| lines[index].as_str())).join("   ");
        text += format!("\n{number:>digits$}  {row}").trim_end();
    }
    text
}

/// At most `length` places around `middle`, out of `0..total`.
fn window(middle: usize, length: usize, total: usize) -> Range<usize> {
    let end = (middle.saturating_sub(length / 2) + length).min(total);
    end.saturating_sub(length)..end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_stops_at_the_edges() {
        assert_eq!(
            [window(0, 4, 9), window(5, 4, 9), window(8, 4, 9), window(1, 4, 3)],
            [0..4, 3..7, 5..9, 0..3]
        );
    }
}
