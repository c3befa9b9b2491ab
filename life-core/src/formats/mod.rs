//! Pattern files: bytes to a [`Pattern`](crate::Pattern) and back.
//!
//! A file's format is told from its content, never from its name.
//!
//! ```
//! use life_core::formats::{self, Format, ReadOptions};
//!
//! let loaded = formats::read("x = 3, y = 3\nbo$2bo$3o!".as_bytes(), &ReadOptions::default())?;
//! assert_eq!(loaded.format, Format::Rle);
//!
//! let mut json = Vec::new();
//! formats::write(&loaded.pattern, Format::Json, &mut json)?;
//! assert_eq!(json, b"[[0,1,0],[0,0,1],[1,1,1]]\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// One module to a format.
pub(crate) mod apgcode;
mod drawing;
mod json;
mod life105;
mod life106;
mod macrocell;
mod rle;
mod rust;

// What they share.
mod canvas;
mod detect;
mod draft;
mod error;
mod format;
mod loss;
mod output;
pub(crate) mod read;
mod rows;
mod text;
mod write;

#[cfg(test)]
mod tests;

pub use apgcode::is_apgcode;
pub use error::{ParseError, ParseErrorKind, ReadError, WriteError};
pub use format::Format;
pub use loss::Loss;
pub use read::{Loaded, ReadOptions, embedded, parse, read};
pub use rust::cell_of_mark;
pub use text::printable;
#[cfg(feature = "gzip")]
pub use write::write_gzip;
pub use write::{Encoder, write};
