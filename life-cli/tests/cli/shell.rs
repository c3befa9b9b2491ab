//! A scratch folder with `life` on the path.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

pub(crate) struct Shell(TempDir);

impl Shell {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn command(&self, script: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).stdin(Stdio::null());
        command
            .env("PATH", format!("{}:{}", folder.display(), env::var("PATH").unwrap()))
            .env("TERM", "xterm");
        command
            .env_remove("COLUMNS")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// The exit code, and both outputs as a terminal would interleave them.
    pub(crate) fn run(&self, script: &str) -> (i32, String) {
        let output = self.command(&format!("exec 2>&1\n{script}")).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    }

    /// What a script that must succeed prints.
    #[track_caller]
    pub(crate) fn output(&self, script: &str) -> String {
        let (code, output) = self.run(script);
        assert_eq!(code, 0, "{script}\n{output}");
        output
    }
}
