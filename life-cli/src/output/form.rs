//! What `--to` and an extension can name.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use life_core::formats::Format;
use life_core::pictures::PictureFormat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Pattern(Format),
    Picture(PictureFormat),
}

impl Form {
    fn all() -> impl Iterator<Item = Self> {
        Format::WRITABLE.map(Self::Pattern).into_iter().chain(PictureFormat::ALL.map(Self::Picture))
    }

    /// Takes a name or any extension.
    pub(super) fn parser() -> impl TypedValueParser<Value = Self> {
        let value = |form: Self| {
            let extensions = form.format().map_or(&[][..], Format::extensions);
            PossibleValue::new(form.name()).aliases(extensions.iter().filter(|&&other| other != form.name()))
        };
        PossibleValuesParser::new(Self::all().map(value))
            .try_map(|name| Self::of_extension(&name).ok_or("no such format"))
    }

    fn of_extension(extension: &str) -> Option<Self> {
        let named = || Self::all().find(|form| form.name().eq_ignore_ascii_case(extension));
        Format::from_extension(extension).map(Self::Pattern).or_else(named)
    }

    pub(super) fn of_file(path: &Path) -> Option<Self> {
        let inner = if is_gzip(path) { path.file_stem()?.as_ref() } else { path };
        Self::of_extension(inner.extension()?.to_str()?)
    }

    /// The form of the input, or RLE if that is one that is only read.
    pub(super) fn like(input: Option<Format>) -> Self {
        Self::Pattern(input.filter(|format| Format::WRITABLE.contains(format)).unwrap_or(Format::Rle))
    }

    /// The pattern format, unless it is a picture.
    pub(super) fn format(self) -> Option<Format> {
        if let Self::Pattern(format) = self { Some(format) } else { None }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Pattern(format) => format.name(),
            Self::Picture(format) => format.name(),
        }
    }
}

pub(super) fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
