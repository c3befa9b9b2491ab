//! `life run`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use life_core::{Int, Pattern, Universe};

use super::{WrongCall, examples};
use crate::interrupt::Interrupted;
use crate::output::{Output, Target, checkpoint};
use crate::picture::Film;
use crate::progress::Progress;
use crate::resources::Resources;
use crate::source::Source;
use crate::{terminal, values};

/// A run that fails sooner is quicker to repeat than to resume.
const WORTH_SAVING: Duration = Duration::from_secs(2);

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
}

impl Run {
    pub(super) fn execute(self) -> Result<()> {
        self.job.execute(&self.generations, self.every.as_ref())
    }
}

/// What `run` and `convert` share: from where, to where, and with what.
#[derive(Args)]
pub(super) struct Job {
    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl Job {
    pub(super) fn execute(&self, generations: &Int, every: Option<&Int>) -> Result<()> {
        let settings = self.resources.settings();
        let memory = settings.memory;
        let input = self.source.load(memory)?;
        let target = self.output.prepare(input.format)?;
        ensure!(every.is_none() || target.is_film(), WrongCall("--every applies only to a GIF".into()));
        if *generations == 0 && !target.is_film() {
            return target.write(&input.pattern).map(tell);
        }

        let (start, last) = (Instant::now(), input.pattern.generation() + generations);
        let mut universe = Universe::new(input.pattern, settings);
        let mut interval = None;
        let film = if target.is_film() {
            let interval = interval.insert(Film::interval(generations, every)?);
            Film::shoot(&mut universe, generations, interval, target.cell_size(), memory).map(Some)
        } else {
            Progress::new(generations).advance(&mut universe, generations).map(|()| None)
        };
        let (pattern, was_long) = (universe.into_pattern(), start.elapsed() >= WORTH_SAVING);
        let outcome = match film {
            Ok(Some(film)) => target.write_film(&film),
            Ok(None) => target.write(&pattern),
            Err(error) => Err(error),
        };
        let worth_saving =
            |error: &anyhow::Error| error.is::<Interrupted>() || was_long && !terminal::is_closed_pipe(error);
        if outcome.as_ref().is_err_and(worth_saving)
            && let Err(error) = self.rescue(&pattern, &last, &target, interval)
        {
            terminal::note(&format!("it could not be saved: {error:#}"));
        }
        outcome.map(tell)
    }

    /// Saves the generation reached, and prints the command that goes on from it to generation `last`.
    fn rescue(&self, pattern: &Pattern, last: &Int, target: &Target, interval: Option<Int>) -> Result<()> {
        terminal::note(&format!(
            "stopped at generation {}; saving it (Ctrl-C gives up)",
            pattern.generation()
        ));
        let saved = checkpoint::save(pattern, target.path())?;
        if target.is_film() && pattern.generation() == *last {
            // Going on from here would replace the film with a single frame.
            terminal::note(&format!("saved {}; the film itself has to be made again", saved.display()));
            return Ok(());
        }
        let mut words = ["life", "run"].map(String::from).to_vec();
        words.extend([terminal::operand(&saved), "-g".into(), (last - pattern.generation()).to_string()]);
        words.extend(interval.into_iter().flat_map(|interval| ["--every".into(), interval.to_string()]));
        words.extend(target.to_words().into_iter().chain(self.resources.to_words()));
        terminal::note(&format!("saved {}; to go on:", saved.display()));
        terminal::suggest_command(&words);
        Ok(())
    }
}

fn tell(caveat: Option<String>) {
    if let Some(caveat) = caveat {
        terminal::note(&caveat);
    }
}
