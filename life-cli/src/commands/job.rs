//! What `run` and `convert` share: from where, to where, and with what.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use life_core::pictures::Film;
use life_core::{Budget, Error, Int, Pattern, Universe};

use crate::errors::{Interrupted, WrongCall, is_closed_pipe};
use crate::interrupt::{self, Deferral};
use crate::output::checkpoint::{Autosave, Checkpoint};
use crate::output::{Output, Target};
use crate::progress::Progress;
use crate::resources::Resources;
use crate::source::Source;
use crate::terminal;

/// A run that fails sooner is quicker to repeat than to resume.
const WORTH_SAVING: Duration = Duration::from_secs(2);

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
    /// `every` is the interval that was asked for between a film's frames.
    pub(super) fn execute(
        &self,
        generations: &Int,
        every: Option<&Int>,
        autosave: Option<&Autosave>,
    ) -> Result<()> {
        let settings = self.resources.settings();
        let (pattern, origin) = self.source.read(settings.budget())?;
        let target = self.output.prepare(&origin)?;
        ensure!(every.is_none() || target.is_film(), WrongCall("--every applies only to a GIF".into()));
        if *generations == 0 && !target.is_film() {
            return target.write(&pattern, settings.budget()).map(tell);
        }
        let interval = target.is_film().then(|| film_interval(generations, every)).transpose()?;

        let mut options =
            Vec::from_iter(interval.iter().flat_map(|every| ["--every".into(), every.to_string().into()]));
        options.extend(target.to_words().into_iter().chain(self.resources.to_words()));
        options.extend(autosave.map(Autosave::to_words).unwrap_or_default());
        let run = LongRun {
            last: pattern.generation() + generations,
            checkpoint: Checkpoint::beside(target.file().unwrap_or("life".as_ref())),
            autosave: autosave.filter(|_| target.has_path()),
            target,
            options,
        };
        run.execute(Universe::new(pattern, settings), interval, settings.budget())
    }
}

fn film_interval(generations: &Int, asked: Option<&Int>) -> Result<Int> {
    let (interval, least) = (
        asked.cloned().unwrap_or_else(|| Film::usual_interval(generations)),
        Film::least_interval(generations),
    );
    ensure!(
        interval >= least,
        WrongCall(format!("a GIF shows at most {} steps: --every must be {least} or more", Film::MOST_STEPS))
    );
    Ok(interval)
}

/// A run that is kept if it cannot finish.
struct LongRun<'a> {
    /// The generation to reach.
    last: Int,
    target: Target,
    checkpoint: Checkpoint,
    autosave: Option<&'a Autosave>,
    /// The options of a command that goes on from a saved generation.
    options: Vec<OsString>,
}

impl LongRun<'_> {
    fn execute(mut self, mut universe: Universe, interval: Option<Int>, budget: Budget) -> Result<()> {
        let (start, generations) = (Instant::now(), &self.last - universe.generation());
        let film = interval
            .map(|interval| Film::new(&mut universe, &generations, &interval, self.target.cell_size()));
        let mut film = film.transpose()?;

        let mut deferral = Some(Deferral::new());
        let advanced = self.advance(&mut universe, film.as_mut());
        let pattern = universe.into_pattern();
        let outcome = advanced.and_then(|()| {
            interrupt::check()?;
            deferral.take_if(|_| self.target.may_block());
            film.as_ref()
                .map_or_else(|| self.target.write(&pattern, budget), |film| self.target.write_film(film))
        });
        drop(film);
        match &outcome {
            Err(error)
                if error.is::<Interrupted>() || start.elapsed() >= WORTH_SAVING && !is_closed_pipe(error) =>
            {
                let _deferral = Deferral::new();
                terminal::note(&format!(
                    "stopped at generation {}; saving it (Ctrl-C gives up)",
                    pattern.generation()
                ));
                self.save(&pattern, budget)?;
            }
            Err(_) => {}
            Ok(_) => self.checkpoint.remove(),
        }
        outcome.map(tell)
    }

    /// Runs to the last generation, with a pause whenever a save is due.
    fn advance(&mut self, universe: &mut Universe, mut film: Option<&mut Film>) -> Result<()> {
        let first = universe.generation();
        let mut progress = Progress::new(&(&self.last - &first));
        loop {
            let (due, before) = (self.autosave.and_then(Autosave::next), universe.generation() - &first);
            let mut latest = Int::ZERO;
            let watch = |done: &Int| {
                progress.reached(&(&before + done))?;
                // Pausing in the middle of a step would lose it, and a step may take longer than the time between saves.
                let is_between_steps = std::mem::replace(&mut latest, done.clone()) != *done;
                let is_due = is_between_steps && due.is_some_and(|due| Instant::now() >= due);
                if is_due { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let outcome = match &mut film {
                Some(film) => film.shoot(universe, watch),
                None => universe.advance_with(&(&self.last - universe.generation()), watch),
            };
            interrupt::check()?;
            match outcome {
                Err(Error::Stopped) => progress.hide(),
                outcome => return Ok(outcome?),
            }
            universe.with_pattern(|pattern, budget| self.save(pattern, budget))?;
        }
    }

    /// Saves a generation, and prints the command that goes on from it. A failure is only worth a note.
    fn save(&mut self, pattern: &Pattern, budget: Budget) -> Result<(), Interrupted> {
        match self.checkpoint.save_pattern(pattern, budget) {
            Ok(saved) => self.explain(&saved, &pattern.generation()),
            Err(error) if error.is::<Interrupted>() => return Err(Interrupted),
            Err(error) => {
                terminal::note(&format!("generation {} could not be saved: {error:#}", pattern.generation()))
            }
        }
        Ok(())
    }

    fn explain(&self, saved: &Path, generation: &Int) {
        if self.target.is_film() && *generation == self.last {
            // Going on from here would replace the film with a single frame.
            return terminal::note(&format!(
                "saved {}; the film itself has to be made again",
                saved.display()
            ));
        }
        let left = (&self.last - generation).to_string();
        let words = ["run".into(), terminal::operand(saved), "-g".into(), left.into()];
        terminal::note(&format!("saved {}; to go on:", saved.display()));
        terminal::suggest_command(&[&words[..], &self.options].concat());
    }
}

fn tell(caveat: Option<String>) {
    if let Some(caveat) = caveat {
        terminal::note(&caveat);
    }
}
