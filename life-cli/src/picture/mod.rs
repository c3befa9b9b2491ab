//! Pictures: one generation as PNG or SVG, or a whole run as an animated GIF.

mod gif;
mod png;
mod svg;

use life_core::{Board, Int, Pattern, Rect, Topology, Viewport};

pub(crate) use self::gif::Film;
pub(crate) use self::png::write as write_png;
pub(crate) use self::svg::write as write_svg;
use crate::values::brief;

/// A pixel's colour, as its place in [`PALETTE`].
#[derive(Clone, Copy)]
enum Ink {
    Dead,
    Live,
    Grid,
}

const PALETTE: [[u8; 3]; 3] = [[0x0f, 0x17, 0x24], [0x6e, 0xe7, 0xa8], [0x1c, 0x28, 0x3a]];

/// The side, in pixels, that a picture of a small pattern aims for.
const COMFORTABLE_SIDE: usize = 800;
const LARGEST_DEFAULT_CELL: usize = 20;
/// Smaller cells have no room for a line between them.
const SMALLEST_RULED_CELL: usize = 5;

/// How large a picture may be, and how large its cells should be.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    cell_size: Option<usize>,
    longest_side: usize,
}

impl Scale {
    /// Whoever names a cell size is ready for a larger picture.
    pub(crate) fn still(cell_size: Option<usize>) -> Self {
        Self { cell_size, longest_side: if cell_size.is_some() { 16384 } else { 2048 } }
    }

    fn moving(cell_size: Option<usize>) -> Self {
        Self { cell_size, longest_side: if cell_size.is_some() { 4096 } else { 1024 } }
    }

    /// Frames all of a bounded grid, or else the live cells with a margin.
    fn canvas(self, topology: Topology, live: Option<Rect>) -> Canvas {
        let grid = topology.rect().filter(|grid| grid.width > 0 && grid.height > 0);
        let rect = grid.unwrap_or_else(|| live.unwrap_or_default().padded(1));
        let viewport = Viewport::covering(&rect, self.longest_side, self.longest_side);
        let squares = viewport.width().max(viewport.height());
        let wanted = self.cell_size.unwrap_or((COMFORTABLE_SIDE / squares).clamp(1, LARGEST_DEFAULT_CELL));
        let square = wanted.min(self.longest_side / squares);
        Canvas { viewport, square, shrunk: square < wanted }
    }

    /// The canvas for one generation, and its squares.
    pub(crate) fn compose(self, pattern: &Pattern) -> (Canvas, Board) {
        let canvas = self.canvas(pattern.topology(), pattern.bounds());
        let squares = pattern.view(&canvas.viewport);
        (canvas, squares)
    }
}

/// A part of the plane as a grid of squares, each one cell unless the pattern is huge.
pub(crate) struct Canvas {
    viewport: Viewport,
    /// A square's side in pixels.
    square: usize,
    shrunk: bool,
}

impl Canvas {
    /// What the user should know if the picture had to be scaled down.
    pub(crate) fn caveat(&self) -> Option<String> {
        match self.viewport.zoom() {
            0 => self.shrunk.then(|| format!("the picture is scaled down to a cell size of {}", self.square)),
            zoom => {
                let side = brief(&(Int::from(1) << zoom));
                Some(format!("the picture is scaled down: a dot stands for {side} x {side} cells"))
            }
        }
    }

    /// The width of the lines before each square and after the last.
    fn line(&self) -> usize {
        usize::from(self.square >= SMALLEST_RULED_CELL)
    }

    fn width(&self) -> usize {
        self.viewport.width() * self.square + self.line()
    }

    fn height(&self) -> usize {
        self.viewport.height() * self.square + self.line()
    }

    /// The inks of pixel row `y`.
    fn scanline(&self, squares: &Board, y: usize) -> Vec<u8> {
        let mut inks = vec![Ink::Grid as u8; self.width()];
        if y % self.square >= self.line() {
            for (x, pixels) in inks.chunks_mut(self.square).enumerate() {
                let ink = if squares.get(x, y / self.square) { Ink::Live } else { Ink::Dead };
                pixels[self.line()..].fill(ink as u8);
            }
        }
        inks
    }
}
