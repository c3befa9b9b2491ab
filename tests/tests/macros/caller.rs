//! A crate that depends on the macros, as a user would make one.
//!
//! All callers share one target directory, so their dependencies are built once.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Caller {
    directory: PathBuf,
}

impl Caller {
    /// A fresh package whose `src/main.rs` is `main`. Each test needs its own `name`.
    pub(crate) fn new(name: &str, edition: u32, main: &str) -> Self {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let caller = Self { directory: callers().join(name) };
        fs::create_dir_all(caller.directory.join("src")).unwrap();
        let (core, macros) = (workspace.join("life-core"), workspace.join("life-macros"));
        // Without debug information, one build of life-core serves both the macros and the program.
        let manifest = format!(
            r#"
            [package]
            name = "{name}"
            edition = "{edition}"

            [dependencies]
            life-core = {{ path = {core:?}, default-features = false }}
            life-macros = {{ path = {macros:?} }}

            [profile.dev]
            debug = false
            incremental = false

            [workspace]
            "#
        );
        caller.write("Cargo.toml", &manifest);
        caller.write("Cargo.lock", &fs::read_to_string(workspace.join("Cargo.lock")).unwrap());
        caller.write("src/main.rs", main);
        caller
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        fs::write(self.directory.join(file), text).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.directory.join(file)).unwrap()
    }

    /// Cargo, set to work on this package without the network.
    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([subcommand, "--quiet"]).current_dir(&self.directory);
        cargo.env("CARGO_TARGET_DIR", callers().join("target")).env("CARGO_NET_OFFLINE", "true");
        cargo
    }

    /// Builds and runs the program, and returns what it prints.
    #[track_caller]
    pub(crate) fn run(&self) -> String {
        output_of(&mut self.cargo("run"))
    }
}

fn callers() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("callers")
}

/// What `command` prints. It must succeed.
#[track_caller]
pub(crate) fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout
}

/// Whether an optional part of the toolchain is here. If not, says so where the test harness cannot hide it.
pub(crate) fn is_installed(tool: &str) -> bool {
    let installed = Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
    if !installed {
        _ = writeln!(io::stderr(), "skipping a test that needs {tool}");
    }
    installed
}
