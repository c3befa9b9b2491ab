//! Why a text is not a rule.

use std::ops::Range;

/// A rule or grid that is malformed, or of a family that cannot be run.
///
/// ```
/// let error = life_core::parse_rule("B39/S23").unwrap_err();
/// assert_eq!(error.to_string(), "`B9` is impossible: a cell has 8 neighbours");
/// assert_eq!(error.span(), 2..3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RuleError {
    span: Range<usize>,
    message: String,
}

impl RuleError {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// The same error, for a text that starts `offset` bytes earlier.
    pub(crate) fn shifted(self, offset: usize) -> Self {
        Self { span: self.span.start + offset..self.span.end + offset, ..self }
    }

    /// The bytes of the offending part; an empty range where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}
