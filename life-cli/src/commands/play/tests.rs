//! The viewer and its simulation, driven by keys and read off a test screen.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::{fs, thread};

use life_core::{Board, Pattern, Settings, Topology, catalogue};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::camera::Glyphs;
use super::screen;
use super::simulation::{Order, Report, Simulation, Speed};
use super::viewer::Viewer;
use crate::origin::Origin;
use crate::source::SoupRecipe;

const SOUP: SoupRecipe = SoupRecipe { density: 0.5, seed: 1 };

/// Both halves on one thread, so that each key has its whole effect before the next.
struct Session {
    viewer: Viewer,
    simulation: Simulation,
    terminal: Terminal<TestBackend>,
}

impl Session {
    fn new(pattern: Pattern, width: u16, height: u16) -> Self {
        let mut session = Self {
            viewer: Viewer::new(pattern.name(), Glyphs::Blocks, false),
            simulation: Simulation::new(pattern, Origin::default(), Settings::default(), SOUP),
            terminal: Terminal::new(TestBackend::new(1, 1)).unwrap(),
        };
        session.resize(width, height);
        session
    }

    fn of(name: &str, width: u16, height: u16) -> Self {
        Self::new(catalogue::find(name).unwrap().pattern(), width, height)
    }

    fn send(&mut self, event: &Event) -> &mut Self {
        self.viewer.handle(event);
        for order in self.viewer.take_orders() {
            self.simulation.obey(order).into_iter().for_each(|report| self.viewer.receive(report));
        }
        assert!(self.simulation.advance(|_| ControlFlow::Continue(())).is_none());
        self.viewer.receive(self.simulation.sight());
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(&Event::Resize(width, height))
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.send(&Event::Key(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) }.into()));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn screen(&mut self) -> Vec<String> {
        let frame = self.terminal.draw(|frame| screen::draw(&self.viewer, frame)).unwrap();
        let rows = frame.buffer.content.chunks(frame.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().into()).collect()
    }

    fn cells(&mut self) -> Vec<String> {
        self.screen().into_iter().take(self.viewer.camera.window.height.into()).collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen().join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }
}

#[test]
fn the_first_screen_has_the_cells_the_status_and_a_hint() {
    let expected = [
        ". . . . . . . . . . . . . . . . . . . . . . . .",
        ". . . . . . . . . . . . . . . . . . . . . . . .",
        ". . . . . . . . . . . . ██. . . . . . . . . . .",
        ". . . . . . . . . . . . . ██. . . . . . . . . .",
        ". . . . . . . . . . . ██████. . . . . . . . . .",
        ". . . . . . . . . . . . . . . . . . . . . . . .",
        ". . . . . . . . . . . . . . . . . . . . . . . .",
        " gen 0  pop 5  paused 15/s  B3/S23  glider",
        " ? help  q quit  space play/pause  . step  + - s",
    ];
    assert_eq!(Session::of("glider", 48, 9).screen(), expected);
}

#[test]
fn each_kind_of_glyph_draws_the_same_glider() {
    let mut session = Session::of("glider", 8, 6);
    assert_eq!(session.cells(), ["", "    ▄", "   ▄▄█", ""]);
    assert_eq!(session.keys("g").cells(), ["", "    ⡀", "   ⠐⠚", ""]);
    assert_eq!(session.keys("g").cells(), [". . . .", ". . O .", ". . . O", ". O O O"]);
}

#[test]
fn what_lies_off_the_grid_is_shaded() {
    let board = catalogue::find("blinker").unwrap().pattern().centred_on(Topology::walled(3, 3)).unwrap();
    let expected = ["░░░░░░░░░░", "░░. ██. ░░", "░░. ██. ░░", "░░. ██. ░░", "░░░░░░░░░░"];
    assert_eq!(Session::new(board, 10, 7).keys(".").cells(), expected);
}

#[test]
fn stepping_back_shows_each_earlier_screen_again() {
    let mut session = Session::of("r-pentomino", 60, 20);
    let screens: Vec<_> = (0..12).map(|_| session.keys(".").screen()).collect();
    for screen in screens.iter().rev().skip(1) {
        assert_eq!(&session.keys(",").screen(), screen);
    }
    session.keys(",,").shows("gen 0").shows("where the pattern was loaded");
}

#[test]
fn faster_steps_double_and_a_followed_glider_stays_in_view() {
    let mut session = Session::of("glider", 60, 12);
    session.keys("F+++++++++.").shows("gen 256  pop 5  paused step 256  following").shows("██████");
    session.keys("r").shows("gen 0");
}

#[test]
fn fitting_brings_back_a_pattern_from_any_distance_and_scale() {
    let mut session = Session::of("pulsar", 60, 20);
    let first = session.screen();
    session.keys(&"o".repeat(101)).shows("1:2^100").keys(&"l".repeat(50));
    assert!(session.cells().iter().all(String::is_empty));
    assert_eq!(session.keys("f").screen(), first);
}

#[test]
fn a_click_toggles_a_cell_and_a_drag_paints() {
    let (press, drag) = (MouseEventKind::Down(MouseButton::Left), MouseEventKind::Drag(MouseButton::Left));
    let mut session = Session::new(Pattern::default(), 40, 6);
    session.mouse(press, 3, 0).mouse(drag, 4, 0).mouse(drag, 6, 0).shows(". ██████. .").shows("pop 3");
    session.mouse(press, 5, 0).shows(". ██. ██. .").shows("pop 2");
    session.keys("ooo").mouse(press, 0, 0).shows("pop 2").shows("click again");
}

#[test]
fn a_toggle_typed_ahead_of_the_picture_still_flips_the_cell() {
    let mut session = Session::of("tub", 60, 10);
    session.keys("oooo").viewer.handle(&Event::Key(KeyCode::Char('e').into()));
    session.keys(" ").shows("pop 5");
}

#[test]
fn edits_are_dropped_only_after_a_yes() {
    let mut session = Session::of("block", 60, 10);
    session.keys("e ").shows("pop 3").keys("n").shows("Drop your unsaved edits?").keys("n").shows("pop 3");
    assert!(!session.keys("q").shows("Quit and drop").keys("n").viewer.has_quit());
    assert!(session.keys("qy").viewer.has_quit());
    assert!(Session::of("block", 60, 10).keys("..q").viewer.has_quit());
}

#[test]
fn saving_writes_the_edits_and_asks_before_replacing_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.cells");
    fs::write(&path, "old").unwrap();
    let save = format!("s{}\n", path.display());
    let mut session = Session::new(Pattern::default(), 200, 10);
    session.keys("e l l ").keys(&save).shows("Replace").keys("n");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    session.keys("sno-extension\n").shows("end the name in").shows("edited");
    session.keys(&save.replace(".cells", ".png")).shows("saved").shows("edited");
    assert!(session.keys(&save).keys("y").shows("saved").keys("q").viewer.has_quit());
    assert_eq!(fs::read_to_string(&path).unwrap(), "OOO\n");
}

#[test]
fn a_new_soup_fills_the_grid_and_keeps_it() {
    let torus = Pattern::default().centred_on(Topology::torus(20, 10)).unwrap();
    let population = Board::soup(20, 10, SOUP.density, SOUP.seed + 1).population();
    Session::new(torus, 60, 20).keys(".n").shows(&format!("gen 0  pop {population}")).shows("B3/S23:T20,10");
}

#[test]
fn every_screen_survives_a_tiny_window() {
    let mut session = Session::of("gosper-gun", 80, 24);
    for (width, height) in [(0, 0), (1, 1), (1, 3), (2, 2), (3, 4), (80, 1), (1, 40)] {
        session.resize(width, height);
        for key in "f.Fgog?xe les\nqnnny".chars() {
            session.keys(&key.to_string()).screen();
        }
        session.send(&Event::Key(KeyCode::Esc.into()));
    }
    session.resize(80, 24).keys("?").shows("step forward, step back");
}

#[test]
fn an_order_breaks_into_a_step_that_would_never_end() {
    let chaos = Pattern::from(Board::soup(256, 256, 0.5, 1)).with_rule("B2/S".parse().unwrap());
    let chaos = chaos.centred_on(Topology::torus(256, 256)).unwrap();
    let mut simulation = Simulation::new(chaos, Origin::default(), Settings::default(), SOUP);
    let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
    orders.send(Order::SetSpeed(Speed::NORMAL.changed_by(50))).unwrap();
    orders.send(Order::Step).unwrap();
    let worker = thread::spawn(move || simulation.serve(&inbox, &outbox));
    assert!(reports.iter().any(|report| matches!(report, Report::Busy(_))));
    orders.send(Order::Play(false)).unwrap();
    assert!(reports.iter().any(|report| matches!(report, Report::Sight(_))));
    drop(orders);
    worker.join().unwrap();
}

#[test]
fn a_fast_drag_paints_an_unbroken_line() {
    let mut session = Session::of("block", 60, 12);
    session.mouse(MouseEventKind::Down(MouseButton::Left), 10, 0);
    session.mouse(MouseEventKind::Drag(MouseButton::Left), 30, 0).shows("pop 15");
}

#[test]
fn the_end_of_a_long_path_stays_in_view() {
    Session::of("block", 80, 12).keys(&format!("s{}end.rle", "folder/".repeat(20))).shows("/end.rle_");
}

#[test]
fn a_click_off_the_grid_is_no_edit() {
    let walled = catalogue::find("block").unwrap().pattern().centred_on(Topology::walled(4, 4)).unwrap();
    let mut session = Session::new(walled, 60, 12);
    session.mouse(MouseEventKind::Down(MouseButton::Left), 0, 0).shows("not on the grid");
    assert!(!session.viewer.has_unsaved_edits());
}
