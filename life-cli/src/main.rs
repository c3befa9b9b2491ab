//! The `life` command: arguments, terminal and signals around `life-core`.
//!
//! Each subcommand is a file of [`commands`]. They use the other modules, and none of those uses them.

mod commands;
mod errors;
mod facts;
mod interrupt;
mod limits;
mod origin;
mod output;
mod progress;
mod resources;
mod source;
mod tally;
mod terminal;
mod values;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::errors::{Interrupted, WrongCall, is_closed_pipe};

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let code = match interrupt::listen().and_then(|()| command.execute()) {
        Err(error) if !error.is::<Interrupted>() && !is_closed_pipe(&error) => {
            terminal::report(&error);
            if error.is::<WrongCall>() { 2 } else { 1 }
        }
        _ => 0,
    };
    interrupt::die_if_signalled();
    ExitCode::from(code)
}
