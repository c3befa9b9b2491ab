//! The `life` command: arguments, terminal and pictures around `life-core`.

mod catalogue;
mod commands;
mod facts;
mod interrupt;
mod output;
mod picture;
mod progress;
mod resources;
mod shot;
mod source;
mod tally;
mod terminal;
mod values;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::interrupt::Interrupted;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let Err(error) = interrupt::listen().and_then(|()| command.execute()) else {
        return ExitCode::SUCCESS;
    };
    if error.is::<Interrupted>() {
        return interrupt::exit_code();
    }
    if terminal::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    terminal::report(&error);
    ExitCode::from(if error.is::<commands::WrongCall>() { 2 } else { 1 })
}
