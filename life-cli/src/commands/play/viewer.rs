//! What the viewer knows and shows. It touches neither the terminal nor the universe.

use std::mem;
use std::path::PathBuf;

use life_core::pictures::Shot;
use life_core::{Int, Rect};
use ratatui::layout::{Position, Size};

use super::camera::{Camera, Cell, Glyphs};
use super::simulation::{Aim, Order, Report, Sight, Speed};
use crate::facts::Facts;
use crate::output;

/// The status line and the line for hints and questions.
pub(super) const FOOTER: u16 = 2;

/// What the keys mean just now.
pub(super) enum Mode {
    Watching,
    Editing { cursor: Cell },
    Help,
    Naming { name: String },
    Asking(DestructiveAction),
}

/// Something that destroys work, and so may need a yes.
pub(super) enum DestructiveAction {
    Quit,
    Clear,
    NewSoup,
    Overwrite(PathBuf),
}

/// What moving the mouse with a button down does.
pub(super) enum Drag {
    /// Paints on from this place on the screen.
    Paint(Position),
    /// Pans, keeping this cell under the pointer.
    Carry(Cell),
}

pub(super) struct Viewer {
    pub(super) name: Option<String>,
    pub(super) camera: Camera,
    pub(super) aim: Aim,
    pub(super) shot: Shot,
    pub(super) facts: Option<Facts>,
    /// The generation that a slow step has reached.
    pub(super) busy: Option<Int>,
    pub(super) playing: bool,
    pub(super) speed: Speed,
    pub(super) mode: Mode,
    pub(super) message: Option<String>,
    pub(super) drag: Option<Drag>,
    /// How many edits there have been; how many the save under way covers; how many are safe in a file.
    edits: u64,
    edits_being_saved: u64,
    edits_saved: u64,
    orders: Vec<Order>,
    quit: bool,
}

impl Viewer {
    pub(super) fn new(name: Option<&str>, glyphs: Glyphs, playing: bool) -> Self {
        let mut camera = Camera::default();
        camera.set_glyphs(glyphs);
        Self {
            name: name.map(String::from),
            shot: Shot { viewport: camera.viewport(), pixels: Default::default() },
            camera,
            aim: Aim::Fit,
            facts: None,
            busy: None,
            playing,
            speed: Speed::NORMAL,
            mode: Mode::Watching,
            message: None,
            drag: None,
            edits: 0,
            edits_being_saved: 0,
            edits_saved: 0,
            orders: vec![Order::Play(playing)],
            quit: false,
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.quit
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.edits > self.edits_saved
    }

    pub(super) fn order(&mut self, order: Order) {
        self.orders.push(order);
    }

    pub(super) fn take_orders(&mut self) -> Vec<Order> {
        mem::take(&mut self.orders)
    }

    pub(super) fn receive(&mut self, report: Report) {
        match report {
            Report::Sight(sight) => {
                let Sight { shot, facts, aimed } = *sight;
                // A camera for another window or other glyphs answers an order that has been overtaken.
                let optics = |camera: &Camera| (camera.window, camera.glyphs());
                let current =
                    |camera: &Camera| self.aim != Aim::Free && optics(camera) == optics(&self.camera);
                if let Some(camera) = aimed.filter(current) {
                    self.camera = camera;
                    if self.aim == Aim::Fit {
                        self.aim = Aim::Free;
                    }
                }
                (self.shot, self.facts, self.busy) = (shot, Some(facts), None);
            }
            Report::Busy(generation) => self.busy = Some(generation),
            Report::Saved(message) => {
                (self.message, self.edits_saved) = (Some(message), self.edits_being_saved)
            }
            Report::Trouble(message) => (self.message, self.playing) = (Some(message), false),
        }
    }

    pub(super) fn resize(&mut self, terminal: Size) {
        self.camera.window = Size::new(terminal.width, terminal.height.saturating_sub(FOOTER));
        self.look(self.aim);
    }

    pub(super) fn look(&mut self, aim: Aim) {
        self.aim = aim;
        self.order(Order::Look(self.camera.clone(), aim));
    }

    /// Moves the camera by hand, which ends following.
    pub(super) fn steer(&mut self, motion: impl FnOnce(&mut Camera)) {
        motion(&mut self.camera);
        self.look(Aim::Free);
    }

    pub(super) fn play(&mut self, playing: bool) {
        self.playing = playing;
        self.order(Order::Play(playing));
    }

    /// Gives an order that changes a cell. One that is off the grid will be refused, and so is no edit.
    pub(super) fn change(&mut self, order: fn(Cell) -> Order, cell: Cell) {
        let place = Rect::new(&cell.0, &cell.1, 1, 1);
        self.edits += u64::from(self.facts.as_ref().is_none_or(|facts| facts.topology.contains(&place)));
        self.order(order(cell));
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        self.edits_being_saved = if output::is_pattern_file(&path) { self.edits } else { self.edits_saved };
        self.message = Some("saving...".into());
        self.order(Order::Save(path));
    }

    /// Does the action, or asks first if it would drop edits.
    pub(super) fn propose(&mut self, action: DestructiveAction) {
        if self.has_unsaved_edits() { self.mode = Mode::Asking(action) } else { self.commit(action) }
    }

    pub(super) fn commit(&mut self, action: DestructiveAction) {
        match action {
            DestructiveAction::Quit => self.quit = true,
            DestructiveAction::Overwrite(path) => self.save(path),
            DestructiveAction::Clear => {
                self.play(false);
                self.start_again(Order::Clear);
            }
            DestructiveAction::NewSoup => self.start_again(Order::NewSoup),
        }
    }

    fn start_again(&mut self, order: Order) {
        (self.name, self.edits_saved, self.edits_being_saved) = (None, self.edits, self.edits);
        self.order(order);
        self.look(Aim::Fit);
    }
}
