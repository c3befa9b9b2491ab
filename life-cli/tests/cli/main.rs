//! The `life` binary, run as people run it. The tests use a POSIX shell, signals and terminals.

#![cfg(unix)]

mod long_runs;
#[cfg(target_os = "linux")]
mod memory;
mod pictures;
mod saving;
mod shell;
mod terminal;
mod transcripts;
