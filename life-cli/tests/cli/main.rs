//! The `life` binary, run as people run it. The tests use a POSIX shell, signals and terminals.

#![cfg(unix)]

mod long_runs;
mod pictures;
mod shell;
mod terminal;
mod transcripts;
