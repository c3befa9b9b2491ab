//! The formats, and what each can hold.

use std::fmt;

use crate::{Pattern, Rule, Topology};

/// A way to spell a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// What would make a pattern run differently once it was written in some format and read back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// The format cannot hold the pattern's rule.
    pub rule: bool,
    /// The format cannot hold the pattern's bounded grid.
    pub grid: bool,
}

impl Format {
    /// The format to write to a file whose name ends in `extension`, given without its dot and in any case.
    ///
    /// ```
    /// use life_core::formats::Format;
    ///
    /// assert_eq!(Format::from_extension("MC"), Some(Format::Macrocell));
    /// ```
    pub fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "rle" => Self::Rle,
            "cells" => Self::Cells,
            "json" => Self::Json,
            "lif" | "life" | "life106" => Self::Life106,
            "mc" => Self::Macrocell,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// What this format cannot say about how `pattern` runs.
    ///
    /// ```
    /// use life_core::formats::{Format, Losses};
    ///
    /// let pattern = "x = 3, y = 1, rule = B36/S23\n3o!".parse()?;
    /// assert_eq!(Format::Json.losses(&pattern), Losses { rule: true, grid: false });
    /// assert_eq!(Format::Rle.losses(&pattern), Losses::default());
    /// # Ok::<(), life_core::formats::ParseError>(())
    /// ```
    pub fn losses(self, pattern: &Pattern) -> Losses {
        let (rule, grid) = (pattern.rule != Rule::LIFE, pattern.topology);
        let walled = grid.width.zip(grid.height).is_some_and(|(w, h)| grid == Topology::walled(w, h));
        match self {
            Self::Rle | Self::Cells | Self::Macrocell => Losses::default(),
            Self::Json | Self::Rust => Losses { rule, grid: !grid.is_plane() && !walled },
            Self::Life105 | Self::Life106 | Self::Apgcode => Losses { rule, grid: !grid.is_plane() },
        }
    }
}

/// The short name, as the command line spells it.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Json => "json",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
            Self::Apgcode => "apgcode",
            Self::Rust => "rust",
        })
    }
}
