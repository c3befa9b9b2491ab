//! SVG: paths for the live cells, a rectangle to each run of them, and one for the grid.

use std::io::{self, Write};

use super::{Ink, PALETTE, Raster};
use crate::Board;

/// libxml2 refuses an attribute of over ten million bytes, so the cells are spread over many paths.
const RUNS_A_PATH: usize = 1024;

pub(super) fn write(raster: &Raster, squares: &Board, out: &mut dyn Write) -> io::Result<()> {
    let (width, height, side) = (raster.width(), raster.height(), raster.square);
    let size = format!(r#"width="{width}" height="{height}""#);
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" "#)?;
    writeln!(out, r#"shape-rendering="crispEdges">"#)?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, colour(Ink::Dead))?;

    write!(out, r#"<path fill="{}" d=""#, colour(Ink::Live))?;
    let starts = squares.live_cells().filter(|&(x, y)| x == 0 || !squares.get(x - 1, y));
    for (index, (x, y)) in starts.enumerate() {
        if index > 0 && index % RUNS_A_PATH == 0 {
            write!(out, "\"/>\n<path fill=\"{}\" d=\"", colour(Ink::Live))?;
        }
        let length = side * (x..).take_while(|&x| squares.get(x, y)).count();
        write!(out, "M{} {}h{length}v{side}h-{length}z", x * side, y * side)?;
    }
    writeln!(out, r#""/>"#)?;

    if raster.line() > 0 {
        write!(out, r#"<path stroke="{}" d=""#, colour(Ink::Grid))?;
        (0..width).step_by(side).try_for_each(|x| write!(out, "M{x}.5 0v{height}"))?;
        (0..height).step_by(side).try_for_each(|y| write!(out, "M0 {y}.5h{width}"))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}

fn colour(ink: Ink) -> String {
    let [red, green, blue] = PALETTE[ink as usize];
    format!("#{red:02x}{green:02x}{blue:02x}")
}
