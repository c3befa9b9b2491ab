//! What changes when the output is a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::shell::Shell;

/// A command that runs in a terminal of its own.
pub(crate) struct Terminal {
    child: Child,
    keyboard_and_screen: File,
    shown: Vec<u8>,
}

impl Terminal {
    pub(crate) fn start(shell: &Shell, command: &str) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, []).unwrap().into_string().unwrap();
        let slave = || File::options().read(true).write(true).open(&name).unwrap();
        let screen = slave();
        tcsetwinsize(&screen, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let mut command = shell.command(&format!("exec {command}"));
        let child = command.stdin(slave()).stderr(slave()).stdout(screen).spawn().unwrap();
        Self { child, keyboard_and_screen: master.into(), shown: Vec::new() }
    }

    pub(crate) fn wait_for(&mut self, text: &str) {
        while !String::from_utf8_lossy(&self.shown).contains(text) {
            assert!(self.read(), "no {text:?} in {:?}", String::from_utf8_lossy(&self.shown));
        }
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// The [code](code_of) and all that was shown.
    pub(crate) fn finish(mut self) -> (i32, String) {
        while self.read() {}
        (code_of(self.child.wait().unwrap()), String::from_utf8_lossy(&self.shown).replace("\r\n", "\n"))
    }

    /// False once the command has closed the terminal, which Linux reports as an error.
    fn read(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.keyboard_and_screen.read(&mut bytes).unwrap_or(0);
        self.shown.extend(&bytes[..count]);
        count > 0
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// The exit code, or minus the signal that the process died of.
pub(crate) fn code_of(status: ExitStatus) -> i32 {
    status.code().or(status.signal().map(|signal| -signal)).unwrap()
}

fn shown_by(command: &str) -> (i32, String) {
    Terminal::start(&Shell::new(), command).finish()
}

#[test]
fn a_result_is_drawn_in_colour_unless_no_color_is_set() {
    assert_eq!(shown_by("env NO_COLOR=1 life run glider"), (0, "O . O\n. O O\n. O .\n".into()));
    assert!(shown_by("life run glider").1.contains("\x1b[32m"));
}

#[test]
fn json_stays_json() {
    assert_eq!(shown_by("sh -c 'echo [[1,1,1]] | life run -'"), (0, "[[0,1,0]]\n".into()));
}

#[test]
fn a_large_result_is_summed_up() {
    let (code, shown) = shown_by("life convert --soup 5000x5000");
    assert!(code == 0 && shown.lines().count() == 5 && shown.contains("too large to draw"), "{shown}");
}

#[test]
fn binary_output_is_refused() {
    let refusal = "error: a png would garble the terminal: add `-o picture.png`\n";
    assert_eq!(shown_by("env NO_COLOR=1 life convert glider --to png"), (2, refusal.into()));
}

#[test]
fn control_characters_in_a_comment_or_a_file_name_never_arrive() {
    let shell = Shell::new();
    shell.output(r"printf '#N a\033]0;b\007\n#C c\033[2Jd\nx = 1, y = 1\no!' > odd.rle");
    for command in
        ["life info odd.rle", "life convert odd.rle --to rle", r#"life info "$(printf '\033[2J')""#]
    {
        let (_, shown) = Terminal::start(&shell, command).finish();
        assert!(!shown.is_empty() && !shown.contains("\x1b[2J") && !shown.contains('\x07'), "{shown:?}");
    }
}

#[test]
fn the_viewer_gives_the_terminal_back_after_a_key_or_a_signal() {
    for (signal, expected) in [(None, 0), (Some(Signal::TERM), -15), (Some(Signal::HUP), -1)] {
        let shell = Shell::new();
        let mut terminal = Terminal::start(&shell, "life play");
        terminal.wait_for("B3/S23");
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.keyboard_and_screen.write_all(b"q").unwrap(),
        }
        let (code, shown) = terminal.finish();
        assert_eq!(code, expected);
        for (mode, given_back) in [("?1049", 'l'), ("?1000", 'l'), ("?25", 'h')] {
            assert!(shown.rsplit_once(mode).unwrap().1.starts_with(given_back), "{mode}");
        }
    }
}

#[test]
fn unsaved_edits_outlive_a_signal_or_the_terminal() {
    for signal in [Some(Signal::TERM), Some(Signal::HUP), None] {
        let shell = Shell::new();
        let mut terminal = Terminal::start(&shell, "life play block --paused");
        terminal.wait_for("B3/S23");
        terminal.keyboard_and_screen.write_all(b"e ").unwrap();
        terminal.wait_for("edited");
        if let Some(signal) = signal {
            terminal.signal(signal);
            assert!(terminal.finish().1.contains("your unsaved edits are in life.stopped.mc"));
        } else {
            terminal.keyboard_and_screen = File::open("/dev/null").unwrap();
            terminal.child.wait().unwrap();
        }
        assert!(shell.output("life info life.stopped.mc").contains("population  3"));
    }
}

#[test]
fn the_viewer_does_not_save_less_over_the_file_that_it_read() {
    let shell = Shell::new();
    shell.output(r"printf 'x = 2, y = 1, rule = LifeHistory\nAB!' > h.rle");
    let mut terminal = Terminal::start(&shell, "life play h.rle --paused");
    terminal.wait_for("B3/S23");
    terminal.keyboard_and_screen.write_all(b"sh.rle\ry").unwrap();
    terminal.wait_for("another");
    assert!(shell.output("cat h.rle").ends_with("AB!"));
}

#[test]
fn clearing_the_board_does_not_let_the_files_comments_be_saved_over() {
    let shell = Shell::new();
    shell.output(r"printf '#C precious\n3o!' > mine.rle");
    let mut terminal = Terminal::start(&shell, "life play mine.rle --paused");
    terminal.wait_for("B3/S23");
    terminal.keyboard_and_screen.write_all(b"csmine.rle\ry").unwrap();
    terminal.wait_for("another");
    assert!(shell.output("cat mine.rle").contains("precious"));
}
