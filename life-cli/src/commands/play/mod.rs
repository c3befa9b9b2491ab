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
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use clap::builder::Resettable;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;

use self::camera::Glyphs;
use self::simulation::{Order, Report, Simulation};
use self::viewer::Viewer;
use super::{WrongCall, examples};
use crate::interrupt::{self, Deferral};
use crate::resources::Resources;
use crate::source::Source;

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
        let pattern = self.source.load(settings.memory)?.pattern;
        let viewer = Viewer::new(pattern.name(), self.glyphs, !self.paused);
        let simulation = Simulation::new(pattern, settings, self.source.soup_recipe());

        let _deferral = Deferral::new();
        let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let worker = thread::Builder::new().spawn(move || simulation.serve(&inbox, &outbox))?;
        let outcome = watch(viewer, orders, &reports);
        // A save that is under way finishes first.
        worker.join().map_err(|_| anyhow!("the simulation failed"))?;
        outcome
    }
}

fn watch(mut viewer: Viewer, orders: Sender<Order>, reports: &Receiver<Report>) -> Result<()> {
    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    viewer.resize(terminal.size()?);
    let mut changed = true;
    loop {
        // If the simulation is gone, its closed outbox says so below.
        viewer.take_orders().into_iter().for_each(|order| drop(orders.send(order)));
        if viewer.has_quit() {
            return Ok(());
        }
        if changed {
            terminal.draw(|frame| screen::draw(&viewer, frame))?;
        }
        interrupt::check()?;
        changed = false;
        while !viewer.has_quit() && event::poll(if changed { Duration::ZERO } else { GLANCE })? {
            viewer.handle(&event::read()?);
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
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = ratatui::try_restore();
    }
}
