//! The formats, and their names.

use std::fmt;

/// A way to spell a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, as LifeWiki and Golly use it.
    Rle,
    /// A drawing: the plaintext `.cells` format and its free-hand relatives.
    Cells,
    /// A matrix of 0s and 1s, which is a board with dead edges.
    Json,
    /// Life 1.05: drawings, each at a position. Read only.
    Life105,
    /// Life 1.06: the coordinates of each live cell.
    Life106,
    /// Golly's quadtree, which holds a pattern of any size.
    Macrocell,
    /// Catagolue's name for an object, such as `xq4_153`. Read only.
    Apgcode,
    /// A `board![…]` literal. Written only.
    Rust,
}

impl Format {
    /// The formats that can be written.
    pub const WRITABLE: [Self; 6] =
        [Self::Rle, Self::Cells, Self::Json, Self::Life106, Self::Macrocell, Self::Rust];

    /// The format to write to a file whose name ends in `extension`, given without its dot and in any case.
    ///
    /// ```
    /// use life_core::formats::Format;
    ///
    /// assert_eq!(Format::from_extension("MC"), Some(Format::Macrocell));
    /// ```
    pub fn from_extension(extension: &str) -> Option<Self> {
        let has_it =
            |format: &Self| format.extensions().iter().any(|known| known.eq_ignore_ascii_case(extension));
        Self::WRITABLE.into_iter().find(has_it)
    }

    /// The extensions of files that are written in it, the usual one first.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rle => &["rle"],
            Self::Cells => &["cells"],
            Self::Json => &["json"],
            Self::Life106 => &["lif", "life", "life106"],
            Self::Macrocell => &["mc", "macrocell"],
            Self::Rust => &["rs", "rust"],
            Self::Life105 | Self::Apgcode => &[],
        }
    }

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Json => "json",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
            Self::Apgcode => "apgcode",
            Self::Rust => "rust",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
