//! `life info`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use life_core::{Int, Universe};

use super::examples;
use crate::facts::{Facts, write_fact};
use crate::progress::Progress;
use crate::resources::Resources;
use crate::source::Source;
use crate::{interrupt, terminal, values};

/// Report a pattern's rule, generation, population and bounds
#[derive(Args)]
#[command(after_help = examples![
    "life info gun.rle",
    "life info acorn -g 1e12 --json",
    "life info --soup 4096x4096 --edges wrap -g 1000   # time the dense engine",
])]
pub(crate) struct Info {
    /// Advance this far first, such as 1000, 1e12 or 2^200
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = values::count)]
    generations: Int,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl Info {
    pub(super) fn execute(self) -> Result<()> {
        let settings = self.resources.settings();
        let pattern = self.source.load(settings.budget())?;

        let start = Instant::now();
        let mut universe = Universe::new(pattern, settings);
        let mut progress = Progress::new(&self.generations);
        let outcome = universe.advance_with(&self.generations, |done| progress.reached(done));
        let seconds = start.elapsed().as_secs_f64();
        drop(progress);
        interrupt::check()
            .inspect_err(|_| terminal::note(&format!("stopped at generation {}", universe.generation())))?;
        outcome?;

        let (facts, engine) = (Facts::from(&universe), universe.engine().name());
        let mut out = anstream::stdout().lock();
        if self.json {
            let mut report = facts.to_json();
            report["engine"] = engine.into();
            report["step_seconds"] = seconds.into();
            return Ok(writeln!(out, "{report}")?);
        }
        universe.name().iter().try_for_each(|name| write_fact(&mut out, "name", name))?;
        universe.comments().iter().try_for_each(|comment| write_fact(&mut out, "comment", comment))?;
        facts.write(&mut out)?;
        if self.generations > 0 {
            write_fact(&mut out, "engine", &format!("{engine}, {seconds:.3} s"))?;
        }
        Ok(())
    }
}
