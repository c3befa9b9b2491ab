//! Writing a file so that it is either whole and new, or as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use crate::interrupt::{self, Deferral};

const BUFFER: usize = 1 << 16;

/// Finds out, without touching the file, whether [`write()`] could replace it.
pub(super) fn check(path: &Path) -> Result<()> {
    let attempt = || if is_stream(path) { Ok(()) } else { open(path)?.discard() };
    attempt().with_context(|| cannot_write(path))
}

/// Replaces the file with what `fill` writes. After an error or Ctrl-C, the old file is still there.
pub(super) fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        if is_stream(path) {
            return buffered(File::options().append(true).open(path)?, fill);
        }
        // Ending on the spot would leave the temporary file behind.
        let _deferral = Deferral::new();
        let mut file = open(path)?;
        let outcome = buffered(Interruptible(&mut file), fill);
        interrupt::check()?;
        outcome?;
        Ok(file.commit()?)
    };
    attempt().with_context(|| cannot_write(path))
}

/// Lets `fill` write to `out` in small pieces.
pub(super) fn buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER, out);
    fill(&mut out)?;
    Ok(out.flush()?)
}

/// A device, a pipe or an open descriptor is written into, never replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    let descriptor = ["/dev/fd", "/dev/stderr", "/proc/self/fd"].iter().any(|name| path.starts_with(name));
    cfg!(unix) && descriptor || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    // A rename would replace a read-only file, and notice a folder only at the very end.
    match File::options().write(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
            Err(io::ErrorKind::IsADirectory.into())
        }
        _ => AtomicWriteFile::open(behind_links(path)),
    }
}

/// The file that a symbolic link leads to, whether or not it exists yet. A loop has failed to open by now.
fn behind_links(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(target) => behind_links(&path.with_file_name("").join(target)),
        Err(_) => path.into(),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A writer that fails once Ctrl-C has been pressed.
struct Interruptible<W>(W);

impl<W: Write> Write for Interruptible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if interrupt::requested() {
            Err(io::Error::other(interrupt::Interrupted))
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
