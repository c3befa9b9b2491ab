//! The subcommands, a file each. A new one is a module, a variant and a line in [`Command::execute`].

mod census;
mod completions;
mod convert;
mod explain;
mod identify;
mod info;
mod job;
mod patterns;
mod play;
mod run;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// The end of a help page, from lines of a command and what it does.
macro_rules! examples {
    ($($line:literal),* $(,)?) => {
        concat!("\x1b[1m\x1b[4mExamples:\x1b[0m", $("\n  ", $line),*)
    };
}
use examples;

/// Conway's Game of Life: run it, watch it, picture it
#[derive(Parser)]
#[command(name = "life", bin_name = "life", version, after_help = examples![
    "life play                             # watch a glider gun",
    "life explain glider                   # see how one step works",
    "life run acorn -g 5206 -o acorn.png   # picture a later generation",
    "life info acorn -g 1e12               # look a trillion generations ahead",
])]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Run(run::Run),
    Convert(convert::Convert),
    Info(info::Info),
    Explain(explain::Explain),
    Play(play::Play),
    Identify(identify::Identify),
    Census(census::TakeCensus),
    Patterns(patterns::Patterns),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn execute(self) -> Result<()> {
        match self {
            Self::Run(command) => command.execute(),
            Self::Convert(command) => command.execute(),
            Self::Info(command) => command.execute(),
            Self::Explain(command) => command.execute(),
            Self::Play(command) => command.execute(),
            Self::Identify(command) => command.execute(),
            Self::Census(command) => command.execute(),
            Self::Patterns(command) => command.execute(),
            Self::Completions(command) => command.execute(),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_subcommand_has_examples_and_they_all_parse() {
        let cli = Cli::command();
        for command in cli.get_subcommands().chain([&cli]) {
            let help = command.get_after_help().expect("every command has examples").to_string();
            for example in help.lines().skip(1) {
                let call = &example[example.find("life ").expect(example)..];
                let words = shlex::split(call.split(" > ").next().unwrap()).expect(example);
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
