//! Replacing a file so that it is either whole and new, or as it was.
//!
//! The new one is written beside it and then renamed. Where Linux allows, it has no name until it is complete, so that
//! even `kill -9` leaves nothing behind.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

/// Goes through all that [`replace`] does, short of changing what is at `path`, which is not a link.
pub(super) fn rehearse(path: &Path) -> io::Result<()> {
    if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    // A rename would replace a read-only file, and notice a folder or a bad name only at the very end.
    match File::options().write(true).open(path) {
        Ok(_) => check_removable(path)?,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            File::create_new(path).and_then(|_| fs::remove_file(path))?
        }
        Err(error) => return Err(error),
    }
    let mut new = NewFile::beside(path)?;
    new.file.write_all(b"\n")?;
    new.named(path).map(drop)
}

/// Replaces the file at `path`, which is not a link, with what `fill` writes.
pub(super) fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let new = NewFile::beside(path)?;
    fill(&new.file)?;
    new.file.sync_all()?;
    Ok(new.named(path)?.persist(path)?)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// A file that may be written may still not be replaceable: it is another's in a sticky folder, or is a mount point.
fn check_removable(path: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
        // Linux checks the permission to remove it before it notices that it is no folder.
        if let Err(error) = fs::remove_dir(path)
            && error.kind() != ErrorKind::NotADirectory
        {
            return Err(error);
        }
        let status = statx(CWD, path, AtFlags::empty(), StatxFlags::empty());
        if status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)) {
            return Err(io::Error::other("it is a mount point, which cannot be replaced"));
        }
    }
    let _ = path;
    Ok(())
}

/// A file in the making. Dropping it removes it.
struct NewFile {
    file: File,
    name: Option<TempPath>,
}

impl NewFile {
    fn beside(path: &Path) -> io::Result<Self> {
        let (old, mut options) = (fs::metadata(path).ok(), File::options());
        options.write(true);
        // Nobody else may open it before it has the old file's permissions.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if old.is_some() { 0o600 } else { 0o666 });
        let new = match unnamed_in(folder_of(path), options.clone()) {
            Some(file) => Self { file, name: None },
            None => {
                let (file, name) = temporary()
                    .make_in(folder_of(path), |name| options.create_new(true).open(name))?
                    .into_parts();
                Self { file, name: Some(name) }
            }
        };
        old.map_or(Ok(()), |old| copy_access(&old, &new.file)).and(Ok(new))
    }

    /// Gives it a temporary name beside `path`, if it has none.
    fn named(self, path: &Path) -> io::Result<TempPath> {
        #[cfg(target_os = "linux")]
        if self.name.is_none() {
            use rustix::fs::{AtFlags, CWD, linkat};
            let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&self.file));
            let link = |name: &Path| Ok(linkat(CWD, &descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            return Ok(temporary().make_in(folder_of(path), link)?.into_temp_path());
        }
        let _ = path;
        self.name.ok_or_else(|| ErrorKind::Unsupported.into())
    }
}

/// The name does not hold that of the file itself, which may already be as long as a name can be.
fn temporary() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".life-");
    builder
}

#[cfg(target_os = "linux")]
fn unnamed_in(folder: &Path, mut options: fs::OpenOptions) -> Option<File> {
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_TMPFILE);
    // Without `/proc`, it could never be given a name.
    options.open(folder).ok().filter(|_| Path::new("/proc/self/fd").exists())
}

#[cfg(not(target_os = "linux"))]
fn unnamed_in(_: &Path, _: fs::OpenOptions) -> Option<File> {
    None
}

/// Gives a new file an old one's owner, group and permissions, as far as we may.
fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut permissions = old.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        if fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())))
            .is_err()
        {
            // It has our group instead, whose members must gain nothing that others lack.
            permissions.set_mode(old.mode() & (!0o070 | (old.mode() & 0o007) << 3));
        }
    }
    match new.set_permissions(permissions) {
        // Some file systems have no permissions to set.
        Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::Unsupported) => Ok(()),
        outcome => outcome,
    }
}
