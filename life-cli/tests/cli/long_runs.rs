//! Nothing is lost to Ctrl-C, a full disk or a path that cannot be written.

use std::fs;

use rustix::process::Signal;

use crate::shell::Shell;
use crate::terminal::Terminal;

/// Seeds on a torus stays chaotic, so this never ends.
const ENDLESS: &str = "life run --soup 200x200 -r B2/S --edges wrap --engine dense -g 1e18";

#[test]
fn ctrl_c_keeps_the_old_file_and_prints_the_command_that_goes_on() {
    let shell = Shell::new();
    shell.output("echo old > 'my out.cells'; echo older > 'my out.stopped.rle'");
    let mut terminal = Terminal::start(&shell, &format!("env NO_COLOR=1 {ENDLESS} -o 'my out.cells'"));
    terminal.wait_for(" left");
    terminal.signal(Signal::INT);
    let (code, shown) = terminal.finish();

    assert_eq!(code, -2);
    assert_eq!(shell.files(), ["my out.cells", "my out.stopped-2.rle", "my out.stopped.rle"]);
    assert_eq!(shell.output("cat 'my out.cells' 'my out.stopped.rle'"), "old\nolder\n");
    let reached = shown.split("stopped at generation ").nth(1).unwrap().split(';').next().unwrap();
    let left = 10_u64.pow(18) - reached.parse::<u64>().unwrap();
    let resume = format!("  life run 'my out.stopped-2.rle' -g {left} -o 'my out.cells' --engine dense\n");
    assert!(shown.ends_with(&resume), "{shown}");
    let straight = shell.output(&ENDLESS.replace("1e18", reached));
    assert_eq!(fs::read_to_string(shell.path("my out.stopped-2.rle")).unwrap(), straight);
}

#[test]
fn ctrl_c_gives_the_census_so_far() {
    let shell = Shell::new();
    let mut terminal = Terminal::start(&shell, "life census --soups 1e12 --json > part.json");
    terminal.wait_for(" left");
    terminal.signal(Signal::INT);
    assert_eq!(terminal.finish().0, -2);

    let part = shell.output("cat part.json");
    let soups = &serde_json::from_str::<serde_json::Value>(&part).unwrap()["soups"];
    assert_eq!(shell.output(&format!("life census --soups {soups} --json")), part);
}

#[test]
fn a_path_that_cannot_be_written_is_found_before_the_run() {
    let shell = Shell::new();
    shell.output("mkdir folder; ln -s loop loop");
    for path in ["missing/out.rle", "folder", "new/", "loop"] {
        let (code, said) = shell.run(&format!("{ENDLESS} -o {path}"));
        assert!(code == 1 && said.starts_with(&format!("error: cannot write {path}: ")), "{said}");
    }
}

#[test]
fn a_write_that_fails_half_way_leaves_the_input_whole() {
    let shell = Shell::new();
    let before = shell.output("life convert --soup 300x300 | tee soup.rle");
    let (code, said) = shell.run("ulimit -f 8; life run soup.rle -o soup.rle");
    assert!(code == 1 && said.starts_with("error: cannot write soup.rle"), "{said}");
    assert_eq!(shell.files(), ["soup.rle"]);
    assert_eq!(shell.output("cat soup.rle"), before);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    for form in ["rle", "cells", "png", "svg", "gif"] {
        let script = format!("(life convert --soup 1000x1000 --to {form}; echo $? >&2) | true");
        assert_eq!(shell.output(&script), "0\n", "{form}");
    }
}

#[test]
fn a_hang_up_saves_the_run_even_if_it_comes_twice() {
    let shell = Shell::new();
    let mut terminal = Terminal::start(&shell, &format!("{ENDLESS} -o out.rle"));
    terminal.wait_for(" left");
    terminal.signal(Signal::HUP);
    terminal.wait_for("stopped at");
    terminal.signal(Signal::HUP);
    assert_eq!((terminal.finish().0, shell.files()), (-1, vec!["out.stopped.rle".into()]));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let shell = Shell::new();
    let mut terminal = Terminal::start(
        &shell,
        &format!(r#"sh -c 'trap "" HUP; exec {ENDLESS} --save-every 0.05 -o o.rle'"#),
    );
    terminal.wait_for("to go on");
    terminal.signal(Signal::HUP);
    terminal.wait_for(" left");
    terminal.signal(Signal::TERM);
    assert_eq!(terminal.finish().0, -15);
}

#[test]
fn a_run_that_is_killed_has_saved_a_whole_generation() {
    let shell = Shell::new();
    let mut terminal = Terminal::start(&shell, &format!("{ENDLESS} --save-every 0.05 -o out.rle"));
    terminal.wait_for("to go on");
    terminal.signal(Signal::KILL);
    terminal.finish();
    let saved = shell.output("cat out.stopped.rle");
    let generation = saved.split("Gen=").nth(1).unwrap().lines().next().unwrap();
    assert_eq!(shell.output(&ENDLESS.replace("1e18", generation)), saved);
}

#[test]
fn saving_on_the_way_changes_no_result_and_leaves_no_file() {
    let shell = Shell::new();
    for job in [
        "life run --soup 99x99 -r B2/S:T99 -g 2000 -o out",
        "life run acorn -g 5 --cell-size 1 --to gif -o out",
    ] {
        let straight = shell.output(&format!("{job}; cksum out"));
        let (code, said) = shell.run(&format!("{job} --save-every 1e-9; cksum out"));
        assert!(code == 0 && said.contains("note: saved") && said.ends_with(&straight), "{said}");
        assert_eq!(shell.files(), ["out"]);
    }
}

#[test]
fn a_search_that_is_stopped_at_a_terminal_can_be_merged() {
    let shell = Shell::new();
    let mut terminal = Terminal::start(&shell, "life census --soups 1e12");
    terminal.wait_for(" left");
    terminal.signal(Signal::HUP);
    let (code, shown) = terminal.finish();
    let done = shown.split("--first ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(code, -1);
    assert_eq!(
        shell.output("life census --merge census.stopped.json"),
        shell.output(&format!("life census --soups {done}"))
    );
}

#[test]
fn a_search_that_is_killed_has_saved_the_first_soups() {
    let shell = Shell::new();
    let mut terminal = Terminal::start(&shell, "life census --soups 1e12 --save-every 0.01");
    terminal.wait_for("--merge");
    terminal.signal(Signal::KILL);
    terminal.finish();
    let saved = shell.output("cat census.stopped.json");
    let soups = &serde_json::from_str::<serde_json::Value>(&saved).unwrap()["soups"];
    assert_eq!(
        shell.output(&format!("life census --soups {soups} --json --save-every 0.01 2>/dev/null")),
        saved
    );
    assert_eq!(shell.files(), ["census.stopped.json"]);
}
