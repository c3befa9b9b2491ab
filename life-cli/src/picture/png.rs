//! PNG, written a row at a time.

use std::io::Write;

use anyhow::Result;
use life_core::Board;

use super::{Canvas, PALETTE};

pub(crate) fn write(canvas: &Canvas, squares: &Board, out: &mut dyn Write) -> Result<()> {
    // The encoder hides the kind of a failed write, by which a closed pipe is told from a full disk.
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width() as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    let mut image = encoder.write_header()?;
    let mut rows = image.stream_writer()?;
    for y in 0..canvas.height() {
        rows.write_all(&canvas.scanline(squares, y))?;
    }
    rows.finish()?;
    image.finish()?;
    Ok(out.write_all(&bytes)?)
}
