//! What the keys and the mouse do.

use std::mem;
use std::path::PathBuf;

use life_core::Rect;
use ratatui::crossterm::event::KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Size};

use super::camera::{Camera, Cell};
use super::simulation::{Aim, Order};
use super::viewer::{DestructiveAction, Drag, Mode, Viewer};

/// The help screen.
pub(super) const KEYS: [(&str, &str); 16] = [
    ("space", "play or pause"),
    (". ,", "step forward, step back"),
    ("+ -", "faster, slower"),
    ("r", "rewind to the start or the last edit"),
    ("arrows, hjkl", "pan"),
    ("i o, wheel", "zoom in, zoom out"),
    ("f", "fit the pattern to the window"),
    ("F", "follow the pattern"),
    ("g", "blocks, braille or ASCII"),
    ("e", "edit cells with a cursor"),
    ("click, drag", "toggle a cell, paint"),
    ("right drag", "pan"),
    ("n", "new random soup"),
    ("c", "clear"),
    ("s", "save"),
    ("q", "quit"),
];

impl Viewer {
    pub(super) fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) if matches!(self.mode, Mode::Watching | Mode::Editing { .. }) => {
                self.point(mouse)
            }
            Event::Resize(width, height) => self.resize(Size::new(width, height)),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        self.message = None;
        // AltGr, with which many keyboards type a backslash, arrives as Control and Alt.
        let control = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (mem::replace(&mut self.mode, Mode::Watching), key.code) {
            (Mode::Asking(DestructiveAction::Quit), Char('c')) if control => {
                self.commit(DestructiveAction::Quit)
            }
            (_, Char('c')) if control => self.propose(DestructiveAction::Quit),
            (Mode::Naming { .. }, Char('u')) if control => self.mode = Mode::Naming { name: String::new() },
            (mode, Char(_)) if control => self.mode = mode,
            (Mode::Asking(action), Char('y' | 'Y')) => self.commit(action),
            (Mode::Asking(_) | Mode::Help, _) => {}
            (Mode::Naming { name }, code) => self.type_name(name, code),
            (Mode::Editing { cursor }, code) => self.edit(cursor, code),
            (Mode::Watching, code) => self.command(code),
        }
    }

    fn command(&mut self, code: KeyCode) {
        if let Some((right, down)) = direction(code) {
            return self.steer(|camera| camera.pan(right, down));
        }
        match code {
            Char(' ') => self.play(!self.playing),
            Char('.') => self.pause_and(Order::Step),
            Char(',') => self.pause_and(Order::StepBack),
            Char('r') => self.pause_and(Order::Rewind),
            Char('+' | '=') => self.change_speed(1),
            Char('-' | '_') => self.change_speed(-1),
            Char('i') => self.steer(|camera| camera.set_zoom(camera.zoom() - 1)),
            Char('o') => self.steer(|camera| camera.set_zoom(camera.zoom() + 1)),
            Char('f') => self.look(Aim::Fit),
            Char('F') => self.look(if self.aim == Aim::Follow { Aim::Free } else { Aim::Follow }),
            Char('g') => {
                self.camera.set_glyphs(self.camera.glyphs().next());
                self.look(self.aim);
            }
            Char('e') => {
                self.play(false);
                self.steer(Camera::zoom_closest);
                self.mode = Mode::Editing { cursor: self.camera.centre.clone() };
            }
            Char('n') => self.propose(DestructiveAction::NewSoup),
            Char('c') => self.propose(DestructiveAction::Clear),
            Char('s') => {
                self.play(false);
                self.mode = Mode::Naming { name: String::new() };
            }
            Char('q') => self.propose(DestructiveAction::Quit),
            Char('?') => self.mode = Mode::Help,
            _ => {}
        }
    }

    fn pause_and(&mut self, order: Order) {
        if self.playing {
            self.play(false);
        }
        self.order(order);
    }

    fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.changed_by(notches);
        self.order(Order::SetSpeed(self.speed));
    }

    fn edit(&mut self, mut cursor: Cell, code: KeyCode) {
        match (code, direction(code)) {
            (_, Some((right, down))) => {
                cursor = (cursor.0 + right, cursor.1 + down);
                if !self.camera.shows(&Rect::new(&cursor.0, &cursor.1, 1, 1)) {
                    self.steer(|camera| camera.centre = cursor.clone());
                }
            }
            (Char(' ') | Enter, _) => self.change(Order::Toggle, cursor.clone()),
            (Char('e') | Esc, _) => return,
            // Any other command ends the editing.
            (Char(_), _) => return self.command(code),
            _ => {}
        }
        self.mode = Mode::Editing { cursor };
    }

    fn type_name(&mut self, mut name: String, code: KeyCode) {
        match code {
            Esc => return,
            Enter if !name.trim().is_empty() => {
                let path = typed_path(name.trim());
                return if path.exists() {
                    self.mode = Mode::Asking(DestructiveAction::Overwrite(path))
                } else {
                    self.save(path)
                };
            }
            Backspace => drop(name.pop()),
            Char(letter) => name.push(letter),
            _ => {}
        }
        self.mode = Mode::Naming { name };
    }

    fn point(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        if position.y >= self.camera.window.height {
            return;
        }
        let cell = self.camera.cell_at(position);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.steer(|camera| camera.zoom_at(position, camera.zoom() - 1)),
            MouseEventKind::ScrollDown => self.steer(|camera| camera.zoom_at(position, camera.zoom() + 1)),
            MouseEventKind::Down(MouseButton::Left) => self.click(cell, position),
            MouseEventKind::Down(_) => self.drag = Some(Drag::Carry(cell)),
            MouseEventKind::Drag(_) => match &self.drag {
                &Some(Drag::Paint(from)) if self.camera.is_closest() => self.stroke(from, position),
                Some(Drag::Carry(held)) => {
                    self.camera.pin(held, position);
                    self.look(Aim::Free);
                }
                _ => {}
            },
            MouseEventKind::Up(_) => self.drag = None,
            _ => {}
        }
    }

    /// Paints a straight line, since a fast mouse reports only some of the places that it passes.
    fn stroke(&mut self, from: Position, to: Position) {
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        for step in 1..=steps {
            let share = f32::from(step) / f32::from(steps);
            let between =
                |from: u16, to: u16| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u16;
            let cell = self.camera.cell_at(Position::new(between(from.x, to.x), between(from.y, to.y)));
            self.change(Order::Paint, cell);
        }
        self.drag = Some(Drag::Paint(to));
    }

    fn click(&mut self, cell: Cell, position: Position) {
        self.play(false);
        if self.camera.is_closest() {
            (self.drag, self.message) = (Some(Drag::Paint(position)), None);
            self.change(Order::Toggle, cell);
        } else {
            self.message = Some("zoomed in to single cells: click again to toggle one".into());
            self.steer(|camera| camera.zoom_at(position, camera.glyphs().cell_zoom()));
        }
    }
}

fn direction(code: KeyCode) -> Option<(i32, i32)> {
    match code {
        Left | Char('h') => Some((-1, 0)),
        Right | Char('l') => Some((1, 0)),
        Up | Char('k') => Some((0, -1)),
        Down | Char('j') => Some((0, 1)),
        _ => None,
    }
}

/// No shell is there to expand a leading `~`.
fn typed_path(name: &str) -> PathBuf {
    name.strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or_else(|| name.into())
}
