//! The real binary in a real window, on an X server of its own, with xdotool at the keys.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use sarsen::replay::{Ending, Reader};
use sarsen::run::{self, Course};

use super::{recordings, wait_until};
use crate::replay::{YARD, all_seen};

/// Killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    _server: Process,
}

impl Desktop {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped());
        let mut server = Process(server.stderr(Stdio::null()).spawn().expect("Xvfb is needed: run scripts/test"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is needed: run scripts/test").stdout).unwrap().trim().to_owned()
    }

    /// Returns the game and its window, which has the keyboard.
    fn play(&self, home: &Path) -> (Process, String) {
        std::fs::write(home.join("yard.toml"), YARD).unwrap();
        let mut game = Command::new(env!("CARGO_BIN_EXE_sarsen"));
        game.args(["play", "yard.toml", "--size", "480x270"]).current_dir(home).env("SARSEN_HOME", home);
        let game = Process(game.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").spawn().unwrap());
        wait_until("the game is running", || recordings(home).first().is_some_and(|recording| recording.last() > 0));
        let window = self.xdotool("search --name Sarsen");
        self.xdotool(&format!("windowfocus --sync {window}"));
        (game, window)
    }
}

#[test]
fn keys_in_a_real_window_push_the_stone_and_a_killed_game_leaves_a_recording_that_verifies() {
    let (desktop, home) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (game, window) = desktop.play(home.path());
    let latest = || {
        let recording = recordings(home.path()).remove(0);
        Reader::new(&recording).seen(u32::MAX).clone()
    };
    desktop.xdotool("keydown w keydown Up");
    wait_until("the stone has moved", || latest().frame.stones[0].place.at.z < 3.0);
    desktop.xdotool(&format!("keyup w keyup Up windowsize {window} 300 400"));
    wait_until("the camera has the window's new shape", || latest().view.settings.aspect == 0.75);
    desktop.xdotool("key space key Shift_R key F3 key F8");
    wait_until("there is a marker", || !recordings(home.path())[0].notes().is_empty());
    let marked = latest().frame.tick;
    wait_until("play has gone on", || latest().frame.tick > marked + 10);
    drop(game);

    let recording = recordings(home.path()).remove(0);
    assert_eq!(recording.ending(), Ending::Open);
    let mut reader = Reader::new(&recording);
    assert!((0..2).all(|group| recording.ticks().any(|tick| reader.input(tick).groups[group].jump)));
    assert!(all_seen(&recording).iter().any(|seen| seen.frame.stones[0].hands == 4));
    let verdict = run::verify(&recording, &Course::new(recording.level().clone()), |step: &mut dyn FnMut()| step());
    assert_eq!(verdict.departure, None);
}

#[test]
fn a_window_that_was_hidden_comes_back_and_restarts_at_a_key() {
    let (desktop, home) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (_game, window) = desktop.play(home.path());
    desktop.xdotool("key F8");
    wait_until("keys arrive", || !recordings(home.path())[0].notes().is_empty());
    desktop.xdotool(&format!(
        "windowunmap --sync {window} sleep 0.3 windowmap --sync {window} windowfocus --sync {window}"
    ));
    desktop.xdotool("key r");
    wait_until("the level has restarted", || recordings(home.path()).len() == 2);

    assert_eq!(recordings(home.path())[0].ending(), Ending::Closed);
    wait_until("the new run is under way", || recordings(home.path())[1].last() > 0);
}
