//! Boards, patterns and rules given as a string, or in the file that a string names.
//!
//! Stable Rust cannot point inside a literal, so each message quotes the offending line itself.

use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use life_core::formats::{self, Format, Loaded, Loss, ParseError, ParseErrorKind, ReadError, ReadOptions};
use life_core::{Board, Rule, RuleError, catalogue};
use proc_macro2::Span;
use syn::{Error, LitStr, Result};

pub(crate) fn board(literal: &LitStr) -> Result<Board> {
    let text = literal.value();
    text.parse().map_err(|error: ParseError| {
        let advice =
            if matches!(error.kind(), ParseErrorKind::NotABoard(_)) { "; use `pattern!`" } else { "" };
        in_string(literal, &error, advice)
    })
}

pub(crate) fn rule(literal: &LitStr) -> Result<Rule> {
    let text = literal.value();
    text.parse().map_err(|error: RuleError| {
        let line = text.replace(|mark: char| mark.is_ascii_control(), " ");
        Error::new(literal.span(), format!("{error}{}", underlined(&line, error.span())))
    })
}

/// What the string in `pattern!` turns out to be.
pub(crate) enum PatternSource {
    /// A pattern in one of the formats.
    Text(String),
    /// The name of an entry of the catalogue.
    Name(&'static str),
}

impl Default for PatternSource {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

/// A text that reads as a pattern is one, so that a new name in the catalogue never changes a program's meaning.
pub(crate) fn pattern(literal: &LitStr) -> Result<PatternSource> {
    let text = literal.value();
    let error = match formats::parse(&text, &ReadOptions::default()) {
        Ok(loaded) => return check_whole(&loaded, literal).map(|()| PatternSource::Text(text)),
        Err(error) => error,
    };
    if let Some(entry) = catalogue::find(&text) {
        return Ok(PatternSource::Name(entry.name()));
    }
    let extension = Path::new(&text).extension().and_then(|extension| extension.to_str());
    if extension.and_then(Format::from_extension).is_some() {
        return Err(Error::new(literal.span(), "this is a file's name; read it with `include_pattern!`"));
    }
    let could_be_name = text.chars().all(|letter| letter.is_alphanumeric() || "-_ '".contains(letter));
    let advice = match catalogue::suggest(&text) {
        Some(entry) if could_be_name => format!("did you mean `{}`?", entry.name()),
        None if could_be_name && matches!(error.kind(), ParseErrorKind::UnknownFormat) => {
            "`life patterns` and `life_core::catalogue::all()` list the names".into()
        }
        _ => return Err(in_string(literal, &error, "")),
    };
    Err(Error::new(literal.span(), format!("no pattern is called `{text}`; {advice}")))
}

/// Checks the pattern file that `literal` names, and returns the path to give `include_bytes!`.
pub(crate) fn check_file(literal: &LitStr) -> Result<String> {
    let name = literal.value();
    // rust-analyzer does not say where the call is, and must not show a false error.
    let Some(source) = source_file(literal.span()) else { return Ok(name) };
    let path = source.parent().unwrap_or(Path::new("")).join(&name);
    let refuse = |message: String| Error::new(literal.span(), message);
    let shown = formats::printable(&name);

    let bytes = fs::read(&path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            refuse(format!("cannot find `{shown}`; the path is relative to this source file"))
        }
        _ => refuse(format!("cannot read `{shown}`: {error}")),
    })?;
    // This copy of life-core may unpack gzip where the one in the caller's program does not.
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(refuse("a gzipped file cannot be included; unpack it".into()));
    }
    let loaded = formats::read(bytes.as_slice(), &ReadOptions::default()).map_err(|error| match error {
        ReadError::Parse(error) => {
            refuse(format!("`{shown}`, {error}{}", underlined(error.excerpt(), error.caret())))
        }
        other => refuse(other.to_string()),
    })?;
    check_whole(&loaded, literal)?;

    let full = path::absolute(path).ok().and_then(|path| path.into_os_string().into_string().ok());
    Ok(full.unwrap_or(name))
}

/// The file in which the token at `span` was typed. A doctest has no local file, but is named after one.
fn source_file(span: Span) -> Option<PathBuf> {
    let span = span.unwrap();
    span.local_file().or_else(|| Some(PathBuf::from(span.file())).filter(|path| path.is_file()))
}

/// A macro cannot warn, so cells that a reader would drop with a warning are an error.
fn check_whole(loaded: &Loaded, literal: &LitStr) -> Result<()> {
    let Some(Loss::CellsOffGrid(count)) =
        loaded.losses.iter().find(|loss| matches!(loss, Loss::CellsOffGrid(_)))
    else {
        return Ok(());
    };
    let grid = loaded.pattern.topology();
    let message = format!("the grid `{grid}` leaves out {count} of the live cells; make it larger");
    Err(Error::new(literal.span(), message))
}

/// Rows count from the first that the string shows, which is below a line break after its opening quote.
fn in_string(literal: &LitStr, error: &ParseError, advice: &str) -> Error {
    let opens_with_break = literal.value().split_once('\n').is_some_and(|(top, _)| top.trim().is_empty());
    let row = (error.line() - usize::from(opens_with_break)).max(1);
    let quote = underlined(error.excerpt(), error.caret());
    Error::new(
        literal.span(),
        format!("row {row}, column {}: {}{advice}{quote}", error.column(), error.message()),
    )
}

/// Two more lines for a message: `line`, and carets under its bytes `guilty`.
fn underlined(line: &str, guilty: Range<usize>) -> String {
    if line.trim().is_empty() {
        return String::new();
    }
    let (before, width) = (line[..guilty.start].chars().count(), line[guilty].chars().count());
    format!("\n{line}\n{}{}", " ".repeat(before), "^".repeat(width.max(1)))
}
