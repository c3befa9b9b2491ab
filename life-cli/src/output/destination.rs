//! Where bytes go: standard output, a stream that a path leads to, or a file that is replaced.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::replace;
use crate::errors::Interrupted;
use crate::interrupt::{self, Deferral};

const BUFFER: usize = 1 << 16;

/// Linux follows no more links than this.
const MOST_LINKS: usize = 40;

pub(super) enum Destination {
    Stdout,
    /// A device, a pipe or an open descriptor is appended to, never replaced.
    Stream(PathBuf, File),
    /// The path as it was given, and that of the file behind its links.
    File(PathBuf, PathBuf),
}

impl Destination {
    /// Finds out for real whether `path` can be written, and leaves what is there as it is.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let attempt = || -> io::Result<Self> {
            let links = std::iter::successors(Some(path.to_owned()), |link| {
                Some(link.with_file_name("").join(fs::read_link(link).ok()?))
            });
            let links = Vec::from_iter(links.take(MOST_LINKS));
            let is_device = fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir());
            if is_device || links.iter().any(|link| is_descriptor(link)) {
                return Ok(Self::Stream(path.into(), File::options().append(true).open(path)?));
            }
            let file = links.into_iter().next_back().unwrap_or_default();
            replace::rehearse(&file).map(|()| Self::File(path.into(), file))
        };
        attempt().with_context(|| cannot_write(path))
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Self::Stream(path, _) | Self::File(path, _) = self { Some(path) } else { None }
    }

    /// The path, if it is that of a file that will be replaced.
    pub(super) fn file(&self) -> Option<&Path> {
        if let Self::File(path, _) = self { Some(path) } else { None }
    }

    /// Whether a write may wait for a reader without end, and so cannot be trusted to notice a deferred signal.
    pub(super) fn may_block(&self) -> bool {
        let is_plain = |file: &File| file.metadata().is_ok_and(|file| file.is_file());
        match self {
            Self::Stdout => !same_file::Handle::stdout().is_ok_and(|stdout| is_plain(stdout.as_file())),
            Self::Stream(_, stream) => !is_plain(stream),
            Self::File(..) => false,
        }
    }

    /// Sends what `fill` writes. After an error or a signal, a file is as it was.
    pub(super) fn send(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let sent = match self {
            Self::Stdout => buffered(io::stdout().lock(), fill),
            Self::Stream(_, stream) => buffered(stream, fill),
            Self::File(_, file) => {
                // Ending on the spot might leave a temporary file behind.
                let _deferral = Deferral::new();
                replace::replace(file, |out| buffered(out, fill))
            }
        };
        match (sent, self.path()) {
            (Ok(()), _) => Ok(()),
            (Err(_), _) if interrupt::check().is_err() => Err(Interrupted.into()),
            (Err(error), Some(path)) => Err(error).context(cannot_write(path)),
            (Err(error), None) => Err(error.into()),
        }
    }
}

/// Whether the path is an entry in a process's list of open files, such as `/dev/fd/3`.
fn is_descriptor(path: &Path) -> bool {
    let folder = fs::canonicalize(replace::folder_of(path));
    folder.is_ok_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Lets `fill` write to `out` in small pieces, until a signal comes.
fn buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = Interruptible(BufWriter::with_capacity(BUFFER, out));
    fill(&mut out)?;
    out.flush()
}

struct Interruptible<W>(W);

impl<W: Write> Write for Interruptible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if interrupt::requested() { Err(io::Error::other(Interrupted)) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
