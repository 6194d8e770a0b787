//! The data folder: journals, best runs and pruning.

use std::fs;
use std::time::{Duration, SystemTime};

use sarsen::camera::Settings;
use sarsen::replay::{Header, Origin};
use sarsen::run::Run;
use sarsen::sim::{Input, Setup};
use sarsen::store::Home;

use super::{YARD, course, open, played, romp, solve};

#[test]
fn only_a_better_unaided_run_becomes_the_best() {
    let (folder, course) = (tempfile::tempdir().unwrap(), course(YARD));
    let home = Home::at(folder.path());
    let after_a_wait = |ticks| {
        let mut run = played(&course, ticks);
        (0..ticks).for_each(|_| _ = run.advance(&Input::default()));
        open(solve(run))
    };
    let assisted = Header::new(Origin::Played, Setup { snap: true, ..Setup::default() }, 1);
    for run in [Run::unattended(&course), Run::new(&course, assisted, Settings::default())] {
        assert!(!home.offer_best(&open(solve(run))).unwrap());
    }
    assert!(!home.offer_best(&open(romp(1, 10).0)).unwrap());
    assert_eq!([200, 400, 100].map(|wait| home.offer_best(&after_a_wait(wait)).unwrap()), [true, false, true]);
    assert_eq!(home.best(&super::course(&YARD.replace('\n', "\r\n")).level).unwrap().header().started_ms, 100);
    assert!(home.best(&super::course(&YARD.replace("-2] }", "-1] }")).level).is_none());
}

#[test]
fn pruning_takes_the_oldest_but_never_a_marked_best_or_crashed_run() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let (mut marked, mut crashed, best) = (romp(1, 60).0, romp(2, 60).0, open(solve(played(&course(YARD), 3))));
    marked.recorder().mark("");
    home.offer_best(&best).unwrap();
    let plain = romp(4, 60).0.finish();
    let files = [
        ("marked", marked.finish()),
        ("crashed", crashed.recorder().bytes().to_vec()),
        ("best", best.bytes().to_vec()),
        ("unreadable", vec![0; 9999]),
        ("old", plain.clone()),
        ("newer", plain.clone()),
        ("newest", plain.clone()),
    ];
    fs::create_dir(home.recordings_folder()).unwrap();
    for (age, (name, bytes)) in (1..).zip(files) {
        let path = home.recordings_folder().join(format!("{name}.sarsen"));
        fs::write(&path, bytes).unwrap();
        fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(age))
            .unwrap();
    }
    let left = || Vec::from_iter(home.recordings().iter().map(|entry| entry.path.file_stem().unwrap().to_owned()));
    assert_eq!(home.prune(3 * plain.len() as u64), 1);
    assert_eq!(left(), ["newest", "newer", "unreadable", "best", "crashed", "marked"]);
    home.prune(0);
    assert_eq!(left(), ["unreadable", "best", "crashed", "marked"]);
}

#[test]
fn a_levels_name_cannot_steer_its_recording_elsewhere_or_over_another() {
    let folder = tempfile::tempdir().unwrap();
    let (home, course) = (Home::at(folder.path()), course(&YARD.replace("\"Yard\"", "\"../../a b/c\"")));
    let paths = [b"one", b"two"].map(|bytes| home.journal(&course.level).catch_up(bytes).unwrap().to_owned());
    assert!(paths.iter().all(|path| path.parent() == Some(&home.recordings_folder())));
    assert_eq!(paths.map(|path| fs::read(path).unwrap()), [b"one", b"two"]);
}

#[test]
fn a_journal_that_could_not_write_makes_it_all_up_later() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    fs::write(home.recordings_folder(), "in the way").unwrap();
    let mut journal = home.journal(&course(YARD).level);
    assert!(journal.catch_up(b"abc").is_err());
    fs::remove_file(home.recordings_folder()).unwrap();
    journal.catch_up(b"abcd").unwrap();
    assert_eq!(fs::read(journal.catch_up(b"abcdef").unwrap()).unwrap(), b"abcdef");
}
