//! `life completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, examples};

/// Print a script that completes `life` commands in a shell
#[derive(Args)]
#[command(after_help = examples![
    "life completions bash > ~/.local/share/bash-completion/completions/life",
    "life completions fish > ~/.config/fish/completions/life.fish",
])]
pub(crate) struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(self) -> Result<()> {
        // `generate` panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "life", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
