//! The viewer's universe: it obeys orders, keeps the pace, and reports what the camera sees.

use std::iter;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use life_core::pictures::Shot;
use life_core::{Board, Error, Int, Pattern, Settings, Universe};

use super::camera::{Camera, Cell};
use super::history::History;
use crate::facts::Facts;
use crate::origin::Origin;
use crate::output;
use crate::output::checkpoint::Checkpoint;
use crate::source::SoupRecipe;

/// How fast the universe plays: first more steps a second, then ever longer steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Speed(usize);

impl Speed {
    const RATES: [u32; 6] = [1, 2, 4, 8, 15, 30];
    const LOG2_LONGEST_STEP: usize = 1000;
    pub(super) const NORMAL: Self = Self(4);

    pub(super) fn changed_by(self, notches: isize) -> Self {
        Self(self.0.saturating_add_signed(notches).min(Self::RATES.len() - 1 + Self::LOG2_LONGEST_STEP))
    }

    pub(super) fn steps_a_second(self) -> u32 {
        Self::RATES[self.0.min(Self::RATES.len() - 1)]
    }

    pub(super) fn log2_step(self) -> usize {
        self.0.saturating_sub(Self::RATES.len() - 1)
    }

    fn step(self) -> Int {
        Int::from(1) << self.log2_step()
    }
}

/// Who points the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The user.
    Free,
    /// The simulation frames the pattern once, and the user takes over from there.
    Fit,
    /// The simulation frames the pattern again whenever it leaves the window.
    Follow,
}

pub(super) enum Order {
    Look(Camera, Aim),
    Play(bool),
    SetSpeed(Speed),
    Step,
    StepBack,
    Rewind,
    /// Decided here, since the viewer's picture may be old or zoomed out.
    Toggle(Cell),
    /// Gives a cell the state that the last one was toggled to.
    Paint(Cell),
    Clear,
    NewSoup,
    Save(PathBuf),
}

/// What the camera saw.
pub(super) struct Sight {
    pub(super) shot: Shot,
    pub(super) facts: Facts,
    /// Where the simulation pointed the camera, if it did.
    pub(super) aimed: Option<Camera>,
}

pub(super) enum Report {
    Sight(Box<Sight>),
    /// A step is taking a while, and has got this far.
    Busy(Int),
    Saved(String),
    /// Something could not be done, and the universe has stopped playing.
    Trouble(String),
}

/// A step that ends sooner is never broken into, so that holding a key down does not stall the run.
const GRACE: Duration = Duration::from_millis(20);
const BUSY_AFTER: Duration = Duration::from_millis(250);

pub(super) struct Simulation {
    universe: Universe,
    origin: Origin,
    /// The memory in these settings is for the running universe. Each copy in the history may take as much again.
    settings: Settings,
    /// Earlier generations. There are none from an edit until the next step, so that drawing does not copy the pattern for each cell.
    history: Option<History>,
    /// The generation that it is on its way to.
    goal: Int,
    /// Whether the way there began with a step back, and so is not worth showing.
    replaying: bool,
    playing: bool,
    speed: Speed,
    last_step: Instant,
    camera: Camera,
    aim: Aim,
    brush: bool,
    soup: SoupRecipe,
}

impl Simulation {
    pub(super) fn new(pattern: Pattern, origin: Origin, mut settings: Settings, soup: SoupRecipe) -> Self {
        settings.memory /= 1 + History::COPIES;
        Self {
            goal: pattern.generation(),
            universe: Universe::new(pattern, settings),
            origin,
            settings,
            history: None,
            replaying: false,
            playing: false,
            speed: Speed::NORMAL,
            last_step: Instant::now(),
            camera: Camera::default(),
            aim: Aim::Free,
            brush: true,
            soup,
        }
    }

    /// Works until the orders' sender is dropped.
    pub(super) fn serve(&mut self, orders: &Receiver<Order>, reports: &Sender<Report>) {
        // The viewer outlives this thread, so a report always arrives.
        let report = |report| drop(reports.send(report));
        let mut waiting = None;
        loop {
            match waiting.take().map_or_else(|| orders.recv_timeout(self.idle_time()), Ok) {
                Ok(first) => {
                    let batch = iter::once(first).chain(orders.try_iter());
                    batch.filter_map(|order| self.obey(order)).for_each(report);
                    if !self.replaying {
                        report(self.sight());
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if self.playing && !self.is_under_way() && self.idle_time().is_zero() {
                self.last_step = Instant::now();
                self.goal += self.speed.step();
            }
            if self.is_under_way() {
                waiting = self.advance_until_ordered(orders, report);
                report(self.sight());
            }
        }
    }

    /// Returns the order that broke into the step, if one did.
    fn advance_until_ordered(&mut self, orders: &Receiver<Order>, report: impl Fn(Report)) -> Option<Order> {
        let (start, mut received) = (Instant::now(), Err(TryRecvError::Empty));
        let mut last_word = start;
        let trouble = self.advance(|generation| {
            if last_word.elapsed() > BUSY_AFTER {
                last_word = Instant::now();
                report(Report::Busy(generation));
            }
            let is_quiet = |received: &Result<_, _>| matches!(received, Err(TryRecvError::Empty));
            if is_quiet(&received) && start.elapsed() > GRACE {
                received = orders.try_recv();
            }
            if is_quiet(&received) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        trouble.into_iter().for_each(report);
        received.ok()
    }

    fn is_under_way(&self) -> bool {
        self.universe.generation() < self.goal
    }

    /// How long there is nothing to do but wait for an order.
    fn idle_time(&self) -> Duration {
        match (self.is_under_way(), self.playing) {
            (true, _) => Duration::ZERO,
            (_, true) => (Duration::from_secs(1) / self.speed.steps_a_second())
                .saturating_sub(self.last_step.elapsed()),
            _ => Duration::MAX,
        }
    }

    pub(super) fn obey(&mut self, order: Order) -> Option<Report> {
        self.try_to_obey(order).unwrap_or_else(|error| Some(self.give_up(&error)))
    }

    fn try_to_obey(&mut self, order: Order) -> Result<Option<Report>> {
        match order {
            Order::Look(camera, aim) => (self.camera, self.aim) = (camera, aim),
            Order::Play(playing) => {
                self.halt();
                self.playing = playing;
            }
            Order::SetSpeed(speed) => {
                self.speed = speed;
                if self.playing {
                    self.halt();
                }
            }
            Order::Step => self.goal += self.speed.step(),
            Order::StepBack => self.go_back_to(&self.goal - self.speed.step())?,
            Order::Rewind => self.go_back_to(Int::from(-1))?,
            Order::Toggle(cell) => {
                self.brush = !self.universe.get(&cell.0, &cell.1);
                self.paint(cell)?;
            }
            Order::Paint(cell) => self.paint(cell)?,
            Order::Clear => self.start_again(Board::default())?,
            Order::NewSoup => {
                let (viewport, grid) = (self.camera.viewport(), self.universe.topology());
                let side = |grid: Option<u32>, pixels: usize| grid.unwrap_or((pixels as u32 / 2).max(16));
                let (width, height) =
                    (side(grid.width(), viewport.width()), side(grid.height(), viewport.height()));
                self.soup.seed = self.soup.seed.wrapping_add(1);
                self.start_again(self.soup.board(width, height, self.settings.budget())?)?;
            }
            Order::Save(path) => {
                let caveat = self
                    .universe
                    .with_pattern(|pattern, budget| output::save(pattern, &self.origin, &path, budget))?;
                let caveat = caveat.map_or(String::new(), |caveat| format!("; {caveat}"));
                return Ok(Some(Report::Saved(format!("saved {}{caveat}", path.display()))));
            }
        }
        Ok(None)
    }

    /// Saves the pattern under a new name, beside the file that was read if there is one.
    pub(super) fn rescue(&mut self) -> Result<PathBuf> {
        let mut checkpoint =
            Checkpoint::beside(self.origin.path().filter(|path| path.is_file()).unwrap_or("life".as_ref()));
        self.universe.with_pattern(|pattern, budget| checkpoint.save_pattern(pattern, budget))
    }

    /// Gives up the rest of the step under way.
    fn halt(&mut self) {
        (self.goal, self.replaying) = (self.universe.generation(), false);
    }

    fn give_up(&mut self, error: &anyhow::Error) -> Report {
        self.halt();
        self.playing = false;
        Report::Trouble(format!("{error:#}"))
    }

    fn paint(&mut self, (x, y): Cell) -> Result<()> {
        self.halt();
        self.universe.set(x, y, self.brush)?;
        self.history = None;
        Ok(())
    }

    fn start_again(&mut self, board: Board) -> Result<()> {
        let pattern =
            Pattern::from(board).with_rule(self.universe.rule()).centred_on(self.universe.topology())?;
        (self.universe, self.history) = (Universe::new(pattern, self.settings), None);
        self.origin.discard_text();
        self.halt();
        Ok(())
    }

    fn go_back_to(&mut self, generation: Int) -> Result<()> {
        let history = self.history.as_mut().filter(|history| history.first_generation() < self.goal);
        let history = history.context("this is where the pattern was loaded or last edited")?;
        self.goal = generation.max(history.first_generation());
        if self.goal < self.universe.generation() {
            self.universe = Universe::new(history.rewind(&self.goal), self.settings);
            self.replaying = self.is_under_way();
        }
        Ok(())
    }

    /// Goes on to the goal, unless `watch`, which is told the generation reached, breaks off.
    pub(super) fn advance(&mut self, mut watch: impl FnMut(Int) -> ControlFlow<()>) -> Option<Report> {
        while self.is_under_way() {
            let (from, start) = (self.universe.generation(), Instant::now());
            let left = &self.goal - &from;
            // Ever shorter legs leave a copy close behind the goal, from which the next step back is quick.
            let leg = if self.replaying && left > 1 {
                Int::from(1) << ((left - 1).bits() - 1) as usize
            } else {
                left
            };
            let budget = self.settings.budget();
            let history = match &mut self.history {
                Some(history) => history,
                none => match self.universe.to_pattern_within(budget) {
                    Ok(origin) => none.insert(History::new(origin)),
                    Err(error) => return Some(self.give_up(&error.into())),
                },
            };
            match self.universe.advance_with(&leg, |done| watch(&from + done)) {
                Ok(()) => history.record(start.elapsed(), || self.universe.to_pattern_within(budget).ok()),
                Err(Error::Stopped) => break,
                Err(error) => return Some(self.give_up(&error.into())),
            }
        }
        self.replaying &= self.is_under_way();
        None
    }

    pub(super) fn sight(&mut self) -> Report {
        let facts = Facts::from(&self.universe);
        let aimed = self.aim != Aim::Free;
        let subject = match self.aim {
            Aim::Free => None,
            Aim::Fit => Some(
                facts.topology.rect().or_else(|| Some(facts.bounds.as_ref()?.padded(2))).unwrap_or_default(),
            ),
            Aim::Follow => facts.bounds.as_ref().filter(|live| !self.camera.shows(live)).map(|live| {
                // Room to grow and travel, so that the camera holds still for a while.
                live.padded(((&live.width).min(&live.height) >> 3) + 2)
            }),
        };
        if let Some(subject) = subject {
            self.camera.fit(&subject);
        }
        if self.aim == Aim::Fit {
            self.aim = Aim::Free;
        }
        let viewport = self.camera.viewport();
        let shot = Shot { pixels: self.universe.view(&viewport), viewport };
        Report::Sight(Box::new(Sight { shot, facts, aimed: aimed.then(|| self.camera.clone()) }))
    }
}
