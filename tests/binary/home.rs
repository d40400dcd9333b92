//! Running the binary in a home folder of its own.

use std::path::{Path, PathBuf};
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_hireling");

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    /// A home with the campaign `game`, of seed 1, in which `script` has been played.
    pub fn with_game(script: &str) -> Self {
        let home = Self::new();
        home.ok(&["new", "game", "--seed", "1"], "");
        home.ok(&["run", "game"], script);
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join("campaigns").join(name)
    }

    pub fn call(&self, arguments: &[&str], input: &(impl AsRef<[u8]> + ?Sized)) -> Output {
        let mut command = assert_cmd::Command::new(BINARY);
        command
            .args(arguments)
            .env("HIRELING_HOME", self.path())
            .current_dir(self.path())
            .write_stdin(input.as_ref());
        command.output().expect("the binary runs")
    }

    /// Standard output of a call that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str], input: &str) -> String {
        let output = self.call(arguments, input);
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Standard error of a call that must exit with 1.
    #[track_caller]
    pub fn refused(&self, arguments: &[&str], input: &str) -> String {
        let output = self.call(arguments, input);
        assert_eq!(output.status.code(), Some(1), "{arguments:?}: {output:?}");
        String::from_utf8_lossy(&output.stderr).into_owned()
    }

    #[track_caller]
    pub fn inspect(&self, save: &str) -> Value {
        serde_json::from_str(&self.ok(&["inspect", save, "--json"], "")).expect("JSON")
    }
}
