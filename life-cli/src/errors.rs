//! The errors that `main` treats specially.

use std::io;

use life_core::formats::ParseError;

/// Options that make no sense together, in a way that `clap` cannot see. Like its own errors, it exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct WrongCall(pub(crate) String);

/// A mistake in a file, which is shown in its line.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {error}")]
pub(crate) struct BadText {
    pub(crate) file: String,
    pub(crate) error: ParseError,
}

/// The error with which work ends after a signal.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// A reader such as `head` has seen enough, which is no failure.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
