//! A place in a rule's text.

use super::RuleError;

/// Reads ASCII marks from left to right, in either case.
pub(crate) struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The bytes read so far.
    pub(crate) fn offset(&self) -> usize {
        self.at
    }

    /// Passes over spaces, and returns where the next mark starts.
    pub(crate) fn skip_spaces(&mut self) -> usize {
        self.take_while(char::is_whitespace);
        self.at
    }

    /// Reads the next mark, after any spaces, if it is one of the capitals or signs in `marks`.
    pub(crate) fn take(&mut self, marks: &str) -> Option<char> {
        let rest = self.text[self.at..].trim_start();
        let mark = rest.chars().next()?.to_ascii_uppercase();
        marks.contains(mark).then(|| {
            self.at = self.text.len() - rest.len() + 1;
            mark
        })
    }

    /// Reads an unbroken run of the characters that are `wanted`.
    pub(crate) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let run = &rest[..rest.find(|mark| !wanted(mark)).unwrap_or(rest.len())];
        self.at += run.len();
        run
    }

    /// An error in what was read from `start` on.
    pub(crate) fn error_since(&self, start: usize, message: impl Into<String>) -> RuleError {
        RuleError::new(start..self.at, message)
    }

    /// An error in the next mark, which is not what was `expected`.
    pub(crate) fn unexpected(&mut self, expected: &str) -> RuleError {
        let start = self.skip_spaces();
        match self.text[start..].chars().next() {
            Some(mark) => RuleError::new(
                start..start + mark.len_utf8(),
                format!("unexpected `{}`; expected {expected}", mark.escape_debug()),
            ),
            None => self.error_since(start, format!("expected {expected}")),
        }
    }

    /// Refuses any text that is left.
    pub(crate) fn finish(&mut self, expected: &str) -> Result<(), RuleError> {
        if self.skip_spaces() == self.text.len() { Ok(()) } else { Err(self.unexpected(expected)) }
    }
}
