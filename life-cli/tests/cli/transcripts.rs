//! Runs each `console` block of the README, the manual and the snapshots.
//!
//! A line `$ command` goes to `sh`, in one scratch folder for the whole page. The lines after it are what it
//! must print, where `[..]` stands for any text in a line and `...` for any lines. A command that prints
//! `error:` must fail, and any other must succeed. `SNAPSHOTS=overwrite` writes what was printed into the page.

use std::path::Path;
use std::{env, fs};

use snapbox::filter::NormalizeToExpected;
use snapbox::{Data, Redactions};

use crate::shell::Shell;

/// The page as it would be with each command's true output. Wildcards that match are kept.
fn replayed(page: &str) -> String {
    let (shell, mut replay, mut in_console) = (Shell::new(), String::new(), false);
    let mut lines = page.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        replay += line;
        if line.starts_with("```") {
            in_console = line.trim_end() == "```console";
        }
        let Some(command) = line.strip_prefix("$ ").filter(|_| in_console) else { continue };
        let mut expected = String::new();
        while let Some(line) = lines.next_if(|line| !line.starts_with("$ ") && !line.starts_with("```")) {
            expected += line;
        }
        let (code, printed) = shell.run(command);
        assert_eq!(code != 0, printed.contains("error:"), "{command}exited with {code}:\n{printed}");
        let wildcards = Redactions::new();
        let matcher = NormalizeToExpected::new().redact_with(&wildcards);
        replay += &matcher.normalize(Data::text(printed), &Data::text(expected)).render().unwrap();
    }
    replay
}

fn check_pages_in(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect();
    assert!(!pages.is_empty());
    for path in pages {
        let page = fs::read_to_string(&path).unwrap();
        let replay = replayed(&page);
        if replay != page && env::var("SNAPSHOTS").is_ok_and(|action| action == "overwrite") {
            fs::write(&path, replay).unwrap();
        } else {
            println!("{}", path.display());
            snapbox::assert_data_eq!(replay, Data::text(page).raw());
        }
    }
}

#[test]
fn the_readme_is_true() {
    check_pages_in("..");
}

#[test]
fn the_manual_is_true() {
    check_pages_in("../docs");
}

#[test]
fn each_subcommand_prints_its_snapshots() {
    check_pages_in("tests/cli/snapshots");
}

#[test]
fn a_page_with_a_wrong_output_is_noticed() {
    let page = |output: &str| format!("```console\n$ echo one two\n{output}\n```\n```sh\n$ false\n```\n");
    assert_eq!(replayed(&page("one [..]")), page("one [..]"));
    assert_eq!(replayed(&page("one three")), page("one two"));
}

#[test]
fn the_exit_code_tells_bad_input_from_a_wrong_call() {
    let shell = Shell::new();
    let code = |arguments| shell.run(&format!("life run {arguments}")).0;
    assert_eq!(["block", "missing.rle", "block -g x", "block --every 2"].map(code), [0, 1, 2, 2]);
}
