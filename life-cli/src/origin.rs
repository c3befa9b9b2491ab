//! Where a pattern was read from, and what saving it would lose.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, bail};
use life_core::Pattern;
use life_core::formats::{Format, Loaded, Loss};
use same_file::Handle;

/// The default is that of a pattern that no text describes, such as a soup.
#[derive(Default)]
pub(crate) struct Origin {
    /// What to call the input in a message.
    name: String,
    /// The input's path, unless it is standard input, and the open file.
    path: Option<PathBuf>,
    file: Option<Handle>,
    format: Option<Format>,
    /// What reading did not keep.
    unread: Vec<Loss>,
    /// What has been dropped from the pattern since.
    discarded: Vec<Loss>,
    /// What each format cannot hold of the pattern before its first step. What a run adds was not in the file.
    unwritable: Vec<(Format, Vec<Loss>)>,
}

impl Origin {
    pub(crate) fn of_text(
        name: &str,
        path: Option<&Path>,
        file: io::Result<Handle>,
        loaded: &Loaded,
    ) -> Self {
        let (format, unread) = (Some(loaded.format), loaded.losses.clone());
        Self {
            name: name.into(),
            path: path.map(Into::into),
            file: file.ok(),
            format,
            unread,
            ..Self::default()
        }
    }

    /// Takes note of the pattern, once the options have been applied to it.
    pub(crate) fn holding(self, pattern: &Pattern) -> Self {
        // A built-in pattern's name is nobody's data.
        let is_news = |loss: &Loss| self.format.is_some() || *loss != Loss::Name;
        let losses = |format: Format| (format, format.losses(pattern).into_iter().filter(is_news).collect());
        Self { unwritable: Format::WRITABLE.map(losses).into(), ..self }
    }

    /// Takes note that the pattern has given way to one without its name and comments.
    pub(crate) fn discard_text(&mut self) {
        let is_text = |loss: &&Loss| matches!(loss, Loss::Name | Loss::Comments);
        // Life 1.06 holds no text, so its losses list all that there is.
        self.discarded = self.unwritable_as(Format::Life106).iter().filter(is_text).cloned().collect();
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn format(&self) -> Option<Format> {
        self.format
    }

    /// A note on what reading did not keep.
    pub(crate) fn reading_note(&self) -> Option<String> {
        (!self.unread.is_empty())
            .then(|| format!("reading {} left out {}", self.name, listed(&self.unread, "and")))
    }

    /// A note on what a format cannot hold.
    pub(crate) fn writing_note(&self, format: Format) -> Option<String> {
        let losses = self.unwritable_as(format);
        (!losses.is_empty())
            .then(|| format!("the {format} format cannot hold {}; rle and mc can", listed(losses, "or")))
    }

    /// Refuses to replace the file that was read with one that holds less. `format` is none for a picture.
    pub(crate) fn check_replacing(&self, path: &Path, format: Option<Format>) -> Result<()> {
        if !self.is_at(path) {
            return Ok(());
        }
        let lost = match format.filter(|&format| format != Format::Rust) {
            None => "the pattern itself, which cannot be read back from that format".into(),
            Some(format) => {
                listed(&[&self.unread, &self.discarded, self.unwritable_as(format)].concat(), "and")
            }
        };
        if !lost.is_empty() {
            bail!("replacing {}, which was read, would lose {lost}; write to another file", path.display());
        }
        Ok(())
    }

    /// Whether the path leads to the file that was read, or to one that has since been saved in its place.
    fn is_at(&self, path: &Path) -> bool {
        // Opening anything but a plain file might block.
        let open = |path: &Path| {
            fs::metadata(path).ok().filter(fs::Metadata::is_file).and_then(|_| Handle::from_path(path).ok())
        };
        let target = open(path);
        target.is_some() && (target == self.file || target == self.path().and_then(open))
    }

    fn unwritable_as(&self, format: Format) -> &[Loss] {
        self.unwritable.iter().find(|(known, _)| *known == format).map_or(&[], |(_, losses)| losses)
    }
}

/// `a, b and c`.
fn listed(losses: &[Loss], conjunction: &str) -> String {
    match &Vec::from_iter(losses.iter().map(Loss::to_string))[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {conjunction} {last}", first.join(", ")),
        all => all.concat(),
    }
}
