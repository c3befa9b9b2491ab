//! Keeping the generation that a run reached when it could not finish.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use life_core::Pattern;
use life_core::formats::Format;

use super::{encode, file};
use crate::interrupt::Interrupted;

/// Saves the pattern under a new name beside the `output` file or, failing that, in the temporary folder.
pub(crate) fn save(pattern: &Pattern, output: Option<&Path>) -> Result<PathBuf> {
    let output = output.filter(|path| !file::is_stream(path)).unwrap_or("life".as_ref());
    match save_beside(pattern, output) {
        Err(error) if !error.is::<Interrupted>() => save_beside(pattern, &env::temp_dir().join("life")),
        outcome => outcome,
    }
}

fn save_beside(pattern: &Pattern, neighbour: &Path) -> Result<PathBuf> {
    // Both formats keep everything. A board streams out as RLE with no more memory, but what grows on the
    // plane or on a vast grid may be too large for anything but macrocell.
    let is_board = pattern.topology().rect().is_some_and(|grid| grid.width.max(grid.height) <= 1 << 16);
    let format = if is_board { Format::Rle } else { Format::Macrocell };
    let name = |number: u32| match number {
        1 => neighbour.with_extension(format!("stopped.{format}")),
        _ => neighbour.with_extension(format!("stopped-{number}.{format}")),
    };
    let path =
        (1..=u32::MAX).map(name).find(|path| path.symlink_metadata().is_err()).context("no name is free")?;
    file::write(&path, |out| encode(pattern, format, false, out))?;
    Ok(path)
}
