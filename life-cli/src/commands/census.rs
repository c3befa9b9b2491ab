//! `life census`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueHint};
use life_core::analysis::{self, Batch, Census};
use life_core::{Error, Rule};
use serde_json::json;

use super::examples;
use crate::errors::{Interrupted, WrongCall, is_closed_pipe};
use crate::interrupt::Deferral;
use crate::output::checkpoint::{Autosave, Checkpoint};
use crate::progress::Progress;
use crate::resources::Resources;
use crate::source::Source;
use crate::values::{self, grouped};
use crate::{interrupt, tally, terminal};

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

    #[command(flatten)]
    autosave: Autosave,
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
        let pattern = self.source.load(settings.budget())?;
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
        let rest = &mut Batch { seed: self.source.soup_recipe().seed, soups: self.first..end };
        let (mut census, mut checkpoint) =
            (Census { rule, ..Census::default() }, Checkpoint::beside("census".as_ref()));

        let _deferral = Deferral::new();
        let searched = self.search_into(&mut census, rest, &mut checkpoint);
        let printed = if searched.is_ok() || census.soups() > 0 { self.print(&census) } else { Ok(()) };
        // A table cannot be added to, and a terminal may be gone.
        let is_safe = printed.is_ok() && (searched.is_ok() || self.json && !io::stdout().is_terminal());
        if is_safe || census.soups() == 0 || searched.is_ok() && printed.as_ref().is_err_and(is_closed_pipe) {
            checkpoint.remove();
        } else {
            self.save(&census, rest, &mut checkpoint)?;
        }
        searched.and(printed)
    }

    /// Moves soups from `rest` into `census`, with a pause whenever a save is due.
    fn search_into(&self, census: &mut Census, rest: &mut Batch, checkpoint: &mut Checkpoint) -> Result<()> {
        let (settings, mut progress) = (
            self.resources.settings(),
            Progress::counting("soup", &(rest.soups.end - rest.soups.start).into()),
        );
        loop {
            let (due, before) = (self.autosave.next(), census.soups());
            let leg = analysis::search_soups_with(census.rule, rest.clone(), settings, |done| {
                progress.reached(&(before + done).into())?;
                let is_due = done > 0 && due.is_some_and(|due| Instant::now() >= due);
                if is_due { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            rest.soups.start += leg.soups();
            census.merge(leg)?;
            interrupt::check()?;
            if rest.soups.is_empty() {
                return Ok(());
            }
            progress.hide();
            self.save(census, rest, checkpoint)?;
        }
    }

    /// Saves the census so far, and prints the command that searches the `rest`. A failure is only worth a note.
    fn save(&self, census: &Census, rest: &Batch, checkpoint: &mut Checkpoint) -> Result<(), Interrupted> {
        match checkpoint.save("json", |out| writeln!(out, "{}", census.to_json())) {
            Ok(saved) if rest.soups.is_empty() => terminal::note(&format!("saved {}", saved.display())),
            Ok(saved) => {
                terminal::note(&format!(
                    "saved {}; for the rest, to be added with --merge:",
                    saved.display()
                ));
                let Batch { seed, soups } = rest;
                let options = format!(
                    "census --soups {} --first {} --seed {seed} -r {} --json",
                    soups.end - soups.start,
                    soups.start,
                    census.rule
                );
                terminal::suggest_command(&Vec::from_iter(
                    options.split(' ').map(Into::into).chain(self.resources.to_words()),
                ));
            }
            Err(error) if error.is::<Interrupted>() => return Err(Interrupted),
            Err(error) => terminal::note(&format!("the census could not be saved: {error:#}")),
        }
        Ok(())
    }

    fn merged(&self) -> Result<Census> {
        let budget = self.resources.settings().budget();
        let read = |path: &Path| Ok(Census::read_json(File::open(path)?, budget.share(2))?);
        let mut failure = None;
        // The files are read one at a time, and the first that fails ends the list.
        let mut parts = self
            .merge
            .iter()
            .map_while(|path| {
                let census: Result<Census> = read(path);
                census
                    .map_err(|error| failure = Some(error.context(format!("cannot read {}", path.display()))))
                    .ok()
            })
            .peekable();
        let mut total =
            Census { rule: parts.peek().map_or(Rule::LIFE, |first| first.rule), ..Census::default() };
        let merged = total.merge_all(parts);
        merged.map_err(|(index, error)| {
            anyhow!(error).context(format!("cannot add {}", self.merge[index].display()))
        })?;
        failure.map_or(Ok(total), Err)
    }

    fn print(&self, census: &Census) -> Result<()> {
        let mut out = anstream::stdout().lock();
        if self.json {
            writeln!(out, "{}", census.to_json())?;
        } else {
            tally::write_census(&mut out, census)?;
        }
        Ok(())
    }
}
