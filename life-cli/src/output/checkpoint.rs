//! Keeping the state of long work: every few minutes in case of a crash, and when it cannot finish.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result};
use clap::Args;
use life_core::formats::{Encoder, Format};
use life_core::{Budget, Pattern};

use super::destination::Destination;
use crate::errors::Interrupted;
use crate::values;

const USUAL_SECONDS: &str = "600";

/// A name is at most 255 bytes, and this leaves room for `.stopped-N.json`.
const LONGEST_STEM: usize = 220;

#[derive(Args)]
pub(crate) struct Autosave {
    /// How often to save the state, in case of a crash
    #[arg(long, value_name = "SECONDS", default_value = USUAL_SECONDS, value_parser = values::seconds)]
    #[arg(help_heading = "Resources")]
    save_every: Duration,
}

impl Autosave {
    /// When to save next, if a save has just ended.
    pub(crate) fn next(&self) -> Option<Instant> {
        Instant::now().checked_add(self.save_every)
    }

    /// The options that ask for the same again.
    pub(crate) fn to_words(&self) -> Vec<OsString> {
        let seconds = self.save_every.as_secs_f64().to_string();
        if seconds == USUAL_SECONDS { Vec::new() } else { vec!["--save-every".into(), seconds.into()] }
    }
}

/// A file called `NAME.stopped.EXTENSION`, or with a number if that is taken. Each save replaces the one before.
pub(crate) struct Checkpoint {
    neighbour: PathBuf,
    saved: Option<PathBuf>,
}

impl Checkpoint {
    /// One that is named after `neighbour` and lies beside it or, failing that, in the temporary folder.
    pub(crate) fn beside(neighbour: &Path) -> Self {
        Self { neighbour: neighbour.into(), saved: None }
    }

    pub(crate) fn save_pattern(&mut self, pattern: &Pattern, budget: Budget) -> Result<PathBuf> {
        // Both formats keep everything. A board is smaller as RLE, but what grows on the plane or on a vast grid may be
        // too large for anything but macrocell.
        let is_board = pattern.topology().rect().is_some_and(|grid| grid.width.max(grid.height) <= 1 << 16);
        let format = if is_board { Format::Rle } else { Format::Macrocell };
        self.save(format.name(), |out| {
            Encoder::new(pattern, format, budget).map_err(io::Error::other)?.write(out)
        })
    }

    pub(crate) fn save(
        &mut self,
        extension: &str,
        fill: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PathBuf> {
        let write = |path: PathBuf| Destination::open(&path)?.send(&fill).and(Ok(path));
        let path = self.saved.clone().map_or_else(|| free_name(&self.neighbour, extension), Ok);
        let path = match path.and_then(write) {
            Err(error) if !error.is::<Interrupted>() => {
                let elsewhere = write(free_name(&env::temp_dir().join("life"), extension)?)?;
                self.remove();
                elsewhere
            }
            outcome => outcome?,
        };
        Ok(self.saved.insert(path).clone())
    }

    /// The work is safe elsewhere.
    pub(crate) fn remove(&mut self) {
        if let Some(path) = self.saved.take() {
            // Somebody may have moved it, which does no harm.
            _ = fs::remove_file(path);
        }
    }
}

fn free_name(neighbour: &Path, extension: &str) -> Result<PathBuf> {
    let mut stem = neighbour.file_stem().unwrap_or_default().to_owned();
    if stem.len() > LONGEST_STEM {
        let text = stem.to_string_lossy();
        stem = text[..text.floor_char_boundary(LONGEST_STEM)].into();
    }
    let name = |number: u32| {
        let mut name = stem.clone();
        name.push(if number == 1 {
            format!(".stopped.{extension}")
        } else {
            format!(".stopped-{number}.{extension}")
        });
        neighbour.with_file_name(name)
    };
    (1..=u32::MAX).map(name).find(|path| path.symlink_metadata().is_err()).context("no name is free")
}
