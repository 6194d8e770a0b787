//! Tests of `edit::tune`, and of its command.

mod desk;

use std::process::Command;
use std::sync::Arc;

use sarsen::edit::Document;
use sarsen::edit::tune::{Film, Handle, Proposal, Score, Take, Tuner};
use sarsen::level::Level;
use sarsen::pilot::Pilot;
use sarsen::replay::{Reader, Recording};
use sarsen::run::{Course, Run};

const OPEN: &str = "version = 1
name = 'Yard'
crew = { at = [0, 0, 14] }
ground = [{ from = [-12, -2, -16], to = [12, 0, 18] }]
stone = [{ at = [0, 0, 10], target = { at = [0, 0, -10] } }]
";
/// So close that the camera must stand far behind where it is asked to.
const CRAMPED: &str = "\n# Close in.\n[camera]\ndistance = 3 # too close\n";

fn solved(text: &str) -> (Course, Arc<Take>) {
    let course = Course::new(Level::parse("yard.toml", text).unwrap());
    let (mut run, mut pilot) = (Run::unattended(&course), Pilot::new(course.level.clone(), course.ground.clone()));
    run.play_out(|run| pilot.steer(run.frame())).unwrap();
    (course, Arc::new(Take::new(&Recording::open(run.finish()).unwrap())))
}

fn film(course: &Course, take: &Take) -> Film {
    let mut film = Film::default();
    while !film.work(take, &course.level.camera, &*course.ground, None, 77) {}
    film
}

fn tuned(course: &Course, take: &Arc<Take>) -> Proposal {
    let mut tuner = Tuner::new(vec![take.clone()], &course.level.camera, course.ground.clone());
    std::iter::repeat_with(|| tuner.work()).flatten().next().unwrap()
}

#[test]
fn a_film_under_the_same_handles_is_what_the_player_saw() {
    let (course, take) = solved(OPEN);
    let (film, mut reader) = (film(&course, &take), Reader::new(&take.recording));
    assert!(film.moments.len() > 300);
    for (index, moment) in film.moments.iter().enumerate() {
        assert!((moment.pose.eye - reader.seen(take.tick(index)).view.pose.eye).norm() < 0.1, "{index}");
    }
}

#[test]
fn a_roof_over_the_route_counts_as_hidden() {
    let (course, take) = solved(&format!("{OPEN}prop = [{{ size = [24, 0.3, 1.5], at = [0, 2.6, 0] }}]"));
    assert!(Score::of([&film(&course, &take)]).hidden_percent > 1.0);
}

#[test]
fn good_handles_are_left_alone() {
    let (course, take) = solved(OPEN);
    assert_eq!(tuned(&course, &take).changes, []);
}

#[test]
fn bad_handles_are_mended_and_the_promised_figures_come_true() {
    let text = format!("{OPEN}{CRAMPED}");
    let (course, take) = solved(&text);
    let proposal = tuned(&course, &take);
    let [before, after] = proposal.scores;
    assert!(before.far_back_percent > 50.0 && after.far_back_percent < 5.0, "{before:?} {after:?}");
    assert!(proposal.changes.iter().any(|change| change.handle == Handle::Distance && change.to > 5.0));
    let mut document = Document::parse("yard.toml", &text).unwrap();
    proposal.changes.iter().for_each(|change| change.make(&mut document).unwrap());
    assert_eq!(Score::of([&film(&Course::new(document.checked().unwrap()), &take)]), after);
}

#[test]
fn the_command_draws_both_and_changes_the_file_only_when_accepted() {
    let (folder, text) = (tempfile::tempdir().unwrap(), format!("{OPEN}{CRAMPED}"));
    let level = folder.path().join("yard.toml");
    std::fs::write(&level, &text).unwrap();
    std::fs::write(folder.path().join("run.sarsen"), solved(&text).1.recording.bytes()).unwrap();
    std::fs::write(folder.path().join("other.sarsen"), solved(&OPEN.replace("Yard", "Other")).1.recording.bytes())
        .unwrap();
    let tune = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sarsen"));
        command
            .args(["tune", "yard.toml"])
            .args(arguments)
            .current_dir(folder.path())
            .env("SARSEN_HOME", folder.path());
        (command.output().unwrap().status.code().unwrap(), std::fs::read_to_string(&level).unwrap())
    };
    assert_eq!(tune(&["other.sarsen", "--accept"]), (2, text.clone()));
    assert_eq!(tune(&["run.sarsen"]), (0, text.clone()));
    assert!(image::open(folder.path().join("tune.png")).unwrap().width() > 1200);
    let (code, after) = tune(&["run.sarsen", "--accept"]);
    assert!(code == 0 && after != text && after.starts_with(OPEN) && after.contains(" # too close\n"), "{after}");
}
