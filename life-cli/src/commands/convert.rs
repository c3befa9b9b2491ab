//! `life convert`.

use anyhow::Result;
use clap::Args;
use life_core::Int;

use super::examples;
use super::job::Job;

/// Write a pattern in another format, or as a picture
#[derive(Args)]
#[command(after_help = examples![
    "life convert pulsar                  # draw it in the terminal",
    "life convert gun.cells -o gun.rle",
    "life convert huge.rle -o huge.mc.gz",
    "life convert glider --to rust        # a board![...] to paste into a test",
])]
pub(crate) struct Convert {
    #[command(flatten)]
    job: Job,
}

impl Convert {
    pub(super) fn execute(self) -> Result<()> {
        self.job.execute(&Int::ZERO, None, None)
    }
}
