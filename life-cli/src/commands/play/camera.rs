//! Which cells the window shows, and how they become characters.
//!
//! A character holds a few *dots*. Zoomed out, a dot covers a square of cells; zoomed in, a cell covers a
//! square of dots. Either way the simulation is asked for a board of *pixels*, the larger of the two.

use std::ops::Range;

use clap::ValueEnum;
use life_core::{Int, Rect, Viewport};
use ratatui::layout::{Position, Size};

/// Far past the extent of any pattern.
const FARTHEST_ZOOM: i32 = 4096;

/// A cell's place on the plane.
pub(super) type Cell = (Int, Int);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Glyphs {
    #[default]
    Blocks,
    Braille,
    Ascii,
}

impl Glyphs {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Blocks => Self::Braille,
            Self::Braille => Self::Ascii,
            Self::Ascii => Self::Blocks,
        }
    }

    /// The zoom at which a cell is two characters wide and one high.
    pub(super) fn cell_zoom(self) -> i32 {
        match self {
            Self::Blocks => -1,
            Self::Braille => -2,
            Self::Ascii => 0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Camera {
    pub(super) centre: Cell,
    /// A dot's side is `2^zoom` cells.
    zoom: i32,
    glyphs: Glyphs,
    /// The window's size in characters.
    pub(super) window: Size,
}

impl Camera {
    pub(super) fn zoom(&self) -> i32 {
        self.zoom
    }

    pub(super) fn glyphs(&self) -> Glyphs {
        self.glyphs
    }

    pub(super) fn set_glyphs(&mut self, glyphs: Glyphs) {
        self.glyphs = glyphs;
        self.set_zoom(self.zoom);
    }

    pub(super) fn set_zoom(&mut self, zoom: i32) {
        self.zoom = zoom.clamp(self.glyphs.cell_zoom(), FARTHEST_ZOOM);
    }

    /// Whether each cell has characters of its own, so that the mouse can tell it from its neighbours.
    pub(super) fn is_closest(&self) -> bool {
        self.zoom == self.glyphs.cell_zoom()
    }

    pub(super) fn zoom_closest(&mut self) {
        self.zoom = self.glyphs.cell_zoom();
    }

    /// The pixel at the top left of a character, counted from the window's corner.
    pub(super) fn pixel_at(&self, column: usize, row: usize) -> (usize, usize) {
        // Characters are about twice as high as wide.
        let per_row = 1 << (self.zoom.min(0) - self.glyphs.cell_zoom());
        (column * per_row / 2, row * per_row)
    }

    pub(super) fn viewport(&self) -> Viewport {
        let (width, height) = self.pixel_at(self.window.width.into(), self.window.height.into());
        let zoom = self.zoom.max(0) as usize;
        let corner = |centre: &Int, pixels: usize| centre - (Int::from(pixels / 2) << zoom);
        Viewport::new(corner(&self.centre.0, width), corner(&self.centre.1, height), zoom, width, height)
    }

    /// The cell at the top left of a character.
    pub(super) fn cell_at(&self, position: Position) -> Cell {
        let ((x, y), viewport) = (self.pixel_at(position.x.into(), position.y.into()), self.viewport());
        let corner = viewport.rect();
        (corner.x + (Int::from(x) << viewport.zoom()), corner.y + (Int::from(y) << viewport.zoom()))
    }

    /// The columns and rows of pixels that `rect` touches.
    pub(super) fn pixels_of(&self, rect: &Rect) -> (Range<usize>, Range<usize>) {
        self.viewport().pixels_of(rect)
    }

    /// Moves by so many tenths of the window's shorter side.
    pub(super) fn pan(&mut self, right: i32, down: i32) {
        let viewport = self.viewport();
        let step = Int::from(viewport.width().min(viewport.height()).div_ceil(10)) << viewport.zoom();
        self.centre.0 += &step * right;
        self.centre.1 += step * down;
    }

    /// Moves so that `cell` lies under the character at `position`.
    pub(super) fn pin(&mut self, cell: &Cell, position: Position) {
        let (x, y) = self.cell_at(position);
        self.centre.0 += &cell.0 - x;
        self.centre.1 += &cell.1 - y;
    }

    /// Zooms while the cell under the character at `position` stays there.
    pub(super) fn zoom_at(&mut self, position: Position, zoom: i32) {
        let cell = self.cell_at(position);
        self.set_zoom(zoom);
        self.pin(&cell, position);
    }

    pub(super) fn shows(&self, rect: &Rect) -> bool {
        let seen = self.viewport().rect();
        seen.contains(rect)
    }

    /// Centres on `rect`, as close as shows all of it.
    pub(super) fn fit(&mut self, rect: &Rect) {
        self.centre = (&rect.x + (&rect.width >> 1), &rect.y + (&rect.height >> 1));
        self.zoom_closest();
        let too_small = |viewport: Viewport| viewport.width().min(viewport.height()) < 3;
        while !self.shows(rect) && self.zoom < FARTHEST_ZOOM && !too_small(self.viewport()) {
            self.zoom += 1;
        }
    }
}
