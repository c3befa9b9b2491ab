//! Talking to people. Text goes through `anstream`, which drops colour in a pipe and under `NO_COLOR`.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use life_core::Board;
use life_core::formats::printable;
use ratatui::text::Span;

use crate::errors::BadText;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const LIVE: Style = AnsiColor::Green.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// The width to lay standard output out for. In a pipe it is fixed, so that the text is too.
pub(crate) fn columns() -> usize {
    let size = io::stdout().is_terminal().then(ratatui::crossterm::terminal::size);
    size.and_then(Result::ok).map(|(columns, _)| columns.into()).filter(|&columns| columns > 0).unwrap_or(80)
}

/// The character that shows the cell (`x`, `y`) above the one below it.
pub(crate) fn half_block(board: &Board, x: usize, y: usize) -> char {
    [' ', '▀', '▄', '█'][usize::from(board.get(x, y)) + 2 * usize::from(board.get(x, y + 1))]
}

/// A path as a command's argument, where it must not look like an option.
pub(crate) fn operand(path: &Path) -> OsString {
    if path.to_string_lossy().starts_with('-') { Path::new(".").join(path).into() } else { path.into() }
}

pub(crate) fn note(text: &str) {
    say(&format!("{NOTE}note:{NOTE:#} {}", printable(text)));
}

/// Prints a `life` command with these arguments, so that it can be pasted into a shell.
pub(crate) fn suggest_command(arguments: &[OsString]) {
    let words = Vec::from_iter(arguments.iter().map(|word| quoted(word)));
    say(&format!("  {BOLD}life {}{BOLD:#}", words.join(" ")));
}

/// A word as a shell reads it back. One that cannot be printed is spelt with escapes.
fn quoted(word: &OsStr) -> String {
    match word.to_str().filter(|&text| printable(text) == text).map(shlex::try_quote) {
        Some(Ok(text)) => text.into(),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

pub(crate) fn report(error: &anyhow::Error) {
    let Some(BadText { file, error }) = error.downcast_ref() else {
        return say(&format!("{ERROR}error:{ERROR:#} {}", printable(&format!("{error:#}"))));
    };
    let (line, column, excerpt) = (error.line().to_string(), error.column(), error.excerpt());
    let width = |text: &str| Span::raw(text).width();
    let indent = " ".repeat(width(&excerpt[..error.caret().start]));
    let caret = "^".repeat(width(&excerpt[error.caret()]).max(1));
    let margin = " ".repeat(line.len());
    say(&format!("{ERROR}error:{ERROR:#} {BOLD}{}{BOLD:#}", error.message()));
    say(&format!("{margin}{NOTE}-->{NOTE:#} {}:{line}:{column}", printable(file)));
    if !excerpt.is_empty() {
        say(&format!("{NOTE}{line} |{NOTE:#} {excerpt}"));
        say(&format!("{NOTE}{margin} |{NOTE:#} {indent}{ERROR}{caret}{ERROR:#}"));
    }
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
fn say(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
