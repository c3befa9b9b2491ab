//! PNG, written a row at a time.

use std::io::{self, Write};

use super::{PALETTE, Raster};
use crate::Board;

/// Past this many pixels, the usual compression would take seconds on a crowded pattern.
const MANY_PIXELS: usize = 1 << 23;

pub(super) fn write(raster: &Raster, squares: &Board, out: &mut dyn Write) -> io::Result<()> {
    let mut out = KeepingError { out, error: None };
    encode(raster, squares, &mut out).map_err(|error| out.error.unwrap_or_else(|| io::Error::other(error)))
}

fn encode(raster: &Raster, squares: &Board, out: &mut KeepingError) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(out, raster.width() as u32, raster.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    if raster.width() * raster.height() > MANY_PIXELS {
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
    }
    let mut image = encoder.write_header()?;
    let mut rows = image.stream_writer()?;
    for y in 0..raster.height() {
        rows.write_all(&raster.scanline(squares, y))?;
    }
    rows.finish()?;
    image.finish()
}

/// The encoder turns a failed write into text, but its kind is what tells a closed pipe from a full disk.
struct KeepingError<'a> {
    out: &'a mut dyn Write,
    error: Option<io::Error>,
}

impl KeepingError<'_> {
    fn keep(&mut self, error: io::Error) -> io::Error {
        self.error.get_or_insert(error).kind().into()
    }
}

impl Write for KeepingError<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|error| self.keep(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.keep(error))
    }
}
