//! The commands, run as a user runs them.

mod pictures;
mod recordings;
mod text;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::replay::YARD;

/// A folder to run commands in, with `yard.toml` in it.
struct Desk(TempDir);

struct Said {
    exit: i32,
    out: String,
    messages: String,
}

impl Said {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.messages))
    }

    #[track_caller]
    fn assert(self, exit: i32, words: &str) -> Self {
        assert!(
            self.exit == exit && (self.out.clone() + &self.messages).contains(words),
            "exit {}: {}{}",
            self.exit,
            self.out,
            self.messages
        );
        self
    }
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("yard.toml", YARD);
        desk
    }

    /// With the autopilot's `run.sarsen` too.
    fn solved() -> Self {
        let desk = Self::new();
        desk.run("solve yard.toml -o run.sarsen").assert(0, "won in");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn run(&self, words: &str) -> Said {
        self.pipe(words, "")
    }

    fn pipe(&self, words: &str, input: &str) -> Said {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sarsen"));
        command.args(words.split_whitespace()).current_dir(self.0.path()).env("SARSEN_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Said { exit: output.status.code().unwrap(), out: text(output.stdout), messages: text(output.stderr) }
    }
}
