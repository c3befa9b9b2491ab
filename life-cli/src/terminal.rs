//! Talking to people. Text goes through `anstream`, which drops colour in a pipe and under `NO_COLOR`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use life_core::Board;
use ratatui::text::Span;

use crate::source::BadText;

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

/// Text from a file or a file's name, with nothing in it that a terminal would obey.
pub(crate) fn harmless(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(|c: char| c.is_control() || reorders(c), "\u{fffd}")
}

/// A path as a command's argument, where it must not look like an option.
pub(crate) fn operand(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into() }
}

/// A reader such as `head` has seen enough, which is no failure.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub(crate) fn note(text: &str) {
    say(&format!("{NOTE}note:{NOTE:#} {}", harmless(text)));
}

/// Prints a command that can be pasted into a shell.
pub(crate) fn suggest_command(words: &[String]) {
    // Only a NUL cannot be quoted, and no argument holds one.
    let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    say(&format!("  {BOLD}{}{BOLD:#}", harmless(&command)));
}

pub(crate) fn report(error: &anyhow::Error) {
    let Some(BadText { file, error }) = error.downcast_ref() else {
        return say(&format!("{ERROR}error:{ERROR:#} {}", harmless(&format!("{error:#}"))));
    };
    let (line, column, excerpt) = (error.line().to_string(), error.column(), error.excerpt());
    let width = |text: &str| Span::raw(text).width();
    let indent = " ".repeat(width(&excerpt[..error.caret().start]));
    let caret = "^".repeat(width(&excerpt[error.caret()]).max(1));
    let margin = " ".repeat(line.len());
    say(&format!("{ERROR}error:{ERROR:#} {BOLD}{}{BOLD:#}", error.message()));
    say(&format!("{margin}{NOTE}-->{NOTE:#} {}:{line}:{column}", harmless(file)));
    if !excerpt.is_empty() {
        say(&format!("{NOTE}{line} |{NOTE:#} {excerpt}"));
        say(&format!("{NOTE}{margin} |{NOTE:#} {indent}{ERROR}{caret}{ERROR:#}"));
    }
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
fn say(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
