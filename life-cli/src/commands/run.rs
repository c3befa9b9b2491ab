//! `life run`.

use anyhow::Result;
use clap::Args;
use life_core::Int;

use super::examples;
use super::job::Job;
use crate::output::checkpoint::Autosave;
use crate::values;

/// Advance a pattern and write the result
#[derive(Args)]
#[command(after_help = examples![
    "echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life run -",
    "life run r-pentomino -g 1103 -o ash.rle",
    "life run gosper-gun -g 120 -o gun.gif",
    "life run --soup 200x100 --edges wrap -g 500 -o soup.png",
])]
pub(crate) struct Run {
    /// How far to advance, such as 1000, 1e12 or 2^200
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = values::count)]
    generations: Int,

    /// Generations between the frames of a GIF [default: enough for at most 500 steps]
    #[arg(long, value_name = "N", value_parser = values::positive_count, help_heading = "Output")]
    every: Option<Int>,

    #[command(flatten)]
    job: Job,

    #[command(flatten)]
    autosave: Autosave,
}

impl Run {
    pub(super) fn execute(self) -> Result<()> {
        self.job.execute(&self.generations, self.every.as_ref(), Some(&self.autosave))
    }
}
