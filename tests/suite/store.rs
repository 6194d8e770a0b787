//! Saving while the process is killed, and while another copy of the game saves too.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use sarsen::replay::{Ending, Recording};
use sarsen::sim::Input;
use sarsen::store::drafts::{self, Keep, Unsaved};
use sarsen::store::{self, Home, Journal, Keepsake};
use serde::{Deserialize, Serialize};

use crate::replay::{YARD, course, open, played, solve};

/// Names the folder for a copy of the test binary to save in until it is killed.
const VICTIM: &str = "SARSEN_TEST_VICTIM";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Tally {
    count: u32,
}

impl Keepsake for Tally {
    const NAME: &str = "tally";
    const VERSION: i64 = 1;
}

/// Long enough to take a while to write, and of a length that differs from one round to the next.
fn text(round: u32) -> String {
    format!("{round}\n{}", "#".repeat(200_000 + 50_000 * (round as usize % 5)))
}

fn is_whole(saved: &str) -> bool {
    saved.split_once('\n').is_some_and(|(round, _)| saved == text(round.parse().unwrap()))
}

/// A level or any `-o` file, settings or progress, the editor's draft, and a recording that is cut out or noted.
fn save_for_ever(folder: &Path) -> ! {
    let (home, recording) = (Home::at(folder), fs::read(folder.join("whole")).unwrap());
    let mut keep = Keep::new(&home);
    for round in 0.. {
        store::save(&folder.join("level.toml"), text(round).as_bytes()).unwrap();
        home.kept().update(|tally: &mut Tally| tally.count += 1).unwrap();
        keep.write(&Unsaved { origin: None, base: None, name: String::new(), text: text(round), written_ms: 0 })
            .unwrap();
        Journal::new(&home.recordings_folder(), "cut".to_owned()).write_whole(&recording).unwrap();
        println!("saved");
    }
    unreachable!()
}

#[test]
fn a_kill_at_any_moment_leaves_every_file_old_or_new_and_whole() {
    if let Some(folder) = env::var_os(VICTIM) {
        save_for_ever(folder.as_ref());
    }
    let (folder, mut random, mut count) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1), 0);
    let (home, recording) = (Home::at(folder.path()), solve(played(&course(YARD), 1)).finish());
    fs::write(folder.path().join("whole"), &recording).unwrap();
    for _ in 0..40 {
        let mut victim = Command::new(env::current_exe().unwrap());
        victim.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(VICTIM, folder.path());
        let mut victim = victim.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        thread::sleep(Duration::from_micros(random.u64(..20_000)));
        victim.kill().unwrap();
        victim.wait().unwrap();

        assert!(is_whole(&fs::read_to_string(folder.path().join("level.toml")).unwrap()));
        let (tally, warning) = home.kept::<Tally>().load();
        assert!(tally.count > std::mem::replace(&mut count, tally.count) && warning.is_none(), "{warning:?}");
        let [(mut keep, draft)] = <[_; 1]>::try_from(drafts::abandoned(&home)).ok().unwrap();
        assert!(is_whole(&draft.text));
        keep.clear();
        assert!(home.recordings().iter().all(|entry| fs::read(&entry.path).unwrap() == recording));
        fs::remove_dir_all(home.recordings_folder()).unwrap();
    }
}

#[test]
fn copies_of_the_game_that_save_at_once_lose_no_progress_and_keep_the_best_run() {
    let (folder, course) = (tempfile::tempdir().unwrap(), course(YARD));
    let runs = [0, 100, 200, 300].map(|wait| {
        let mut run = played(&course, wait);
        (0..wait).for_each(|_| _ = run.advance(&Input::default()));
        open(solve(run))
    });
    for round in 0..10 {
        let home = Home::at(folder.path().join(round.to_string()));
        thread::scope(|copies| {
            for run in &runs {
                copies.spawn(|| {
                    home.offer_best(run).unwrap();
                    (0..3).for_each(|_| _ = home.kept().update(|tally: &mut Tally| tally.count += 1).unwrap());
                });
            }
        });
        let best = home.best(&course.level).unwrap();
        assert_eq!(
            (home.kept::<Tally>().load().0.count, best.header().started_ms, best.ending()),
            (12, 0, Ending::Closed)
        );
    }
}

#[test]
fn a_best_run_from_a_newer_game_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (home, run) = (Home::at(folder.path()), open(solve(played(&course(YARD), 1))));
    home.offer_best(&run).unwrap();
    let path = fs::read_dir(folder.path().join("best")).unwrap().next().unwrap().unwrap().path();
    let mut newer = [&b"SARSEN\r\n"[..], &99_u32.to_le_bytes()].concat();
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    assert!(Recording::open(newer.clone()).is_err());
    fs::write(&path, &newer).unwrap();
    assert!(home.offer_best(&run).unwrap_err().to_string().contains("upgrade") && fs::read(path).unwrap() == newer);
}
