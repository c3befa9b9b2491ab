//! `life census`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueHint};
use life_core::analysis::{self, Batch, Census};
use life_core::{Error, Rule};
use serde_json::json;

use super::{WrongCall, examples};
use crate::progress::Progress;
use crate::resources::Resources;
use crate::source::Source;
use crate::values::{self, grouped};
use crate::{interrupt, tally};

/// What only describes a single pattern.
const ONE_PATTERN: [&str; 7] = ["pattern", "soup", "density", "edges", "size", "limit", "engine"];

/// Count the objects that a pattern, or many random soups, settle into
#[derive(Args)]
#[command(mut_arg("pattern", |pattern| pattern.required_unless_present_any(["soups", "first", "merge"])))]
#[command(after_help = examples![
    "life census acorn",
    "life census --soups 10,000",
    "life census --soups 1e6 --first 1e6 --json > second.json   # one machine's share",
    "life census --merge first.json second.json",
])]
pub(crate) struct TakeCensus {
    /// Run this many random 16x16 soups
    #[arg(long, value_name = "N", value_parser = values::small_count, conflicts_with_all = ONE_PATTERN)]
    soups: Option<u64>,

    /// The number of the first soup
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::small_count)]
    #[arg(requires = "soups", conflicts_with_all = ONE_PATTERN)]
    first: u64,

    /// Add up censuses that were saved with --json
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ONE_PATTERN, conflicts_with_all = ["soups", "first", "seed", "rule"])]
    merge: Vec<PathBuf>,

    /// Give up on a pattern after this many generations
    #[arg(long, value_name = "N", default_value = "200,000", value_parser = values::small_count)]
    limit: u64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl TakeCensus {
    pub(super) fn execute(self) -> Result<()> {
        match self.soups {
            Some(soups) => self.search(soups),
            None if self.merge.is_empty() => self.of_one_pattern(),
            None => self.print(&self.merged()?),
        }
    }

    fn of_one_pattern(&self) -> Result<()> {
        let settings = self.resources.settings();
        let pattern = self.source.load(settings.memory)?.pattern;
        let mut progress = Progress::new(&self.limit.into());
        let objects = analysis::objects_left_with(&pattern, self.limit, settings, |done| {
            progress.reached(&done.into())
        });
        drop(progress);
        interrupt::check()?;
        let objects = match objects {
            Err(error @ Error::NeedsPlane) => bail!("{error}; `--edges none` takes its cells there"),
            objects => objects?.ok_or_else(|| {
                anyhow!(
                    "after {} generations (see --limit) the pattern is still changing, or has an object too large to follow",
                    grouped(&self.limit.into())
                )
            })?,
        };
        let mut out = anstream::stdout().lock();
        if self.json {
            writeln!(
                out,
                "{}",
                json!({ "soups": 1, "objects": objects, "rule": pattern.rule().to_string() })
            )?;
        } else {
            tally::write_table(
                &mut out,
                pattern.rule(),
                objects.iter().map(|(code, &count)| (code.as_str(), count, None)),
            )?;
        }
        Ok(())
    }

    fn search(&self, soups: u64) -> Result<()> {
        let rule = match self.source.rule() {
            Some((_, Some(grid))) if !grid.is_plane() => {
                bail!(WrongCall("soups run on the infinite plane".into()))
            }
            rule => rule.map_or(Rule::LIFE, |(rule, _)| rule),
        };
        let end =
            self.first.checked_add(soups).ok_or_else(|| WrongCall("soups are numbered below 2^64".into()))?;
        let batch = Batch { seed: self.source.soup_recipe().seed, soups: self.first..end };
        let mut progress = Progress::counting("soup", &soups.into());
        let census = analysis::search_soups_with(rule, batch, self.resources.settings().threads, |done| {
            progress.reached(&done.into())
        });
        drop(progress);
        self.print(&census)?;
        Ok(interrupt::check()?)
    }

    fn merged(&self) -> Result<Census> {
        let mut total: Option<Census> = None;
        for path in &self.merge {
            let census = tally::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            let total = total.get_or_insert_with(|| Census { rule: census.rule, ..Census::default() });
            total.merge(census).with_context(|| format!("cannot add {}", path.display()))?;
        }
        Ok(total.unwrap_or_default())
    }

    fn print(&self, census: &Census) -> Result<()> {
        let mut out = anstream::stdout().lock();
        if self.json {
            writeln!(out, "{}", tally::to_json(census))?;
        } else {
            tally::write_census(&mut out, census)?;
        }
        Ok(())
    }
}
