//! `life play`: the interactive viewer.
//!
//! A step may take minutes, so the universe lives on a thread of its own and the keys never wait for it:
//!
//! ```text
//!  keys, mouse ──▶ Viewer ── orders ──▶ Simulation
//!       screen ◀── Viewer ◀── reports ──
//! ```
//!
//! An order breaks into the step under way. Until the answer comes, the viewer moves its last picture.

mod camera;
mod history;
mod input;
mod screen;
mod simulation;
#[cfg(test)]
mod tests;
mod viewer;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use clap::builder::Resettable;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::{cursor, execute};

use self::camera::Glyphs;
use self::simulation::{Order, Report, Simulation};
use self::viewer::Viewer;
use super::examples;
use crate::errors::{Interrupted, WrongCall};
use crate::interrupt::{self, Deferral};
use crate::resources::Resources;
use crate::source::Source;
use crate::terminal;

/// How long the viewer waits for a key before it looks for a report.
const GLANCE: Duration = Duration::from_millis(8);

/// Watch and edit a pattern in the terminal; press ? there for the keys
#[derive(Args)]
#[command(
    mut_arg("pattern", |arg| arg.required_unless_present(Resettable::Reset).default_value("gosper-gun")),
    after_help = examples![
        "life play",
        "life play acorn --glyphs braille",
        "life play --soup 160x90 --edges wrap -r HighLife",
    ],
)]
pub(crate) struct Play {
    /// Draw with half-blocks, with braille for four times the cells, or with O and .
    #[arg(long, value_enum, default_value_t)]
    glyphs: Glyphs,

    /// Start paused
    #[arg(long)]
    paused: bool,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl Play {
    pub(super) fn execute(self) -> Result<()> {
        ensure!(
            io::stdout().is_terminal(),
            WrongCall("`life play` needs a terminal; `life run` writes to a pipe".into())
        );
        let settings = self.resources.settings();
        let (pattern, origin) = self.source.read(settings.budget())?;
        let mut viewer = Viewer::new(pattern.name(), self.glyphs, !self.paused);
        viewer.message = origin.reading_note();
        let mut simulation = Simulation::new(pattern, origin, settings, self.source.soup_recipe());

        let _deferral = Deferral::new();
        let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let worker = thread::Builder::new().spawn(move || {
            simulation.serve(&inbox, &outbox);
            simulation
        })?;
        let outcome = watch(&mut viewer, orders, &reports);
        // A save that is under way finishes first.
        let mut simulation = worker.join().map_err(|_| anyhow!("the simulation failed"))?;
        reports.try_iter().for_each(|report| viewer.receive(report));
        if viewer.has_unsaved_edits() && !viewer.has_quit() {
            // A terminal that has gone may be noticed before its signal comes, which then stops the first attempt.
            let saved = simulation
                .rescue()
                .or_else(|error| if error.is::<Interrupted>() { simulation.rescue() } else { Err(error) });
            terminal::note(&format!("your unsaved edits are in {}", saved?.display()));
        }
        outcome
    }
}

/// Reads keys on a thread of their own, because reading never returns once the terminal has hung up.
fn listen() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::channel();
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}

fn watch(viewer: &mut Viewer, orders: Sender<Order>, reports: &Receiver<Report>) -> Result<()> {
    let _restore = Restore;
    // Dropping it would show the cursor, and panic if the terminal has gone.
    let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
    execute!(io::stdout(), EnableMouseCapture)?;
    viewer.resize(terminal.size()?);
    let (events, mut changed) = (listen()?, true);
    loop {
        // If the simulation is gone, its closed outbox says so below.
        viewer.take_orders().into_iter().for_each(|order| drop(orders.send(order)));
        if viewer.has_quit() {
            return Ok(());
        }
        if changed {
            terminal.draw(|frame| screen::draw(viewer, frame))?;
        }
        interrupt::check()?;
        changed = false;
        ensure!(io::stdout().is_terminal(), "the terminal has gone");
        while !viewer.has_quit() {
            match events.recv_timeout(if changed { Duration::ZERO } else { GLANCE }) {
                Ok(event) => viewer.handle(&event?),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            changed = true;
        }
        loop {
            match reports.try_recv() {
                Ok(report) => viewer.receive(report),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(()),
            }
            changed = true;
        }
    }
}

/// Gives the terminal back however the viewer ends.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // If the terminal has gone there is nobody left to tell.
        let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
        let _ = ratatui::try_restore();
    }
}
